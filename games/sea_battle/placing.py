"""Hiding a fleet."""

from functools import lru_cache

from games.core.move import Move, listed
from games.sea_battle.numbers import Berth, Numbers
from games.sea_battle.state import Fleet, State
from games.wording import Ledger, Note


def move_for(ship: str, berth: Berth) -> Move:
    return listed("place", ship, berth.squares[0], berth.direction)


def moves(numbers: Numbers, fleet: Fleet) -> list[Move]:
    waiting = [
        (ship, berth) for ship in numbers.lengths if ship not in fleet for berth in numbers.berths[ship].values()
    ]
    return [move_for(ship, berth) for ship, berth in waiting if not _in_the_way(numbers, fleet, ship, berth)]


def refuse(numbers: Numbers, fleet: Fleet, ship: str, square: str, direction: str) -> Note | None:
    if ship in fleet:
        return Note("place.fit", "The {ship:name} is placed already, and can't be moved.", ship=ship)
    if berth := numbers.berths[ship].get(f"{square} {direction}"):
        return _in_the_way(numbers, fleet, ship, berth)
    words = "The {ship:name} is {length:#square} long, so from {square} {direction} it would stick out of the grid."
    return Note("place.fit", words, ship=ship, length=numbers.lengths[ship], square=square, direction=direction)


def _in_the_way(numbers: Numbers, fleet: Fleet, ship: str, berth: Berth) -> Note | None:
    taken = berth.mask
    for other, its in sorted(fleet.items()):  # a position doesn't keep the order in which they were placed
        if its.mask & berth.mask:
            return Note("place.fit", "The {ship:name} would run into the {other:name}.", ship=ship, other=other)
        taken |= its.mask
    rest = tuple(other for other in numbers.lengths if other != ship and other not in fleet)
    if not has_room(numbers, taken, rest):
        return Note("place.room", "That would leave no room for the {rest:name}.", rest=rest)
    return None


@lru_cache(maxsize=4096)
def has_room(numbers: Numbers, taken: int, ships: tuple[str, ...]) -> bool:
    if not ships:
        return True
    free = (berth for berth in numbers.berths[ships[0]].values() if not berth.mask & taken)
    return any(has_room(numbers, taken | berth.mask, ships[1:]) for berth in free)


def place(state: State, seat: int, ship: str, square: str, direction: str, ledger: Ledger) -> None:
    berth = state.fleets[seat][ship] = state.navy.berths[ship][f"{square} {direction}"]
    ledger.add("place.fit", "{who} hides the {ship:name}.", ship=ship)
    ledger.add("place.fit", "It lies on {squares}.", only_for=seat, squares=berth.squares)
    if state.placer != seat:
        ledger.add("setup.fleet", "{who}'s fleet is ready, on {total:#square}.", total=state.navy.total)
