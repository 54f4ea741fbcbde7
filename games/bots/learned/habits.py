"""Simple ways in which a rival may choose, and how likely each is before the rival has been seen to play."""

from collections.abc import Sequence
from math import exp, inf
from typing import NamedTuple

from games.bots.learned.facts import Facts
from games.bots.learned.policy import Policy
from games.core.move import Move

OFFSETS = {0: 3.0, 1: 3.0, -1: 1.0, 2: 1.0, -2: 0.5, 3: 0.5}
"""What may be added to a fact, and how often in proportion."""
STRICT, LOOSE = 0.1, 1.2
MOST_FACTS = 12
UNUSED = 0.02
"""How likely a rival is to follow a fact that the policy ignores, beside the one that it follows most."""
SHARE_OF_POLICY, SHARE_OF_RANDOM, SHARE_OF_EXTREMES, SHARE_OF_FOLLOWERS = 0.15, 0.4, 0.12, 0.33


class Aim(NamedTuple):
    """Choose the number nearest to a fact plus an offset. An infinite offset is for the highest or the lowest."""

    fact: str = ""
    offset: float = 0
    spread: float = STRICT
    """By about how much it misses."""

    def odds(self, facts: Facts, moves: Sequence[Move]) -> list[float]:
        numbers = [number_in(move) for move in moves]
        on_offer, base = [number for number in numbers if number is not None], facts.get(self.fact, 0)
        if not on_offer or not isinstance(base, int):
            return [1 / len(moves)] * len(moves)
        low, high, wanted = min(on_offer), max(on_offer), base + self.offset
        # A player who can't reach the number either comes as near as possible or gives up.
        aims = [high, low] if high < wanted < inf else [min(max(wanted, low), high)]
        misses = [inf if number is None else min([abs(number - aim) for aim in aims]) for number in numbers]
        least = min(misses)
        odds = [exp((least - miss) / self.spread) for miss in misses]
        total = sum(odds)
        return [each / total for each in odds]


Habit = Aim | Policy | None
"""None is for random play."""


def number_in(move: Move) -> int | None:
    return next((word for word in reversed(move.args) if isinstance(word, int)), None)


def likely_habits(policy: Policy, moves: Sequence[Move], decisions: Sequence[Facts]) -> dict[Habit, float]:
    """Each with its weight. A fact can be followed if it is of the same size as the moves' numbers."""
    habits: dict[Habit, float] = {policy: SHARE_OF_POLICY, None: SHARE_OF_RANDOM}
    numbers = {number for move in moves if (number := number_in(move)) is not None}
    if len(numbers) < 2:
        return habits
    habits |= {Aim(offset=offset): SHARE_OF_EXTREMES / 2 for offset in (inf, -inf)}
    pulls, low, high = {}, min(numbers) - 1, max(numbers) + 1
    for name in dict.fromkeys(name for facts in decisions for name in facts):
        values = [facts[name] for facts in decisions if type(facts.get(name)) is int]
        if len(set(values)) > 2 and sum(low <= value <= high for value in values) > 0.7 * len(decisions):
            pulls[name] = max(policy.pull_of(name), 0.0)
    most = max(pulls.values(), default=0.0) or 1.0
    weights = {
        Aim(name, offset, spread): (UNUSED + pulls[name] / most) * often * (1 if spread == STRICT else 0.5)
        for name in sorted(pulls, key=lambda name: -pulls[name])[:MOST_FACTS]
        for offset, often in OFFSETS.items()
        for spread in (STRICT, LOOSE)
    }
    total = sum(weights.values())
    return habits | {aim: SHARE_OF_FOLLOWERS * weight / total for aim, weight in weights.items()}
