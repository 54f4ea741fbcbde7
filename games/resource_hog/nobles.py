"""The nobles action: marching, the challenges that follow it, and who owns what afterwards."""

from games.core.move import Move, listed
from games.resource_hog.state import Area, State
from games.wording import Ledger, Note


def fresh(state: State, area: Area) -> int:
    """The acting player's nobles here who have not marched."""
    return area.nobles[state.action.seat] - state.action.moved.count(area.id)


def destinations(state: State, start: str, seat: int) -> list[str]:
    """In board order. A march goes on through the player's own areas, and ends in the first that is not."""
    through = [start]
    found = {start}
    areas = state.areas
    for id in through:
        for other in areas[id].site.borders:
            if other not in found:
                found.add(other)
                if areas[other].owner == seat:
                    through.append(other)
    return [id for id in areas if id in found and id != start]


def moves(state: State) -> list[Move]:
    seat = state.seat
    marches = []
    fights = []
    for id, area in state.areas.items():
        if area.nobles[seat]:
            if fresh(state, area):
                marches += [listed("march", id, to) for to in destinations(state, id, seat)]
            fights += [listed("fight", id, rival) for rival, count in enumerate(area.nobles) if count and rival != seat]
    return marches + fights


def refuse_march(state: State, start: str, to: str) -> Note | None:
    area = state.areas[start]
    if not area.nobles[state.seat]:
        return Note("nobles.move", "{who} has no noble in {start:name}.", start=start)
    if not fresh(state, area):
        return Note("nobles.move", "{who}'s nobles in {start:name} have made their march already.", start=start)
    if to == start:
        return Note("nobles.move", "The noble is in {to:name} already.", to=to)
    if to not in destinations(state, start, state.seat):
        far = "A march from {start:name} can't reach {to:name}: it ends in the first area that {who} doesn't own."
        return Note("nobles.move", far, start=start, to=to)
    return None


def march(state: State, ledger: Ledger, start: str, to: str) -> None:
    state.areas[start].nobles[state.seat] -= 1
    state.areas[to].nobles[state.seat] += 1
    state.action.moved += (to,)
    ledger.add("nobles.move", "A noble of {who} marches from {start:name} to {to:name}.", start=start, to=to)


def refuse_fight(state: State, id: str, rival: int) -> Note | None:
    if rival == state.seat:
        return Note("fight.start", "{who} needs another player to fight.")
    for seat in (state.seat, rival):
        if not state.areas[id].nobles[seat]:
            return Note("fight.start", "{seat:who} has no noble in {area:name}.", seat=seat, area=id)
    return None


def all_challenges(state: State) -> tuple[tuple[str, int], ...]:
    seat = state.action.seat
    rivals = state.seats_from(seat)[1:]
    return tuple(
        (id, rival) for id, area in state.areas.items() if area.nobles[seat] for rival in rivals if area.nobles[rival]
    )


def next_challenge(state: State) -> bool:
    """Ask the next player who still shares an area with the acting one. False if there is none."""
    action = state.action
    areas = state.areas
    action.challenges = tuple(
        (id, rival)
        for id, rival in action.challenges or ()
        if areas[id].nobles[rival] and areas[id].nobles[action.seat]
    )
    if action.challenges:
        state.step = "challenge"
        state.seat = action.challenges[0][1]
    return bool(action.challenges)


def answer_challenge(state: State) -> str:
    """Returns the area that was asked about."""
    assert state.action.challenges
    id, _ = state.action.challenges[0]
    state.action.challenges = state.action.challenges[1:]
    return id


def claim(state: State, ledger: Ledger) -> None:
    for id, area in state.areas.items():
        present = [seat for seat, count in enumerate(area.nobles) if count]
        if len(present) != 1 or present[0] == area.owner:
            continue
        seat = present[0]
        owner = area.owner
        if id in state.numbers.homes:
            rule = "land.home"
            told = "{area:name} is {owner:who}'s home, so {seat:who}'s nobles can't take it."
        elif owner is not None and not state.numbers.conquest:
            rule = "land.owner"
            told = "{area:name} stays with {owner:who}, since this game has no conquest."
        else:
            area.owner = seat
            taken = (
                "claims {area:name}." if owner is None else "takes {area:name} from {owner:who}, and all that is in it."
            )
            rule = "land.owner"
            told = "With no rival noble there, {seat:who} " + taken
        ledger.add(rule, told, area=id, seat=seat, owner=owner)
