"""The eight actions: when each can be begun, and where it leads once it is paid for."""

from collections.abc import Callable
from typing import NamedTuple

from games.core.chance import Chance
from games.core.move import Move, listed
from games.ships import cards, fleet, income, paying, placing, retrieving
from games.ships.pieces import ACTIONS, CUBES
from games.ships.state import Action, Stage, State
from games.wording import Ledger, Note


class Need(NamedTuple):
    """What an action needs besides its cube and price. Both functions take the state, and the cube if `by_cube`."""

    met: Callable[..., bool]
    refuse: Callable[..., Note | None]
    by_cube: bool = False


NEEDS = {
    "place": Need(placing.can_place, placing.refuse_place),
    "upgrade": Need(fleet.can_upgrade, fleet.refuse_upgrade),
    "remove": Need(lambda state: bool(state.player.ships), fleet.refuse_remove),
    "card": Need(cards.can_take, cards.refuse_action, by_cube=True),
    "gold": Need(income.can_take_gold, income.refuse_gold),
    "navigation": Need(lambda state: True, lambda state: None),
    "sell": Need(income.can_sell, income.refuse_sale, by_cube=True),
    "retrieve": Need(retrieving.can_retrieve, retrieving.refuse_retrieve, by_cube=True),
}
MOVES = {name: {cube: listed(name, "with", cube) for cube in CUBES} for name in ACTIONS}


def moves(state: State) -> list[Move]:
    found: list[Move] = []
    if not (cubes := paying.cubes_at_hand(state)):
        return found
    funds = paying.funds(state.player)
    prices = paying.action_prices(state)
    for name, (is_met, _, by_cube) in NEEDS.items():
        met = None
        for cube in cubes:
            if prices[name][cube] <= funds:
                if by_cube:
                    met = is_met(state, cube)
                elif met is None:
                    met = is_met(state)
                if met:
                    found.append(MOVES[name][cube])
    return found


def refuse(state: State, name: str, cube: str) -> Note | None:
    need = NEEDS[name]
    return paying.refuse_cube(state, name, cube) or (need.refuse(state, cube) if need.by_cube else need.refuse(state))


def start(state: State, action: Action, ledger: Ledger) -> Stage:
    """A card is chosen before anything is paid, since its price and the action's are paid together."""
    paying.spend_cube(state, ledger, action.name, action.cube)
    return "card" if action.name == "card" else paying.ask_price(state, action, ledger)


def begin(state: State, action: Action, chance: Chance, ledger: Ledger) -> Stage:
    if action.card:
        return cards.receive(state, action, ledger, action.card)
    if action.name == "gold":
        return income.take_gold(state, action, ledger)
    if action.name == "navigation":
        return income.take_navigation(state, action, ledger)
    return cards.STEP_OF[action.name]
