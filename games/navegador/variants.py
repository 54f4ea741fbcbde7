"""Two variants of our own, which are no part of the printed game."""

from games.core.move import Move
from games.core.variant import Played, Variant
from games.navegador.pieces import GOODS
from games.navegador.state import State


class Recovery(Variant):
    """After each round, every market marker moves one row back towards the row where it started."""

    game = "navegador"

    def after_turn(self, state: State, played: Played) -> None:
        if state.seat != 0:
            return
        for good in GOODS:
            if away := state.market[good] - state.numbers.start_row:
                state.market[good] -= 1 if away > 0 else -1
                price = state.numbers.price[good][state.market[good] - 1]
                played.say(f"The {good} marker drifts a row back, to a price of {price}.")


class OneBuilding(Variant):
    """One building in each Buildings action: once a player has set workers to build, no other may follow."""

    game = "navegador"

    def refuse(self, state: State, move: Move) -> str | None:
        if move.verb == "build" and state.action and state.action.busy_workers:
            return "{who} has set workers to build in this action already, and one building is the limit."
        return None


VARIANTS = (Recovery, OneBuilding)
