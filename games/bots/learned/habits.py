"""Habits: simple ways in which a rival may choose, and how likely each is before the rival has been seen to play."""

from collections.abc import Sequence
from math import exp, inf
from typing import NamedTuple

from games.bots.learned.features import Features
from games.bots.learned.policy import Policy
from games.core.move import Move
from games.core.slices import Sliced

OFFSETS = {0: 3.0, 1: 3.0, -1: 1.0, 2: 1.0, -2: 0.5, 3: 0.5}
"""What may be added to a feature, and how often in proportion."""
STRICT = 0.1
LOOSE = 1.2
SPREADS = {STRICT: 1, LOOSE: 0.5}
"""By about how much a rival misses their target, and how often in proportion."""
MOST_FEATURES = 12
UNUSED_FEATURE_WEIGHT = 0.02
"""How likely a rival is to follow a feature that the policy ignores, beside the one that it follows most."""
PRIOR_OF_POLICY = 0.15
PRIOR_OF_RANDOM = 0.4
PRIOR_OF_EXTREMES = 0.12
PRIOR_OF_TARGETS = 0.33


class TargetNumber(NamedTuple):
    """Choose the number nearest to a feature plus an offset. An infinite offset is for the highest or the lowest."""

    feature: str = ""
    offset: float = 0
    spread: float = STRICT
    """By about how much it misses."""

    def probabilities(self, features: Features, moves: Sequence[Move]) -> list[float]:
        numbers = [number_in(move) for move in moves]
        on_offer = [number for number in numbers if number is not None]
        base = features.get(self.feature, 0)
        if not on_offer or not isinstance(base, int):
            return [1 / len(moves)] * len(moves)
        low, high = min(on_offer), max(on_offer)
        wanted = base + self.offset
        # A player who can't reach the number either comes as near as possible or gives up.
        targets = [high, low] if high < wanted < inf else [min(max(wanted, low), high)]
        misses = [inf if number is None else min([abs(number - target) for target in targets]) for number in numbers]
        least = min(misses)
        weights = [exp((least - miss) / self.spread) for miss in misses]
        total = sum(weights)
        return [weight / total for weight in weights]


Habit = TargetNumber | Policy | None
"""None is for random play."""


def number_in(move: Move) -> int | None:
    return next((word for word in reversed(move.args) if isinstance(word, int)), None)


def prior_of_habits(policy: Policy, moves: Sequence[Move], decisions: Sequence[Features]) -> Sliced[dict[Habit, float]]:
    """Each habit with its weight. A feature can be a target if it is of the same size as the moves' numbers."""
    prior: dict[Habit, float] = {policy: PRIOR_OF_POLICY, None: PRIOR_OF_RANDOM}
    numbers = {number for move in moves if (number := number_in(move)) is not None}
    if len(numbers) < 2:
        return prior
    prior |= {TargetNumber(offset=offset): PRIOR_OF_EXTREMES / 2 for offset in (inf, -inf)}
    low, high = min(numbers) - 1, max(numbers) + 1
    influences = {}
    for name in dict.fromkeys(name for features in decisions for name in features):
        yield
        values = [features[name] for features in decisions if type(features.get(name)) is int]
        if len(set(values)) > 2 and sum(low <= value <= high for value in values) > 0.7 * len(decisions):
            influences[name] = max(policy.influence_of(name), 0.0)
    most = max(influences.values(), default=0.0) or 1.0
    weights = {
        TargetNumber(name, offset, spread): (UNUSED_FEATURE_WEIGHT + influences[name] / most) * by_offset * by_spread
        for name in sorted(influences, key=lambda name: -influences[name])[:MOST_FEATURES]
        for offset, by_offset in OFFSETS.items()
        for spread, by_spread in SPREADS.items()
    }
    total = sum(weights.values())
    return prior | {target: PRIOR_OF_TARGETS * weight / total for target, weight in weights.items()}
