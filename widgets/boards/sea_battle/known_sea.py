"""One player's sea, as the viewer knows it."""

from typing import NamedTuple

from games.sea_battle.numbers import Berth, Numbers
from games.sea_battle.position import HIDDEN, shots_of
from games.sea_battle.state import MISS, Shots
from widgets.boards.scene import Scene


class KnownSea(NamedTuple):
    """What the viewer knows of one player's fleet, and of the shots at it."""

    owner: int
    seen: dict[str, Berth]
    """The ships whose place the viewer knows."""
    waiting: list[str]
    """The ships that are still to be placed."""
    shots: Shots
    """What was fired at it."""

    @classmethod
    def of(cls, numbers: Numbers, scene: Scene, owner: int) -> "KnownSea":
        fleet = scene.view["players"][owner]["fleet"]
        enemy = scene.view["players"][1 - owner]
        seen = {ship: numbers.berths[ship][where] for ship, where in fleet.items() if where not in (None, HIDDEN)}
        return cls(owner, seen, [ship for ship, where in fleet.items() if where is None], shots_of(enemy))

    @property
    def hits(self) -> int:
        return sum(answer != MISS for answer in self.shots.values())

    def is_sunk(self, ship: str) -> bool:
        return ship in self.shots.values() or (ship in self.seen and self.shots.keys() >= {*self.seen[ship].squares})

    def in_hand(self, picked: str) -> tuple[str, str]:
        """The ship that a click would place, and its direction."""
        ship, _, direction = picked.partition(" ")
        return ship if ship in self.waiting else self.waiting[0], "down" if direction == "down" else "across"
