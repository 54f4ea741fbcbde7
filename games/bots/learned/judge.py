"""The judge of a game that has none of its own."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from games.bots.learned.knowledge import Knowledge
from games.bots.learned.practice import learned
from games.bots.learned.tree import Tree
from games.core.judge import Judge
from games.core.move import Move
from games.core.registry import GameSpec
from games.core.rules import Rules

TREE_STEPS, ALPHA = 60, 0.1
SHARPNESS = 2.0
OPEN_SHARPNESS = 6.0
"""Where nothing is hidden, there is no need to keep a rival guessing."""


class LearnedJudge(Judge[Any]):
    """It has practised under the variants in force, so their effects and new moves are like any others to it."""

    weighs_effects = True

    @cached_property
    def known(self) -> Knowledge:
        return learned(self.rules)

    @property
    def worth_unit(self) -> str:  # type: ignore[override]
        return "point" if self.known.has_points else "percentage point"

    def choose(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        """With no dice and no secrets, one exact look at the replies is worth more than any habit."""
        first = self.imagined(state, moves, rng)
        if self.known.has_dice or not self.known.suits_a_tree:
            return first
        others = [move for move in moves if move != first]
        rng.shuffle(others)
        return Tree(self.known, state, rng, ALPHA).ranked([first, *others], TREE_STEPS)[0]

    def imagined(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        sharpness = SHARPNESS if self.known.hides_things else OPEN_SHARPNESS
        return rng.choices(moves, self.odds(state, moves, rng, sharpness))[0]

    def decide(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        return self.choose(state, moves, rng)

    def odds(self, state: Any, moves: Sequence[Move], rng: Random, sharpness: float = 1.0) -> list[float]:
        """How likely the policy is to make each move."""
        known, seat = self.known, self.rules.to_move(state) or 0
        return known.policy.odds(known.facts(state, seat), known.options(state, seat, moves, rng), sharpness)


def judge_of(spec: GameSpec, rules: Rules[Any], style: str | None = None) -> Judge[Any]:
    """The game's own, or else one that learns."""
    return (spec.judge or LearnedJudge)(rules, style)
