"""What is known of a game that has no judge: what to aim for, which moves to like, and who is ahead."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple, TypeVar

from games.bots.learned.beliefs import Case, Seal, seal_of
from games.bots.learned.facts import Facts, Linear, Reader, weighted
from games.bots.learned.habits import Aim, Habit
from games.bots.learned.policy import GAIN, WIN, Policy, Traits, traits_of
from games.core.chance import Chance, FastChance
from games.core.move import Move
from games.core.rules import Rules
from games.core.variant_effects import Dice
from games.inputs.validation import Json
from games.wording import NO_LEDGER

FIRST_GAMES, FIRST_MOVES = 12, 400
"""The first look at a game is at most so many random games, and begins no more of them after so many moves."""
LONGEST_GAME = 300
"""Moves in one practice game, since no rule forces an end."""
TRIED_POSITIONS = 40
MOST_ROLLS = 6
T = TypeVar("T")


class Glimpse(NamedTuple):
    state: Any
    seat: int
    view: Json
    last_moves: dict[int, Move]
    """Of each seat that has moved."""


class Knowledge:
    """It begins with a look at a few random games. `practice.py` then fills in the policy, the values and habits."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules, self.policy = rules, Policy()
        self.values: Linear = {}
        """For the seat to move, what is still to be added to its lead."""
        self.habits: dict[Habit, float] = {}
        """In a game with secrets, how a rival may play, and how likely each way is."""
        self.moves_tried = 0
        self._traits = traits_of(rules.possible)
        rng = Random(0)
        dice = Chance(0)
        glimpses, ends = _random_games(rules, rng, dice)
        self.has_dice = bool(dice.draws)
        """Whether there is any luck after the set-up."""
        self.reader = Reader(rules.players, [glimpse.view for glimpse in glimpses])
        self.hides_things = any(glimpse.view != rules.dump(glimpse.state) for glimpse in glimpses)
        self.suits_a_tree = not self.hides_things and rules.players <= 2
        self.seals = self._find_seals(glimpses[:FIRST_MOVES]) if self.hides_things else {}
        """Where a state keeps the sealed move of the rival so many seats on."""
        self._direction = 1
        if sum(self.lead(end, seat) * self.won(end, seat) for end in ends for seat in range(rules.players)) < 0:
            self._direction = -1  # the fewest points win
        leads = [self.lead(end, seat) for end in ends for seat in range(rules.players)]
        self.has_points = any(leads) or not any(self.won(end, 0) for end in ends)
        """Some games have a winner, but no score that differs."""
        self.prize = max(pstdev(leads), 1.0)
        """What a win counts for, beyond the points."""
        tried = rng.sample(glimpses, min(len(glimpses), TRIED_POSITIONS))
        self._usual_gain = 1.0
        self.tries_moves = self._measure_gains(tried, rng)
        """Whether the policy makes each move on a copy. That is slow, and useless where secrets decide the result."""
        self.view_size = fmean([len(repr(glimpse.view)) for glimpse in tried] or [0])

    def _find_seals(self, glimpses: Sequence[Glimpse]) -> dict[int, Seal]:
        cases: dict[int, list[Case]] = {}
        for state, seat, view, last_moves in glimpses:
            seen, true = self.reader.facts(view, seat, self.rules.turn(state)), self.hidden_facts(state, seat)
            for rival, move in last_moves.items():
                if rival != seat:
                    cases.setdefault((rival - seat) % self.rules.players, []).append(Case(seen, true, move))
        return {places_on: seal for places_on, each in cases.items() if (seal := seal_of(each))}

    def _measure_gains(self, glimpses: Sequence[Glimpse], rng: Random) -> bool:
        spreads, repeated = [], 0
        for state, seat, *_ in glimpses:
            moves = self.rules.moves(state)
            first, second = (self._tried(self.sample(state, seat, rng), seat, moves, rng) for _ in range(2))
            if spread := pstdev(traits[GAIN] for traits in first):
                spreads.append(spread)
                repeated += first == second or not self.hides_things
        self._usual_gain = fmean(spreads or [1.0])
        return not self.hides_things or 0 < 0.6 * len(spreads) <= repeated

    # The aim

    def lead(self, state: Any, seat: int) -> float:
        """In points, over the mean of the rivals."""
        totals = [sum(score.values()) for score in self.rules.scores(state)]
        own = totals.pop(seat)
        return self._direction * (own - sum(totals) / len(totals) if totals else own)

    def share_won(self, state: Any, seat: int) -> float:
        """An even share while the game goes on."""
        rules = self.rules
        if rules.to_move(state) is not None or not (winners := rules.winners(state)):
            return 1 / rules.players
        return (seat in winners) / len(winners)

    def won(self, state: Any, seat: int) -> float:
        """1 for the only winner of a finished game, and below 0 for a loser. 0 if all tie, or if the game goes on."""
        players = self.rules.players
        if players == 1:
            return float(self.rules.to_move(state) is None and seat in self.rules.winners(state))
        return (self.share_won(state, seat) * players - 1) / (players - 1)

    def result(self, state: Any, seat: int) -> float:
        """What the bots try to raise."""
        return self.lead(state, seat) + self.prize * self.won(state, seat)

    def outlook(self, state: Any, seat: int) -> float:
        """The result that the seat to move may expect."""
        return self.lead(state, seat) + weighted(self.values, self.facts(state, seat))

    # The moves

    def facts(self, state: Any, seat: int) -> Facts:
        return self.reader.facts(self.rules.view(state, seat), seat, self.rules.turn(state))

    def hidden_facts(self, state: Any, seat: int) -> Facts:
        """With all that is hidden. Only for practice games and samples."""
        return self.reader.facts(self.rules.dump(state), seat, self.rules.turn(state))

    def sample(self, state: Any, seat: int, rng: Random) -> Any:
        """A state that tells the seat nothing new. It may be the same one, so it must not be changed."""
        return self.rules.resample(state, seat, FastChance(rng)) if self.hides_things else state

    def options(self, state: Any, seat: int, moves: Sequence[Move], rng: Random) -> list[Traits]:
        """The traits of each move. They depend on nothing that is hidden from the seat."""
        listed = [self._traits.get(move, {}) for move in moves]
        if not self.tries_moves:
            return listed
        tried = self._tried(self.sample(state, seat, rng), seat, moves, rng)
        return [{**traits, **more} for traits, more in zip(listed, tried, strict=True)]

    def odds(
        self, habit: Habit, state: Any, seat: int, moves: Sequence[Move], rng: Random, facts: Facts | None = None
    ) -> list[float]:
        """How likely a player with the habit is to make each move, or to have sealed it."""
        if habit is None:
            return [1 / len(moves)] * len(moves)
        if isinstance(habit, Aim) and not habit.fact:
            return habit.odds({}, moves)
        facts = facts or self.facts(state, seat)
        if isinstance(habit, Aim):
            return habit.odds(facts, moves)
        if self.tries_moves and self.rules.to_move(state) == seat and set(moves) <= set(self.rules.moves(state)):
            return habit.odds(facts, self.options(state, seat, moves, rng))
        return habit.odds(facts, [self._traits.get(move, {}) for move in moves])

    def _tried(self, state: Any, seat: int, moves: Sequence[Move], rng: Random) -> list[Traits]:
        before, seed, found = self.lead(state, seat), rng.getrandbits(32), list[Traits]()
        for move in moves:
            results = under_even_luck(partial(self._result_of, state, seat, move), seed)
            lead, won = (sum(each) / len(results) for each in zip(*results, strict=True))
            found.append({GAIN: (lead - before) / self._usual_gain, WIN: won})
        return found

    def _result_of(self, state: Any, seat: int, move: Move, dice: Chance) -> tuple[float, float]:
        after = self.rules.copy(state)
        self.rules.apply(after, move, dice, NO_LEDGER)
        self.moves_tried += 1
        return self.lead(after, seat), self.won(after, seat)


def under_even_luck(run: Callable[[Chance], T], seed: int) -> list[T]:
    """One result if no dice are rolled. Otherwise one for each side of the largest die, or for some of them."""
    dice = Dice(seed)
    first = run(dice)
    rolls = min(dice.sides, MOST_ROLLS)
    return [first, *(run(Dice(seed, roll, rolls)) for roll in range(1, rolls))]


def new_game(rules: Rules[Any], chance: FastChance) -> Any:
    state = rules.setup(chance)
    rules.begin_variants(state, chance)
    return state


def _random_games(rules: Rules[Any], rng: Random, dice: Chance) -> tuple[list[Glimpse], list[Any]]:
    """Every position that was passed, and the last of each game."""
    glimpses, ends = list[Glimpse](), list[Any]()
    while len(ends) < FIRST_GAMES and (len(glimpses) < FIRST_MOVES or len(ends) < 3):
        state, last_moves = new_game(rules, FastChance(rng)), dict[int, Move]()
        for _ in range(LONGEST_GAME):
            if (seat := rules.to_move(state)) is None or not (moves := rules.moves(state)):
                break
            glimpses.append(Glimpse(rules.copy(state), seat, rules.view(state, seat), last_moves.copy()))
            last_moves[seat] = rng.choice(moves)
            rules.apply(state, last_moves[seat], dice, NO_LEDGER)
        ends.append(state)
    return glimpses, ends
