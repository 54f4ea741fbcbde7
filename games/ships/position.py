"""A state as JSON and back. docs/games/ships.md lists the keys."""

from collections.abc import Iterable, Mapping
from typing import get_args

from games.inputs.validation import Field, Json
from games.ships.numbers import Numbers
from games.ships.pieces import (
    ACTIONS,
    CUBES,
    ERAS,
    FIRST_AREA,
    GOODS,
    LAST_AGE,
    LAST_AREA,
    MERCHANT,
    ROLES,
    SOURCES,
    STORES,
    WARSHIP,
    Card,
    Ship,
    Space,
)
from games.ships.state import Action, Player, State, StepName

MOST = 10**6
KEYS = ("round", "to_move", "age", "area", "last_round", "display", "ready", "card_taken", "players", "action")
COUNTS = ("gold", "navigation", "industry", "cubes", "free", "spent_cubes", "spent_industry", "spice")
PLAYER_KEYS = ("vp", *COUNTS, "goods", *STORES, "merchants", "warships", "trades", "cities", "cards")
ACTION_KEYS = ("cube", "card", "ship", "berth", "space", "disc", "sold", "area", "count", "odd", "reward", "left")


def dump(state: State) -> Json:
    return {
        "round": state.round,
        "to_move": None if state.over else state.seat,
        "age": state.age,
        "area": state.area,
        "last_round": state.last_round,
        "display": [card.id for card in state.display],
        "ready": state.ready,
        "card_taken": state.card_taken,
        "players": [_dump_player(player) for player in state.players],
        "action": state.action and _dump_action(state.action),
    }


def _dump_player(player: Player) -> Json:
    return {
        "vp": player.vp.copy(),
        **{key: getattr(player, key) for key in COUNTS},
        "goods": player.goods.copy(),
        "warehouse": player.warehouse,
        "bank": player.bank,
        **{f"{role}s": [ship.age for ship in player.ships if ship.role == role] for role in ROLES},
        "trades": [space.name for space in player.trades],
        "cities": [space.name for space in player.cities],
        "cards": [card.id for card in (*player.cards, *player.later)],
    }


def _dump_action(action: Action) -> Json:
    """Choices not yet made are null."""
    return {
        "name": action.name,
        "step": action.step,
        "cube": action.cube or None,
        "card": action.card and action.card.id,
        "ship": action.ship and action.ship._asdict(),
        "berth": action.berth and action.berth._asdict(),
        "space": action.space and action.space.name,
        "disc": action.disc or None,
        "sold": list(action.sold),
        "area": action.area or None,
        "count": action.count,
        "odd": action.odd,
        "reward": action.reward or None,
        "left": action.left or None,
    }


def load(numbers: Numbers, data: Json) -> State:
    """`age` and `area` are raised to fit the ships and pieces, so that a partial position needn't give them."""
    fields = Field(data, "position").table(KEYS)
    listed = fields["players"].items(numbers.players, numbers.players)
    players = [_load_player(numbers, player) for player in listed]
    ships = [ship for player in players for ship in player.ships]
    pieces = [space for player in players for space in (*player.trades, *player.cities)]
    over = fields["to_move"].value is None
    state = State(
        numbers,
        players,
        track=[sum(ship.age == age for ship in ships) for age in range(LAST_AGE + 1)],
        filled=[pieces.count(space) for space in numbers.spaces],
        area=max([fields["area"].whole(FIRST_AREA, LAST_AREA), *(space.area for space in pieces)]),
        age=max([fields["age"].whole(0, LAST_AGE), *(ship.age for ship in ships)]),
        round=fields["round"].whole(1, numbers.end_rounds),
        seat=numbers.players - 1 if over else fields["to_move"].whole(0, numbers.players - 1),
        ready=fields["ready"].whole(0, numbers.cubes),
        card_taken=fields["card_taken"].flag(),
        over=over,
    )
    state.last_round = fields["last_round"].flag() or state.track[LAST_AGE] >= numbers.end_ships
    if fields["action"].value is not None:
        if over:
            fields["action"].fail("no action is under way once to_move is null.")
        state.action = _load_action(numbers, fields["action"])
    state.display = _load_display(state, fields["display"])
    _check_pool(state, fields["players"])
    for seat, field in enumerate(listed):
        _set_later_cards_aside(state, players[seat])
        _check_player(state, seat, field)
    return state


def _load_player(numbers: Numbers, data: Field) -> Player:
    fields = data.table(PLAYER_KEYS)
    ships = [Ship(age.whole(1, LAST_AGE), role) for role in ROLES for age in fields[f"{role}s"].items(most=200)]
    by_source = isinstance(fields["vp"].value, Mapping)
    vp = (
        fields["vp"].counts(SOURCES, -MOST, MOST, "source") if by_source else {"start": fields["vp"].whole(-MOST, MOST)}
    )
    player = Player(
        vp=dict.fromkeys(SOURCES, 0) | vp,
        goods=fields["goods"].counts(GOODS, 0, MOST, "good"),
        warehouse=fields["warehouse"].whole(1, numbers.size["warehouse"]),
        bank=fields["bank"].whole(1, numbers.size["bank"]),
        ships=tuple(sorted(ships)),
        trades=tuple(_resting(numbers, _space(numbers, MERCHANT, item)) for item in fields["trades"].items(most=200)),
        cities=tuple(_space(numbers, WARSHIP, item) for item in fields["cities"].items(most=200)),
        cards=tuple(card.as_held() for card in _cards(numbers, fields["cards"])),
    )
    for key in COUNTS:
        setattr(player, key, fields[key].whole(0, MOST))
    return player


def _space(numbers: Numbers, role: str, data: Field) -> Space:
    """A city's number may be left out if it is the only one."""
    spaces = {space.name: space for space in numbers.spaces if space.role == role}
    if role == WARSHIP:
        spaces |= {place.id: place.cities[0] for place in numbers.locations.values() if len(place.cities) == 1}
    return spaces[data.one_of(spaces, "city" if role == WARSHIP else "trade box")]


def _resting(numbers: Numbers, space: Space) -> Space:
    return numbers.world if space.area == LAST_AREA else space


def _cards(numbers: Numbers, data: Field) -> tuple[Card, ...]:
    ids = [card.one_of(numbers.cards, "card") for card in data.items(most=len(numbers.cards))]
    if len(set(ids)) < len(ids):
        data.fail(f"{max(ids, key=ids.count)!r} is listed twice.")
    return tuple(numbers.cards[id] for id in ids)


def _load_display(state: State, data: Field) -> tuple[Card, ...]:
    """A partial position of a later era inherits the set-up's galley cards. The era's own take their place."""
    numbers = state.numbers
    cards = _cards(state.numbers, data)
    as_dealt = len(cards) == min(numbers.display, len(numbers.decks[ERAS[0]]))
    if cards and as_dealt and state.era != ERAS[0] and all(card.deck == ERAS[0] for card in cards):
        cards = tuple(numbers.cards[id] for id in numbers.decks[state.era][: numbers.display])
    _check_era(state, cards, data)
    held = [card for player in state.players for card in player.cards]
    if len(set(held)) < len(held):
        data.fail(f"two players hold {max(held, key=held.count).id!r}.")
    return tuple(card for card in cards if card.as_held() not in held)


def _set_later_cards_aside(state: State, player: Player) -> None:
    to_come = ERAS[ERAS.index(state.era) + 1 :]
    player.later = tuple(card for card in player.cards if card.deck in to_come)
    player.cards = tuple(card for card in player.cards if card.deck not in to_come)


def _check_era(state: State, cards: Iterable[Card], data: Field) -> None:
    for card in cards:
        if card.deck != state.era:
            data.fail(f"{card.id!r} is a {card.deck} card, and this is the {state.era} era.")


def _check_pool(state: State, data: Field) -> None:
    numbers = state.numbers
    for item, left in ({good: state.pool(good) for good in GOODS} | {"industry": state.pool_industry()}).items():
        if left < 0:
            data.fail(f"they hold {numbers.pool[item] - left} {item}, and the game has {numbers.pool[item]}.")
    for space in numbers.spaces:
        if state.filled[space.position] > space.room:
            data.fail(f"{state.filled[space.position]} pieces are on {space.name!r}, which takes {space.room}.")


def _check_player(state: State, seat: int, data: Field) -> None:
    numbers = state.numbers
    player = state.players[seat]
    if state.pool_cubes(seat) < 0:
        data.fail(f"that makes {numbers.cubes - state.pool_cubes(seat)} merchant cubes, and there are {numbers.cubes}.")
    if player.gold > player.bank:
        data.fail(f"{player.gold} gold don't fit in {player.bank} open spaces. Give a larger 'bank' too.")
    taking = seat == state.seat and state.action and state.action.step in ("industry", "discard", "goods")
    if player.stored > player.warehouse and not taking:
        data.fail(f"{player.stored} goods don't fit in {player.warehouse} open spaces. Give a larger 'warehouse' too.")
    for era in ERAS:
        if (fleet := sum(numbers.era[ship.age] == era for ship in player.ships)) > numbers.ships:
            data.fail(f"that makes {fleet} ships of the {era} era, and a player has {numbers.ships}.")
    _check_era(state, player.cards, data)


def _load_action(numbers: Numbers, data: Field) -> Action:
    """Only its form is checked here. `position_action.check` sees whether the action can go on."""
    fields = data.table(["name", "step"], optional=ACTION_KEYS)
    action = Action(
        fields["name"].one_of((*ACTIONS, "play", "income"), "action"),
        step=fields["step"].one_of(get_args(StepName), "step"),
    )
    given = {key: field for key, field in fields.items() if field.value is not None}
    for key, choices in {"cube": CUBES, "disc": STORES, "reward": ROLES}.items():
        if key in given:
            setattr(action, key, given[key].one_of(choices, key))
    ranges = {"area": (FIRST_AREA, LAST_AREA), "left": (FIRST_AREA, LAST_AREA - 1), "count": (0, MOST)}
    for key, (low, high) in (ranges | {"odd": (0, numbers.gold_per_vp - 1)}).items():
        if key in given:
            setattr(action, key, given[key].whole(low, high))
    for key in ("ship", "berth"):
        if key in given:
            ship = given[key].table(Ship._fields)
            setattr(action, key, Ship(ship["age"].whole(1, LAST_AGE), ship["role"].one_of(ROLES, "role")))
    if "card" in given:
        action.card = numbers.cards[given["card"].one_of(numbers.cards, "card")]
    if "space" in given:
        action.space = _space(numbers, action.berth.role if action.berth else MERCHANT, given["space"])
    if "sold" in given:
        action.sold = tuple(good.one_of(GOODS, "good") for good in given["sold"].items(most=200))
    return action
