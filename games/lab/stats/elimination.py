"""Which of many sides is best, playing on only with those that still may be. It knows nothing of games.

The seeds double from round to round. After each round, a side that is clearly behind another is dropped. One chance
in twenty is shared among all pairs of sides and all rounds, so all of the intervals hold together, whoever was dropped.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations
from math import ceil, comb, inf, isnan, log2, nan
from statistics import fmean
from typing import NamedTuple

from games.lab.stats.intervals import ALPHA, EARLY_SHARE, Estimate, at_any_time
from games.lab.stats.root_finding import RARE_EVENT_GAMES

Values = Mapping[str, Mapping[int, float]]
"""By side, and then by seed number. More is better."""
Difference = Callable[[Sequence[float], float], Estimate]
SEEDS_TOGETHER = 4
"""Rounds are multiples of this, which gives the styles and the seats about even shares."""
LAST_SHARE = 0.5
"""The share of alpha for the round that uses up the games."""


class Standings(NamedTuple):
    order: list[str]
    """The best first."""
    contenders: list[str]
    """Those that are not clearly behind any other."""
    behind: dict[str, Estimate]
    """How far each is behind the best estimate. Its interval is for how far it is behind the one that truly is best."""
    leads: dict[tuple[str, str], Estimate]
    """Of each side over each other."""


class Elimination:
    """Call `next_round`, play its seeds on the sides that are `remaining`, and pass all values to `finish_round`."""

    def __init__(self, sides: Sequence[str], games: int, difference: Difference) -> None:
        self.remaining = list(sides)
        self._difference = difference
        self._left = games
        self.alpha = ALPHA / comb(len(sides), 2)
        """For one pair, in all rounds together."""
        # Too few seeds can prove nothing. And a side that is best by rare large gains needs many seeds to show it.
        first = max(log2(1 / self.alpha) + 6, min(RARE_EVENT_GAMES, 0.4 * games / len(sides)))
        self._first = SEEDS_TOGETHER * ceil(first / SEEDS_TOGETHER)
        earlier_rounds = max(1, ceil(log2(games / 3 / self._first)))
        self._earlier_share = (1 - LAST_SHARE - EARLY_SHARE) / earlier_rounds
        self._seeds = range(0)
        self._share = 0.0
        self._leads: dict[tuple[str, str], Estimate] = {}

    def next_round(self) -> range:
        """Empty when one side is left, or the games are used up."""
        played = self._seeds.stop
        affordable = self._left // max(1, len(self.remaining))
        if len(self.remaining) < 2 or self._share == LAST_SHARE:
            return range(0)
        doubled = max(self._first, 2 * played)
        is_last = played + affordable < 1.5 * doubled
        self._seeds = range(played, played + affordable if is_last else doubled)
        self._share = LAST_SHARE if is_last else self._earlier_share
        self._left -= len(self._seeds) * len(self.remaining)
        return self._seeds

    def finish_round(self, values: Values, unsound: Collection[str] = ()) -> Standings:
        """`unsound` sides had too many unfinished games to be judged."""
        self._leads |= {pair: self._lead(values, pair, self._share) for pair in combinations(self.remaining, 2)}
        standings = _standings(values, self._leads, unsound)
        self.remaining = [side for side in self.remaining if side in standings.contenders and values[side]]
        return standings

    def so_far(self, values: Values, unsound: Collection[str] = ()) -> Standings:
        """In the middle of a round. No interval is wider than it was after the round before."""
        leads = dict(self._leads)
        for pair in combinations(self.remaining, 2):
            now = self._lead(values, pair, None)
            before = leads.get(pair, now)
            low, high = max(now.low, before.low), min(now.high, before.high)
            leads[pair] = now._replace(low=min(low, now.mean), high=max(high, now.mean))
        return _standings(values, leads, unsound)

    def _lead(self, values: Values, pair: tuple[str, str], share: float | None) -> Estimate:
        own, other = values[pair[0]], values[pair[1]]
        if not (gaps := [value - other[seed] for seed, value in own.items() if seed in other]):
            return Estimate(nan, -inf, inf, inf)
        return self._difference(gaps, self.alpha * share if share else at_any_time(self.alpha * EARLY_SHARE, len(gaps)))


def _standings(values: Values, one_way: Mapping[tuple[str, str], Estimate], unsound: Collection[str]) -> Standings:
    leads = {}
    for (a, b), lead in one_way.items():
        leads[a, b] = lead._replace(low=-inf, high=inf) if a in unsound or b in unsound else lead
        leads[b, a] = Estimate(0 - lead.mean, -leads[a, b].high, -leads[a, b].low, lead.error)
    at_least = {side: max(0.0, *(leads[other, side].low for other in values if other != side)) for side in values}
    # With gaps in the results, each side could be behind another, in a ring.
    contenders = [side for side in values if not at_least[side]] or list(values)

    def strength(side: str) -> tuple[bool, bool, float]:
        gaps = [leads[side, other].mean for other in contenders if other != side and values[other]]
        return bool(values[side]), side not in unsound, fmean([0, *(gap for gap in gaps if not isnan(gap))])

    best = max(contenders, key=strength)
    behind = {}
    for side in values:
        at_most = max([at_least[side], *(leads[other, side].high for other in contenders if other != side)])
        gap = leads.get((best, side), Estimate(0.0, 0.0, 0.0, 0.0))
        behind[side] = Estimate(gap.mean, at_least[side], at_most, gap.error)
    order = sorted(values, key=lambda it: (it != best, not values[it], it not in contenders, behind[it].mean))
    return Standings(order, [side for side in order if side in contenders], behind, leads)
