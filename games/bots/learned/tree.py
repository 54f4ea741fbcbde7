"""Alpha-beta search, for a game of one or two players in which nothing is hidden. Dice count for their mean."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from random import Random
from typing import Any

from games.bots.learned.knowledge import Knowledge, under_even_luck
from games.core.chance import Chance
from games.core.move import Move
from games.wording import NO_LEDGER

DEEPEST = 60
CERTAINTY = 2
"""How many prizes more a win counts for when the search has seen it, so that no guess can outweigh it."""
UNTHINKABLE = 1e12
VISIT = 0.05
"""What it counts for to pass a position again, in steps."""


@dataclass(eq=False)
class Node:
    """A position. However it is reached, it is the same node."""

    state: Any
    seat: int | None
    moves: list[Move] | None = None
    """The best so far is first."""
    after: dict[Move, list["Node"]] = field(default_factory=dict)
    guess: float | None = None
    depth: float = 0
    """How far it has been searched. Infinite if every line came to the game's end."""
    low: float = -inf
    high: float = inf


class _OutOfStepsError(Exception):
    pass


class Tree:
    """All values are results for the seat that is to move at the root."""

    def __init__(self, known: Knowledge, state: Any, rng: Random, alpha: float) -> None:
        """`alpha` is the noise in each guess, in prizes. Without it, a game with no luck would always go one way."""
        self.known, self.rules, self.seat = known, known.rules, known.rules.to_move(state) or 0
        self._seed = rng.getrandbits(32)
        self._rng, self._doubt = Random(self._seed), alpha * known.prize
        self.steps = 0.0
        self._most_steps = inf
        self._guesses = 0
        self._nodes: dict[str, Node] = {}
        self._root = self._node(state)

    def ranked(self, moves: Sequence[Move], steps: int) -> list[Move]:
        """The best move first, from ever deeper searches. Of equal moves, the one that was ahead stays ahead."""
        ranking, last = list(moves), self.steps + steps
        with suppress(_OutOfStepsError):
            for depth in range(1, DEEPEST):
                guesses = self._guesses
                self._most_steps = last if depth > 1 else inf
                values, best = {}, -inf
                for move in ranking.copy():
                    values[move] = self._after(self._root, move, depth, best, inf)
                    if values[move] > best + 1e-9:
                        best = values[move]
                        ranking.insert(0, ranking.pop(ranking.index(move)))
                ranking[1:] = sorted(ranking[1:], key=lambda move: -values[move])
                if guesses == self._guesses:
                    break
        return ranking

    def best_move(self, state: Any) -> Move | None:
        """In a position that the search has looked into."""
        node = self._nodes.get(self._key(state))
        return node.moves[0] if node and node.moves and node.depth else None

    def _key(self, state: Any) -> str:
        return repr(self.rules.dump(state))

    def _node(self, state: Any) -> Node:
        key = self._key(state)
        if key not in self._nodes:
            self._nodes[key] = Node(state, self.rules.to_move(state))
        return self._nodes[key]

    def _made(self, node: Node, move: Move, dice: Chance) -> Node:
        self.steps += 1
        state = self.rules.copy(node.state)
        self.rules.apply(state, move, dice, NO_LEDGER)
        return self._node(state)

    def _after(self, node: Node, move: Move, depth: int, low: float, high: float) -> float:
        if move not in node.after:
            node.after[move] = under_even_luck(partial(self._made, node, move), self._seed)
        outcomes = node.after[move]
        if len(outcomes) > 1:
            return sum([self._value(each, depth - 1, -inf, inf) for each in outcomes]) / len(outcomes)
        if outcomes[0] is node:  # a move that changes nothing would only put off the choice
            return -UNTHINKABLE if node.seat == self.seat else UNTHINKABLE
        return self._value(outcomes[0], depth - 1, low, high)

    def _value(self, node: Node, depth: int, low: float, high: float) -> float:
        """Exact between `low` and `high`. Outside them, it is only a bound."""
        self.steps += VISIT
        if self.steps > self._most_steps:
            raise _OutOfStepsError
        if node.seat is None or (depth <= 0 and node.depth < inf):
            self._guesses += node.seat is not None
            return self._guess(node)
        if node.depth >= depth and (node.low >= high or node.high <= low or node.low == node.high):
            self._guesses += node.depth < inf
            return node.high if node.high <= low else node.low
        if node.moves is None:
            node.moves = list(self.rules.moves(node.state))
        if depth <= 0 or not node.moves:
            self._guesses += 1
            return self._guess(node)
        guesses = self._guesses
        value = self._best(node, node.moves, depth, low, high)
        node.depth = depth if self._guesses > guesses else inf
        node.low, node.high = value if value > low else -inf, value if value < high else inf
        return value

    def _best(self, node: Node, moves: list[Move], depth: int, low: float, high: float) -> float:
        is_own = node.seat == self.seat
        best = -inf if is_own else inf
        for move in moves.copy():
            value = self._after(node, move, depth, low, high)
            if value > best if is_own else value < best:
                best = value
                moves.insert(0, moves.pop(moves.index(move)))
                low, high = (max(low, best), high) if is_own else (low, min(high, best))
                if low >= high:
                    break
        return best

    def _guess(self, node: Node) -> float:
        known, state = self.known, node.state
        if node.guess is None:
            if node.seat is None:
                node.guess = known.result(state, self.seat) + CERTAINTY * known.prize * known.won(state, self.seat)
            else:
                node.guess = known.outlook(state, node.seat) * (1 if node.seat == self.seat else -1)
                node.guess += self._rng.gauss(0, self._doubt)
        return node.guess
