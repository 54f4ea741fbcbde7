"""How the greedy bot plays Orchard."""

from collections.abc import Sequence
from random import Random

from games import Judge, Move
from orchard.rules import Orchard, State, tree_of


class OrchardJudge(Judge[State]):
    rules: Orchard

    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        return max(moves, key=lambda move: self._lead(state["trees"], tree_of(move)))

    def _lead(self, trees: list[int], tree: int) -> int:
        """The apples of this tree, less the most that the next player could then pick."""
        return trees[tree] - max(self.rules.after_picking(trees, tree))
