"""All that changes in a game."""

from dataclasses import dataclass

from games.core.variant_memory import Memory
from games.sea_battle.numbers import Berth, Numbers

HIT = "hit"
MISS = "miss"
Fleet = dict[str, Berth]
Shots = dict[str, str]
"""In the order of firing: a square, and its answer. That is `HIT`, `MISS`, or the ship that was announced as sunk."""


@dataclass
class State:
    navy: Numbers
    """The edition's grid and ships."""
    fleets: list[Fleet]
    shots: list[Shots]
    """By the seat that fired them."""
    gunner: int = 0
    """Who fires next."""
    variant_memory: Memory | None = None

    @property
    def placer(self) -> int | None:
        """Who is hiding their fleet. None once the battle has begun."""
        return next((seat for seat in (0, 1) if len(self.fleets[seat]) < len(self.navy.lengths)), None)

    def hits(self, seat: int) -> int:
        return len(self.shots[seat]) - list(self.shots[seat].values()).count(MISS)

    @property
    def over(self) -> bool:
        return self.navy.total in (self.hits(0), self.hits(1))

    def copy(self) -> "State":
        return State(self.navy, [*map(dict, self.fleets)], [*map(dict, self.shots)], self.gunner, self.variant_memory)
