"""Alpha-beta search, for a game of one or two players in which nothing is hidden. Dice count for their mean."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from random import Random
from typing import Any

from games.bots.learned.model import LearnedModel, for_each_roll
from games.core.chance import Chance
from games.core.move import Move
from games.core.slices import Sliced
from games.wording import NO_LEDGER

DEEPEST = 60
PROVEN_WIN_BONUSES = 2
"""How many win bonuses are added to a win that the search has seen, so that no estimate can outweigh it."""
STALLING_PENALTY = 1e12
"""For a move that changes nothing. It would only put off the choice."""
STEPS_FOR_VISIT = 0.05
"""What it counts for to pass a position again."""
STEPS_BETWEEN_PAUSES = 10


@dataclass(eq=False)
class SearchNode:
    """An entry of the transposition table. However a position is reached, it has the same node."""

    state: Any
    seat: int | None
    moves: list[Move] = field(default_factory=list)
    """The best so far is first. Empty until the search goes on from here."""
    children: dict[Move, list["SearchNode"]] = field(default_factory=dict)
    """Where each move leads: to one node, or to one for each roll of the dice."""
    estimate: float | None = None
    depth: float = 0
    """How far it has been searched. Infinite if every line came to the game's end."""
    low: float = -inf
    high: float = inf


class _OutOfStepsError(Exception):
    pass


class AlphaBeta:
    """One search with iterative deepening. All values are results for the seat that is to move at the root."""

    def __init__(self, model: LearnedModel, state: Any, rng: Random, noise: float) -> None:
        """`noise` is added to each estimate, in win bonuses, or a game with no luck would always go one way."""
        self.steps = 0.0
        self._model = model
        self._rules = model.rules
        self._seat = model.rules.to_move(state) or 0
        self._seed = rng.getrandbits(32)
        self._rng = Random(self._seed)
        self._noise = noise * model.win_bonus
        self._most_steps = inf
        self._next_pause = 0.0
        self._estimates_used = 0
        self._nodes: dict[str, SearchNode] = {}
        self._root = self._node(state)

    def ranked(self, moves: Sequence[Move], steps: int) -> Sliced[list[Move]]:
        """The best move first, from ever deeper searches. Of equal moves, the one that was ahead stays ahead."""
        ranking = list(moves)
        last_step = self.steps + steps
        with suppress(_OutOfStepsError):
            for depth in range(1, DEEPEST):
                estimates_before = self._estimates_used
                self._most_steps = last_step if depth > 1 else inf
                values = {}
                best = -inf
                for move in ranking.copy():
                    values[move] = yield from self._value_of_move(self._root, move, depth, best, inf)
                    if values[move] > best + 1e-9:
                        best = values[move]
                        _put_first(ranking, move)
                ranking[1:] = sorted(ranking[1:], key=lambda move: -values[move])
                if estimates_before == self._estimates_used:
                    break
        return ranking

    def best_move(self, state: Any) -> Move | None:
        """In a position that the search has looked into."""
        node = self._nodes.get(self._key(state))
        return node.moves[0] if node and node.moves and node.depth else None

    def _key(self, state: Any) -> str:
        return repr(self._rules.dump(state))

    def _node(self, state: Any) -> SearchNode:
        key = self._key(state)
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = SearchNode(state, self._rules.to_move(state))
        return node

    def _child(self, node: SearchNode, move: Move, dice: Chance) -> SearchNode:
        self.steps += 1
        state = self._rules.copy(node.state)
        self._rules.apply(state, move, dice, NO_LEDGER)
        return self._node(state)

    def _value_of_move(self, node: SearchNode, move: Move, depth: int, low: float, high: float) -> Sliced[float]:
        """Exact between `low` and `high`. Outside them, it is only a bound."""
        if self.steps >= self._next_pause:
            self._next_pause = self.steps + STEPS_BETWEEN_PAUSES
            yield
        children = node.children.get(move)
        if children is None:
            children = node.children[move] = for_each_roll(partial(self._child, node, move), self._seed)
        if len(children) > 1:
            low, high = -inf, inf
        elif children[0] is node:
            return -STALLING_PENALTY if node.seat == self._seat else STALLING_PENALTY
        values = []
        for child in children:
            value = self._value_without_search(child, depth - 1, low, high)
            if value is None:
                value = yield from self._search(child, depth - 1, low, high)
            values.append(value)
        return sum(values) / len(values)

    def _value_without_search(self, node: SearchNode, depth: int, low: float, high: float) -> float | None:
        """The value of a leaf, or of a node that has been searched far enough. Otherwise None."""
        self.steps += STEPS_FOR_VISIT
        if self.steps > self._most_steps:
            raise _OutOfStepsError
        if node.seat is None or (depth <= 0 and node.depth < inf):
            self._estimates_used += node.seat is not None
            return self._estimate(node)
        if node.depth >= depth and (node.low >= high or node.high <= low or node.low == node.high):
            self._estimates_used += node.depth < inf
            return node.high if node.high <= low else node.low
        node.moves = node.moves or list(self._rules.moves(node.state))
        if depth <= 0 or not node.moves:
            self._estimates_used += 1
            return self._estimate(node)
        return None

    def _search(self, node: SearchNode, depth: int, low: float, high: float) -> Sliced[float]:
        """The value of the node's best move. What is found is kept in the node."""
        estimates_before = self._estimates_used
        is_own = node.seat == self._seat
        best = -inf if is_own else inf
        alpha, beta = low, high
        for move in node.moves.copy():
            value = yield from self._value_of_move(node, move, depth, alpha, beta)
            if value > best if is_own else value < best:
                best = value
                _put_first(node.moves, move)
                if is_own:
                    alpha = max(alpha, best)
                else:
                    beta = min(beta, best)
                if alpha >= beta:
                    break
        node.depth = depth if self._estimates_used > estimates_before else inf
        node.low = best if best > low else -inf
        node.high = best if best < high else inf
        return best

    def _estimate(self, node: SearchNode) -> float:
        if node.estimate is None:
            model = self._model
            if node.seat is None:
                bonus = PROVEN_WIN_BONUSES * model.win_bonus * model.won(node.state, self._seat)
                node.estimate = model.result(node.state, self._seat) + bonus
            else:
                sign = 1 if node.seat == self._seat else -1
                node.estimate = sign * model.expected_result(node.state, node.seat) + self._rng.gauss(0, self._noise)
        return node.estimate


def _put_first(moves: list[Move], move: Move) -> None:
    moves.remove(move)
    moves.insert(0, move)
