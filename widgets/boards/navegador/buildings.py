"""The chart of the buildings that are for sale, and the gallery of privileges."""

from collections.abc import Iterator

from games.navegador.pieces import BUILDINGS, COLUMNS, GOODS, SINGULAR
from games.navegador.state import State
from widgets.boards.scene import Scene
from widgets.boards.shapes import Rect, at, icon, pill, rect, text
from widgets.markup import Content, Markup, classes, tag

CHART = Rect(0, 0, 306, 206)
GALLERY = Rect(0, 0, 150, 206)
TOP = 23
ROW = 36


def chart_backdrop() -> Content:
    return [_panel(CHART, "Buildings"), text("end small faint", 298, 16, "workers needed, and prices")]


def gallery_backdrop() -> Content:
    return _panel(GALLERY, "Privileges")


def _panel(bounds: Rect, title: str) -> Content:
    stripes = [rect("stripe", 5, TOP + row * ROW, bounds.width - 10, ROW - 1) for row in (0, 2, 4)]
    return [rect("panel", 1, 1, bounds.width - 2, bounds.height - 2, 6), text("heading", 9, 17, title), stripes]


def building_icon(building: str, x: float, y: float, scale: float) -> Markup:
    return icon("factory", x, y, scale, building) if building in GOODS else icon(building, x, y, scale)


def chart(scene: Scene, state: State) -> Iterator[Content]:
    pitch = min(36, 240 / max(1, *(len(row.prices) for row in state.numbers.chart.values())))
    for index, building in enumerate(BUILDINGS):
        row = state.numbers.chart[building]
        move = f"build {building}"
        sold = len(row.prices) - state.buildings[building]
        lit = scene.legal(move)
        slots: list[Content] = []
        for slot, price in enumerate(row.prices):
            x = 62 + (slot + 0.5) * pitch
            if slot < sold:
                slots.append(rect("slot", x - 11, 6, 22, 22, 4))
            else:
                slots += [
                    building_icon(building, x, 12, 0.82),
                    text("small bold" if slot == sold else "small faint", x, 32, price),
                ]
        yield tag(
            "g",
            classes(lit=lit),
            rect("reach", 5, 0, 296, ROW - 1),
            lit and rect("target", 5, 0, 57 + (sold + 1) * pitch, ROW - 1, 6),
            text("start bold small", 9, 14, building),
            icon("worker", 16, 25, 0.56),
            text("start small", 25, 29.5, f"× {row.workers}"),
            slots,
            transform=at(0, TOP + index * ROW),
            **scene.click(move),
        )


def gallery(scene: Scene, state: State) -> Iterator[Content]:
    for index, column in enumerate(COLUMNS):
        move = f"privilege {column}"
        left = state.gallery[column]
        lit = scene.legal(move)
        shown = min(left, 3)
        offer = [icon("privilege", 129 - 11 * n, 18, 0.9) for n in range(shown)] or [rect("slot", 118, 7, 22, 22, 4)]
        gain = f"+{state.numbers.sheet[column].gain} each"
        yield tag(
            "g",
            classes(lit=lit),
            rect("target", 5, 0, GALLERY.width - 10, ROW - 1, 6),
            icon(SINGULAR[column], 20, 18, 0.9, "plain"),
            text("start bold small", 35, 14, column),
            text("start earns", 35, 29.5, scene.change(move, "cash") + " cash")
            if lit
            else text("start small faint", 35, 29, gain),
            offer,
            left > shown and pill("", 129, 18, str(left)),
            transform=at(0, TOP + index * ROW),
            **scene.click(move),
        )


def spots() -> dict[str, tuple[str, Rect]]:
    rows = {
        f"buildings.{name}": ("buildings", Rect(6, TOP + n * ROW, 294, ROW - 2)) for n, name in enumerate(BUILDINGS)
    }
    rows |= {f"gallery.{name}": ("gallery", Rect(6, TOP + n * ROW, 138, ROW - 2)) for n, name in enumerate(COLUMNS)}
    return rows | {"card": ("quay", Rect(22, 16, 126, 82)), "quay": ("quay", Rect(6, 24, 158, 84))}
