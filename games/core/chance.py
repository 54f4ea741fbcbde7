"""Named chance: a draw depends only on the seed, its label and how often that label was drawn before."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from math import floor
from random import Random
from typing import Any, TypeVar

from games.inputs.validation import Field, Json

T = TypeVar("T")
LARGEST_SEED = 2**64


class Chance:
    """The dice and shuffles of one game. The generator is part of the save format, and never changes."""

    __slots__ = ("draws", "outcomes", "seed")

    def __init__(self, seed: int, draws: dict[str, int] | None = None) -> None:
        self.seed = seed
        self.draws = draws or {}
        self.outcomes: list[tuple[str, Any]] = []

    def draw(self, label: str, options: Sequence[T]) -> T:
        """One of the options, each as likely. They must be plain JSON values, since a save records the outcome."""
        if isinstance(options, int):
            raise TypeError(f"chance.draw takes a list of options, such as range(1, {options + 1}), not {options}")
        count = self.draws.get(label, 0)
        self.draws[label] = count + 1
        digest = sha256(f"{self.seed}/{label}/{count}".encode()).digest()
        outcome = options[int.from_bytes(digest[:16]) % count_options(options)]
        self.outcomes.append((label, outcome))
        return outcome

    def shuffled(self, label: str, items: Iterable[T]) -> list[T]:
        pile = list(items)
        return Chance.dealt(self, label, pile, len(pile))

    def dealt(self, label: str, items: Sequence[T], count: int) -> list[T]:
        """So many of the items, each from a different place among them."""
        left = list(items)
        dealt = []
        for _ in range(count):
            dealt.append(self.draw(label, left))
            left.remove(dealt[-1])
        return dealt

    def copy(self) -> "Chance":
        """The same future, with an empty record of outcomes."""
        return Chance(self.seed, self.draws.copy())

    def dump(self) -> Json:
        return {"seed": self.seed, "draws": dict(sorted(self.draws.items()))}

    @classmethod
    def load(cls, data: Field) -> "Chance":
        fields = data.table(["seed"], optional=["draws"])
        draws = fields["draws"].entries() if "draws" in fields else {}
        return cls(read_seed(fields["seed"]), {label: count.whole(0) for label, count in draws.items()})


class FastChance(Chance):
    """Chance for a bot's imagined games. They are never saved, so it can draw from the bot's far quicker generator."""

    __slots__ = ("_rng",)

    def __init__(self, rng: Random) -> None:
        super().__init__(0)
        self._rng = rng

    def draw(self, label: str, options: Sequence[T]) -> T:
        return options[int(self._rng.random() * count_options(options))]

    def dealt(self, label: str, items: Sequence[T], count: int) -> list[T]:
        take = list(items).pop
        random = self._rng.random
        return [take(floor(random() * left)) for left in range(len(items), len(items) - count, -1)]

    def copy(self) -> Chance:
        return Chance(self._rng.getrandbits(48))


def count_options(options: Sequence[object]) -> int:
    """Like `len`, which fails for a long range: from 2**31 numbers on, where Python has 32 bits, as in a browser."""
    try:
        return len(options)
    except OverflowError:
        if not isinstance(options, range):
            raise
        return (options[-1] - options[0]) // options.step + 1


def read_seed(seed: Field) -> int:
    return seed.whole(-LARGEST_SEED, LARGEST_SEED)
