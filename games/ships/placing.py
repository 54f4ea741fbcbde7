"""Placing a ship. Its berth, space, disc and fare are chosen first; only then does anything happen."""

from games.core.chance import Chance
from games.core.move import Move, listed
from games.ships import ages, areas, berths, map_pieces, paying
from games.ships.captions import SHIP, SPACE, space_text, yield_text
from games.ships.pieces import LAST_AGE, MERCHANT, WARSHIP, Ship, Space
from games.ships.state import Action, Stage, State
from games.wording import Ledger, Note, listing


def can_place(state: State) -> bool:
    return berths.has_berth(state, None, None)


def refuse_place(state: State) -> Note | None:
    """The leading age costs least, so the reason is given for that one if a ship can go there at all."""
    if can_place(state):
        return None
    age = next((age for age in berths.ages_in_reach(state) if berths.has_counter(state, age)), ages.leading(state))
    return berths.refuse_new_ship(state, age) or berths.refuse_either_role(state, age, None)


def chosen(action: Action) -> tuple[Ship, Space]:
    assert action.berth and action.space
    return action.berth, action.space


# The berth: `merchant AGE` or `warship AGE`


def berth_moves(state: State, action: Action) -> list[Move]:
    return [listed(berth.role, berth.age) for berth in berths.berths(state, action.ship, action.card)]


def refuse_berth(role: str, state: State, action: Action, age: int) -> Note | None:
    return berths.refuse_berth(state, action.ship, action.card, Ship(age, role))


def choose_berth(role: str, state: State, action: Action, ledger: Ledger, age: int) -> Stage:
    action.berth = Ship(age, role)
    ledger.add(
        "place.age" if action.ship is None else "upgrade.step",
        "It will be a {role} in age {age}.",
        role=SHIP[role],
        age=age,
    )
    return "space"


# The space: `trade LOCATION BOX` or `city LOCATION N`


def space_moves(state: State, action: Action) -> list[Move]:
    assert action.berth
    return [space.move for space in berths.spaces(state, action.berth)]


def refuse_space(verb: str, state: State, action: Action, location: str, which: str | int) -> Note | None:
    assert action.berth
    role = action.berth.role
    space = state.numbers.space_of.get(Move(verb, location, which))
    if (verb == "trade") != (role == MERCHANT):
        other = "This ship is a {role}, so its piece goes to a {space}."
        return Note(f"place.{role}", other, role=SHIP[role], space=SPACE[role])
    if space:
        return berths.refuse_space(state, action.berth, space)
    place = state.numbers.locations[location]
    if role == WARSHIP:
        return Note(
            "place.warship", "{place:name} has {cities:#city/cities}.", place=location, cities=len(place.cities)
        )
    boxes = listing(box.box for box in place.boxes)
    rule = "area.seven" if location == state.numbers.last_location else "place.merchant"
    return Note(rule, "{place:name} has no {box} box, only {boxes}.", place=location, box=which, boxes=boxes)


def choose_space(verb: str, state: State, action: Action, ledger: Ledger, location: str, which: str | int) -> Stage:
    action.space = space = state.numbers.space_of[listed(verb, location, which)]
    stage = _ask_fare(state, action, ledger) if space.role == MERCHANT else "disc"
    if stage != "arrive" and ledger.is_read:
        choice = "{who} chooses {space}, which shows {shows}."
        ledger.add(f"place.{space.role}", choice, space=space_text(state.numbers, space), shows=yield_text(space))
    return stage


# A warship's disc: `disc warehouse` or `disc bank`


def disc_moves(state: State, action: Action) -> list[Move]:
    return [listed("disc", store) for store in berths.stores_with_discs(state)]


def refuse_disc(state: State, action: Action, store: str) -> Note | None:
    if store in berths.stores_with_discs(state):
        return None
    empty = "All {size} spaces of {who}'s {store} are open, so it has no disc left."
    return Note("place.warship", empty, size=state.numbers.size[store], store=store)


def choose_disc(state: State, action: Action, ledger: Ledger, store: str) -> Stage:
    action.disc = store
    stage = _ask_fare(state, action, ledger)
    if stage != "arrive":
        ledger.add("place.warship", "The disc will come from the {store}.", store=store)
    return stage


# The fare: `pay N metal`


def fare(state: State, berth: Ship, space: Space) -> int:
    """The navigation for a new age and a new area together."""
    return ages.cost(state, berth.age) + areas.cost(state, space.area)


def _ask_fare(state: State, action: Action, ledger: Ledger) -> Stage:
    if state.player.goods["metal"] and fare(state, *chosen(action)):
        return "fare"
    return pay_fare(state, action, ledger, 0, "metal")


def fare_moves(state: State, action: Action) -> list[Move]:
    player = state.player
    owed = fare(state, *chosen(action))
    return [listed("pay", metal, "metal") for metal in paying.stand_ins(owed, player.navigation, player.goods["metal"])]


def refuse_fare(state: State, action: Action, count: int, good: str) -> Note | None:
    return paying.refuse_stand_ins(state.player, fare(state, *chosen(action)), "metal", count, good)


def pay_fare(state: State, action: Action, ledger: Ledger, metal: int, good: str) -> Stage:
    berth, space = chosen(action)
    if ledger.is_read and berth.age > state.age:
        ages.note_cost(state, ledger, berth.age, upgrading=action.ship is not None)
    if ledger.is_read and space.area > state.area:
        areas.note_cost(state, ledger)
    paying.pay_navigation(state, ledger, fare(state, berth, space), metal)
    return "arrive"


# What happens


def gets_counter(state: State, ship: Ship | None, berth: Ship) -> bool:
    """False only for an upgrade into an era of which the player has no ship to spare."""
    eras = state.numbers.era
    return (ship is not None and eras[ship.age] == eras[berth.age]) or berths.has_counter(state, berth.age)


def ends_game(state: State, ships: int) -> bool:
    """Whether so many ships in the last age set off the end."""
    return not state.last_round and ships >= state.numbers.end_ships


def arrive(state: State, action: Action, chance: Chance, ledger: Ledger) -> Stage:
    """The ship, then a new age, then the piece. Rewards and the scoring of an area wait until that is settled."""
    berth, space = chosen(action)
    if berth.role == WARSHIP:
        state.player.goods["food"] -= berths.food_price(state, action.card)
    _move_ship(state, ledger, action.ship, berth)
    if berth.age > state.age:
        ages.open_age(state, chance, ledger, berth.age)
    if ends_game(state, state.track[LAST_AGE]):
        state.last_round = True
        last = "Age {age} now holds {ships:#ship}, so this round is the last."
        ledger.add("end.trigger", last, age=LAST_AGE, ships=state.track[LAST_AGE])
    if space.area > state.area:
        action.left = state.area
        state.area = space.area
        name = state.numbers.areas[space.area].name
        opened = "Play moves on to area {area}, {name}. Area {left} is closed, and is scored once the piece has paid."
        ledger.add("area.order", opened, area=space.area, name=name, left=action.left)
    action.reward = berth.role
    return (
        map_pieces.put_cube(state, action, ledger, space)
        if berth.role == MERCHANT
        else map_pieces.put_disc(state, action, ledger, space)
    )


def _move_ship(state: State, ledger: Ledger, ship: Ship | None, berth: Ship) -> None:
    player = state.player
    eras = state.numbers.era
    placed = gets_counter(state, ship, berth)
    if ship:
        ages.withdraw(state, player, ship)
    if placed:
        ages.launch(state, player, berth)
    if not ledger.is_read:
        return
    if ship is None:
        rule = "place.order"
        text = "With the costs paid, {who}'s {name}, a {role}, enters age {age}."
    elif eras[ship.age] == eras[berth.age]:
        rule = "upgrade.step"
        text = "{who}'s ship moves up from age {old} to age {age}, as a {role}: the {name}."
    elif placed:
        rule = "upgrade.era"
        text = "{who}'s ship of age {old} returns, and a {era} ship enters age {age} as a {role}: the {name}."
    else:
        rule = "upgrade.era"
        text = "{who}'s ship of age {old} returns. No {era} ship is spare, but the piece is still placed."
    name = getattr(state.numbers.ages[berth.age], berth.role)
    ledger.add(rule, text, name=name, role=SHIP[berth.role], age=berth.age, old=berth.age - 1, era=eras[berth.age])
