"""How a judge values a position in points, so that `Effects` can measure what a variant adds."""

from collections.abc import Hashable, Sequence
from typing import Generic

from games.core.chance import Chance
from games.core.move import Move
from games.core.rules import Rules, S

UNSCORED_MONEY = 0.001
"""Points for a coin in a game whose judge doesn't say. It decides only between moves that score alike."""


class Valuation(Generic[S]):
    """The value of positions, for one decision. This base class knows only the scores, and only this turn."""

    rounds_left = 0.0
    """The rounds that are expected after this turn. More than 0 needs `idle_move` and `settle`."""
    rivalry = 1.0
    """The points that it costs when every rival gains one."""

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules.plain
        self.turns_in_round = rules.players

    def points(self, state: S) -> Sequence[float]:
        """What each seat's holdings are worth, without the variants' points. Only changes in it are used."""
        rules = self.rules
        return [
            sum(score.values()) + UNSCORED_MONEY * rules.holdings(state, seat).get(rules.money, 0)
            for seat, score in enumerate(rules.scores(state))
        ]

    def later_points(self, state: S) -> Sequence[float]:
        """The same for what comes or goes in an average later round, when money may be of less use than now."""
        return self.points(state)

    def idle_move(self, state: S, chance: Chance) -> Move | None:
        """Bring the turn nearer to its end, and name a usual move that does so. It is called until the turn is over.

        It need not follow the rules. It must change nothing that `points` values, and should not end the game.
        None, with the state left alone, says that the judge can't do it.
        """
        return None

    def settle(self, state: S) -> None:
        """For every seat, set what changes each turn to a typical value: where a pawn stands, the money in hand.

        The typical value must be the same in every state of this decision, and enough to pay an upkeep from.
        """

    def lasting(self, state: S) -> Hashable:
        """What `settle` leaves alone. Later rounds are imagined only once for states that agree in it."""
        rules = self.rules
        return tuple(
            count
            for seat in range(rules.players)
            for thing, count in rules.counts(state, seat).items()
            if thing != rules.money
        )
