"""Reading typed moves: `place battleship A3 across`, `fire G7`, or only `G-7` or `g 7`."""

import re

from games.core.errors import UnreadableMove, quote, unknown
from games.core.move import Move
from games.core.wording import fold
from games.sea_battle.navy import DIRECTIONS, Navy

SQUARE = r"([a-z]) ?[-–]? ?([0-9]{1,3})"
FIRE = re.compile(rf"(?:fires? )?(?:at )?{SQUARE}")
PLACE = re.compile(rf"(?:places? )?(?:the )?(?!fires? )(\w+)(?: boat)? (?:at )?{SQUARE} (\w+)")
ANSWERED = re.compile(rf"{FIRE.pattern}\W+(?:hit|miss|sunk)\W*")
OTHER_WORDS = {"horizontal": "across", "vertical": "down"}


def read(navy: Navy, text: str) -> Move:
    if shot := FIRE.fullmatch(fold(text)):
        return Move("fire", _square(navy, shot[1], shot[2]))
    if ANSWERED.fullmatch(fold(text)):
        raise UnreadableMove(f"Write only the square, not {quote(text)}. The fleets decide whether it is a hit.")
    if not (placed := PLACE.fullmatch(fold(text))):
        example = f"place {next(iter(navy.lengths))} A1 across"
        raise UnreadableMove(f"No move {quote(text)}. Write one like {example!r} or 'fire B3'.")
    ship, row, column, direction = placed.groups()
    direction = OTHER_WORDS.get(direction.removesuffix("ly"), direction)
    if ship not in navy.lengths:
        raise UnreadableMove(unknown("ship", ship, navy.lengths))
    if direction not in DIRECTIONS:
        raise UnreadableMove(unknown("direction", direction, DIRECTIONS))
    return Move("place", ship, _square(navy, row, column), direction)


def _square(navy: Navy, row: str, column: str) -> str:
    square = f"{row.upper()}{int(column)}"
    if square not in navy.bit:
        raise UnreadableMove(f"No square {square!r}. The grid runs from A1 to {navy.rows[-1][-1]}.")
    return square
