"""What a rival has probably chosen in secret. A game's own `sample` takes every sealed bid to be as likely."""

from collections.abc import Sequence
from math import exp
from statistics import fmean
from typing import NamedTuple

from games.bots.learned.facts import Facts, Linear, Table, weighted

FEWEST_CASES = 30
MOST_SECRETS = 8


class Case(NamedTuple):
    """A position of a practice game."""

    seen: Facts
    true: Facts
    sampled: Facts


class Secret(NamedTuple):
    """A hidden number, and how far it lay from its prediction: in practice games, and in samples."""

    name: str
    prediction: Linear
    true_variance: float
    sampled_variance: float

    def weight(self, seen: Facts, sampled: Facts) -> float:
        """How likely the sample's number is in play, up to a common factor."""
        number = sampled.get(self.name)
        if type(number) is not int or seen.get(self.name) == number:
            return 1.0
        miss = (number - weighted(self.prediction, seen)) ** 2
        return exp(-miss / (2 * self.true_variance)) + 1e-9


def secrets(cases: Sequence[Case]) -> list[Secret]:
    """The hidden numbers that the view predicts clearly better than a sample does."""
    differing: dict[str, int] = {}
    for case in cases:
        for name, value in case.true.items():
            if type(value) is int and case.sampled.get(name) != value:
                differing[name] = differing.get(name, 0) + 1
    found = []
    for name in list(differing)[:MOST_SECRETS]:
        hidden = [case for case in cases if _is_hidden(case, name)]
        if len(hidden) < FEWEST_CASES:
            continue
        prediction = Table([case.seen for case in hidden]).fit([case.true[name] for case in hidden], 4)
        expected = [weighted(prediction, case.seen) for case in hidden]
        true = fmean((case.true[name] - mean) ** 2 for case, mean in zip(hidden, expected, strict=True))
        sampled = fmean((case.sampled[name] - mean) ** 2 for case, mean in zip(hidden, expected, strict=True))
        if true < 0.7 * sampled:
            found.append(Secret(name, prediction, max(true, sampled / 20), sampled))
    # Two secrets may be one bid, once as a card played and once as missing from a hand. Only the clearest counts.
    return sorted(found, key=lambda secret: secret.true_variance / secret.sampled_variance)[:1]


def _is_hidden(case: Case, name: str) -> bool:
    return type(case.true.get(name)) is type(case.sampled.get(name)) is int and case.seen.get(name) != case.true[name]
