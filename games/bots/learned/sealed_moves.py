"""Finding where a state keeps a rival's sealed move. A game's own `sample` takes every such move to be as likely."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from games.bots.learned.features import Features
from games.core.move import Move
from games.core.slices import Sliced

FEWEST_REPEATS = 12
"""How often a value must be seen again with the same move, before the feature is trusted."""


class Observation(NamedTuple):
    """A position of a random game, as a seat saw it and as it was, and the move that a rival last made before it."""

    seen: Features
    true: Features
    move: Move


class SealedMoveFeature(NamedTuple):
    """A hidden feature that holds a rival's last move, and the move that each of its values stands for."""

    name: str
    moves: Mapping[Any, Move]

    def move_in(self, seen: Features, true: Features) -> Move | None:
        value = true.get(self.name)
        return None if value == seen.get(self.name) else self.moves.get(value)


def find_sealed_move_feature(observations: Iterable[Observation]) -> Sliced[SealedMoveFeature | None]:
    """The feature that, whenever it was hidden, told which move had been made."""
    hidden: dict[str, list[tuple[Any, Move]]] = {}
    for seen, true, move in observations:
        yield
        for name, value in true.items():
            if seen.get(name) != value:
                hidden.setdefault(name, []).append((value, move))
    found = []
    for name, pairs in hidden.items():
        yield
        moves = dict(pairs)
        is_tested = len(pairs) >= len(moves) + FEWEST_REPEATS
        if is_tested and len(set(pairs)) == len(moves) and len(set(moves.values())) > 1:
            found.append(SealedMoveFeature(name, moves))
    return max(found, key=lambda feature: len(hidden[feature.name]), default=None)
