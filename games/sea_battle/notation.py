"""Reading typed moves: `place battleship A3 across`, `fire G7`, or only `A3-A6`, `G-7` or `g 7`."""

import re
from collections.abc import Collection

from games.core.move import Move
from games.errors import UnreadableMove, quote, unknown
from games.sea_battle.numbers import DIRECTIONS, Numbers
from games.wording import fold, listing

SQUARE = r"([a-z]) ?[-–]? ?([0-9]{1,3})"
FIRE = re.compile(rf"(?:fires? )?(?:at )?{SQUARE}")
PLACE = re.compile(rf"(?:places? )?(?:the )?(?!fires? )(\w+)(?: boat)? (?:at )?{SQUARE} (\w+)")
SHIP = r"(?!(?:fires?|at|from) )([^\W\d]\w+)(?: boat)? "
ENDS = re.compile(rf"(?:places? )?(?:the )?(?:{SHIP})?(?:at |from )?{SQUARE} ?(?:[-–]|to) ?{SQUARE}")
ANSWERED = re.compile(rf"{FIRE.pattern}\W+(?:hit|miss|sunk)\W*")
OTHER_WORDS = {"horizontal": "across", "vertical": "down"}


def read(numbers: Numbers, text: str, placed_ships: Collection[str] = ()) -> Move:
    """`placed_ships` are those that a pair of ends without a name can no longer mean."""
    if shot := FIRE.fullmatch(fold(text)):
        return Move("fire", _square(numbers, shot[1], shot[2]))
    if ANSWERED.fullmatch(fold(text)):
        raise UnreadableMove(f"Write only the square, not {quote(text)}. The fleets decide whether it is a hit.")
    if ends := ENDS.fullmatch(fold(text)):
        return _between(numbers, ends, placed_ships)
    if not (placed := PLACE.fullmatch(fold(text))):
        example = f"place {next(iter(numbers.lengths))} A1 across"
        raise UnreadableMove(f"No move {quote(text)}. Write one like {example!r} or 'fire B3'.")
    ship, row, column, direction = placed.groups()
    direction = OTHER_WORDS.get(direction.removesuffix("ly"), direction)
    if ship not in numbers.lengths:
        raise UnreadableMove(unknown("ship", ship, numbers.lengths))
    if direction not in DIRECTIONS:
        raise UnreadableMove(unknown("direction", direction, DIRECTIONS))
    return Move("place", ship, _square(numbers, row, column), direction)


def _between(numbers: Numbers, ends: re.Match[str], placed_ships: Collection[str]) -> Move:
    named, *parts = ends.groups()
    first, last = sorted([_square(numbers, *parts[:2]), _square(numbers, *parts[2:])], key=numbers.bit.__getitem__)
    if named and named not in numbers.lengths:
        raise UnreadableMove(unknown("ship", named, numbers.lengths))
    for ship in [named] if named else sorted(numbers.lengths, key=lambda ship: ship in placed_ships):
        for direction in DIRECTIONS:
            berth = numbers.berths[ship].get(f"{first} {direction}")
            if berth and berth.squares[-1] == last:
                return Move("place", ship, first, direction)
    lengths = listing(f"{ship} {numbers.lengths[ship]}" for ship in ([named] if named else numbers.lengths))
    raise UnreadableMove(f"No ship reaches straight from {first} to {last}. The lengths are: {lengths}.")


def _square(numbers: Numbers, row: str, column: str) -> str:
    square = f"{row.upper()}{int(column)}"
    if square not in numbers.bit:
        raise UnreadableMove(f"No square {square!r}. The grid runs from A1 to {numbers.rows[-1][-1]}.")
    return square
