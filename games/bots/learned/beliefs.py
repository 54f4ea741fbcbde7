"""Which move a rival has sealed in a sampled position. A game's own `sample` takes every one to be as likely."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from games.bots.learned.facts import Facts
from games.core.move import Move

FEWEST_CASES = 12


class Case(NamedTuple):
    """A position of a practice game, and the move that a rival last made before it."""

    seen: Facts
    true: Facts
    move: Move


class Seal(NamedTuple):
    """A hidden fact that holds a rival's last move, and the move that each of its values stands for."""

    name: str
    moves: Mapping[Any, Move]

    def move_in(self, seen: Facts, true: Facts) -> Move | None:
        value = true.get(self.name)
        return None if value == seen.get(self.name) else self.moves.get(value)


def seal_of(cases: Iterable[Case]) -> Seal | None:
    """The fact that, whenever it was hidden, told which move had been made."""
    hidden: dict[str, list[tuple[Any, Move]]] = {}
    for seen, true, move in cases:
        for name, value in true.items():
            if seen.get(name) != value:
                hidden.setdefault(name, []).append((value, move))
    found = []
    for name, pairs in hidden.items():
        moves = dict(pairs)
        is_tested = len(pairs) >= len(moves) + FEWEST_CASES
        if is_tested and len(set(pairs)) == len(moves) and len(set(moves.values())) > 1:
            found.append(Seal(name, moves))
    return max(found, key=lambda seal: len(hidden[seal.name]), default=None)
