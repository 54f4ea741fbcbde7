"""The trading board, and the close-up of a lot whose amount is being chosen."""

from collections.abc import Iterator

from games.resource_hog import market
from games.resource_hog.pieces import WARES
from games.resource_hog.state import Lot
from widgets.boards.resource_hog.area_closeup import STAGE
from widgets.boards.resource_hog.icons import change, drawing, labelled, plate, tally, wrapped_text
from widgets.boards.resource_hog.labels import name
from widgets.boards.resource_hog.scene import ResourceHogScene
from widgets.boards.shapes import Rect, fitted, rect, text
from widgets.markup import Content, classes, tag

BOUNDS = Rect(0, 0, 400, 154)
TOP = 30
BOTTOM = 110


def columns() -> dict[str, Rect]:
    width = (BOUNDS.width - 6) / len(WARES)
    return {good: Rect(3 + width * n, 3, width, BOUNDS.height - 6) for n, good in enumerate(WARES)}


def pieces(scene: ResourceHogScene) -> Iterator[Content]:
    yield rect("panel", 0.5, 0.5, BOUNDS.width - 1, BOUNDS.height - 1, 8)
    for good, bounds in columns().items():
        prices = {"sell": market.selling_price(scene.state, good), "buy": market.buying_price(scene.state, good)}
        offers = [f"{verb.capitalize()} one at {price}." for verb, price in prices.items() if price is not None]
        about = f"{name(good).capitalize()} on the trading board\n{' '.join(offers)}"
        moved = scene.state.market[good] - scene.frame.before.market[good] if scene.frame else 0
        head = drawing(good, bounds.x + bounds.width / 2 - 9 * bool(moved), 16, 0.98)
        yield tag.g(
            head, moved != 0 and change(bounds.x + 33, 21, moved), _slots(scene, good, bounds), **scene.say(about)
        )
        for row, (verb, price) in enumerate(prices.items()):
            place = Rect(bounds.x + 1, BOTTOM + 3 + row * 19.5, bounds.width - 2, 18)
            click = scene.here(f"{verb} {good}", about) if scene.acting == "trade" else scene.say(about)
            words = fitted(
                "small", place.x + place.width / 2, place.y + 13, f"{verb} {'–' if price is None else price}", 37, 11
            )
            yield plate(place, click, words, unlit="tray")


def _slots(scene: ResourceHogScene, good: str, bounds: Rect) -> Iterator[Content]:
    """Filled from the bottom. The middle row, which prices drift back to, is marked."""
    prices = scene.numbers.slots[good]
    per_row = scene.numbers.row
    filled = scene.state.market[good]
    rows = len(prices) // per_row
    lot = scene.state.action.lot
    height = (BOTTOM - TOP) / rows
    pitch = 25 / per_row
    yield rect(classes("stall", dealing=lot and lot.good == good), bounds.x + 1, TOP, bounds.width - 2, BOTTOM - TOP, 3)
    yield rect("middle-row", bounds.x + 1, TOP + height * (rows // 2), bounds.width - 2, height)
    slots = [
        f"M{bounds.x + 17 + (n % per_row + 0.5) * pitch:.1f} {BOTTOM - (n // per_row + 0.5) * height - 3:.0f}v6"
        for n in range(len(prices))
    ]
    yield [tag("path", "slot", d="".join(slots[filled:])), tag("path", "slot filled", d="".join(slots[:filled]))]
    for row in range(rows if rows <= 7 else 0):
        yield text("small end", bounds.x + 16, BOTTOM - (row + 0.5) * height + 4, prices[row * per_row])


def deal(scene: ResourceHogScene, lot: Lot) -> Iterator[Content]:
    """Each amount, with the gold that it comes to once carriage and toll are paid."""
    yield [rect("hall", *STAGE), drawing(lot.good, 30, 54, 1.5)]
    yield text("heading large", 54, 59, f"{lot.verb.capitalize()} {name(lot.good)}")
    if cancel := scene.cancel():
        yield labelled(Rect(316, 40, 72, 24), cancel, "✕ Cancel", css="plate")
    amounts = [move for move in scene.moves if move.verb == "amount"]
    way = " → ".join(scene.state.areas[id].site.name for id in scene.route)
    words = "Where to? Click a lit area on the island."
    if amounts:
        words = f"How many? They travel {way}." if len(scene.route) > 1 else "How many? There is no carriage to pay."
    yield wrapped_text([("", words)] if scene.moves else [], Rect(14, 76, 372, 34))
    for index, move in enumerate(amounts):
        bounds = Rect(11 + index % 5 * 76, 112 + index // 5 * 55, 73, 52)
        gold = scene.base.change(move, "gold")
        tone = {"+": "earns", "−": "costs"}.get(gold[0], "faint")
        drawn = [
            tally(lot.good, move.args[0], bounds.x + 34, bounds.y + 16, 1.05),
            drawing("gold", bounds.x + 17, bounds.y + 41, 0.62),
            fitted(f"start {tone}", bounds.x + 27, bounds.y + 45.5, gold, 44, 13),
        ]
        yield plate(bounds, scene.click(move), drawn)
