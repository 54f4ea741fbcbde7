"""Elo ratings from games won and lost, by the Bradley-Terry model."""

from collections.abc import Sequence
from random import Random
from typing import Any

MEAN = 1500
RESAMPLES = 400
Duel = tuple[int, int, float]
"""Two bots, and the share of the win that went to the first."""


def rate(games: Sequence[Sequence[Duel]], bots: int) -> tuple[Any, Any]:
    """Each bot's rating, and a row of ratings for each of many reweightings of the games (a Bayesian bootstrap).

    Every pair is credited with half a win each besides, or a bot that never lost would have no finite rating.
    """
    import numpy

    rng, prior = Random(0), 0.5
    wins = numpy.zeros((len(games), bots, bots))
    for place, duels in enumerate(games):
        for one, other, share in duels:
            wins[place, one, other] += share
            wins[place, other, one] += 1 - share
    # Alike games share one weight, so the work doesn't grow with their number.
    kinds, counts = numpy.unique(wins, axis=0, return_counts=True)
    weights = [list(counts)] + [[rng.gammavariate(count, 1) for count in counts] for _ in range(RESAMPLES)]
    priors = [[prior] * bots**2] + [[rng.gammavariate(prior, 1) for _ in range(bots**2)] for _ in range(RESAMPLES)]
    totals = numpy.tensordot(weights, kinds, 1) + numpy.reshape(priors, (-1, bots, bots)) * (1 - numpy.eye(bots))
    ratings = MEAN + 400 / numpy.log(10) * numpy.array([_strengths(each) for each in totals])
    return ratings[0], ratings[1:]


def _strengths(wins: Any) -> Any:
    """The likeliest log-strengths, with a mean of zero."""
    import numpy
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    def surprise(strengths: Any) -> tuple[float, Any]:
        gaps = strengths[:, None] - strengths[None, :]
        upsets = wins * expit(-gaps)
        return -float((wins * log_expit(gaps)).sum()), upsets.sum(axis=0) - upsets.sum(axis=1)

    found = minimize(surprise, numpy.zeros(len(wins)), jac=True, method="L-BFGS-B", tol=1e-12).x
    return found - found.mean()
