"""What an action costs, and the three goods that can stand in: oil for a cube, wine for gold, metal for navigation."""

from functools import lru_cache

from games.core.move import Move, listed
from games.ships.captions import CUBE, DOING
from games.ships.numbers import Numbers
from games.ships.state import Action, Player, Stage, State
from games.wording import Ledger, Note

REAL_THING = {"wine": "gold", "metal": "navigation"}


def cubes_at_hand(state: State) -> list[str]:
    player = state.player
    found = ["cube"] if state.ready > 0 else []
    if player.free > 0:
        found.append("free")
    if player.goods["oil"] > 0:
        found.append("oil")
    return found


def funds(player: Player) -> int:
    return player.gold + player.goods["wine"]


def navigation_at_hand(player: Player) -> int:
    return player.navigation + player.goods["metal"]


def funds_text(player: Player) -> str:
    return f"{player.gold} gold" + (f" and {player.goods['wine']} wine" if player.goods["wine"] else "")


def navigation_text(player: Player) -> str:
    return f"{player.navigation} navigation" + (f" and {player.goods['metal']} metal" if player.goods["metal"] else "")


def action_prices(state: State) -> dict[str, dict[str, int]]:
    """By action and cube, with the discounts of the player to move."""
    discounts: tuple[tuple[str, int], ...] = ()
    for card in state.players[state.seat].cards:
        if card.kind == "discount":
            discounts += ((card.action, card.gold),)
    return _discounted(state.numbers, discounts) if discounts else state.numbers.price


@lru_cache(maxsize=256)
def _discounted(numbers: Numbers, discounts: tuple[tuple[str, int], ...]) -> dict[str, dict[str, int]]:
    prices = numbers.price.copy()
    for name, gold in discounts:
        prices[name] = {cube: max(0, price - gold) for cube, price in prices[name].items()}
    return prices


def action_price(state: State, name: str, cube: str) -> int:
    price = state.numbers.price[name][cube]
    return action_prices(state)[name][cube] if price else 0


def gold_owed(state: State, action: Action) -> int:
    return action_price(state, action.name, action.cube) + (action.card.price if action.card else 0)


def refuse_cube(state: State, name: str, cube: str) -> Note | None:
    player = state.player
    price = action_price(state, name, cube)
    if cube not in cubes_at_hand(state):
        if cube == "cube":
            stock = " Those in stock must wait for a later turn." if player.cubes else ""
            return Note("turn.cubes", "{who} has no readied merchant cube left." + stock)
        if cube == "free":
            return Note("turn.actions", "{who} has no free cube. One that is spent goes back to the pool.")
        return Note("exchange.oil", "{who} has no oil to use as a free cube.")
    if price > funds(player):
        dear = "It costs {price} gold to {doing} with {cube}, and {who} has {has}."
        return Note("turn.actions", dear, price=price, doing=DOING[name], cube=CUBE[cube], has=funds_text(player))
    return None


def spend_cube(state: State, ledger: Ledger, name: str, cube: str) -> None:
    player = state.player
    if cube == "cube":
        state.ready -= 1
        player.spent_cubes += 1
        ledger.add("turn.boxes", "{who} puts a merchant cube in the action boxes to {doing}.", doing=DOING[name])
    elif cube == "free":
        player.free -= 1
        ledger.add("turn.actions", "{who} spends a free cube to {doing}. It won't come back.", doing=DOING[name])
    else:
        player.goods["oil"] -= 1
        ledger.add("exchange.oil", "{who} spends an oil as a free cube to {doing}.", doing=DOING[name])


def ask_price(state: State, action: Action, ledger: Ledger) -> Stage:
    """There is only something to decide if wine could pay."""
    if state.player.goods["wine"] and gold_owed(state, action):
        return "price"
    return pay_price(state, action, ledger, 0, "wine")


def stand_ins(owed: int, real: int, goods: int) -> range:
    """How many goods can go towards a debt, if the real thing pays the rest."""
    return range(max(0, owed - real), min(owed, goods) + 1)


def price_moves(state: State, action: Action) -> list[Move]:
    player = state.player
    return [
        listed("pay", wine, "wine") for wine in stand_ins(gold_owed(state, action), player.gold, player.goods["wine"])
    ]


def refuse_stand_ins(player: Player, owed: int, due: str, count: int, good: str) -> Note | None:
    """`due` is the good that can stand in for what is owed."""
    rule = f"exchange.{due}"
    thing = REAL_THING[due]
    real = getattr(player, thing)
    goods = player.goods[due]
    if good == due and count in stand_ins(owed, real, goods):
        return None
    if good != due:
        why = "{who} owes {owed} {thing}, and only {due} can stand in for that."
    elif count > goods:
        why = "{who} has only {goods} {due}."
    elif count > owed:
        rule = "exchange.immediate"
        why = "Only {owed} {thing} is owed, and {due} can't be exchanged to keep."
    else:
        why = "That leaves {rest} of the {owed} {thing} to pay, and {who} has {real}."
    return Note(rule, why, owed=owed, thing=thing, due=due, goods=goods, rest=owed - count, real=real)


def refuse_price(state: State, action: Action, count: int, good: str) -> Note | None:
    return refuse_stand_ins(state.player, gold_owed(state, action), "wine", count, good)


def pay_price(state: State, action: Action, ledger: Ledger, wine: int, good: str) -> Stage:
    player = state.player
    owed = gold_owed(state, action)
    player.goods["wine"] -= wine
    player.gold -= owed - wine
    if ledger.is_read:
        _note_price(state, action, ledger, owed, wine)
    return "begin"


def _note_price(state: State, action: Action, ledger: Ledger, owed: int, wine: int) -> None:
    full = state.numbers.price[action.name][action.cube]
    price = action_price(state, action.name, action.cube)
    if price < full:
        cards = [card.id for card in state.player.cards if card.kind == "discount" and card.action == action.name]
        lower = "With {cards:name} the action costs {full} − {off} = {price} gold."
        ledger.add("card.lasting", lower, cards=cards, full=full, off=full - price, price=price)
    if owed:
        both = "{price} for the action + {card} for the card = " if price and owed > price else ""
        ledger.add("turn.pay", "{who} pays " + both + "{owed} gold.", price=price, card=owed - price, owed=owed)
    if wine:
        ledger.add(
            "exchange.wine", "Wine stands in for {wine} of it, and the bank pays {rest}.", wine=wine, rest=owed - wine
        )


def pay_navigation(state: State, ledger: Ledger, owed: int, metal: int) -> None:
    player = state.player
    each = state.numbers.metal_vp
    player.navigation -= owed - metal
    if metal:
        player.goods["metal"] -= metal
        player.vp["metal"] += metal * each
        paid = "{who} pays the {owed} navigation with {metal} metal and {rest:#counter}: {metal} × {each} = {vp} VP."
        ledger.add("exchange.metal", paid, owed=owed, metal=metal, rest=owed - metal, each=each, vp=metal * each)
