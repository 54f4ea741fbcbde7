"""A game's own sense of a good move and a good position, on which the bots rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic

from games.core.move import Move
from games.core.rules import Rules, S


class Judge(ABC, Generic[S]):
    """`greedy` plays what `choose` says. `search` tries the `shortlist`, plays on with `choose`, and forecasts."""

    styles: ClassVar[Mapping[str, Any]] = {}
    """By name, each a `NamedTuple` of weights that a teacher may read and adjust."""
    balanced: ClassVar[Any] = None
    """The weights of the bot that has no style."""
    forecast_weights: ClassVar[Path | None] = None
    """What `tools/fit_forecast.py` writes for `share_left` and `features`. Without it, a lead is taken as it stands."""
    worth_is: ClassVar[str] = ""
    """What `worth` measures, in words. With it, turns are weighed by `worth` and not by imagined games."""
    worth_unit: ClassVar[str] = "point"
    preludes: ClassVar[frozenset[str]] = frozenset()
    """Verbs that a hint passes over, since the words for a later move say it all."""

    def __init__(self, rules: Rules[S], style: str | None) -> None:
        self.rules, self.style = rules, style
        self.tastes = self.styles[style] if style else self.balanced

    @abstractmethod
    def choose(self, state: S, moves: Sequence[Move], rng: Random) -> Move:
        """Pick one of the moves. The state is sampled from the deciding seat's view, and may be changed freely."""

    def shortlist(self, state: S, moves: Sequence[Move]) -> Sequence[Move]:
        """Those of the moves that deserve a look ahead. The fewer, the closer the look that each gets."""
        return moves

    def worth(self, state: S, moves: Sequence[Move]) -> float:
        """What a turn of these moves is worth, from the deciding seat's view. Asked only with `worth_is`."""
        raise NotImplementedError

    def reason(self, state: S, move: Move) -> str:
        """Why a hinted move is good, if the judge can say it better than a look ahead would."""
        return ""

    def tidied(self, plan: Sequence[Move]) -> Sequence[Move]:
        """A hinted turn without the moves that cancel each other."""
        return plan

    def share_left(self, state: S) -> float:
        """How much of the game is still to come, from 1 at the start to 0 at the end."""
        return 0.0

    def features(self, state: S) -> list[dict[str, float]]:
        """For each seat, what promises points beyond its score, from what everybody can see.

        Scale them by the edition's numbers, so that the fitted weights carry over to house rules.
        """
        return [{} for _ in range(self.rules.players)]
