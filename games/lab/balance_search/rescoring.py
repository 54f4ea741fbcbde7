"""Scoring the same games again for each head start in points, where the head start changes no move."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from games.lab.experiments.study import Study
from games.lab.stats import intervals
from games.lab.stats.intervals import Estimate
from games.lab.stats.root_finding import Crossing


class Rescored:
    """A seat's win rate by its head start. `steps` has the head start with which each side was played."""

    def __init__(self, study: Study, steps: dict[str, int], seat: int) -> None:
        found: dict[int, tuple[int, float]] = {}
        self.is_won_by_points = True
        for batch, outcomes in study.played():
            for game in (outcome for outcome in outcomes if outcome.finished):
                scores = [sum(points) for points in game.points]
                self.is_won_by_points &= {scores[winner] for winner in game.winners} == {max(scores)}
                own = scores.pop(seat) - steps[batch.labels["side"]]
                found[game.number] = max(scores) - own, 1 / (1 + scores.count(max(scores)))
        self._games = sorted(found.values())
        self.needs = [need for need, _ in self._games]
        """For each seed, the head start with which the seat would have tied for first place. In rising order."""
        self._alpha = study.allowed(len(self.needs))

    def level(self, step: int, tie: float | None = None) -> Estimate:
        """A tie is a shared win, unless `tie` says what it counts for."""
        won = bisect_left(self.needs, step)
        tied = bisect_right(self.needs, step)
        shares = [share if tie is None else tie for _, share in self._games[won:tied]]
        return intervals.rate([1.0] * won + shares + [0.0] * (len(self.needs) - tied), self._alpha)

    def crossing(self, target: float) -> Crossing:
        """The ends hold however the game breaks a tie."""
        steps = range(self.needs[0] - 1, self.needs[-1] + 2)

        def first(holds: Callable[[int], bool]) -> int:
            return steps.start + bisect_left(steps, True, key=holds)

        low = first(lambda step: self.level(step, tie=1).high >= target) - 1
        high = first(lambda step: self.level(step, tie=0).low > target)
        reached = first(lambda step: self.level(step).mean >= target)
        nearest = min((reached - 1, reached), key=lambda step: (abs(self.level(step).mean - target), abs(step)))
        return Crossing(nearest, low if low in steps else -float("inf"), high if high in steps else float("inf"))
