"""Looking ahead in a game that has no judge, with what was learned of it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import inf
from random import Random
from typing import Any

from games.bots.learned.judge import LearnedJudge
from games.bots.learned.tree import Tree
from games.bots.lookahead import LONGEST, Lookahead, Option, World
from games.core.chance import Guesswork
from games.core.move import Move
from games.core.seat import Seat
from games.core.wording import NO_LEDGER

STEPS_EACH, TREE_STEPS_EACH = 2, 6
"""Steps for each one of the budget. They are far quicker than those of a large game's judge."""
TREE_STEPS = 2000
"""For a tree that is only asked how play would go on."""
FEWEST_CHECKING_STEPS = 500
DOUBT = 0.03
MOST_CANDIDATES = 16
SAMPLES = 48
"""Positions among which those with a likely secret are chosen."""
DECISIONS = (1, 2)
"""How many of the seat's later decisions a search looks ahead, in one imagined game after another."""


def lookahead(seat: Seat) -> Lookahead:
    """For any game."""
    return Lookahead(seat) if seat.box.judge else LearnedLookahead(seat)


class LearnedLookahead(Lookahead):
    """It searches a tree where it can. With secrets or more than two players, it imagines play by the policy."""

    judge: LearnedJudge

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.judge = LearnedJudge(seat.rules, None)
        self._judges = [self.judge]

    @cached_property
    def _tree(self) -> Tree | None:
        known, seat = self.judge.known, self.seat
        return Tree(known, seat.sample_state(), seat.rng, DOUBT) if known.suits_a_tree else None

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
        ranking = [option.moves for option in _Ranking(self.seat).ranked(options, STEPS_EACH * budget)]
        best, usual = ranking[0], options[0].moves
        may_outwit_itself = best != usual and self.judge.known.hides_things
        if may_outwit_itself and _AgainstRandom(self.seat).is_worse(best, usual, budget):
            ranking.insert(0, ranking.pop(ranking.index(usual)))
        return [Option(moves) for moves in ranking]

    def _new_world(self) -> World:
        world = super()._new_world()
        if not self.judge.known.secrets:
            return world
        states, weights = self._believed
        return world._replace(state=self.seat.rng.choices(states, cum_weights=weights)[0])

    @cached_property
    def _believed(self) -> tuple[list[Any], list[float]]:
        known, seat = self.judge.known, self.seat
        states = [seat.sample_state() for _ in range(SAMPLES)]
        seen = known.facts(states[0], seat.number)
        weights = [known.secrets[0].weight(seen, known.hidden_facts(state, seat.number)) for state in states]
        return states, list(accumulate(weights))

    def _imagine(self, first: Sequence[Move], world: World) -> float:
        """By the real score of a long game, since a person may be told the result."""
        known, number = self.judge.known, self.seat.number
        state = self._played(first, world, inf, world.until_turn if known.has_points else inf)
        return known.lead(state, number) if known.has_points else 100 * known.share_won(state, number)

    def _played(self, first: Sequence[Move], world: World, decisions: float, until_turn: float) -> Any:
        """The state when the seat has made so many choices and has the next to make, unless the game stops sooner."""
        rules, planned = self.rules, list(reversed(first))
        state, rng, chance = rules.copy(world.state), Random(world.seed), Guesswork(Random(world.seed + 1))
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
                move, planned = self._likely(state, moves, rng) if len(moves) > 1 else moves[0], []
            rules.apply(state, move, chance, NO_LEDGER)
            self.steps += 1
        return state

    def _likely(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        if tree := self._tree:
            if not tree.steps:
                tree.ranked(self.seat.moves, TREE_STEPS)
            if move := tree.best_move(state):
                return move
        return rng.choices(moves, self.judge.odds(state, moves, rng))[0]


class _Ranking(LearnedLookahead):
    """Short games, ended by the learned values, have far less noise than long ones."""

    def ranked(self, options: Sequence[Option], budget: int) -> list[Option]:
        return Lookahead.ranked(self, [Option(option.moves) for option in options], budget)

    def _imagine(self, first: Sequence[Move], world: World) -> float:
        known, number = self.judge.known, self.seat.number
        state = self._played(first, world, DECISIONS[world.seed % len(DECISIONS)], inf)
        return known.outlook(state, number) if self.rules.to_move(state) == number else known.result(state, number)


class _AgainstRandom(_Ranking):
    """The best answer to the habits of self-play may be a poor one to a rival who hasn't got them."""

    def is_worse(self, moves: tuple[Move, ...], usual: tuple[Move, ...], budget: int) -> bool:
        new, old = Option(moves), Option(usual)
        while self.steps < max(budget, FEWEST_CHECKING_STEPS):
            self.try_once([new, old])
        edge, error = new.edge_over(old)
        return edge < -error

    def _new_world(self) -> World:
        return Lookahead._new_world(self)

    def _likely(self, state: Any, moves: Sequence[Move], rng: Random) -> Move:
        is_own = self.rules.to_move(state) == self.seat.number
        return super()._likely(state, moves, rng) if is_own else rng.choice(moves)
