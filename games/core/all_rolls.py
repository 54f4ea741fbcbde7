"""Running a function once for each possible result of the dice that it rolls."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, TypeVar

from games.core.chance import Chance, count_options
from games.core.rules import Rules
from games.core.variant import overrides

T = TypeVar("T")
MOST_WAYS = 216
"""Three dice."""
SAMPLES = 48


class _Scripted(Chance):
    """Takes the options at the given places, and then the first of each draw."""

    __slots__ = ("places", "sizes")

    def __init__(self, places: list[int]) -> None:
        super().__init__(0)
        self.places = places
        self.sizes: list[int] = []

    @property
    def is_too_long(self) -> bool:
        return prod(self.sizes) > MOST_WAYS

    def draw(self, label: str, options: Sequence[T]) -> T:
        if self.is_too_long:
            return super().draw(label, options)  # "roll until a six" must come to an end
        if len(self.sizes) == len(self.places):
            self.places.append(0)
        self.sizes.append(count_options(options))
        return options[self.places[len(self.sizes) - 1]]


def under_all_rolls(run: Callable[[Chance], T]) -> tuple[list[T], bool]:
    """The results for each way that the draws can come out, and True. If there are too many, samples and False."""
    results: list[T] = []
    places: list[int] = []
    while True:
        chance = _Scripted(places)
        results.append(run(chance))
        if chance.is_too_long:
            return [run(Chance(-1 - number)) for number in range(SAMPLES)], False
        while places and places[-1] == chance.sizes[len(places) - 1] - 1:
            places.pop()
        if not places:
            return results, True
        places[-1] += 1


def changes_positions(rules: Rules[Any]) -> bool:
    """Whether a variant changes positions. It may then roll dice of which the game's own rules know nothing."""
    return any(overrides(variant, hook) for variant in rules.variants for hook in ("after_move", "after_turn"))
