"""The small drawings that are used all over the board: goods, coins, cubes, discs and ships."""

from collections.abc import Sequence
from functools import lru_cache

from games.ships.pieces import Gain
from widgets.boards.shapes import at, icon, seat_class, text
from widgets.markup import Content, Markup, join, tag

NUMBERED = ("vp", "gold")
"""The counters whose amount is written on them, and not beside them."""
LETTER_AT = {"cube": (-2, 6), "disc": (0, 3.4), "galley": (0.5, 0), "sail": (0, 0.6), "steam": (0, 8)}


def drawing(name: str, x: float, y: float, scale: float = 1, css: str = "") -> Markup:
    return icon(f"s-{name}", x, y, scale, css)


@lru_cache(maxsize=2048)
def amount(kind: str, number: int, x: float, y: float, scale: float = 1) -> Markup:
    """A good, or one part of a gain, with how many of it there are."""
    picture = drawing("cube", x, y, scale, "wood") if kind == "cubes" else drawing(kind, x, y, scale)
    if kind in NUMBERED:
        return join(picture, text(f"on-{kind}", x, y + 4.2, number))
    return join(picture, number != 1 and text("tally", x + 6 * scale, y + 10.5 * scale, number))


def items(gain: Gain) -> list[tuple[str, int]]:
    return [(kind, number) for kind, number in gain._asdict().items() if number]


def amounts(things: Sequence[tuple[str, int]], x: float, y: float, pitch: float, scale: float = 1) -> list[Content]:
    """Several in a row, centred on a point."""
    left = x - pitch * (len(things) - 1) / 2
    return [amount(kind, number, left + pitch * index, y, scale) for index, (kind, number) in enumerate(things)]


@lru_cache(maxsize=2048)
def piece(kind: str, seat: int, letter: str, x: float, y: float, scale: float = 1) -> Markup:
    """A player's cube, disc or ship, in their colour and with their letter."""
    shape = tag.use(href=f"#tl-s-{kind}")
    return tag("g", seat_class(seat), shape, text("letter", *LETTER_AT[kind], letter), transform=at(x, y, scale))
