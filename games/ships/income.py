"""Taking gold, taking navigation, and selling goods."""

from collections import Counter

from games.core.move import Move, listed
from games.ships import warehouse
from games.ships.captions import gain_text
from games.ships.numbers import Numbers
from games.ships.pieces import GOODS, Card, Gain
from games.ships.state import Action, Stage, State
from games.wording import Ledger, Note

SELL_ALL = listed("sell", "all")
SELL = {good: listed("sell", good) for good in GOODS}


def can_take_gold(state: State) -> bool:
    return warehouse.bank_room(state.player) > 0


def refuse_gold(state: State) -> Note | None:
    if can_take_gold(state):
        return None
    return Note("gold.take", "{who}'s bank is full: {gold} gold in {gold:#open space}.", gold=state.player.gold)


def take_gold(state: State, action: Action, ledger: Ledger) -> Stage:
    ledger.add("gold.take", "{who} takes {gold} gold.", gold=state.numbers.gold_action)
    warehouse.take_gold(state, action, ledger, state.numbers.gold_action)
    return "settle"


def take_navigation(state: State, action: Action, ledger: Ledger) -> Stage:
    player = state.player
    counters = state.numbers.navigation_action
    player.navigation += counters
    ledger.add(
        "navigation.take", "{who} takes {counters} navigation, and has {has}.", counters=counters, has=player.navigation
    )
    return "settle"


def can_sell(state: State, cube: str) -> bool:
    return state.player.stored > (cube == "oil")


def refuse_sale(state: State, cube: str) -> Note | None:
    if can_sell(state, cube):
        return None
    return Note("sell.goods", "{who} has no goods to sell" + (" but the oil that would pay." if cube == "oil" else "."))


def proceeds(numbers: Numbers, goods: tuple[str, ...], card: Card | None) -> Gain:
    """A whole sale is one gain."""
    gain = Gain(gold=sum([numbers.prices[good] for good in goods]))
    return gain.plus(card.each, len(goods)) if card else gain


def sell_moves(state: State, action: Action) -> list[Move]:
    found = [SELL[good] for good, count in state.player.goods.items() if count]
    return [*found, SELL_ALL] if found else found


def refuse_sell(state: State, action: Action, good: str) -> Note | None:
    player = state.player
    if player.stored if good == "all" else player.goods[good]:
        return None
    none = "{who} has no {good} to sell, only {has}." if player.stored else "{who} has nothing left to sell."
    return Note("sell.goods", none, good=good, has=warehouse.goods_text(player.goods))


def sell(state: State, action: Action, ledger: Ledger, good: str) -> Stage:
    goods = state.player.goods
    if good != "all":
        goods[good] -= 1
        action.sold += (good,)
        ledger.add("sell.goods", "{who} adds 1 {good} to the sale.", good=good)
        return "sell"
    for each in GOODS:
        action.sold += (each,) * goods[each]
        goods[each] = 0
    return close_sale(state, action, ledger)


def close_sale(state: State, action: Action, ledger: Ledger) -> Stage:
    sold = action.sold
    card = action.card
    prices = state.numbers.prices
    gain = proceeds(state.numbers, sold, card)
    if ledger.is_read:
        terms = " + ".join(f"{count} {good} × {prices[good]}" for good, count in Counter(sold).items())
        text = "{who} sells {terms} = {gold} gold." if sold else "{who} sells nothing."
        ledger.add("sell.goods", text, terms=terms, gold=proceeds(state.numbers, sold, None).gold)
        if card and sold:
            more = "{card:name} adds {each} for each of the {sold:#good}, which makes {gain}."
            ledger.add("card.gain", more, card=card.id, each=gain_text(card.each), sold=len(sold), gain=gain_text(gain))
    action.sold = ()
    warehouse.take_gain(state, action, ledger, gain, "cards")
    return "settle"
