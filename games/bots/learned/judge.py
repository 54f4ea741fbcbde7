"""The judge of a game that has none of its own."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from games.bots.learned.alpha_beta import AlphaBeta
from games.bots.learned.model import LearnedModel
from games.bots.learned.self_play import learn
from games.core.judge import Judge
from games.core.move import Move
from games.core.registry import GameSpec
from games.core.rules import Rules
from games.core.slices import finish

ALPHA_BETA_STEPS = 60
NOISE = 0.1
SHARPNESS = 2.0
SHARPNESS_WITHOUT_SECRETS = 6.0
"""Where nothing is hidden, there is no need to keep a rival guessing."""


class LearnedJudge(Judge[Any]):
    """It has learned under the variants in force, so their effects and new moves are like any others to it."""

    weighs_effects = True

    @cached_property
    def model(self) -> LearnedModel:
        return learn(self.rules)

    @property
    def worth_unit(self) -> str:  # type: ignore[override]
        return "point" if self.model.has_points else "percentage point"

    def choose(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        """With no dice and no secrets, one exact look at the replies is worth more than the policy."""
        first = self.imagined(state, moves, rng)
        if self.model.has_dice or not self.model.suits_alpha_beta:
            return first
        others = [move for move in moves if move != first]
        rng.shuffle(others)
        search = AlphaBeta(self.model, state, rng, NOISE)
        return finish(search.ranked([first, *others], ALPHA_BETA_STEPS))[0]

    def imagined(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        sharpness = SHARPNESS if self.model.has_secrets else SHARPNESS_WITHOUT_SECRETS
        return rng.choices(moves, self.probabilities(state, moves, rng, sharpness))[0]

    def decide(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        return self.choose(state, moves, rng)

    def probabilities(self, state: Any, moves: Sequence[Move], rng: Random, sharpness: float = 1.0) -> list[float]:
        """How likely the policy is to make each move."""
        model = self.model
        seat = self.rules.to_move(state) or 0
        features = model.features(state, seat)
        return model.policy.probabilities(features, model.move_traits(state, seat, moves, rng), sharpness)


def judge_of(spec: GameSpec, rules: Rules[Any], style: str | None = None) -> Judge[Any]:
    """The game's own, or else one that learns."""
    return (spec.judge or LearnedJudge)(rules, style)
