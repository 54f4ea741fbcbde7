"""Working out each rival's habit in a game with secrets, from one seat's own views and moves."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games.bots.learned.facts import Facts
from games.bots.learned.habits import Habit
from games.bots.learned.knowledge import Knowledge
from games.bots.learned.practice import learned
from games.core.chance import FastChance
from games.core.move import Move
from games.core.seat import Seat
from games.wording import NO_LEDGER

SAMPLES = 64
LONGEST_WAIT = 12
"""The rivals' moves that are imagined between two decisions of the seat."""
SLIP = 0.08
"""How often a rival is taken to act against their habit."""


class Pick(NamedTuple):
    """A move that a rival may have made, and a position that shows what they knew."""

    state: Any
    move: Move


class Moment:
    """One decision of the seat, as positions sampled from its view."""

    def __init__(self, known: Knowledge, seat: Seat) -> None:
        self.known, self.number = known, seat.number
        self.states = [seat.sample_state() for _ in range(SAMPLES)]
        self.seen, self.turn = known.facts(self.states[0], seat.number), known.rules.turn(self.states[0])

    @cached_property
    def sealed(self) -> dict[int, list[Move | None]]:
        """For each rival who has sealed a move, what it is in each sample."""
        known, found = self.known, {}
        truths = [known.hidden_facts(state, self.number) for state in self.states] if known.seals else []
        for places_on, seal in known.seals.items():
            moves = [seal.move_in(self.seen, true) for true in truths]
            if len(set(moves) - {None}) > 1:
                found[(self.number + places_on) % known.rules.players] = moves
        return found


class Watch:
    """What one seat believes of its rivals in one game."""

    def __init__(self, known: Knowledge, seat: Seat) -> None:
        self.known, self.number = known, seat.number
        self.beliefs = {rival: known.habits.copy() for rival in range(known.rules.players) if rival != seat.number}
        """For each rival, a weight for each habit."""
        self.now = Moment(known, seat)
        self.made: Move | None = None
        """The seat's move at that moment."""
        self._odds: dict[tuple[int, Habit], dict[Move, float]] = {}

    def see(self, seat: Seat) -> None:
        """Make the seat's last move on its samples, and find which moves of the rivals lead to what it sees now."""
        before, self.now, self._odds = self.now, Moment(self.known, seat), {}
        if self.made is None or before.seen == self.now.seen:
            return
        tried: dict[tuple[int, bool], list[tuple[Pick, Facts]]] = {}
        for place, state in enumerate(before.states):
            picks, facts = self._replies(state, self.made, seat.rng)
            for rival, pick in picks.items():
                tried.setdefault((rival, False), []).append((pick, facts))
            for rival, moves in before.sealed.items():
                if move := moves[place]:
                    tried.setdefault((rival, True), []).append((Pick(state, move), facts))
        for (rival, _), trials in tried.items():
            self._weigh(rival, trials, seat.rng)

    def _replies(self, start: Any, made: Move, rng: Random) -> tuple[dict[int, Pick], Facts]:
        """Each rival's first move when they play at random, and what the seat would then see."""
        rules, picks, chance = self.known.rules, dict[int, Pick](), FastChance(rng)
        state = rules.copy(start)
        rules.apply(state, made, chance, NO_LEDGER)
        for _ in range(LONGEST_WAIT):
            seat = rules.to_move(state)
            if seat is None or seat == self.number or not (moves := rules.moves(state)):
                break
            move = rng.choice(moves)
            picks.setdefault(seat, Pick(rules.copy(state), move))
            rules.apply(state, move, chance, NO_LEDGER)
        return picks, self.known.facts(state, self.number)

    def _weigh(self, rival: int, trials: Sequence[tuple[Pick, Facts]], rng: Random) -> None:
        """Bayes' rule. A fact that differs between two trials of one move is luck, and tells nothing."""
        results, luck = dict[Move, Facts](), set[str]()
        for pick, facts in trials:
            first = results.setdefault(pick.move, facts)
            luck.update(name for name in self.now.seen if first.get(name) != facts.get(name))
        telling = {name: value for name, value in self.now.seen.items() if name not in luck}
        misses = [sum(facts.get(name) != value for name, value in telling.items()) for facts in results.values()]
        if min(misses) or not max(misses):
            return
        moves, state, belief = list(results), trials[0][0].state, self.beliefs[rival]
        facts = self.known.facts(state, rival)
        for habit in belief:
            odds = self.known.odds(habit, state, rival, moves, rng, facts)
            fitting = fmean(each for each, miss in zip(odds, misses, strict=True) if not miss)
            belief[habit] *= (1 - SLIP) * fitting + SLIP / len(moves)
        total = sum(belief.values())
        self.beliefs[rival] = {habit: weight / total for habit, weight in belief.items()}

    def chance_of_random(self) -> float:
        """That every rival plays at random."""
        return prod(belief[None] / sum(belief.values()) for belief in self.beliefs.values())

    def imagine(self, rng: Random) -> tuple[Any, dict[int, Habit]]:
        """A habit for each rival, and a position in which what they have sealed follows from it."""
        habits = {rival: rng.choices(list(it), list(it.values()))[0] for rival, it in self.beliefs.items()}
        weights = [1.0] * SAMPLES
        for rival, moves in self.now.sealed.items():
            odds = self._sealed_odds(rival, habits[rival], rng)
            weights = [weight * odds[move] if move else 0.0 for weight, move in zip(weights, moves, strict=True)]
        return rng.choices(self.now.states, weights if any(weights) else None)[0], habits

    def _sealed_odds(self, rival: int, habit: Habit, rng: Random) -> dict[Move, float]:
        """For one sample with each move."""
        if (rival, habit) not in self._odds:
            sampled = self.now.sealed[rival]
            moves = [move for move in dict.fromkeys(sampled) if move]
            odds = self.known.odds(habit, self.now.states[0], rival, moves, rng)
            self._odds[rival, habit] = {move: it / sampled.count(move) for move, it in zip(moves, odds, strict=True)}
        return self._odds[rival, habit]


def watched(seat: Seat, earlier: Watch | None) -> Watch | None:
    """The watch at this decision, if the game has secrets and no judge. It begins afresh when the turns go back."""
    if seat.spec.judge or not (known := learned(seat.rules)).hides_things:
        return None
    if earlier is None or earlier.known is not known or seat.rules.turn(seat.sample_state()) < earlier.now.turn:
        return Watch(known, seat)
    earlier.see(seat)
    return earlier
