"""One change, and what must come of it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from games import Game, lab
from games.lab.comparisons.answer import Comparison

MORE, LESS = 1, -1


class Case(NamedTuple):
    game: str
    change: str
    """In a few words."""
    written_as: str
    """The hook, `data` or `house rule`."""
    side: Any
    """What `lab.compare` takes: a variant, a rule as data, or house rules."""
    of: str | Callable[[Game], float]
    """The behaviour, as `lab.compare` takes it: `times: build`, `units: sell gold`, `count: ships` or a function."""
    direction: int
    against: Any = None
    """The other side, if it is not the plain game: a cheap loan is compared with a dear one."""
    quick: bool = False
    """Whether a few games show it. The slow tests run these."""

    @property
    def measure(self) -> str:
        return self.of if isinstance(self.of, str) else self.of.__name__.replace("_", " ")

    def compared(self, options: Mapping[str, Any]) -> Comparison:
        return lab.compare(self.game, self.against, self.side, of=self.of, **options)

    def verdict(self, found: Comparison) -> str:
        return "unclear" if not found.clear else "right" if found.difference * self.direction > 0 else "wrong"
