"""Where a ship and its piece may go. A choice is offered only if the rest of the placing can follow it.

A berth is a place on the age track: an age, and the role of merchant or warship.
"""

from typing import Any

from games.ships import ages, areas, paying
from games.ships.captions import SHIP, SPACE, space_text
from games.ships.pieces import LAST_AGE, LAST_AREA, MERCHANT, ROLES, SHIPS, Card, Ship, Space
from games.ships.state import State
from games.wording import Note, listing


def food_price(state: State, card: Card | None) -> int:
    """The food that a warship costs."""
    return state.numbers.warship_food if card is None or card.food is None else card.food


def roles(card: Card | None) -> tuple[str, ...]:
    return (card.role,) if card and card.role else ROLES


def stores_with_discs(state: State) -> list[str]:
    player = state.player
    size = state.numbers.size
    found = ["warehouse"] if player.warehouse < size["warehouse"] else []
    return [*found, "bank"] if player.bank < size["bank"] else found


def has_piece(state: State, role: str, card: Card | None) -> bool:
    player = state.players[state.seat]
    if role == MERCHANT:
        return player.cubes > 0
    size = state.numbers.size
    has_disc = player.warehouse < size["warehouse"] or player.bank < size["bank"]
    return has_disc and player.goods["food"] >= food_price(state, card)


def ages_in_reach(state: State) -> tuple[int, ...]:
    """The ages that a new ship may enter."""
    leading = ages.leading(state)
    return (leading, leading + 1) if state.track[leading] and leading < LAST_AGE else (leading,)


def has_counter(state: State, age: int) -> bool:
    player = state.players[state.seat]
    numbers = state.numbers
    return len(player.ships) < numbers.ships or ages.spare_ships(state, player, numbers.era[age]) > 0


def spare_navigation(state: State, age: int) -> int:
    """What is left for a new area once the age is paid for. Below 0 if it can't be."""
    at_hand = paying.navigation_at_hand(state.player)
    return at_hand - ages.cost(state, age) if age > state.age else at_hand


def vacant(state: State, area: int, role: str) -> list[Space]:
    """The spaces of an area that the player has the cubes to fill."""
    filled = state.filled
    cubes = state.players[state.seat].cubes
    found = []
    for space in state.numbers.areas[area].spaces[role]:
        if filled[space.position] < space.room and space.cubes <= cubes:
            found.append(space)
    return found


def has_vacancy(state: State, area: int, role: str) -> bool:
    """Whether `vacant` would find a space. This stops at the first."""
    filled = state.filled
    cubes = state.players[state.seat].cubes
    for space in state.numbers.areas[area].spaces[role]:
        if filled[space.position] < space.room and space.cubes <= cubes:
            return True
    return False


def can_open_area(state: State, spare: int) -> bool:
    return state.area < LAST_AREA and areas.cost(state, state.area + 1) <= spare and areas.can_advance(state)


def spaces(state: State, berth: Ship) -> list[Space]:
    """Where the piece of a ship can go, if the player has the piece and can pay for the age."""
    found = vacant(state, state.area, berth.role)
    if can_open_area(state, spare_navigation(state, berth.age)):
        found += vacant(state, state.area + 1, berth.role)
    return found


def can_enter(state: State, age: int, role: str, card: Card | None) -> bool:
    """Whether the player has the piece, a space for it and the navigation."""
    spare = spare_navigation(state, age)
    return spare >= 0 and _has_piece_and_space(state, role, card, spare)


def _has_piece_and_space(state: State, role: str, card: Card | None, spare: int) -> bool:
    if not has_piece(state, role, card):
        return False
    area = state.area
    return has_vacancy(state, area, role) or (can_open_area(state, spare) and has_vacancy(state, area + 1, role))


def berths(state: State, ship: Ship | None, card: Card | None, only_one: bool = False) -> list[Ship]:
    """What a new ship can become, or with `ship`, that one when it is upgraded."""
    found: list[Ship] = []
    for age in (ship.age + 1,) if ship else ages_in_reach(state):
        if age > LAST_AGE or (spare := spare_navigation(state, age)) < 0 or not (ship or has_counter(state, age)):
            continue
        for role in roles(card):
            if _has_piece_and_space(state, role, card, spare):
                found.append(SHIPS[age, role])
                if only_one:
                    return found
    return found


def has_berth(state: State, ship: Ship | None, card: Card | None) -> bool:
    return bool(berths(state, ship, card, only_one=True))


def refuse_berth(state: State, ship: Ship | None, card: Card | None, berth: Ship) -> Note | None:
    if card and berth.role not in roles(card):
        return Note("card.action", "{card:name} places a {role}.", card=card.id, role=SHIP[card.role])
    if ship and berth.age != ship.age + 1:
        step = "A ship moves up exactly one age, so this one goes from age {age} to age {to}."
        return Note("upgrade.step", step, age=ship.age, to=ship.age + 1)
    return (None if ship else refuse_new_ship(state, berth.age)) or refuse_entry(state, berth.age, berth.role, card)


def refuse_new_ship(state: State, age: int) -> Note | None:
    reach = ages_in_reach(state)
    era = state.numbers.era[age]
    if age < reach[0]:
        why = "The leading age is {leading}. Only an upgrade can bring a ship into age {age}."
    elif age == reach[0] + 1 and age not in reach:
        why = "Age {age} can be entered only while age {leading} holds a ship, and it holds none."
    elif age not in reach:
        why = "The leading age is {leading}, so a new ship goes into age {reach}."
    elif not has_counter(state, age):
        why = "All of {who}'s {ships} {era} ships are on the track, so there is none to put into age {age}."
    else:
        return None
    either = " or ".join(map(str, reach))
    return Note("place.age", why, age=age, leading=reach[0], reach=either, ships=state.numbers.ships, era=era)


def refuse_entry(state: State, age: int, role: str, card: Card | None) -> Note | None:
    player = state.player
    if can_enter(state, age, role, card):
        return None
    if spare_navigation(state, age) < 0:
        dear = "Opening age {age} costs {sum} navigation, and {who} has {has}."
        return Note(
            "age.cost", dear, age=age, sum=ages.cost_parts(state, age).text("ship"), has=paying.navigation_text(player)
        )
    if has_piece(state, role, card):
        full = f"Area {state.area} has no {SPACE[role]} that {{who}} can fill"
        if areas.can_advance(state) and vacant(state, state.area + 1, role):
            dear_area = refuse_area_cost(state, age)
            return Note(dear_area.rule, f"{full}. {dear_area.template}", **dear_area.facts)
        return Note("place.possible", f"{full}, and no other area offers one.")
    if role == MERCHANT:
        ready = " A readied cube is not in stock." if state.ready else ""
        return Note("place.merchant", "A merchant ship needs a cube from stock, and {who}'s stock is empty." + ready)
    if not stores_with_discs(state):
        return Note("place.warship", "A warship needs a disc, and all of {who}'s are on the map.")
    hungry = "A warship needs {food} food, and {who} has {stored}."
    return Note("place.warship", hungry, food=food_price(state, card), stored=player.goods["food"] or "none")


def refuse_area_cost(state: State, age: int) -> Note:
    for_age = ages.cost(state, age)
    on_top = " on top of {for_age} for age {age}" if for_age else ""
    return Note(
        "area.cost",
        "Opening area {area} costs {sum} navigation" + on_top + ", and {who} has {has}.",
        area=state.area + 1,
        sum=areas.cost_parts(state, state.player).text("disc"),
        for_age=for_age,
        age=age,
        has=paying.navigation_text(state.player),
    )


def refuse_either_role(state: State, age: int, card: Card | None) -> Note | None:
    """Why a ship can enter an age neither as a merchant nor as a warship."""
    notes = [note for role in roles(card) if (note := refuse_entry(state, age, role, card))]
    if len(notes) < len(roles(card)):
        return None
    first, last = notes[0], notes[-1]
    if first.template == last.template:
        return first
    if first.rule == last.rule == "area.cost":
        dear = refuse_area_cost(state, age)
        return Note(dear.rule, f"Area {state.area} has no space that {{who}} can fill. {dear.template}", **dear.facts)
    return Note("place.possible", f"{first.template} {last.template}", **first.facts | last.facts)


def refuse_space(state: State, berth: Ship, space: Space) -> Note | None:
    if space in spaces(state, berth):
        return None
    facts: dict[str, Any] = {"name": space.location, "area": space.area, "current": state.area}
    if space.area < state.area:
        return Note(
            "area.order",
            "{name:name} is in area {area}, which is closed: play has moved on to area {current}.",
            **facts,
        )
    if space.area > state.area + 1:
        return Note(
            "area.order", "{name:name} is in area {area}. Areas open in order, and play is in area {current}.", **facts
        )
    if space.area > state.area and not areas.can_advance(state):
        return Note(
            "area.order",
            "Area {area} can be entered only while area {current} holds a piece, and it holds none.",
            **facts,
        )
    if state.filled[space.position] >= space.room:
        holders = listing(f"{{seat{seat}:who}}" for seat in dict.fromkeys(areas.owners(state, space)))
        seats: dict[str, Any] = {f"seat{seat}": seat for seat in range(len(state.players))}
        taken = space_text(state.numbers, space)
        return Note(f"place.{berth.role}", holders + " already filled {taken}.", taken=taken, **seats)
    if space.cubes > state.player.cubes:
        short = "A spice box takes {cubes} cubes from stock, and {who} has {has}."
        return Note("trade.spice", short, cubes=space.cubes, has=state.player.cubes)
    return refuse_area_cost(state, berth.age)
