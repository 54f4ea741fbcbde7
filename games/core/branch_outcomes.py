"""Luck that was typed in for one branch holds in the others too, as the seed's luck does."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from games.core.chance import Chance
from games.core.move import Move
from games.core.record import Node
from games.core.rules import Rules, S
from games.core.typed_outcomes import Outcomes, by_label
from games.errors import GameError
from games.inputs.validation import Field
from games.wording import Ledger

T = TypeVar("T")


class BranchOutcomes:
    """What came up in the record's `nodes`, for a new move after `parent`. What no longer fits is left to the seed."""

    def __init__(self, nodes: Sequence[Node], parent: Node) -> None:
        self._nodes = nodes
        self._parent = parent

    def apply(self, rules: Rules[S], state: S, move: Move, chance: Chance, ledger: Ledger) -> Outcomes:
        """Make the move. Returns all that came up if any of it is not the seed's, and otherwise nothing."""
        hidden = rules.uncovered(state, move)
        for label in hidden:
            if known := self._uncovered(rules, state, move, label):
                rules.swap_in(state, move, label, known)
        uncovered = rules.uncovered(state, move)
        repeating = _Repeating(chance, self)
        rules.apply(state, move, repeating, ledger)
        return {**uncovered, **by_label(chance.outcomes)} if repeating.differs or uncovered != hidden else {}

    def drawn(self, label: str, count: int) -> Iterator[Any]:
        """The typed outcomes of the draw that came after `count` others of its label."""
        for node in self._nodes:
            if node.parent and label in node.supplied:
                outcomes = by_label(node.chance.outcomes).get(label, [])
                place = count - node.parent.chance.draws.get(label, 0)
                if 0 <= place < len(outcomes):
                    yield outcomes[place]

    def _uncovered(self, rules: Rules[S], state: S, move: Move, label: str) -> list[Field]:
        """What another branch found under the thing that this move turns up."""
        own_line = set(self._parent.path())
        for node in self._nodes:
            if not node.parent or node in own_line or node.move.verb != move.verb:
                continue
            found = node.supplied.get(label) or rules.uncovered(node.parent.state, node.move).get(label, [])
            known = [Field(value, label) for value in found]
            if len(known) != len(rules.uncovered(state, move)[label]):
                continue
            tried = rules.copy(state)
            try:
                rules.swap_in(tried, move, label, known)
            except GameError:
                continue
            # Two moves turn up the same thing if they agree on it both before and after the exchange.
            if all(rules.uncovered(it, node.move) == rules.uncovered(it, move) for it in (state, tried)):
                return known
        return []


class _Repeating(Chance):
    """Gives the known outcome of each draw, where that is among the options."""

    __slots__ = ("_known", "differs")

    def __init__(self, chance: Chance, known: BranchOutcomes) -> None:
        self.seed = chance.seed
        self.draws = chance.draws
        self.outcomes = chance.outcomes
        self._known = known
        self.differs = False

    def draw(self, label: str, options: Sequence[T]) -> T:
        known = self._known.drawn(label, self.draws.get(label, 0))
        natural = super().draw(label, options)
        outcome: T = next((each for each in known if each in options), natural)
        self.outcomes[-1] = label, outcome
        self.differs |= outcome != natural
        return outcome
