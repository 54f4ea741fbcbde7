"""The market: selling lowers a price, and processing raises it."""

from functools import lru_cache
from operator import itemgetter

from games.core.move import Move, listed
from games.navegador.pieces import GOODS
from games.navegador.state import Action, State
from games.wording import Ledger, Note

_by_good = itemgetter(*GOODS)


def price(state: State, good: str) -> int:
    return state.numbers.price[good][state.market[good] - 1]


def factory_income(state: State, good: str) -> int:
    return state.numbers.factory_income[state.market[good] - 1]


def most_processed(state: State, action: Action, good: str) -> int:
    return state.players[state.seat].factories[good] + (not action.orange_used)


def moves(state: State, action: Action) -> list[Move]:
    player = state.players[state.seat]
    return [*_batches(_by_good(player.colonies), _by_good(player.factories), action.traded, action.orange_used)]


@lru_cache(maxsize=4096)
def _batches(
    colonies: tuple[int, ...], factories: tuple[int, ...], traded: tuple[str, ...], orange_used: bool
) -> tuple[Move, ...]:
    found: list[Move] = []
    for good, most_sold, own in zip(GOODS, colonies, factories, strict=True):
        if good not in traded:
            found += [listed("sell", good, units) for units in range(1, most_sold + 1)]
            found += [listed("process", good, units) for units in range(1, own + (not orange_used) + 1)]
    return tuple(found)


def _refuse_second_trade(action: Action, good: str) -> Note | None:
    if good not in action.traded:
        return None
    return Note("market.once", "{who} has traded {good} in this action, and each good is traded once.", good=good)


def refuse_sell(state: State, action: Action, good: str, units: int) -> Note | None:
    colonies = state.player.colonies[good]
    if good in action.traded or units <= colonies:
        return _refuse_second_trade(action, good)
    why = "Selling {units} {good} takes {units:#{good} colony/{good} colonies}, and {who} has {colonies}."
    return Note("market.sell", why, units=units, good=good, colonies=colonies)


def refuse_process(state: State, action: Action, good: str, units: int) -> Note | None:
    factories = state.player.factories[good]
    if good in action.traded or units <= most_processed(state, action, good):
        return _refuse_second_trade(action, good)
    owns = "{who} has {factories:#{good} factory/{good} factories}"
    if units == factories + 1:
        rule = "market.orange"
        why = owns + ", and the orange factory has done its one unit in this action."
    elif action.orange_used:
        rule = "market.process"
        why = owns + ", too few to process {units}."
    else:
        rule = "market.process"
        why = owns + " and the orange one, too few to process {units}."
    return Note(rule, why, factories=factories, good=good, units=units)


def sell(state: State, action: Action, ledger: Ledger, good: str, units: int) -> None:
    """All units get today's price; only then does it fall."""
    _trade(state, action, ledger, "sell", good, units, price(state, good), +units)


def process(state: State, action: Action, ledger: Ledger, good: str, units: int) -> None:
    """All units earn today's factory income; only then does the price rise."""
    _trade(state, action, ledger, "process", good, units, factory_income(state, good), -units)
    if units > state.players[state.seat].factories[good]:
        action.orange_used = True
        if ledger.is_read:
            ledger.add("market.orange", "The orange factory processed 1 of the {good}.", good=good)


def _trade(
    state: State, action: Action, ledger: Ledger, verb: str, good: str, units: int, each: int, down: int
) -> None:
    numbers = state.numbers
    old_row = state.market[good]
    row = old_row + down * numbers.market_step
    state.players[state.seat].cash += units * each
    if row < 1:
        state.market[good] = 1
    elif row > numbers.rows:
        state.market[good] = numbers.rows
    else:
        state.market[good] = row
    action.traded += (good,)
    if not ledger.is_read:
        return
    old_price = numbers.price[good][old_row - 1]
    new_price = price(state, good)
    moves = "falls to" if new_price < old_price else "rises to"
    ledger.add(
        "market." + verb,
        "{who} {trades} {units} {good} at {each} = {income}. The {good} price {moves} {price}.",
        trades="sells" if verb == "sell" else "processes",
        units=units,
        good=good,
        each=each,
        income=units * each,
        moves="stays at" if new_price == old_price else moves,
        price=new_price,
    )
    if row != state.market[good]:
        ledger.add(
            "market.edge", "The {good} marker stops at the {edge}.", good=good, edge="top" if row < 1 else "bottom"
        )
