"""The trade action: selling, buying and sending lots, and the toll."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.core.move import Move, listed
from games.resource_hog import market, transport
from games.resource_hog.pieces import LARGEST_LOT, WARES, parts
from games.resource_hog.state import Lot, State
from games.resource_hog.transport import Way
from games.wording import Ledger, Note

VERBS = ("sell", "buy", "send")
SELL, BUY, SEND = ({good: listed(verb, good) for good in WARES} for verb in VERBS)


class Bill(NamedTuple):
    prices: tuple[int, ...]
    """The slots that the lot fills or empties."""
    way: Way
    toll: int
    gain: int
    """The change in the player's gold."""

    @property
    def price(self) -> int:
        return sum(self.prices)

    @property
    def carriage(self) -> int:
        return self.way.gold

    @property
    def route(self) -> tuple[str, ...]:
        return self.way.route


def harbours(state: State) -> list[str]:
    return [id for id, area in state.areas.items() if "harbour" in area.buildings]


def toll(state: State, to: str, amount: int) -> int:
    owner = state.areas[to].owner
    if owner is None or owner == state.seat or not state.players[owner].toll:
        return 0
    return parts(amount, state.numbers.goods_per_toll_gold)


def bill(state: State, lot: Lot, amount: int) -> Bill:
    """For a lot that leaves the open area, or is bought for it."""
    return bill_from(state, state.action.open, lot, amount)


def bill_from(state: State, start: str, lot: Lot, amount: int) -> Bill:
    ways = transport.ways(state, start, amount)
    if lot.verb == "buy":
        gold, legs, route = min([ways[id] for id in harbours(state)], key=lambda way: way.gold)
        prices = market.purchase_prices(state, lot.good, amount)
        return Bill(prices, Way(gold, legs[::-1], route[::-1]), 0, -sum(prices) - gold)
    prices = market.sale_prices(state, lot.good, amount) if lot.verb == "sell" else ()
    way = ways[lot.to]
    due = toll(state, lot.to, amount)
    return Bill(prices, way, due, sum(prices) - way.gold - due)


def gains(state: State, start: str, lot: Lot, amounts: Sequence[int]) -> list[int]:
    """The `gain` of the bill for each amount. It is far quicker than making out the bills."""
    slots = state.numbers.slots[lot.good]
    filled = state.market[lot.good]
    if lot.verb == "buy":
        fares = transport.fares(state, start, harbours(state), amounts)
        return [-sum(slots[max(0, filled - n) : filled]) - fare for n, fare in zip(amounts, fares, strict=True)]
    costs = transport.fares(state, start, [lot.to], amounts)
    if toll(state, lot.to, 1):
        costs = [fare + toll(state, lot.to, n) for n, fare in zip(amounts, costs, strict=True)]
    if lot.verb == "send":
        return [-cost for cost in costs]
    return [sum(slots[filled : filled + n]) - cost for n, cost in zip(amounts, costs, strict=True)]


def cheapest_port(state: State, start: str, amount: int) -> str:
    """The harbour to which a lot costs least in carriage and toll. Empty if the island has none."""
    ways = transport.ways(state, start, amount)
    return min(harbours(state), key=lambda id: ways[id].gold + toll(state, id, amount), default="")


def begun(state: State, verb: str, good: str) -> Lot:
    """The lot as its first move leaves it."""
    stays = verb == "buy" or (verb == "sell" and "harbour" in state.open.buildings)
    return Lot(verb, good, state.action.open if stays else "")


def _lot(state: State) -> Lot:
    assert state.action.lot
    return state.action.lot


def _destinations(state: State, lot: Lot) -> Iterable[str]:
    return harbours(state) if lot.verb == "sell" else [id for id in state.areas if id != state.action.open]


def _most(state: State, lot: Lot) -> int:
    """As far as the goods and the board allow."""
    filled = state.market[lot.good]
    if lot.verb == "buy":
        return filled
    held = state.open.goods[lot.good]
    return min(held, len(state.numbers.slots[lot.good]) - filled) if lot.verb == "sell" else held


def _affordable(state: State, lot: Lot, amount: int) -> bool:
    return state.players[state.seat].gold + gains(state, state.action.open, lot, [amount])[0] >= 0


def moves(state: State) -> list[Move]:
    lot = state.action.lot
    if lot is None:
        found = _openings(state)
        if not state.action.toll_changed:
            found.append(listed("toll", "off" if state.players[state.seat].toll else "on"))
        return found
    if not lot.to:
        return [listed("to", id) for id in _destinations(state, lot) if _affordable(state, lot._replace(to=id), 1)]
    amounts = range(1, min(_most(state, lot), LARGEST_LOT) + 1)
    gold = state.players[state.seat].gold
    changes = gains(state, state.action.open, lot, amounts)
    return [listed("amount", amount) for amount in amounts if gold + changes[amount - 1] >= 0]


def _openings(state: State) -> list[Move]:
    """The lots that can be begun: those of which the player can afford one good."""
    action = state.action
    market = state.market
    slots = state.numbers.slots
    gold = state.players[state.seat].gold
    goods = state.open.goods
    ports = harbours(state)
    held = [good for good in WARES if goods[good]]
    ways = transport.ways(state, action.open, 1)
    found = []
    if ports:
        at_hand = action.open in ports
        to_sell = 0 if at_hand else min([ways[id].gold + toll(state, id, 1) for id in ports])
        to_buy = 0 if at_hand else min([ways[id].gold for id in ports])
        for good in held:
            filled = market[good]
            if good not in action.bought and filled < len(slots[good]) and gold + slots[good][filled] >= to_sell:
                found.append(SELL[good])
        for good in WARES:
            filled = market[good]
            if good not in action.sold and filled and gold >= slots[good][filled - 1] + to_buy:
                found.append(BUY[good])
    if any(gold >= way.gold + toll(state, id, 1) for id, way in ways.items() if id != action.open):
        found += [SEND[good] for good in held]
    return found


def _against_the_flow(state: State, lot: Lot) -> bool:
    return lot.verb != "send" and lot.good in (state.action.sold if lot.verb == "buy" else state.action.bought)


def refuse_lot(verb: str, state: State, good: str) -> Note | None:
    lot = begun(state, verb, good)
    if listed(verb, good) in _openings(state):
        return None
    if _against_the_flow(state, lot):
        both = "{who} has {traded} {good:name} in this action, and so can't {verb} any."
        return Note("trade.one_way", both, traded="sold" if verb == "buy" else "bought", good=good, verb=verb)
    if verb != "send" and not harbours(state):
        return Note(f"trade.{verb}", "The island has no harbour to trade at.")
    if not lot.to:
        lots = [lot._replace(to=id) for id in _destinations(state, lot)]
        lot = max(lots, key=lambda each: bill(state, each, 1).gain)
    return _refuse_amount(state, lot, 1)


def begin(verb: str, state: State, ledger: Ledger, good: str) -> None:
    state.action.lot = begun(state, verb, good)


def refuse_to(state: State, to: str) -> Note | None:
    lot = _lot(state)
    if to in _destinations(state, lot):
        return _refuse_amount(state, lot._replace(to=to), 1)
    if lot.verb == "sell":
        return Note("trade.sell", "Goods are sold at a harbour, and {to:name} has none.", to=to)
    return Note("trade.carry", "The goods are in {to:name} already.", to=to)


def choose_destination(state: State, ledger: Ledger, to: str) -> None:
    state.action.lot = _lot(state)._replace(to=to)


def refuse_amount(state: State, amount: int) -> Note | None:
    if not 1 <= amount <= LARGEST_LOT:
        return Note("trade.lot", "A lot holds from 1 to {most} goods.", most=LARGEST_LOT)
    return _refuse_amount(state, _lot(state), amount)


def _refuse_amount(state: State, lot: Lot, amount: int) -> Note | None:
    area = state.open
    good = lot.good
    most = _most(state, lot)
    if lot.verb != "buy" and amount > area.goods[good]:
        held = area.goods[good] or "no"
        return Note("land.contents", "{area:name} has {held} {good:name}.", area=area.id, held=held, good=good)
    if amount > most:
        limit = "has {most} {good:name} to sell." if lot.verb == "buy" else "has room for {most} more {good:name}."
        return Note(f"trade.{lot.verb}", "The trading board " + limit, most=most or "no", good=good)
    if _affordable(state, lot, amount):
        return None
    due = bill(state, lot, amount)
    gold = state.players[state.seat].gold
    price = [f"{due.price} for the goods"] if lot.verb == "buy" else []
    extras = [f"{part} {name}" for name, part in (("carriage", due.carriage), ("toll", due.toll)) if part]
    total = " + ".join(price + extras) + (f" − {due.price} from the sale" if lot.verb == "sell" else "")
    dear = "To {verb} {amount} {good:name} costs {cost} gold ({total}), and {who} has {gold}."
    return Note("trade.lot", dear, verb=lot.verb, amount=amount, good=good, cost=-due.gain, total=total, gold=gold)


def settle(state: State, ledger: Ledger, amount: int) -> None:
    lot = _lot(state)
    action = state.action
    due = bill(state, lot, amount)
    good = lot.good
    to = state.areas[lot.to]
    action.lot = None
    state.players[state.seat].gold += due.gain
    if due.toll and to.owner is not None:
        state.players[to.owner].gold += due.toll
    if lot.verb != "buy":
        state.open.goods[good] -= amount
    if lot.verb == "sell":
        state.market[good] += amount
        if good not in action.sold:
            action.sold += (good,)
    else:
        to.goods[good] += amount
    if lot.verb == "buy":
        state.market[good] -= amount
        if good not in action.bought:
            action.bought += (good,)
    if ledger.is_read:
        _tell(state, ledger, lot, amount, due)


def _summed(terms: tuple[int, ...]) -> str:
    return " + ".join(map(str, terms)) + (f" = {sum(terms)}" if len(terms) > 1 else "")


def _tell(state: State, ledger: Ledger, lot: Lot, amount: int, due: Bill) -> None:
    start, *between, end = due.route if due.way.legs else due.route * 2
    owner = state.areas[end].owner
    facts = {"amount": amount, "good": lot.good, "start": start, "end": end, "owner": owner, "sum": _summed(due.prices)}
    if lot.verb == "buy":
        ledger.add("trade.buy", "{who} buys {amount} {good:name} at {start:name} for {sum} gold.", **facts)
    if due.way.legs:
        way = "{who} carries {amount} {good:name} from {start:name} to {end:name}"
        way += ", by way of {between:name}, for {legs} gold." if between else " for {legs} gold."
        ledger.add("trade.carry", way, between=between, legs=_summed(due.way.legs), **facts)
    if due.toll:
        ledger.add("trade.toll", "{owner:who} takes a toll of {toll} gold on {amount:#good}.", toll=due.toll, **facts)
    if lot.verb == "sell":
        ledger.add("trade.sell", "{who} sells {amount} {good:name} at {end:name} for {sum} gold.", **facts)
    elif owner not in (None, state.seat):
        ledger.add("land.contents", "The goods lie in {end:name}, so they are now {owner:who}'s.", **facts)
    gold = state.players[state.seat].gold
    sign = "+" if due.gain >= 0 else "−"
    total = "{who} now has {before} {sign} {change} = {gold} gold."
    ledger.add("trade.lot", total, before=gold - due.gain, sign=sign, change=abs(due.gain), gold=gold)


def refuse_toll(state: State, switch: str) -> Note | None:
    if state.action.toll_changed:
        return Note("trade.toll", "{who} has changed the toll once in this action, and that is the limit.")
    if state.players[state.seat].toll == (switch == "on"):
        return Note("trade.toll", "{who}'s toll is {switch} already.", switch=switch)
    return None


def set_toll(state: State, ledger: Ledger, switch: str) -> None:
    state.players[state.seat].toll = switch == "on"
    state.action.toll_changed = True
    ledger.add("trade.toll", "From now on {who} asks {toll} of others.", toll="a toll" if switch == "on" else "no toll")
