"""Learning a game from self-play. The seeds and the amount of work are fixed, so every process learns the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from games.bots.learned.facts import Facts, Linear, Table, mean_of, weighted
from games.bots.learned.habits import likely_habits
from games.bots.learned.knowledge import LONGEST_GAME, Knowledge, new_game
from games.bots.learned.policy import Choice, Traits
from games.core.chance import FastChance
from games.core.move import Move
from games.core.rules import Rules
from games.wording import NO_LEDGER

BATCHES = 8
BATCH_WORK = 1300
"""In steps of a small game. A step of a larger one counts for more."""
BATCH_GAMES = 70
FADING = 0.8
"""How much of a later surprise is put down to the decision before it: the λ of temporal-difference learning."""
VALUE_FADING = 0.9
RANDOM_EVERY = 3
SETTLING = 4
"""The last batches, whose mean is what has been learned."""


class Step(NamedTuple):
    """One seat's decision."""

    facts: Facts
    lead: float
    unusual: Traits


class Record(NamedTuple):
    """One seat's game."""

    steps: list[Step]
    result: float
    is_self_play: bool


@dataclass(frozen=True)
class _Subject:
    """Rules that compare equal if they play the same, as the copies that a worker process receives do."""

    identity: tuple[Any, ...]
    rules: Rules[Any] = field(compare=False)


def learned(rules: Rules[Any]) -> Knowledge:
    """It is learned once in each process."""
    return _learn(_Subject((type(rules.plain), repr(rules.edition.dump()), rules.players, rules.variants), rules))


@lru_cache(maxsize=64)
def _learn(subject: _Subject) -> Knowledge:
    known = Knowledge(subject.rules)
    fits, policies, steps = list[Linear](), [], list[Step]()
    # Where every move is searched, the policy only breaks ties.
    for number in range(BATCHES // 2 if known.suits_a_tree and not known.has_dice else BATCHES):
        records = sorted(_Batch(known, number).play(), key=lambda record: not record.is_self_play)
        if not (steps := [step for record in records for step in record.steps]):
            continue
        own = [record for record in records if record.is_self_play]
        table = Table([step.facts for step in steps])
        for _ in range(1 if number else 2):
            to_come = [expected + surprise for expected, surprise in _surprises(known, own, VALUE_FADING)]
            fits[number:] = [table.fit(to_come, 8)]
            known.values = mean_of(fits[-SETTLING:])
        advantages = [surprise for _, surprise in _surprises(known, records, FADING)]
        choices = [Choice(step.facts, step.unusual, each) for step, each in zip(steps, advantages, strict=True)]
        known.policy.improve(choices, table)
        policies.append({trait: weights.copy() for trait, weights in known.policy.weights.items()})
    known.policy.settle(policies[-SETTLING:] or [known.policy.weights])
    if known.hides_things:
        known.habits = likely_habits(known.policy, known.rules.possible, [step.facts for step in steps])
    return known


def _surprises(known: Knowledge, records: list[Record], fading: float) -> list[tuple[float, float]]:
    """For each step, what was expected beyond the lead, and how much better things then went."""
    found: list[tuple[float, float]] = []
    for steps, result, _ in records:
        later, surprise, backwards = result, 0.0, []
        for step in reversed(steps):
            expected = weighted(known.values, step.facts)
            surprise = later - (step.lead + expected) + fading * surprise
            later = step.lead + expected
            backwards.append((expected, surprise))
        found += reversed(backwards)
    return found


class _Batch:
    def __init__(self, known: Knowledge, number: int) -> None:
        self.known, self.rules = known, known.rules
        self._seeds = range(number * BATCH_GAMES, (number + 1) * BATCH_GAMES)
        self._work = 0.0
        self._step_work = 0.4 + known.view_size / 400 + len(known.rules.possible) / 100

    def play(self) -> list[Record]:
        """Some games are against random rivals, so that the policy doesn't come to fit only its own habits."""
        records: list[Record] = []
        for seed in self._seeds:
            if self._work < BATCH_WORK:
                is_self_play = seed % RANDOM_EVERY or not records
                records += self._game(seed, None if is_self_play else seed // RANDOM_EVERY % self.rules.players)
        return records

    def _game(self, seed: int, only_seat: int | None) -> list[Record]:
        """With `only_seat`, the other seats play at random."""
        rules, rng, chance = self.rules, Random(2 * seed), FastChance(Random(2 * seed + 1))
        steps = {seat: list[Step]() for seat in range(rules.players) if only_seat in (None, seat)}
        state = new_game(rules, chance)
        for _ in range(LONGEST_GAME):
            if (seat := rules.to_move(state)) is None or not (moves := rules.moves(state)):
                break
            if self._work > 2 * BATCH_WORK:
                break
            self._work += self._step_work / 3
            move = moves[self._decide(state, seat, moves, rng, steps[seat])] if seat in steps else rng.choice(moves)
            rules.apply(state, move, chance, NO_LEDGER)
        return [Record(own, self.known.result(state, seat), only_seat is None) for seat, own in steps.items()]

    def _decide(self, state: Any, seat: int, moves: Sequence[Move], rng: Random, steps: list[Step]) -> int:
        known, tried = self.known, self.known.moves_tried
        facts = known.facts(state, seat)
        options = known.options(state, seat, moves, rng) if len(moves) > 1 else [{}]
        self._work += self._step_work * (2 + known.moves_tried - tried) / 3
        odds = known.policy.odds(facts, options)
        place = rng.choices(range(len(moves)), odds)[0]
        unusual = dict(options[place])
        for traits, chance in zip(options, odds, strict=True):
            for trait, size in traits.items():
                unusual[trait] = unusual.get(trait, 0.0) - chance * size
        steps.append(Step(facts, known.lead(state, seat), unusual))
        return place
