"""Looking ahead in a game that has no judge, with what was learned of it."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import Any

from games.bots.learned.habits import Habit
from games.bots.learned.judge import SHARPNESS, LearnedJudge
from games.bots.learned.tree import Tree
from games.bots.learned.watching import Watch
from games.bots.lookahead import LONGEST, Lookahead, Option, World
from games.core.chance import FastChance
from games.core.move import Move
from games.core.seat import Seat
from games.wording import NO_LEDGER

STEPS_EACH, TREE_STEPS_EACH = 2, 6
"""Steps for each one of the budget. They are far quicker than those of a large game's judge."""
TREE_STEPS = 2000
"""For a tree that is only asked how play would go on."""
ALPHA = 0.03
MOST_CANDIDATES = 16
MORE_ERRORS = 3.0
"""Against a random rival, imagined games are noisy and the policy is good, so leaving it takes more evidence."""
DECISIONS = (1, 2)
"""How many of the seat's later decisions a search looks ahead, in one imagined game after another."""
SECRET_DECISIONS = 16
"""The same with secrets. There the learned values misjudge what a move uses up, such as a high card."""


def lookahead(seat: Seat, watch: Watch | None = None) -> Lookahead:
    """For any game. `watch` has what the seat has seen of its rivals so far."""
    return Lookahead(seat, seat.spec.judge(seat.rules, None)) if seat.spec.judge else LearnedLookahead(seat, watch)


class LearnedLookahead(Lookahead):
    """It searches a tree where it can. With secrets or more than two players, it imagines games."""

    judge: LearnedJudge

    def __init__(self, seat: Seat, watch: Watch | None = None) -> None:
        super().__init__(seat, LearnedJudge(seat.rules, None))
        known = self.judge.known
        self._watch = watch or (Watch(known, seat) if known.hides_things else None)
        self._habits: dict[int, dict[int, Habit]] = {}
        """The rivals' habits in each imagined game, by its seed."""
        if self._watch:
            self.least_errors += MORE_ERRORS * self._watch.chance_of_random() ** 4

    @cached_property
    def _tree(self) -> Tree | None:
        known, seat = self.judge.known, self.seat
        return Tree(known, seat.sample_state(), seat.rng, ALPHA) if known.suits_a_tree else None

    def candidates(self) -> list[Option]:
        """The judge's own choice first, and then the others by its liking."""
        seat = self.seat
        if len(seat.moves) == 1:
            return [Option((seat.moves[0],))]
        first = self.judge.decide(seat.sample_state(), seat.moves, seat.rng)
        odds = dict(zip(seat.moves, self.judge.odds(seat.sample_state(), seat.moves, seat.rng), strict=True))
        moves = list(dict.fromkeys([first, *sorted(odds, key=lambda move: -odds[move])]))
        return [Option((move,)) for move in (moves if self._tree else moves[:MOST_CANDIDATES])]

    def ranked(self, options: Sequence[Option], budget: int) -> list[Option]:
        if len(options) == 1:
            return list(options)
        if self._tree:
            by_move = {option.moves[0]: option for option in options}
            moves = self._tree.ranked(list(by_move), TREE_STEPS_EACH * budget)
            self.steps += round(self._tree.steps)
            return [by_move[move] for move in moves]
        return _Ranking(self.seat, self._watch).ranked(options, STEPS_EACH * budget)

    def _new_world(self) -> World:
        world = super()._new_world()
        if not self._watch:
            return world
        state, self._habits[world.seed] = self._watch.imagine(self.seat.rng)
        return world._replace(state=state)

    def _imagine(self, first: Sequence[Move], world: World) -> float:
        """By the real score of a long game, since a person may be told the result."""
        known, number = self.judge.known, self.seat.number
        state = self._played(first, world, inf, world.until_turn if known.has_points else inf)
        return known.lead(state, number) if known.has_points else 100 * known.share_won(state, number)

    def _played(self, first: Sequence[Move], world: World, decisions: float, until_turn: float) -> Any:
        """The state when the seat has made so many choices and has the next to make, unless the game stops sooner."""
        rules, planned = self.rules, list(reversed(first))
        state, rng, chance = rules.copy(world.state), Random(world.seed), FastChance(Random(world.seed + 1))
        for _ in range(LONGEST):
            if (seat := rules.to_move(state)) is None or rules.turn(state) >= until_turn:
                break
            moves = rules.moves(state)
            decisions -= seat == self.seat.number and len(moves) > 1
            if decisions < 0 or not moves:
                break
            if planned and planned[-1] in moves:
                move = planned.pop()
            else:
                move, planned = self._likely(world, state, seat, moves, rng) if len(moves) > 1 else moves[0], []
            rules.apply(state, move, chance, NO_LEDGER)
            self.steps += 1
        return state

    def _likely(self, world: World, state: Any, seat: int, moves: Sequence[Move], rng: Random) -> Move:
        if tree := self._tree:
            if not tree.steps:
                tree.ranked(self.seat.moves, TREE_STEPS)
            if move := tree.best_move(state):
                return move
        known = self.judge.known
        if self._watch and seat == self.seat.number:
            return rng.choices(moves, self.judge.odds(state, moves, rng, SHARPNESS))[0]
        habit = self._habits.get(world.seed, {}).get(seat, known.policy)
        return rng.choices(moves, known.odds(habit, state, seat, moves, rng))[0]


class _Ranking(LearnedLookahead):
    """It counts a win beyond its points, and ends an imagined game by the learned values."""

    def ranked(self, options: Sequence[Option], budget: int) -> list[Option]:
        ranking = Lookahead.ranked(self, [Option(option.moves) for option in options], budget)
        return [Option(option.moves) for option in ranking]

    def _imagine(self, first: Sequence[Move], world: World) -> float:
        known, number = self.judge.known, self.seat.number
        decisions = SECRET_DECISIONS if self._watch else DECISIONS[world.seed % len(DECISIONS)]
        state = self._played(first, world, decisions, inf)
        return known.outlook(state, number) if self.rules.to_move(state) == number else known.result(state, number)
