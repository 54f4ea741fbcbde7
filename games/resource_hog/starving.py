"""Event 15: unfed nobles are lost, unfed peasants leave, and the poorly fed may die."""

from games.core.chance import Chance
from games.core.move import Move, listed
from games.resource_hog import cooking, job_lists
from games.resource_hog.pieces import DIE, StepName
from games.resource_hog.state import Area, State
from games.wording import Ledger, Note

FARE = {"one_food": "half a meal", "one_type": "only one type of food"}


def _is_starving(area: Area) -> bool:
    return area.meals is not None and area.meals.starving and not area.meals.mourned


def _next_starving(state: State) -> tuple[int, Area] | None:
    """The next area for the event to deal with, and its owner."""
    seats = state.seats_from(state.first)
    return next(((seat, area) for seat in seats for area in state.realm(seat) if _is_starving(area)), None)


def starving_area(state: State) -> Area:
    found = _next_starving(state)
    assert found
    return found[1]


def _starved_nobles(state: State, seat: int) -> int:
    home = state.home(seat)
    return cooking.unfed_nobles(state, home) if _is_starving(home) else 0


def waiting_for(state: State) -> tuple[StepName, int] | None:
    """The step and the seat, if the next thing to happen is a choice."""
    if (found := _next_starving(state)) is None:
        return None
    seat, area = found
    if _starved_nobles(state, seat):
        return ("lose", seat) if len(posts(state, seat)) > 1 else None
    if cooking.unfed_peasants(area) and len(refuges(state, area)) > 1:
        return "refuge", (seat + 1) % len(state.players)
    return None


def posts(state: State, seat: int) -> list[str]:
    return [id for id, area in state.areas.items() if area.nobles[seat]]


def refuges(state: State, area: Area) -> list[str]:
    """There always is one, since a rival's home never changes hands."""
    distance = state.numbers.distance[area.id]
    foreign = [id for id, other in state.areas.items() if other.owner != area.owner]
    nearest = min(distance[id] for id in foreign)
    return [id for id in foreign if distance[id] == nearest]


def lose_moves(state: State) -> list[Move]:
    return [listed("lose", id) for id in posts(state, state.seat)]


def refuse_lose(state: State, id: str) -> Note | None:
    return (
        None if state.areas[id].nobles[state.seat] else Note("starve.noble", "{who} has no noble in {id:name}.", id=id)
    )


def lose(state: State, ledger: Ledger, id: str) -> None:
    state.areas[id].nobles[state.seat] -= 1
    ledger.add("starve.noble", "{seat:who} loses an unfed noble in {area:name}.", seat=state.seat, area=id)


def refuge_moves(state: State) -> list[Move]:
    return [listed("refuge", id) for id in refuges(state, starving_area(state))]


def refuse_refuge(state: State, to: str) -> Note | None:
    area = starving_area(state)
    if to in (nearest := refuges(state, area)):
        return None
    told = (
        "The peasants who leave {area:name} go to one of the nearest areas that {owner:who} doesn't own: {near:name}."
    )
    return Note("starve.leave", told, area=area.id, owner=area.owner, near=nearest)


def refuge(state: State, ledger: Ledger, to: str) -> None:
    area = starving_area(state)
    leavers = cooking.unfed_peasants(area)
    job_lists.lose_peasants(state, area, leavers)
    state.areas[to].arriving += leavers
    told = "{area:name} loses {n:#peasant} who had nothing to eat, and will settle in {to:name}."
    ledger.add("starve.leave", told, area=area.id, n=leavers, to=to)


def go_on(state: State, chance: Chance, ledger: Ledger) -> bool:
    """Carry on until a player must decide something. False once the event is over."""
    while found := _next_starving(state):
        if choice := waiting_for(state):
            state.step, state.seat = choice
            return True
        state.seat, area = found
        if _starved_nobles(state, state.seat):
            lose(state, ledger, posts(state, state.seat)[0])
        elif cooking.unfed_peasants(area):
            refuge(state, ledger, refuges(state, area)[0])
        else:
            _roll(state, area, chance, ledger)
    for area in state.areas.values():
        area.peasants += area.arriving
        area.arriving = 0
    return False


def _roll(state: State, area: Area, chance: Chance, ledger: Ledger) -> None:
    meals = cooking.meals(area)
    for kind, count in (("one_food", meals.one_food), ("one_type", meals.one_type)):
        if dice := [chance.draw("hunger die", DIE) for _ in range(count)]:
            deadly = state.numbers.dies_on[kind]
            dead = sum([die <= deadly for die in dice])
            job_lists.lose_peasants(state, area, dead)
            told = "{area:name} rolls {dice} for {n:#peasant} with {fare}. At {deadly} or less, that is {dead:#death}."
            ledger.add("starve.roll", told, area=area.id, dice=dice, n=count, fare=FARE[kind], deadly=deadly, dead=dead)
    area.meals = meals._replace(mourned=True)
