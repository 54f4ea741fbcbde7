"""Elo ratings from games won and lost, by the Bradley-Terry model."""

from collections.abc import Sequence
from typing import Any

MEAN = 1500
MOST_CELLS = 400_000
"""Bounds the memory, so that a large league gets fewer reweightings."""
Duel = tuple[int, int, float]
"""Two bots, and the share of the win that went to the first."""


def rate(games: Sequence[Sequence[Duel]], bots: int) -> tuple[Any, Any]:
    """Each bot's rating, and a row of ratings for each of many reweightings of the games (a Bayesian bootstrap).

    Every pair is credited with one win each besides, or a bot that never lost would have no finite rating,
    and four straight wins would pass for proof.
    """
    import numpy

    rng = numpy.random.RandomState(0)  # the one generator of numpy's whose numbers never change
    wins = numpy.zeros((len(games), bots, bots))
    for place, duels in enumerate(games):
        for one, other, share in duels:
            wins[place, one, other] += share
            wins[place, other, one] += 1 - share
    # Alike games share one weight, so the work doesn't grow with their number.
    kinds, counts = numpy.unique(wins, axis=0, return_counts=True)
    size = max(1000, min(20_000, MOST_CELLS // bots**2))
    weights = numpy.vstack([counts, rng.gamma(counts, size=(size, len(counts)))])
    priors = numpy.vstack([numpy.ones((1, bots, bots)), rng.gamma(1, size=(size, bots, bots))])
    totals = numpy.tensordot(weights, kinds, 1) + priors * (1 - numpy.eye(bots))
    ratings = MEAN + 400 / numpy.log(10) * _strengths(totals)
    return ratings[0], ratings[1:]


def _strengths(wins: Any) -> Any:
    """The likeliest log-strengths for each table of wins, with a mean of zero, by Newton's method in short steps."""
    import numpy

    met = wins + wins.swapaxes(1, 2)
    strengths = numpy.zeros(wins.shape[:2])
    eye = numpy.eye(wins.shape[1])
    for _ in range(200):
        expected = 1 / (1 + numpy.exp(strengths[:, None, :] - strengths[:, :, None]))
        slope = (wins - met * expected).sum(axis=2)
        bend = met * expected * (1 - expected)
        # Adding 1 throughout pins the mean, which the games leave open.
        step = numpy.linalg.solve(eye * bend.sum(axis=2)[:, :, None] - bend + 1, slope[:, :, None])[:, :, 0]
        strengths += step / numpy.maximum(1, 2 * abs(step).max(axis=1, keepdims=True))
        if abs(step).max() < 1e-6:
            break
    return strengths
