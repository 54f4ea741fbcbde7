"""Choosing one of your ships, to upgrade it or to remove it. From there an upgrade goes on as a placing does."""

from games.core.move import Move, listed
from games.ships import ages, berths
from games.ships.captions import SHIP
from games.ships.pieces import LAST_AGE, Ship
from games.ships.state import Action, Stage, State
from games.wording import Ledger, Note, listing


def kinds(state: State) -> list[Ship]:
    """The player's ships, each kind once."""
    return list(dict.fromkeys(state.player.ships))


def refuse_unowned(state: State, rule: str, ship: Ship) -> Note | None:
    if ship in state.player.ships:
        return None
    owned = listing(f"a {SHIP[other.role]} in age {other.age}" for other in kinds(state))
    others = "There is {owned} to choose." if state.player.ships else "There is none on the track at all."
    return Note(rule, "{who} has no {role} in age {age}. " + others, role=SHIP[ship.role], age=ship.age, owned=owned)


def can_upgrade(state: State) -> bool:
    """The oldest ship is the cheapest to move up: no other can go if that one can't."""
    ships = state.player.ships
    return bool(ships) and berths.has_berth(state, ships[0], None)


def refuse_upgrade(state: State) -> Note | None:
    if not state.player.ships:
        return Note("upgrade.step", "{who} has no ship on the track to upgrade.")
    return _refuse_step_up(state, state.player.ships[0])


def _refuse_step_up(state: State, ship: Ship) -> Note | None:
    if ship.age == LAST_AGE:
        return Note("upgrade.era", "Age {age} is the last, so a ship there can't be upgraded.", age=LAST_AGE)
    return berths.refuse_either_role(state, ship.age + 1, None)


def upgrade_moves(state: State, action: Action) -> list[Move]:
    return [listed("ship", *ship) for ship in kinds(state) if berths.has_berth(state, ship, None)]


def refuse_ship_to_upgrade(state: State, action: Action, age: int, role: str) -> Note | None:
    return refuse_unowned(state, "upgrade.step", Ship(age, role)) or _refuse_step_up(state, Ship(age, role))


def choose_ship(state: State, action: Action, ledger: Ledger, age: int, role: str) -> Stage:
    action.ship = Ship(age, role)
    ledger.add("upgrade.step", "{who} chooses a {role} of age {age} to upgrade.", role=SHIP[role], age=age)
    return "berth"


def refuse_remove(state: State) -> Note | None:
    return None if state.player.ships else Note("remove.ship", "{who} has no ship on the track to remove.")


def remove_moves(state: State, action: Action) -> list[Move]:
    return [listed("ship", *ship) for ship in kinds(state) if action.ship is None or ship.age == action.ship.age]


def refuse_ship_to_remove(state: State, action: Action, age: int, role: str) -> Note | None:
    if action.ship and age != action.ship.age:
        one_age = "The card removes ships from one age only, and {who} began with age {age}."
        return Note("card.action", one_age, age=action.ship.age)
    return refuse_unowned(state, "remove.ship", Ship(age, role))


def remove(state: State, action: Action, ledger: Ledger, age: int, role: str) -> Stage:
    action.ship = Ship(age, role)
    ages.withdraw(state, state.player, action.ship)
    ledger.add("remove.ship", "{who} takes a {role} back from age {age}.", role=SHIP[role], age=age)
    ledger.add("place.piece", "{who}'s cubes and discs stay on the map.")
    return "remove" if action.card else "settle"
