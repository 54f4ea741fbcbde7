"""The edition, read and checked once: the grid, the ships, and every place where each could lie."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from games.core.edition import Edition

DIRECTIONS = {"across": (0, 1), "down": (1, 0)}
MOST_SHIPS = 10
LONGEST_SHIP = 6


class Berth(NamedTuple):
    """Where a ship lies. `mask` has a bit for each of its squares, so that `&` finds an overlap."""

    direction: str
    squares: tuple[str, ...]
    mask: int

    def __str__(self) -> str:
        return f"{self.squares[0]} {self.direction}"


class Numbers:
    def __init__(self, edition: Edition) -> None:
        self.size = edition.field("setup.grid").whole(4, 20)
        self.announce_sunk = edition.field("fire.announce_sunk").flag()
        self.rows = [[f"{row}{column + 1}" for column in range(self.size)] for row in ascii_uppercase[: self.size]]
        self.bit = {square: 1 << place for place, square in enumerate(each for row in self.rows for each in row)}
        self.lengths = self._read_fleet(edition)
        self.total = sum(self.lengths.values())
        self.berths = {ship: self._berths(length) for ship, length in self.lengths.items()}
        """By ship, and then by text such as "A3 across"."""

    def _read_fleet(self, edition: Edition) -> dict[str, int]:
        """The longest ship first. The limits keep it quick to work out where a fleet could be."""
        fleet = edition.field("setup.fleet")
        lengths = {ship: field.whole(0, min(LONGEST_SHIP, self.size)) for ship, field in fleet.entries().items()}
        ships = sorted(filter(lengths.get, lengths), key=lambda ship: (-lengths[ship], ship))
        for ship in ships:
            if not re.fullmatch(r"[^\W\d_]\w{0,19}", ship) or ship in ("hit", "miss"):
                fleet.fail(f"{ship!r} can't name a ship. Use one word of up to 20 letters, such as 'cruiser'.")
        if not 1 <= len(ships) <= MOST_SHIPS:
            fleet.fail(f"it has {len(ships)} ships, and needs 1 to {MOST_SHIPS}.")
        if (total := sum(lengths.values())) > (most := len(self.bit) // 2):
            fleet.fail(
                f"its ships cover {total} squares, and a grid of {self.size} has room for {most}, which is half."
            )
        return {ship: lengths[ship] for ship in ships}

    def _berths(self, length: int) -> dict[str, Berth]:
        berths = []
        for direction, (down, across) in DIRECTIONS.items():
            for row in range(self.size - down * (length - 1)):
                for column in range(self.size - across * (length - 1)):
                    squares = tuple(self.rows[row + down * step][column + across * step] for step in range(length))
                    berths.append(Berth(direction, squares, sum(self.bit[square] for square in squares)))
        return {str(berth): berth for berth in berths}
