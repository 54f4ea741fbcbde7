"""What a variant or an experiment can count, give and take.

docs/games/ships.md says which choice is made for each thing.

A gift comes from the pool, and what is taken goes back there. Nothing here draws on chance.
"""

from collections.abc import Callable
from functools import partial

from games.core.chance import Chance
from games.errors import GameError, unknown
from games.ships import ages, map_pieces, placing, position_action, steps, warehouse
from games.ships.numbers import Numbers
from games.ships.pieces import ERAS, GOODS, LAST_AGE, MERCHANT, ROLES, WARSHIP, Card, Ship
from games.ships.state import State
from games.wording import NO_LEDGER

MOST_HELD = 100_000
MOST_CITIES = 100
"""Gifts stop at these, well within what a position may hold."""
Giver = Callable[[State, int, int], None]
"""Takes the state, the seat and the amount."""


def holdings(state: State, seat: int) -> dict[str, int]:
    player = state.players[seat]
    return {
        "ready": state.ready if seat == state.seat else 0,
        "free": player.free,
        "cubes": player.cubes,
        "gold": player.gold,
        "navigation": player.navigation,
        "industry": player.industry,
        **player.goods,
        "ships": len(player.ships),
        "warehouse": player.warehouse,
        "bank": player.bank,
        "cards": len(player.cards) + len(player.later),
    }


def counts(state: State, seat: int) -> dict[str, int]:
    player = state.players[seat]
    found = holdings(state, seat)
    found["warships"] = [ship.role for ship in player.ships].count(WARSHIP)
    found["merchant_ships"] = len(player.ships) - found["warships"]
    found["goods"] = player.stored
    found["cities"] = len(player.cities)
    found["trades"] = len(player.trades)
    return found


def gifts(numbers: Numbers) -> dict[str, Card]:
    """By id. A card that has the name of a count gets `_card` added, as in `warehouse_card`."""
    cards = [card for card in numbers.cards.values() if card.deck in numbers.era]
    return {f"{card.id}_card" if card.id in GIVERS or card.id == "points" else card.id: card for card in cards}


def give(state: State, seat: int, thing: str, amount: int) -> None:
    giver = GIVERS.get(thing) or _giver_of_card(state.numbers, thing)
    if state.action and state.action.step in position_action.FRAGILE:
        amount = _harmless(state, seat, giver, amount)
    if amount:
        giver(state, seat, amount)
        _drop_empty_question(state)


def _giver_of_card(numbers: Numbers, key: str) -> Giver:
    cards = gifts(numbers)
    if key not in cards:
        raise GameError(unknown("thing to give", key, [*GIVERS, *cards]))
    return partial(_card, cards[key])


def _harmless(state: State, seat: int, giver: Giver, amount: int) -> int:
    """As much of the amount as lets the action under way be finished."""

    def is_harmless(part: int) -> bool:
        trial = state.copy()
        giver(trial, seat, part)
        return position_action.can_go_on(trial)

    if is_harmless(amount):
        return amount
    part = 0
    one = 1 if amount > 0 else -1
    while part != amount and is_harmless(part + one):
        part += one
    return part


def _drop_empty_question(state: State) -> None:
    """The action goes on by itself if no good is left to put back, or no industry counter can be used any more."""
    action = state.action
    if action is None:
        return
    all_fit = action.step == "discard" and not warehouse.too_many_goods(state.player)
    no_use = action.step == "industry" and action.space and not map_pieces.can_use_industry(state, action.space.box)
    if all_fit or no_use:
        steps.go_on(state, action, "settle", Chance(0), NO_LEDGER)


def _within(amount: int, has: int, room: int) -> int:
    return min(amount, max(room, 0)) if amount > 0 else max(amount, -max(has, 0))


def _counter(name: str, room: Callable[[State, int], int], state: State, seat: int, amount: int) -> None:
    player = state.players[seat]
    has = getattr(player, name)
    setattr(player, name, has + _within(amount, has, room(state, seat)))


def _endless(name: str, state: State, seat: int, amount: int) -> None:
    player = state.players[seat]
    has = getattr(player, name)
    setattr(player, name, has + _within(amount, has, MOST_HELD - has))


def _ready(state: State, seat: int, amount: int) -> None:
    """Only the player to move has readied cubes. For the others, the stock stands in."""
    if seat == state.seat:
        state.ready += _within(amount, state.ready, state.pool_cubes(seat))
    else:
        GIVERS["cubes"](state, seat, amount)


def _gold(state: State, seat: int, amount: int) -> None:
    """What the bank can't hold becomes VP, rounded down."""
    player = state.players[seat]
    kept = _within(amount, player.gold, warehouse.bank_room(player))
    player.gold += kept
    if amount > kept:
        points = (amount - kept) // state.numbers.gold_per_vp
        player.vp["gold"] = min(player.vp["gold"] + points, MOST_HELD)


def _good(good: str, state: State, seat: int, amount: int) -> None:
    player = state.players[seat]
    room = min(player.warehouse - player.stored, state.pool(good))
    player.goods[good] += _within(amount, player.goods[good], room)


def _goods(state: State, seat: int, amount: int) -> None:
    """The cheapest first."""
    player = state.players[seat]
    wanted = player.stored + amount
    for good in sorted(GOODS, key=state.numbers.prices.__getitem__):
        _good(good, state, seat, wanted - player.stored)


def _spaces(store: str, state: State, seat: int, amount: int) -> None:
    """Only an empty space can be closed, and one always stays open."""
    player = state.players[seat]
    spaces = getattr(player, store)
    used = player.gold if store == "bank" else player.stored
    setattr(player, store, spaces + _within(amount, spaces - max(used, 1), state.numbers.size[store] - spaces))


def _ships(roles: tuple[str, ...], state: State, seat: int, amount: int) -> None:
    """A ship enters the leading age in the first of the roles, with no piece. The oldest are taken first."""
    player = state.players[seat]
    age = ages.leading(state)
    for ship in [ship for ship in player.ships if ship.role in roles][: max(-amount, 0)]:
        ages.withdraw(state, player, ship)
    for _ in range(min(amount, ages.spare_ships(state, player, state.era))):
        ages.launch(state, player, Ship(age, roles[0]))
        if not state.age:
            state.age = age
            player.vp["ages"] += state.numbers.ages[age].vp
    state.last_round |= placing.ends_game(state, state.track[LAST_AGE])


def _pieces(name: str, state: State, seat: int, amount: int) -> None:
    """A piece goes to the first vacant space of the current area, which gives nothing. The newest are taken first."""
    player = state.players[seat]
    numbers = state.numbers
    pieces = list(getattr(player, name))
    for _ in range(min(-amount, len(pieces))):
        state.filled[pieces.pop().position] -= 1
    role, supply = (MERCHANT, state.pool_cubes(seat)) if name == "trades" else (WARSHIP, MOST_CITIES - len(pieces))
    for _ in range(min(amount, supply)):
        spaces = [at for at in numbers.areas[state.area].spaces[role] if state.filled[at.position] < at.room]
        if not spaces:
            break
        pieces.append(numbers.world if role == MERCHANT and spaces[0].area == numbers.world.area else spaces[0])
        state.filled[pieces[-1].position] += 1
    setattr(player, name, tuple(pieces))


def _cards(state: State, seat: int, amount: int) -> None:
    """The first cards on display. The newest are taken first."""
    player = state.players[seat]
    chosen = state.display[:amount] if amount > 0 else (*player.later, *player.cards)[amount:]
    for card in chosen:
        _card(card, state, seat, amount)


def _card(card: Card, state: State, seat: int, amount: int) -> None:
    """It is held like a kept card. One of a later era waits for that era."""
    player = state.players[seat]
    if amount < 0:
        player.cards = tuple([other for other in player.cards if other.id != card.id])
        player.later = tuple([other for other in player.later if other.id != card.id])
    elif ERAS.index(card.deck) >= ERAS.index(state.era) and not _is_owned(state, card):
        state.display = tuple([other for other in state.display if other.id != card.id])
        if card.deck == state.era:
            player.cards += (card.as_held(),)
        else:
            player.later += (card.as_held(),)


def _is_owned(state: State, card: Card) -> bool:
    in_use = [state.action.card] if state.action and state.action.card else []
    held = [other for player in state.players for other in (*player.cards, *player.later)]
    return any(other.id == card.id for other in (*in_use, *held))


GIVERS: dict[str, Giver] = {
    "ready": _ready,
    "free": partial(_endless, "free"),
    "cubes": partial(_counter, "cubes", State.pool_cubes),
    "gold": _gold,
    "navigation": partial(_endless, "navigation"),
    "industry": partial(_counter, "industry", lambda state, seat: state.pool_industry()),
    **{good: partial(_good, good) for good in GOODS},
    "ships": partial(_ships, ROLES),
    "warehouse": partial(_spaces, "warehouse"),
    "bank": partial(_spaces, "bank"),
    "cards": _cards,
    "warships": partial(_ships, (WARSHIP,)),
    "merchant_ships": partial(_ships, (MERCHANT,)),
    "goods": _goods,
    "cities": partial(_pieces, "cities"),
    "trades": partial(_pieces, "trades"),
}
