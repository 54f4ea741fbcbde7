"""Means with their 95% intervals. One game is one observation, however many seats it has."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

DOUBT = 0.05


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    error: float
    """The standard error."""

    @property
    def sign(self) -> int:
        """0 if the interval holds zero."""
        return 1 if self.low > 0 else -1 if self.high < 0 else 0


def mean(values: Sequence[float], doubt: float = DOUBT) -> Estimate:
    """Student's interval."""
    from scipy.special import stdtrit

    centre = fmean(values)
    if len(values) < 2:
        return Estimate(centre, -inf, inf, inf)
    error = stdev(values) / sqrt(len(values))
    reach = float(stdtrit(len(values) - 1, 1 - doubt / 2)) * error
    return Estimate(centre, centre - reach, centre + reach, error)


def rate(values: Sequence[float], doubt: float = DOUBT) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1, where 20 wins of 20 don't prove 100%."""
    n, share, z = len(values), fmean(values), _normal(doubt)
    centre = (share + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return Estimate(share, max(0.0, centre - reach), min(1.0, centre + reach), reach / z)


def rate_difference(gaps: Sequence[float], doubt: float = DOUBT) -> Estimate:
    """Of paired rates, after Bonett and Price: one more pair each way, so that few changed results claim little."""
    padded, z = [*gaps, 1.0, -1.0], _normal(doubt)
    centre = fmean(padded)
    error = sqrt(fmean([(gap - centre) ** 2 for gap in padded]) / len(padded))
    return Estimate(fmean(gaps), max(-1.0, centre - z * error), min(1.0, centre + z * error), error)


def differ(estimates: Sequence[Estimate]) -> bool:
    """Whether independent estimates are further apart than luck would put them, by Cochran's Q."""
    from scipy.special import chdtrc

    usable = [(estimate.mean, max(estimate.error, 1e-9) ** -2) for estimate in estimates if estimate.error < inf]
    if len(usable) < 2:
        return False
    centre = sum(value * weight for value, weight in usable) / sum(weight for _, weight in usable)
    return bool(chdtrc(len(usable) - 1, sum(weight * (value - centre) ** 2 for value, weight in usable)) < DOUBT)


def _normal(doubt: float) -> float:
    from scipy.special import ndtri

    return float(ndtri(1 - doubt / 2))
