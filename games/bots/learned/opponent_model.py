"""Working out each rival's habit in a game with secrets, from one seat's own views and moves."""

from collections.abc import Sequence
from math import prod
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games.bots.learned.features import Features
from games.bots.learned.habits import Habit
from games.bots.learned.model import LearnedModel
from games.bots.learned.self_play import learn_in_slices
from games.core.chance import FastChance
from games.core.move import Move
from games.core.seat import Seat
from games.core.slices import Sliced
from games.wording import NO_LEDGER

SAMPLES = 64
MOST_REPLIES = 12
"""The rivals' moves that are imagined between two decisions of the seat."""
ERROR_RATE = 0.08
"""How often a rival is taken to act against their habit."""


class InformationSet(NamedTuple):
    """What the seat knows at one decision, as states that are sampled from its view."""

    states: list[Any]
    seen: Features
    turn: int
    sealed: dict[int, list[Move | None]]
    """For each rival who has sealed a move, what it is in each sample."""


class Reply(NamedTuple):
    """A move that a rival may have made, and a state that shows what they knew."""

    state: Any
    move: Move


class OpponentModel:
    """What one seat believes of its rivals in one game."""

    def __init__(self, model: LearnedModel, seat: int, now: InformationSet) -> None:
        self.model = model
        self.now = now
        self.own_move: Move | None = None
        """What the seat chose there."""
        self.beliefs = {rival: model.habits.copy() for rival in range(model.rules.players) if rival != seat}
        """For each rival, a weight for each habit."""
        self._seat = seat
        self._sealed_weights: dict[tuple[int, Habit], dict[Move, float]] = {}

    def after(self, seat: Seat) -> Sliced["OpponentModel"]:
        """The beliefs at the seat's next decision. This object is not changed, so the work can be given up.

        It makes the seat's last move on its samples, and finds which moves of the rivals lead to what it sees now.
        """
        now = yield from _information_set(self.model, seat)
        updated = OpponentModel(self.model, self._seat, now)
        updated.beliefs = self.beliefs.copy()
        if self.own_move is None or self.now.seen == now.seen:
            return updated
        trials: dict[tuple[int, str], list[tuple[Reply, Features]]] = {}
        for place, state in enumerate(self.now.states):
            yield
            replies, then_seen = self._random_replies(state, self.own_move, seat.rng)
            for rival, reply in replies.items():
                trials.setdefault((rival, "replied"), []).append((reply, then_seen))
            for rival, moves in self.now.sealed.items():
                if move := moves[place]:
                    trials.setdefault((rival, "sealed"), []).append((Reply(state, move), then_seen))
        for (rival, _), of_rival in trials.items():
            yield from updated._update_belief(rival, of_rival, seat.rng)
        return updated

    def _random_replies(self, start: Any, own_move: Move, rng: Random) -> tuple[dict[int, Reply], Features]:
        """Each rival's first move when they play at random, and what the seat would then see."""
        rules = self.model.rules
        chance = FastChance(rng)
        state = rules.copy(start)
        rules.apply(state, own_move, chance, NO_LEDGER)
        replies: dict[int, Reply] = {}
        for _ in range(MOST_REPLIES):
            seat = rules.to_move(state)
            if seat is None or seat == self._seat or not (moves := rules.moves(state)):
                break
            move = rng.choice(moves)
            replies.setdefault(seat, Reply(rules.copy(state), move))
            rules.apply(state, move, chance, NO_LEDGER)
        return replies, self.model.features(state, self._seat)

    def _update_belief(self, rival: int, trials: Sequence[tuple[Reply, Features]], rng: Random) -> Sliced[None]:
        """Bayes' rule. A feature that differs between two trials of one move is luck, and tells nothing."""
        results: dict[Move, Features] = {}
        by_luck: set[str] = set()
        for reply, features in trials:
            first = results.setdefault(reply.move, features)
            by_luck.update(name for name in self.now.seen if first.get(name) != features.get(name))
        evidence = {name: value for name, value in self.now.seen.items() if name not in by_luck}
        misses = [sum(result.get(name) != value for name, value in evidence.items()) for result in results.values()]
        if min(misses) or not max(misses):
            return
        moves = list(results)
        state = trials[0][0].state
        features = self.model.features(state, rival)
        belief = {}
        for habit, weight in self.beliefs[rival].items():
            yield
            probabilities = self.model.probabilities(habit, state, rival, moves, rng, features)
            likelihood = fmean(each for each, miss in zip(probabilities, misses, strict=True) if not miss)
            belief[habit] = weight * ((1 - ERROR_RATE) * likelihood + ERROR_RATE / len(moves))
        total = sum(belief.values())
        self.beliefs[rival] = {habit: weight / total for habit, weight in belief.items()}

    def chance_of_random(self) -> float:
        """The chance that every rival plays at random."""
        return prod(belief[None] / sum(belief.values()) for belief in self.beliefs.values())

    def sample(self, rng: Random) -> tuple[Any, dict[int, Habit]]:
        """A state and a habit for each rival, such that what they have sealed follows from their habit."""
        habits = {rival: rng.choices(list(belief), list(belief.values()))[0] for rival, belief in self.beliefs.items()}
        weights = [1.0] * SAMPLES
        for rival, moves in self.now.sealed.items():
            by_move = self._weights_of_sealed_moves(rival, habits[rival], rng)
            weights = [weight * by_move[move] if move else 0.0 for weight, move in zip(weights, moves, strict=True)]
        return rng.choices(self.now.states, weights if any(weights) else None)[0], habits

    def _weights_of_sealed_moves(self, rival: int, habit: Habit, rng: Random) -> dict[Move, float]:
        """The weight of one sample with each move."""
        if (rival, habit) not in self._sealed_weights:
            sampled = self.now.sealed[rival]
            moves = [move for move in dict.fromkeys(sampled) if move]
            probabilities = self.model.probabilities(habit, self.now.states[0], rival, moves, rng)
            self._sealed_weights[rival, habit] = {
                move: probability / sampled.count(move) for move, probability in zip(moves, probabilities, strict=True)
            }
        return self._sealed_weights[rival, habit]


def updated_opponent_model(seat: Seat, earlier: OpponentModel | None) -> Sliced[OpponentModel | None]:
    """The model at this decision, if the game has secrets and no judge. It begins afresh when the turns go back."""
    if seat.spec.judge:
        return None
    model = yield from learn_in_slices(seat.rules)
    if not model.has_secrets:
        return None
    if earlier and earlier.model is model and seat.rules.turn(seat.sample_state()) >= earlier.now.turn:
        return (yield from earlier.after(seat))
    now = yield from _information_set(model, seat)
    return OpponentModel(model, seat.number, now)


def _information_set(model: LearnedModel, seat: Seat) -> Sliced[InformationSet]:
    states = []
    true_features = []
    for _ in range(SAMPLES):
        yield
        states.append(seat.sample_state())
        if model.sealed_move_features:
            true_features.append(model.true_features(states[-1], seat.number))
    seen = model.features(states[0], seat.number)
    sealed = {}
    for seats_on, feature in model.sealed_move_features.items():
        moves = [feature.move_in(seen, true) for true in true_features]
        if len(set(moves) - {None}) > 1:
            sealed[(seat.number + seats_on) % model.rules.players] = moves
    return InformationSet(states, seen, model.rules.turn(states[0]), sealed)
