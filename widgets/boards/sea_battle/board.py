"""Two seas side by side, the first player's on the left."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import SystemRandom
from types import MappingProxyType

from games.sea_battle import SeaBattle, heat_map
from games.sea_battle.numbers import Numbers
from games.wording import counted
from widgets.boards.board import Board, Choice
from widgets.boards.scene import Scene
from widgets.boards.sea_battle import harbour, vessels
from widgets.boards.sea_battle.side import Side
from widgets.boards.sea_battle.waters import SEA, Waters
from widgets.boards.shapes import Rect, at, fitted, read_drawings, rect, shortened, stone, text
from widgets.markup import Attributes, Content, tag

HALF = Rect(0, 0, 495, 620)


class SeaBattleBoard(Board):
    number_names = MappingProxyType(
        {
            "setup.grid": "Rows and columns of the grid",
            "setup.fleet.carrier": "Length of the carrier",
            "setup.fleet.battleship": "Length of the battleship",
            "setup.fleet.destroyer": "Length of the destroyer",
            "setup.fleet.submarine": "Length of the submarine",
            "setup.fleet.patrol": "Length of the patrol boat",
            "fire.announce_sunk": "A sunk ship is announced",
        }
    )
    parts = MappingProxyType({"left": HALF, "right": HALF, "heat": HALF})
    layout = MappingProxyType({"left": (0, 0), "right": (505, 0)})
    style_sheets = (*Board.style_sheets, Path(__file__).with_name("board.css"))
    colours = MappingProxyType({"hits": "#e2401b"})

    @property
    def navy(self) -> Numbers:
        assert isinstance(self.game.rules, SeaBattle)
        return self.game.rules.navy

    @cached_property
    def waters(self) -> Waters:
        return Waters(self.navy)

    def drawings(self) -> Mapping[str, str]:
        ships = {f"tl-{vessels.name_of(*ship)}": vessels.vessel(*ship) for ship in self.navy.lengths.items()}
        return read_drawings(Path(__file__).with_name("drawings.svg")) | ships

    def backdrop(self, part: str, rough: bool) -> Content:
        return [rect("panel", 1, 1, HALF.width - 2, HALF.height - 2, 9), self.waters.backdrop(rough)]

    def pieces(self, part: str, scene: Scene) -> Content:
        """The heat map is of the sea that the viewer fires at. An onlooker gets the first player's."""
        side = Side.of(self.navy, scene, {"left": 0, "right": 1, "heat": 1 - (scene.seat or 0)}[part])
        is_battle, names = self._placer(scene) is None, self.game.rules.names
        placing = scene.live and self._placer(scene) == side.owner
        under_fire = is_battle and scene.live and scene.to_move != side.owner
        aimed_at = under_fire or (is_battle and scene.interactive and scene.seat == 1 - side.owner)
        return [
            self._banner(scene, side, "rough chance to hit, in %" if part == "heat" else ""),
            part == "heat" and tag.g(self.waters.heat(heat_map(self.game, 1 - side.owner), side)),
            self.waters.pieces(side),
            not is_battle and part != "heat" and scene.seat != side.owner and self._fog(scene, side),
            placing and self.waters.berths(scene, side),
            aimed_at and self.waters.targets(scene, side),
            (placing or under_fire) and rect("in-play", SEA.x - 2, SEA.y - 2, SEA.width + 4, SEA.height + 4, 3),
            harbour.roll(self.navy, names, scene, side, placing),
            placing and harbour.controls(self._turn(scene, side), self._scatter(scene)),
        ]

    def _banner(self, scene: Scene, side: Side, note: str) -> Content:
        note = note or f"{side.hits} of {self.navy.total} squares hit"
        return [
            tag.g(stone(side.owner, scene.letters[side.owner]), transform=at(24, 22, 1.15)),
            fitted("sea-name", 44, 29, f"{shortened(scene.players[side.owner], 18)}'s waters", 270, 20),
            text("end large faint", SEA.x + SEA.width, 28, note),
        ]

    def _fog(self, scene: Scene, side: Side) -> Content:
        x, y = SEA.x + SEA.width / 2, SEA.y + SEA.height / 2
        words = "A fleet will hide here" if side.waiting else "A fleet is hidden here"
        return [
            rect("fog", *SEA),
            rect("panel", x - 125, y - 22, 250, 44, 22),
            text("serif large bold", x, y + 5, words),
        ]

    def _placer(self, scene: Scene) -> int | None:
        return scene.to_move if any(None in player["fleet"].values() for player in scene.view["players"]) else None

    def _turn(self, scene: Scene, side: Side) -> Attributes:
        ship, _ = side.in_hand(scene.picked)
        return harbour.pick(scene, side, ship, self.game.rules.names[ship])

    def _scatter(self, scene: Scene) -> Attributes:
        """All the remaining ships as one text. It has no seed, since the other player could get the same from one."""
        trial, rng, moves = self.game.fork(), SystemRandom(), []
        while trial.turn == self.game.turn:
            moves.append(rng.choice([move for move in trial.moves() if move not in trial.rules.new_moves]))
            trial.play(moves[-1])
        return scene.click_all(moves, "Place the rest of the fleet at random")

    def spots(self) -> Mapping[str, tuple[str, Rect]]:
        boxes = {square.lower(): self.waters.box(square) for square in self.navy.bit}
        return {f"{part}.{square}": (part, box) for part in self.parts for square, box in boxes.items()}

    def status(self, scene: Scene) -> str:
        shots = max(len(player["shots"]) for player in scene.view["players"])
        return "Hiding the fleets" if self._placer(scene) is not None else f"Round {shots + 1 - scene.view['gunner']}"

    def prompt(self, scene: Scene) -> str:
        seat = scene.to_move or 0
        if self._placer(scene) is None:
            return f"fire at a square of {shortened(scene.players[1 - seat], 18)}'s waters."
        ship, direction = Side.of(self.navy, scene, seat).in_hand(scene.picked)
        return f"click to hide the {self.game.rules.names[ship]}, running {direction}."

    def choices(self, scene: Scene) -> list[Choice]:
        """A hundred squares are better chosen on the grid than from a list."""
        return []

    def money(self, scene: Scene, seat: int) -> Content:
        return tag("span", "soft", counted(len(scene.view["players"][seat]["shots"]), "shot"))

    def score_note(self) -> str:
        if len(self.game.score_sheet()[0]) > 1:
            return (
                f"Each hit is a point. The game ends at {counted(self.navy.total, 'hit')}, and the higher total wins."
            )
        return f"Each hit is a point, and {self.navy.total} win."

    def aid_tables(self) -> Mapping[str, Sequence[Sequence[str | int]]]:
        ships = [(self.game.rules.names[ship], length) for ship, length in self.navy.lengths.items()]
        return {"The fleet": [("ship", "squares"), *ships]}
