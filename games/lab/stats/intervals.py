"""Means with their 95% intervals. One game is one observation, however many seats it has."""

from collections.abc import Sequence
from math import erfc, fsum, inf, isfinite, log, sqrt
from statistics import fmean, median_low
from typing import NamedTuple

ALPHA = 0.05
"""The chance that an interval misses the true value."""
EARLY_SHARE = 0.1
"""The part of alpha that all the looks at an unfinished run share. The finished run has the rest."""
MOST_ERRORS = 15
"""An interval that reaches further than this many standard errors says nothing, and is given as none."""
FEWEST_DIFFERENT = 6
"""Fewer games than this, among others that are all alike, say too little about how large a rare result is."""


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    error: float
    """The standard error."""

    @property
    def sign(self) -> int:
        """0 if the interval holds zero."""
        if self.low > 0:
            return 1
        return -1 if self.high < 0 else 0

    @property
    def has_interval(self) -> bool:
        """False if the games are too few or too alike. `low` and `high` are then infinite."""
        return isfinite(self.low) and isfinite(self.high)


def at_any_time(alpha: float, n: int) -> float:
    """The alpha to use after `n` observations, so that the intervals of every `n` together fail with only `alpha`.

    It is that of Robbins' normal mixture boundary, made tightest at about a hundred observations.
    """
    information = max(n, 1) / 10
    z = sqrt((1 + 1 / information) * (log(1 + information) + 2 * log(1 / alpha)))
    return erfc(z / sqrt(2))


def allowed(alpha: float, n: int, finished: bool) -> float:
    """The alpha to use in a run that may be watched and stopped, so that all its intervals together keep `alpha`."""
    return alpha * (1 - EARLY_SHARE) if finished else at_any_time(alpha * EARLY_SHARE, n)


def student(values: Sequence[float], alpha: float = ALPHA) -> Estimate:
    from scipy.special import stdtrit

    n = len(values)
    centre = fmean(values)
    if n < 2:
        return _unbounded(values)
    error = sqrt(fsum((value - centre) ** 2 for value in values) / (n - 1) / n)
    errors = -float(stdtrit(n - 1, alpha / 2))
    if errors > MOST_ERRORS:
        return _unbounded(values)
    return Estimate(centre, centre - errors * error, centre + errors * error, error)


def mean(values: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """Student's interval. It is wider where a few values make most of the spread, and none if nearly all are equal."""
    unusual = _unusual(values, median_low(values))
    if unusual < FEWEST_DIFFERENT and unusual <= len(values) / 2:
        return _unbounded(values)
    return _padded(values, alpha)


def difference(gaps: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """The same for the differences within pairs of games. There is no interval if only a few pairs differ."""
    differing = _unusual(gaps, 0)
    usual = median_low(gaps)
    if differing < min(FEWEST_DIFFERENT, len(gaps)) or len(gaps) < 2:
        return _unbounded(gaps)
    # A change that has the same effect in nearly every game seen may have none in some other game.
    found = _padded(gaps, alpha, least_reach=abs(usual))
    if 0.5 ** (differing - 1) > alpha:  # so few would all have the same sign too often by luck
        return found._replace(low=min(found.low, 0.0), high=max(found.high, 0.0))
    return found


def _padded(values: Sequence[float], alpha: float, least_reach: float = 0) -> Estimate:
    """Where large values are rare, a sample often has too few of them. So one more is added each way."""
    plain = student(values, alpha)
    usual = median_low(values)
    squares = [(value - usual) ** 2 for value in values]
    reach = sqrt(max(squares))
    if _unusual(values, usual) <= len(values) / 2:
        reach = max(reach, least_reach)
    elif len(values) * fsum(square**2 for square in squares) <= 4 * fsum(squares) ** 2:  # a normal's kurtosis is 3
        return plain
    padded = student([*values, usual - reach, usual + reach], alpha)
    return Estimate(plain.mean, min(plain.low, padded.low), max(plain.high, padded.high), padded.error)


def _unusual(values: Sequence[float], usual: float) -> int:
    return sum(abs(value - usual) > 1e-9 * abs(usual) + 1e-12 for value in values)


def _unbounded(values: Sequence[float]) -> Estimate:
    return Estimate(fmean(values), -inf, inf, inf)


def rate(values: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, so that 20 wins of 20 don't prove 100%. With few wins or losses, Clopper and Pearson's too."""
    from scipy.special import betaincinv

    n = len(values)
    share = fmean(values)
    z = _normal(alpha)
    centre = (share + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    low = max(0.0, centre - reach)
    high = min(1.0, centre + reach)
    wins = share * n
    if 0 < wins < FEWEST_DIFFERENT:
        low = min(low, float(betaincinv(wins, n - wins + 1, alpha / 2)))
    if 0 < n - wins < FEWEST_DIFFERENT:
        high = max(high, float(betaincinv(wins + 1, n - wins, 1 - alpha / 2)))
    return Estimate(share, low, high, reach / z)


def rate_difference(gaps: Sequence[float], alpha: float = ALPHA) -> Estimate:
    """Of paired rates, after Bonett and Price: one more pair each way, so that few changed results claim little."""
    import numpy

    padded = numpy.append(gaps, [1.0, -1.0])
    z = _normal(alpha)
    centre = float(padded.mean())
    error = float(padded.std()) / sqrt(len(padded))
    return Estimate(float(numpy.mean(gaps)), max(-1.0, centre - z * error), min(1.0, centre + z * error), error)


def differ(estimates: Sequence[Estimate], alpha: float = ALPHA) -> bool:
    """Whether independent estimates are further apart than luck would put them, by Cochran's Q."""
    from scipy.special import chdtrc

    usable = [(estimate.mean, max(estimate.error, 1e-9) ** -2) for estimate in estimates if estimate.error < inf]
    if len(usable) < 2:
        return False
    centre = sum(value * weight for value, weight in usable) / sum(weight for _, weight in usable)
    return bool(chdtrc(len(usable) - 1, sum(weight * (value - centre) ** 2 for value, weight in usable)) < alpha)


def _normal(alpha: float) -> float:
    from scipy.special import ndtri

    return -float(ndtri(alpha / 2))
