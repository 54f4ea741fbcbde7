"""Refusing a move that the player can't pay for."""

from games.navegador.state import State
from games.wording import Note


def too_dear(state: State, what: str, price: int, /, **facts: object) -> Note | None:
    """The refusal for a price that the player can't pay. `what` begins its sentence."""
    if price <= state.player.cash:
        return None
    facts |= {"price": price, "cash": state.player.cash}
    return Note("turn.cash", what + " would cost {price}, and {who} has {cash}.", None, **facts)
