"""Finding the whole number at which a noisy measure crosses a target. It knows nothing of games.

The search tries values further and further out until the measure has been on both sides of the target. From then on,
each round tries one value just below the crossing and one just above it.

The interval assumes no shape of curve, only that it crosses once. Before a value is played, the search says on which
side of the target it expects it. All games expected above, up to some value, are then pooled. If their mean is above
the target, so is the measure at one of those values, and the crossing comes before. The same holds from below.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, copysign, floor, inf, log, sqrt
from statistics import fmean
from typing import NamedTuple

BELOW = -1
ABOVE = 1
# Distances from the target, in standard errors, that guide the search.
LIKELY = 2.0
CLEAR = 3.0
PROVED_AT_THE_END = 2.05
"""Luck alone passes this with a chance of 2% at the last round."""
PROVED_EARLY = 3.3
"""Luck alone passes this with a chance of about 0.5% in all rounds together."""
RARE_EVENT_GAMES = 72
"""A measure that hardly varies may hide a rare event. One of 1 in 20 shows in this many games, 39 times in 40."""
MOST_MIDPOINTS = 4
MARGIN = 6
"""Divided by the root of the games, it is how many standard deviations from the target half of them can prove."""


class Probe(NamedTuple):
    value: int
    side: int = 0
    """Where the measure is expected: `BELOW` or `ABOVE` the target, or 0 for a first look."""


class Sample:
    """Games, each as its measure less the target. A rate has `limits`: the least and the most that this can be."""

    def __init__(self, limits: tuple[float, float] | None) -> None:
        self.limits = limits
        self.counts: Counter[float] = Counter()
        self.games = 0
        self.mean = 0.0
        self.distance = 0.0
        """From the target, in standard errors, with its sign."""
        self._sum = 0.0
        self._squares = 0.0

    def add(self, gaps: Sequence[float]) -> None:
        self.counts.update(gaps)
        self.games += len(gaps)
        self._sum += sum(gaps)
        self._squares += sum(gap * gap for gap in gaps)
        self.mean = round(self._sum / self.games, 12)
        self.distance = self._distance()

    @property
    def deviation(self) -> float:
        """For a rate, the most that it can be at the target. Twenty losses in a row don't make it zero."""
        if self.limits:
            return sqrt(-self.limits[0] * self.limits[1])
        return sqrt(max(0.0, self._squares - self.games * self.mean**2) / max(1, self.games - 1))

    @property
    def error(self) -> float:
        return self.deviation / sqrt(self.games)

    def _distance(self) -> float:
        """By the likelihood ratio, which suits few games too."""
        if self.limits:
            least, most = self.limits
            shares = ((self.mean - least, -least), (most - self.mean, most))
            ratio = 2 * sum(seen * log(seen / aimed) for seen, aimed in shares if seen > 0) / (most - least)
        else:
            ratio = log(1 + self.mean**2 / max(self.deviation**2, 1e-18))
        return copysign(sqrt(max(0.0, ratio) * (self.games - (not self.limits))), self.mean)

    @property
    def unusual(self) -> int:
        """How many games differ from the commonest result."""
        return self.games - max(self.counts.values())

    @property
    def is_on_target(self) -> bool:
        return set(self.counts) == {0} and self.games >= RARE_EVENT_GAMES


class Crossing(NamedTuple):
    estimate: float | None
    low: float
    high: float
    """The crossing lies strictly between these. An end that the games have not shown is infinite."""


class Search:
    """Call `next_round`, play each probe on seeds that no earlier round has used, and `record` them. Then again.

    - `origin`: the value in force. Of several crossings, the search goes for the nearest to it
    - `ladder`: the values to try while the target has not been passed, in rounds
    - `games`: about how many will be played in all
    - `limits`: the least and the most that the measure less the target can be, if those are known
    - `is_allowed`: whether a value can be played
    """

    def __init__(
        self,
        origin: int,
        ladder: Sequence[Sequence[int]],
        games: int,
        limits: tuple[float, float] | None = None,
        is_allowed: Callable[[int], bool] = lambda value: True,
    ) -> None:
        self.origin = origin
        self._limits = limits
        self._is_allowed = is_allowed
        self._ladder = [list(rung) for rung in ladder]
        self._midpoints = 0
        self._margin = MARGIN / sqrt(games)
        self.samples: dict[int, Sample] = {}
        self._strays: list[float] | None = None
        self._expected: list[tuple[Probe, Sequence[float]]] = []

    def record(self, probe: Probe, gaps: Sequence[float]) -> None:
        if gaps:
            self._strays = None
            self.samples.setdefault(probe.value, Sample(self._limits)).add(gaps)
            self._expected += [(probe, gaps)] if probe.side else []

    def next_round(self) -> list[Probe]:
        """Empty when more games would add nothing."""
        while self._ladder and not (self._at(BELOW, LIKELY) and self._at(ABOVE, LIKELY)):
            if rung := [value for value in self._ladder.pop(0) if self._is_allowed(value) and not self._is_past(value)]:
                return [Probe(value) for value in rung]
        if not self.samples:
            return []
        if self._stays_on():
            return self._near_the_closest()
        below, above = self._anchors()
        for side, anchor in ((BELOW, below), (ABOVE, above)):
            if side * self.samples[anchor].distance < -1:  # even the best hope for this side leans the other way
                return [Probe(anchor)]
        if below == above:
            return [Probe(below)]
        if doubtful := self._nearer_crossing(below, above):
            return [Probe(value) for value in doubtful]
        found = self.crossing()
        if found.high - found.low < inf:
            inside = map(self.samples.get, range(int(found.low) + 1, int(found.high)))
            if all(sample and sample.is_on_target for sample in inside):
                return []
        probes = [self._probe(side, found) for side in (BELOW, ABOVE)]
        return probes if probes[0].value != probes[1].value else [Probe(probes[0].value)]

    def crossing(self, is_last: bool = False) -> Crossing:
        """`is_last` says that all of the planned games are played, which allows a narrower interval."""
        if not self.samples or self._stays_on():
            return Crossing(None, -inf, inf)
        below, above = self._anchors()
        if below == above:
            return Crossing(None, -inf, inf)
        rising = ABOVE if below < above else BELOW
        low = self._proved(-rising, -1, max(below, above), is_last)
        high = self._proved(rising, 1, min(below, above), is_last)
        if low >= high:
            return Crossing(None, -inf, inf)
        start = min(below, above) if low == -inf else min(low, max(below, above) - 1)
        end = max(below, above) if high == inf else max(high, min(below, above) + 1)
        estimate = self._where(0, start, end, rising)
        return Crossing(None if estimate is None else min(max(estimate, start, low), end, high), low, high)

    def out_of_reach(self, is_last: bool = False) -> int:
        """The side of the target that the measure is on at every value, once the whole ladder is tried. Or else 0."""
        if self._ladder or not self.samples:
            return 0
        closest = self.samples[self.closest]
        if self._may_hide_a_rare_event(closest.games, closest.unusual):
            return 0
        return self._stays_on(PROVED_AT_THE_END if is_last else CLEAR)

    @property
    def closest(self) -> int:
        return min(self.samples, key=lambda value: (abs(self.samples[value].mean), abs(value - self.origin)))

    def stretch(self) -> tuple[float, float]:
        """The values that the interval is about. Beyond them, the measure is clearly back across the target."""
        start, end = sorted(self._anchors())
        changes = self._changes()
        return (
            max((right for _, right in changes if right <= start), default=-inf),
            min((left for left, _ in changes if left >= end), default=inf),
        )

    def other_crossings(self) -> list[tuple[int, int]]:
        first, last = self.stretch()
        return [(left, right) for left, right in self._changes() if right <= first or left >= last]

    def _at(self, side: int, distance: float) -> list[int]:
        return [value for value, sample in self.samples.items() if side * sample.distance >= distance]

    def _is_past(self, value: int) -> bool:
        """Whether the measure has clearly left the origin's side of the target already, on the way to this value."""
        at_origin = self.samples[self.origin].distance if self.origin in self.samples else 0
        sides = [side for side in (BELOW, ABOVE) if side * at_origin <= 0]
        return any((it - self.origin) * (value - it) > 0 for side in sides for it in self._at(side, CLEAR))

    def _stays_on(self, distance: float = CLEAR) -> int:
        return next((side for side in (BELOW, ABOVE) if len(self._at(side, distance)) == len(self.samples)), 0)

    def _changes(self) -> list[tuple[int, int]]:
        """Neighbours among the clear values that are on different sides of the target."""
        clear = sorted(self._at(BELOW, CLEAR) + self._at(ABOVE, CLEAR))
        return [(a, b) for a, b in pairwise(clear) if self.samples[a].mean * self.samples[b].mean < 0]

    def _anchors(self) -> tuple[int, int]:
        """A value below the target and one above it, with the crossing between them. Or the best hopes for those."""
        if changes := self._changes():
            left, right = min(changes, key=lambda pair: max(pair[0] - self.origin, self.origin - pair[1]))
            return (left, right) if self.samples[left].mean < 0 else (right, left)
        anchors = {side: self._best_hope(side) for side in (BELOW, ABOVE)}
        for side in (BELOW, ABOVE):
            if clear := self._at(side, CLEAR):
                anchors[side] = min(clear, key=lambda value: abs(value - anchors[-side]))
        return anchors[BELOW], anchors[ABOVE]

    def _best_hope(self, side: int) -> int:
        def hope(value: int) -> tuple[bool, float, int]:
            sample = self.samples[value]
            return side * sample.distance > -CLEAR, side * sample.mean + sample.error, -abs(value - self.origin)

        return max(self.samples, key=hope)

    def _nearer_crossing(self, below: int, above: int) -> list[int]:
        """Values on the way from the origin to the anchors that seem to be on the far side of the target already."""
        near, side = (below, BELOW) if abs(below - self.origin) < abs(above - self.origin) else (above, ABOVE)
        if min(below, above) <= self.origin <= max(below, above):
            return []
        start, end = sorted((self.origin, near))
        return [value for value in self._at(-side, 1) if start <= value <= end][:2]

    def _near_the_closest(self) -> list[Probe]:
        """The measure may peak between two values of the ladder."""
        values = sorted(self.samples)
        closest = self.closest
        middles = [(a + b) // 2 for a, b in pairwise(values) if closest in (a, b) and b - a > 1]
        if self._midpoints < MOST_MIDPOINTS and (middles := list(filter(self._is_allowed, middles))):
            self._midpoints += len(middles)
            return [Probe(value) for value in middles]
        return [] if self.out_of_reach() else [Probe(closest)]

    def _where(self, level: float, start: float, end: float, rising: int) -> float | None:
        """Where a straight line through the values from `start` to `end` has this level."""
        values = [value for value in self.samples if start <= value <= end]
        if len(values) < 2:
            return None
        weights = [self.samples[it].games for it in values]
        means = [self.samples[it].mean for it in values]
        centre, height = fmean(values, weights), fmean(means, weights)
        together = fmean([(value - centre) * mean for value, mean in zip(values, means, strict=True)], weights)
        slope = together / fmean([(value - centre) ** 2 for value in values], weights)
        return centre + (level - height) / slope if slope * rising > 1e-12 else None

    def _probe(self, side: int, found: Crossing) -> Probe:
        below, above = self._anchors()
        own, other = (below, above) if side == BELOW else (above, below)
        outward = 1 if own > other else -1
        proved = found.high if outward > 0 else found.low
        # A value further out is proved in few games, and gives the interval an end to begin with.
        value = self._aim(side, own, other, self._margin * (2.5 if abs(proved) == inf else 1))
        if outward * value >= outward * proved:
            value = int(proved) - outward * max(1, round(abs(proved - other) / 6))
        if outward * value <= outward * other:
            value = other + outward
        while value != own and not self._is_allowed(value):
            value += 1 if own > value else -1
        return Probe(value, side)

    def _aim(self, side: int, own: int, other: int, deviations: float) -> int:
        """The value nearest to the crossing that the games to come can still prove to be on this side."""
        start, end = sorted((own, other))
        outward = 1 if own > other else -1
        inside = [sample for value, sample in self.samples.items() if start <= value <= end]
        margin = deviations * fmean([it.deviation for it in inside], [it.games for it in inside])
        aim, halfway = (self._where(side * part * margin, start, end, side * outward) for part in (1, 0.6))
        if aim is None or halfway is None:
            return own
        if min(aim, halfway) <= self.origin <= max(aim, halfway):
            aim = self.origin  # whether any change is needed is the first thing that people ask
        is_steep = len(inside) == 2 and min(abs(it.mean) for it in inside) > 3 * margin
        if is_steep and abs(aim - own) < (end - start) / 4:
            aim = own - outward * (end - start) / 4  # at a sudden step, a line would creep
        # Rounding inward could land on the crossing itself, where nothing can be proved.
        value = ceil(aim - 0.25) if outward > 0 else floor(aim + 0.25)
        sample = self.samples.get(value)
        while sample and sample.games >= RARE_EVENT_GAMES and side * sample.mean + sample.error <= margin / 2:
            value += outward
            sample = self.samples.get(value)
        return min(max(value, start), end)

    def _proved(self, side: int, outward: int, opposite: int, is_last: bool) -> float:
        """The innermost value from which on, going outward, the measure is proved to have been on this side."""
        first, last = self.stretch()
        # Values that have turned out to be clearly on the other side would only spoil the pool.
        spoils = -side * self.samples[opposite].distance >= CLEAR
        rounds = [
            (probe.value, gaps)
            for probe, gaps in self._expected
            if probe.side == side and first <= probe.value <= last
            if not (spoils and outward * probe.value <= outward * opposite)
        ]
        alone = [it for it in self._at(side, PROVED_EARLY) if first <= it <= last and outward * it > outward * opposite]
        alone = [it for it in alone if self._proves(side, [(it, list(self.samples[it].counts.elements()))], False)]
        end = min(alone, key=lambda value: outward * value, default=outward * inf)
        for edge in sorted({value for value, _ in rounds if outward * value < outward * end}, reverse=outward > 0):
            if not self._proves(side, [it for it in rounds if outward * it[0] <= outward * edge], is_last):
                break
            end = edge
        return end

    def _proves(self, side: int, rounds: Sequence[tuple[int, Sequence[float]]], is_last: bool) -> bool:
        pool = Sample(self._limits)
        if strays := self._rare_strays():
            # One more game, as far to the wrong side as any has strayed, in case such games were missed by luck.
            pool.add([-side * max(-side * stray for stray in strays)])
        unusual = sum(self.samples[value].unusual for value in {value for value, _ in rounds})
        distance = 0.0
        for _, gaps in rounds:
            pool.add(gaps)
            distance = 0 if self._may_hide_a_rare_event(pool.games, unusual) else side * pool.distance
            if distance >= PROVED_EARLY:
                return True
        return is_last and distance >= PROVED_AT_THE_END

    def _rare_strays(self) -> list[float]:
        """How far the games lie from their value's mean, if a few of them make most of the spread. Or else nothing."""
        if self._limits:
            return []
        if self._strays is None:
            strays = [gap - it.mean for it in self.samples.values() for gap in it.counts.elements()]
            squares = [stray * stray for stray in strays]
            is_heavy = len(squares) * sum(it * it for it in squares) > 4 * sum(squares) ** 2  # a normal's kurtosis is 3
            self._strays = [min(strays), max(strays)] if is_heavy else []
        return self._strays

    def _may_hide_a_rare_event(self, games: int, unusual: int) -> bool:
        return not self._limits and unusual < 5 and games < RARE_EVENT_GAMES
