"""Taking turns to fire."""

from games.core.move import Move, listed
from games.sea_battle.state import HIT, MISS, State
from games.wording import Ledger, Note


def moves(state: State) -> list[Move]:
    tried = state.shots[state.gunner]
    return [listed("fire", square) for square in state.navy.bit if square not in tried]


def refuse(state: State, square: str) -> Note | None:
    if heard := state.shots[state.gunner].get(square):
        words = "{who} has fired at {square} already, and it was a {answer}."
        return Note("fire.repeat", words, square=square, answer=MISS if heard == MISS else HIT)
    return None


def answer(state: State, seat: int, square: str) -> str:
    """What a seat hears on firing at a new square."""
    for ship, berth in state.fleets[1 - seat].items():
        if square in berth.squares:
            sunk = all(each == square or each in state.shots[seat] for each in berth.squares)
            return ship if sunk and state.navy.announce_sunk else HIT
    return MISS


def fire(state: State, square: str, ledger: Ledger) -> None:
    seat = state.gunner
    heard = state.shots[seat][square] = answer(state, seat, square)
    state.gunner = 1 - seat
    ledger.add("fire.turn", "{who} fires at {square}: " + ("a miss." if heard == MISS else "a hit!"), square=square)
    if heard not in (HIT, MISS):
        ledger.add("fire.sunk", "That sinks {owner:who}'s {ship:name}.", owner=1 - seat, ship=heard)
    if state.over:
        words = "{who} has sunk the whole fleet with {shots:#shot}"
        ledger.add_result("end.win", f"{words}, and wins.", otherwise=f"{words}.", shots=len(state.shots[seat]))
