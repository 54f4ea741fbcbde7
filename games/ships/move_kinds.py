"""The kinds of move that a rule can be about, and what a move counts as."""

from collections.abc import Sequence

from games.core.move import Move
from games.ships import income, retrieving
from games.ships.pieces import GOODS
from games.ships.state import State

KINDS = {
    "place": "use the action Place",
    "upgrade": "use the action Upgrade",
    "remove": "use the action Remove",
    "merchant": "launch a merchant ship",
    "warship": "launch a warship",
    "take": "take a card",
    "play": "play a kept card",
    "gold": "take gold",
    "navigation": "take navigation",
    "retrieve": "use the action Retrieve",
    "recall": "take a cube back from the map",
    "industry yes": "use an industry counter",
    "sell with": "use the action Sell",
    **{f"sell {good}": f"sell {good}" for good in GOODS},
}
"""By their first words. A card can place a ship without the action Place, and every placing or upgrade is a launch."""


def amount(move: Move) -> int | None:
    """Goods are sold one at a time. An age, an area or a city's number is no amount."""
    if move.verb == "pay":
        return int(move.args[0])
    return 1 if move in income.SELL.values() else None


def full_moves(state: State, move: Move) -> Sequence[Move]:
    if move == income.SELL_ALL:
        return [income.SELL[good] for good, count in state.player.goods.items() for _ in range(count)]
    if move == retrieving.RECALL_ALL and state.action:
        return [retrieving.recall_move(space) for space in retrieving.cubes_in(state.player, state.action.area)]
    return (move,)
