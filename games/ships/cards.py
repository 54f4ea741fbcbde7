"""Taking, keeping and playing cards, and what each kind does. Discounts are in paying.py and shields in ages.py."""

from functools import lru_cache
from operator import attrgetter

from games.core.move import Move, listed
from games.ships import paying, warehouse
from games.ships.captions import card_text, counted_text, gain_text
from games.ships.pieces import GOODS, NOTHING, Card, Gain
from games.ships.state import Action, Player, Stage, State
from games.wording import Ledger, Note

PRICE = attrgetter("price")
STEP_OF: dict[str, Stage] = {
    "place": "berth",
    "upgrade": "upgrade",
    "remove": "remove",
    "sell": "sell",
    "retrieve": "retrieve",
}
"""Where the action that a card gives begins."""


def spare_funds(state: State, cube: str) -> int:
    """What is left for a card once the action is paid for."""
    return paying.funds(state.player) - paying.action_price(state, "card", cube)


def affordable(state: State, cube: str) -> list[Card]:
    spare = spare_funds(state, cube)
    return [card for card in state.display if card.price <= spare]


def can_take(state: State, cube: str) -> bool:
    if state.card_taken or not state.display:
        return False
    cheapest: int = min(map(PRICE, state.display))
    return cheapest <= spare_funds(state, cube)


def refuse_action(state: State, cube: str) -> Note | None:
    if can_take(state, cube):
        return None
    if state.card_taken:
        return Note("card.take", "{who} has already taken a card this turn.")
    if not state.display:
        return Note("card.take", "All the {era} cards are taken, and they are not replaced.", era=state.era)
    return _too_dear(state, cube, min(state.display, key=PRICE), "The cheapest card, {card:name},")


def _too_dear(state: State, cube: str, card: Card, subject: str) -> Note:
    action = paying.action_price(state, "card", cube)
    on_top = " on top of {action} for the action" if action else ""
    text = subject + " costs {price} gold" + on_top + ", and {who} has {has}."
    return Note("card.take", text, card=card.id, price=card.price, action=action, has=paying.funds_text(state.player))


def take_moves(state: State, action: Action) -> list[Move]:
    return [listed("take", card.id) for card in affordable(state, action.cube)]


def refuse_take(state: State, action: Action, id: str) -> Note | None:
    card = state.numbers.cards[id]
    if card in affordable(state, action.cube):
        return None
    if card in state.display:
        return _too_dear(state, action.cube, card, "{card:name}")
    if card.deck != state.era:
        return Note(
            "age.era",
            "{card:name} is a {deck} card, and this is the {era} era.",
            card=id,
            deck=card.deck,
            era=state.era,
        )
    return Note("card.take", "{card:name} is not on display.", card=id)


def take(state: State, action: Action, ledger: Ledger, id: str) -> Stage:
    action.card = card = state.numbers.cards[id]
    state.display = tuple([other for other in state.display if other is not card])
    state.card_taken = True
    ledger.add("card.take", "{who} takes {card:name}.", card=id)
    return paying.ask_price(state, action, ledger)


def receive(state: State, action: Action, ledger: Ledger, card: Card) -> Stage:
    """The card is paid for."""
    if not (card.keep or card.lasting):
        return act(state, action, ledger, card)
    state.player.cards += (card,)
    if ledger.is_read:
        held = "{who} holds {card:name}. {text}"
        ledger.add("card.lasting" if card.lasting else "card.once", held, card=card.id, text=card_text(card))
    return "settle"


def play_moves(state: State) -> list[Move]:
    return [listed("play", card.id) for card in state.player.cards if card.keep]


def refuse_play(state: State, id: str) -> Note | None:
    card = state.numbers.cards[id].as_held()
    if card in state.player.later:
        early = "{card:name} is a {deck} card, and this is the {era} era."
        return Note("age.era", early, card=id, deck=card.deck, era=state.era)
    if card not in state.player.cards:
        return Note("card.once", "{who} doesn't hold {card:name}.", card=id)
    return None if card.keep else Note("card.lasting", "{card:name} works by itself, and is never played.", card=id)


def play(state: State, action: Action, ledger: Ledger, id: str) -> Stage:
    action.card = card = state.numbers.cards[id]
    state.player.cards = tuple([other for other in state.player.cards if other.id != id])
    ledger.add("card.once", "{who} plays {card:name}, which takes no cube.", card=id)
    return act(state, action, ledger, card)


def count(player: Player, card: Card) -> int:
    """How many of the things that a card counts. The cubes of area 7 lie on no box."""
    if card.of == "cubes":
        return [space.box for space in player.trades].count(card.box) if card.box else len(player.trades)
    if card.of == "ships":
        return sum([card.role in ("", ship.role) and card.age in (0, ship.age) for ship in player.ships])
    return len(player.cities) if card.of == "discs" else player.spice


def gain_of(player: Player, card: Card) -> Gain:
    """What a `gain` or `count` card would give."""
    return _counted_gain(card.gain, card.each, count(player, card)) if card.kind == "count" else card.gain


_counted_gain = lru_cache(maxsize=1024)(Gain.plus)


def act(state: State, action: Action, ledger: Ledger, card: Card) -> Stage:
    if card.kind in STEP_OF:
        ledger.add(
            "card.action", "{card:name} gives {who} an action that needs no cube and has no price.", card=card.id
        )
        return STEP_OF[card.kind]
    if card.kind == "goods":
        return "goods"
    gain = gain_of(state.player, card)
    if ledger.is_read:
        things = count(state.player, card)
        how = f"{gain_text(card.each)} for each {counted_text(card)}"
        if card.gain != NOTHING:
            how = f"{gain_text(card.gain)}, and {how}"
        text = "{card:name} reads “{how}”. {who} counts {things}, and takes {gain}."
        text = text if card.kind == "count" else "{card:name} gives {gain}."
        ledger.add("card.gain", text, card=card.id, how=how, things=things, gain=gain_text(gain))
    warehouse.take_gain(state, action, ledger, gain, "cards")
    return "settle"


def good_moves(state: State, action: Action) -> list[Move]:
    return [listed("good", good) for good in GOODS if state.pool(good)]


def refuse_good(state: State, action: Action, good: str) -> Note | None:
    return None if state.pool(good) else Note("setup.pool", "The pool has no {good} left.", good=good)


def take_good(state: State, action: Action, ledger: Ledger, good: str) -> Stage:
    assert action.card
    warehouse.take_goods(state, ledger, good, 1)
    action.count += 1
    ledger.add("card.once", "{card:name} gives {who} 1 {good}.", card=action.card.id, good=good)
    return "goods" if action.count < action.card.number else "settle"


def lasting(player: Player, kind: str, role: str = "") -> list[Card]:
    return [card for card in player.cards if card.kind == kind and card.role == role]


def total(cards: list[Card]) -> Gain:
    gain = NOTHING
    for card in cards:
        gain = gain.plus(card.gain)
    return gain


def pay_out(state: State, action: Action, ledger: Ledger, cards: list[Card]) -> None:
    """Income or reward cards. Several make one gain."""
    gain = total(cards)
    if ledger.is_read:
        ids = [card.id for card in cards]
        ledger.add(
            "card.lasting",
            "{seat:who} takes {gain} for {cards:name}.",
            seat=state.seat,
            gain=gain_text(gain),
            cards=ids,
        )
    warehouse.take_gain(state, action, ledger, gain, "cards")
