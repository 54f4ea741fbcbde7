"""Prices and scores turn by turn, as plain data for charts and tables."""

from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from games.core.game import Game


class Standing(NamedTuple):
    """The position when a turn ended; for the turn in progress, the position now."""

    turn: int
    node: int
    prices: dict[str, int]
    scores: list[dict[str, int]]


_known: "WeakKeyDictionary[Game, dict[int, Standing]]" = WeakKeyDictionary()


def standings(game: "Game") -> list[Standing]:
    """From the start, which counts as the turn before the first, to the game's present place."""
    rules = game.rules
    with game.lock:
        path = game._here.path()
        last = {rules.turn(path[0].state) - 1: path[0]}
        last |= {rules.turn(node.parent.state): node for node in path if node.parent}
        known = _known.setdefault(game, {})
        for turn, node in last.items():
            if node.id not in known:
                known[node.id] = Standing(turn, node.id, rules.prices(node.state), rules.scores(node.state))
        return [known[node.id] for node in last.values()]
