"""Learning a game from self-play. The seeds and the amount of work are fixed, so every process learns the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from threading import Lock
from typing import Any, NamedTuple

from games.bots.learned.features import Features
from games.bots.learned.habits import prior_of_habits
from games.bots.learned.linear import DesignMatrix, Weights, mean_of, weighted_sum
from games.bots.learned.model import LONGEST_GAME, LearnedModel, first_state
from games.bots.learned.policy import TrainingExample, Traits
from games.core.chance import FastChance
from games.core.move import Move
from games.core.rules import Rules
from games.core.slices import Sliced, finish
from games.wording import NO_LEDGER

BATCHES = 8
BATCH_WORK = 1300
"""In steps of a small game. A step of a larger one counts for more."""
WORK_BETWEEN_PAUSES = 20
BATCH_GAMES = 70
POLICY_LAMBDA = 0.8
"""How much of a later surprise is put down to the decision before it: the λ of temporal-difference learning."""
VALUE_LAMBDA = 0.9
MOST_VALUE_WEIGHTS = 8
RANDOM_EVERY = 3
"""One game in so many is against random rivals."""
AVERAGED_BATCHES = 4
"""The last batches, whose mean is what has been learned."""


class Decision(NamedTuple):
    """One move of one seat in self-play."""

    features: Features
    lead: float
    gradient: Traits


class Episode(NamedTuple):
    """One game, as one seat played it."""

    decisions: list[Decision]
    result: float
    is_self_play: bool


def learn(rules: Rules[Any]) -> LearnedModel:
    """What self-play teaches about a game. It is learned once in each process."""
    return finish(learn_in_slices(rules))


def learn_in_slices(rules: Rules[Any]) -> Sliced[LearnedModel]:
    """The same as a generator. Callers with the same rules share the work, and none is lost if one gives up."""
    identity = (type(rules.plain), repr(rules.edition.dump()), rules.players, rules.variants)
    training = _training_for(_RulesKey(identity, rules))
    while not training.model:
        training.advance()
        yield
    return training.model


@dataclass(frozen=True)
class _RulesKey:
    """Rules that compare equal if they play the same, as the copies that a worker process receives do."""

    identity: tuple[Any, ...]
    rules: Rules[Any] = field(compare=False)


class _Training:
    """The self-play for one set of rules, which any task or thread may take further."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.model: LearnedModel | None = None
        """None until the training is finished."""
        self._rules = rules
        self._work: Sliced[LearnedModel] | None = None
        self._lock = Lock()

    def advance(self) -> None:
        with self._lock:
            if self.model:
                return
            # It is put back only if the step succeeds. After an error or an interrupt, the next caller starts again.
            work = self._work or _train(self._rules)
            self._work = None
            try:
                next(work)
            except StopIteration as end:
                self.model = end.value
            else:
                self._work = work


@lru_cache(maxsize=64)
def _training_for(key: _RulesKey) -> _Training:
    return _Training(key.rules)


def _train(rules: Rules[Any]) -> Sliced[LearnedModel]:
    model = LearnedModel(rules)
    yield from model.explore()
    value_fits: list[Weights] = []
    policies = []
    rows: list[Features] = []
    # Where every move is searched, the policy only breaks ties.
    batches = BATCHES // 2 if model.suits_alpha_beta and not model.has_dice else BATCHES
    for number in range(batches):
        episodes = yield from _Batch(model, number).play()
        episodes.sort(key=lambda episode: not episode.is_self_play)
        decisions = [decision for episode in episodes for decision in episode.decisions]
        rows = [decision.features for decision in decisions]
        if not rows:
            continue
        matrix = yield from DesignMatrix.of(rows)
        self_play = [episode for episode in episodes if episode.is_self_play]
        for _ in range(1 if number else 2):
            estimates = yield from _estimates(model, self_play, VALUE_LAMBDA)
            fit = yield from matrix.fit([value + advantage for value, advantage in estimates], MOST_VALUE_WEIGHTS)
            value_fits[number:] = [fit]
            model.values = mean_of(value_fits[-AVERAGED_BATCHES:])
        estimates = yield from _estimates(model, episodes, POLICY_LAMBDA)
        examples = [
            TrainingExample(decision.gradient, advantage)
            for decision, (_, advantage) in zip(decisions, estimates, strict=True)
        ]
        yield from model.policy.improve(examples, matrix)
        policies.append({trait: weights.copy() for trait, weights in model.policy.weights.items()})
    model.policy.average(policies[-AVERAGED_BATCHES:] or [model.policy.weights])
    if model.has_secrets:
        model.habits = yield from prior_of_habits(model.policy, rules.possible, rows)
    return model


def _estimates(model: LearnedModel, episodes: list[Episode], decay: float) -> Sliced[list[tuple[float, float]]]:
    """For each decision, its value (what was expected beyond the lead) and its advantage (how much better it went)."""
    found: list[tuple[float, float]] = []
    for episode in episodes:
        yield
        later = episode.result
        advantage = 0.0
        backwards = []
        for decision in reversed(episode.decisions):
            value = weighted_sum(model.values, decision.features)
            advantage = later - (decision.lead + value) + decay * advantage
            later = decision.lead + value
            backwards.append((value, advantage))
        found += reversed(backwards)
    return found


class _Batch:
    """The games between two improvements of the policy."""

    def __init__(self, model: LearnedModel, number: int) -> None:
        self._model = model
        self._rules = model.rules
        self._seeds = range(number * BATCH_GAMES, (number + 1) * BATCH_GAMES)
        self._work = 0.0
        self._work_of_step = 0.4 + model.view_size / 400 + len(model.rules.possible) / 100

    def play(self) -> Sliced[list[Episode]]:
        """Some games are against random rivals, so that the policy doesn't come to fit only its own habits."""
        episodes: list[Episode] = []
        for seed in self._seeds:
            if self._work >= BATCH_WORK:
                break
            is_self_play = seed % RANDOM_EVERY or not episodes
            only_seat = None if is_self_play else seed // RANDOM_EVERY % self._rules.players
            episodes += yield from self._game(seed, only_seat)
        return episodes

    def _game(self, seed: int, only_seat: int | None) -> Sliced[list[Episode]]:
        """With `only_seat`, the other seats play at random."""
        rules = self._rules
        rng = Random(2 * seed)
        chance = FastChance(Random(2 * seed + 1))
        decisions = {seat: list[Decision]() for seat in range(rules.players) if only_seat in (None, seat)}
        state = first_state(rules, chance)
        next_pause = self._work
        for _ in range(LONGEST_GAME):
            if (seat := rules.to_move(state)) is None or not (moves := rules.moves(state)):
                break
            if self._work > 2 * BATCH_WORK:
                break
            if self._work >= next_pause:
                next_pause = self._work + WORK_BETWEEN_PAUSES
                yield
            self._work += self._work_of_step / 3
            if seat in decisions:
                move, decision = self._decide(state, seat, moves, rng)
                decisions[seat].append(decision)
            else:
                move = rng.choice(moves)
            rules.apply(state, move, chance, NO_LEDGER)
        return [Episode(own, self._model.result(state, seat), only_seat is None) for seat, own in decisions.items()]

    def _decide(self, state: Any, seat: int, moves: Sequence[Move], rng: Random) -> tuple[Move, Decision]:
        model = self._model
        tried_before = model.moves_tried
        features = model.features(state, seat)
        move_traits = model.move_traits(state, seat, moves, rng) if len(moves) > 1 else [{}]
        self._work += self._work_of_step * (2 + model.moves_tried - tried_before) / 3
        probabilities = model.policy.probabilities(features, move_traits)
        place = rng.choices(range(len(moves)), probabilities)[0]
        gradient = dict(move_traits[place])
        for traits, probability in zip(move_traits, probabilities, strict=True):
            for trait, size in traits.items():
                gradient[trait] = gradient.get(trait, 0.0) - probability * size
        return moves[place], Decision(features, model.lead(state, seat), gradient)
