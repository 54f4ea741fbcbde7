"""The market: three price tracks and the factory income beside them. A trade is a click on where the marker will go."""

from collections.abc import Iterator
from math import ceil

from games.navegador import market
from games.navegador.numbers import Numbers
from games.navegador.pieces import GOODS
from games.navegador.state import State
from widgets.boards.scene import Scene
from widgets.boards.shapes import Rect, gliding, icon, rect, text
from widgets.markup import Content, Markup, classes, tag

BOUNDS = Rect(0, 0, 262, 206)
LEFT = 5
TOP = 39
WIDTH = 67
HEIGHT = 162


def _cell(numbers: Numbers, column: int, row: int) -> Rect:
    height = HEIGHT / numbers.rows
    return Rect(LEFT + column * WIDTH, TOP + (row - 1) * height, WIDTH - 2, height)


def backdrop(numbers: Numbers) -> Iterator[Content]:
    yield rect("panel", 1, 1, BOUNDS.width - 2, BOUNDS.height - 2, 6)
    yield text("heading", 9, 17, "Market")
    yield text("end small faint", 256, 16, "selling ↓   processing ↑")
    for column, good in enumerate(GOODS):
        yield icon(good, LEFT + column * WIDTH + 12, 29, 0.66)
        yield text("start bold", LEFT + column * WIDTH + 24, 34, good)
    yield text("bold", 232, 34, "factory")
    for row, income in enumerate(numbers.factory_income, 1):
        _, y, _, height = _cell(numbers, 0, row)
        yield row % 2 == 1 and rect("stripe", LEFT, y, 252, height)
        yield text("bold faint", 232, y + height / 2 + 4.4, income)


def pieces(scene: Scene, state: State) -> Iterator[Content]:
    numbers = state.numbers
    for column, good in enumerate(GOODS):
        now = state.market[good]
        # Several batches may end at the edge; the largest is the last to be written. The choices list them all.
        trades = {
            scene.after(move)[0].market[good]: move
            for move in scene.moves
            if move.args[:1] == (good,) and move.verb in ("sell", "process")
        }
        for row in range(1, numbers.rows + 1):
            units = ceil(abs(row - now) / max(numbers.market_step, 1))
            move = trades.get(row) or f"{'sell' if row >= now else 'process'} {good} {max(units, 1)}"
            yield _price_cell(scene, state, column, row, move, lit=row in trades)
        x, y, _, height = _cell(numbers, column, now)
        face = [rect("", 0, -1, 29, height + 2, 8), text("bold", 14.5, height / 2 + 4.4, market.price(state, good))]
        yield gliding(f"marker {good}", f"marker-{good}", x, y, face)


def _price_cell(scene: Scene, state: State, column: int, row: int, move: str, lit: bool) -> Markup:
    good = GOODS[column]
    cell = _cell(state.numbers, column, row)
    middle = cell.y + cell.height / 2 + 4.4
    income = market.factory_income(state, good)
    say = f"A colony sells {good} for {market.price(state, good)}. A factory that processes it earns {income}."
    informs = not lit and (row == state.market[good] or scene.legal(move))
    return tag(
        "g",
        classes(lit=lit),
        rect("target", cell.x, cell.y + 0.5, cell.width, cell.height - 1, 4),
        text("faint", cell.x + 14.5, middle, state.numbers.price[good][row - 1]),
        lit and text("end earns", cell.x + cell.width - 2, middle, scene.change(move, "cash")),
        **({"data_say": say} if informs else scene.click(move)),
    )


def spots() -> dict[str, Rect]:
    tracks = {f"market.{good}": Rect(LEFT + n * WIDTH, 22, WIDTH - 2, 178) for n, good in enumerate(GOODS)}
    return tracks | {"market.factory": Rect(209, 22, 46, 178)}
