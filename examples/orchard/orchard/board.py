"""The board of Orchard: a row of trees, each of which is clicked to pick it."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from games import Move
from widgets.boards import Board, Content, Rect, Scene, at, icon, polar, read_drawings, rect, tag, text

FOLDER = Path(__file__).parent
WIDTH = 900
HEIGHT = 300
MOST_DRAWN = 10
"""Apples on one tree. The number under a tree counts them all."""


class OrchardBoard(Board):
    parts = MappingProxyType({"trees": Rect(0, 0, WIDTH, HEIGHT)})
    layout = MappingProxyType({"trees": (0, 0)})
    size = (WIDTH, HEIGHT)
    style_sheets = (*Board.style_sheets, FOLDER / "board.css")
    is_sold_boxed = False

    def drawings(self) -> Mapping[str, str]:
        return read_drawings(FOLDER / "drawings.svg")

    def backdrop(self, part: str, rough: bool) -> Content:
        return rect("sky", 0, 0, WIDTH, HEIGHT), rect("grass", 0, 190, WIDTH, HEIGHT - 190)

    def pieces(self, part: str, scene: Scene) -> Content:
        trees: list[int] = scene.view["trees"]
        spacing = WIDTH / len(trees)
        return [_tree(scene, tree, apples, spacing * (tree + 0.5)) for tree, apples in enumerate(trees)]

    def prompt(self, scene: Scene) -> str:
        return "pick a tree."


def _tree(scene: Scene, tree: int, apples: int, x: float) -> Content:
    move = Move("pick", tree + 1)
    drawn = min(apples, MOST_DRAWN)
    crown = [icon("apple", *polar(32, 360 * apple / drawn)) for apple in range(drawn)]
    sign = [
        rect("target", -46, 110, 92, 52, 8),
        text("", 0, 129, f"Tree {tree + 1}"),
        text("large bold", 0, 151, "1 apple" if apples == 1 else f"{apples} apples"),
    ]
    click = scene.click(move) if scene.live else {}
    css = "lit" if scene.legal(move) else ""
    return tag("g", css, icon("tree", 0, 0), crown, sign, transform=at(x, 110), **click)
