"""The trading board, and the close-up of a lot whose amount is being chosen."""

from collections.abc import Iterator

from games.resource_hog import market
from games.resource_hog.pieces import WARES
from games.resource_hog.state import Lot
from widgets.boards.resource_hog.closeup import STAGE
from widgets.boards.resource_hog.figures import change, drawing, labelled, lines, plate, tally
from widgets.boards.resource_hog.sight import Sight
from widgets.boards.resource_hog.wording import name
from widgets.boards.shapes import Rect, fitted, rect, text
from widgets.markup import Content, classes, tag

BOX = Rect(0, 0, 400, 154)
TOP, BOTTOM = 30, 110


def columns() -> dict[str, Rect]:
    width = (BOX.width - 6) / len(WARES)
    return {good: Rect(3 + width * n, 3, width, BOX.height - 6) for n, good in enumerate(WARES)}


def pieces(sight: Sight) -> Iterator[Content]:
    yield rect("panel", 0.5, 0.5, BOX.width - 1, BOX.height - 1, 8)
    for good, box in columns().items():
        prices = {"sell": market.selling_price(sight.state, good), "buy": market.buying_price(sight.state, good)}
        offers = [f"{verb.capitalize()} one at {price}." for verb, price in prices.items() if price is not None]
        about = f"{name(good).capitalize()} on the trading board\n{' '.join(offers)}"
        moved = sight.state.market[good] - sight.frame.before.market[good] if sight.frame else 0
        head = drawing(good, box.x + box.width / 2 - 9 * bool(moved), 16, 0.98)
        yield tag.g(head, moved != 0 and change(box.x + 33, 21, moved), _slots(sight, good, box), **sight.say(about))
        for row, (verb, price) in enumerate(prices.items()):
            place = Rect(box.x + 1, BOTTOM + 3 + row * 19.5, box.width - 2, 18)
            click = sight.here(f"{verb} {good}", about) if sight.acting == "trade" else sight.say(about)
            words = fitted(
                "small", place.x + place.width / 2, place.y + 13, f"{verb} {'–' if price is None else price}", 37, 11
            )
            yield plate(place, click, words, unlit="tray")


def _slots(sight: Sight, good: str, box: Rect) -> Iterator[Content]:
    """Filled from the bottom. The middle row, which prices drift back to, is marked."""
    prices, per_row, filled = sight.numbers.slots[good], sight.numbers.row, sight.state.market[good]
    rows, lot = len(prices) // per_row, sight.state.action.lot
    height, pitch = (BOTTOM - TOP) / rows, 25 / per_row
    yield rect(classes("stall", dealing=lot and lot.good == good), box.x + 1, TOP, box.width - 2, BOTTOM - TOP, 3)
    yield rect("middle-row", box.x + 1, TOP + height * (rows // 2), box.width - 2, height)
    slots = [
        f"M{box.x + 17 + (n % per_row + 0.5) * pitch:.1f} {BOTTOM - (n // per_row + 0.5) * height - 3:.0f}v6"
        for n in range(len(prices))
    ]
    yield [tag("path", "slot", d="".join(slots[filled:])), tag("path", "slot filled", d="".join(slots[:filled]))]
    for row in range(rows if rows <= 7 else 0):
        yield text("small end", box.x + 16, BOTTOM - (row + 0.5) * height + 4, prices[row * per_row])


def deal(sight: Sight, lot: Lot) -> Iterator[Content]:
    """Each amount, with the gold that it comes to once carriage and toll are paid."""
    yield [rect("hall", *STAGE), drawing(lot.good, 30, 54, 1.5)]
    yield text("heading large", 54, 59, f"{lot.verb.capitalize()} {name(lot.good)}")
    if cancel := sight.cancel():
        yield labelled(Rect(316, 40, 72, 24), cancel, "✕ Cancel", css="plate")
    amounts = [move for move in sight.moves if move.verb == "amount"]
    way = " → ".join(sight.state.areas[id].site.name for id in sight.route)
    words = "Where to? Click a lit area on the island."
    if amounts:
        words = f"How many? They travel {way}." if len(sight.route) > 1 else "How many? There is no carriage to pay."
    yield lines([("", words)] if sight.moves else [], Rect(14, 76, 372, 34))
    for index, move in enumerate(amounts):
        box = Rect(11 + index % 5 * 76, 112 + index // 5 * 55, 73, 52)
        gold = sight.scene.change(move, "gold")
        tone = {"+": "earns", "−": "costs"}.get(gold[0], "faint")
        drawn = [
            tally(lot.good, move.args[0], box.x + 34, box.y + 16, 1.05),
            drawing("gold", box.x + 17, box.y + 41, 0.62),
            fitted(f"start {tone}", box.x + 27, box.y + 45.5, gold, 44, 13),
        ]
        yield plate(box, sight.click(move), drawn)
