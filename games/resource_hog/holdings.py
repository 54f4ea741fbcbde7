"""What a player has, and giving or taking it outside the moves. Variants and experiments use both."""

from collections.abc import Callable
from functools import partial
from types import MappingProxyType
from typing import TypeVar

from games.resource_hog import battles, cooking, job_lists, position_step, starving
from games.resource_hog.numbers import with_foundations
from games.resource_hog.peasants import bar_to_building
from games.resource_hog.pieces import ALL_GOODS, AT_TABLE, BUILDINGS, EXTENDS, GOODS, NAMES, PRESERVED, WORKERS
from games.resource_hog.position import MOST, MOST_HEADS, MOST_PEOPLE
from games.resource_hog.state import Area, State

T = TypeVar("T")
Change = Callable[[State, int], bool]
"""Gives a seat one of something, or takes one. False if it can't."""

STANDING = {f"{building}s": building for building in BUILDINGS if building != "head"}
"""The key that counts each kind of building. Stone heads are one of the holdings."""
HANDS = {name: f"{name.replace(' ', '_')}s" for name in (*WORKERS.values(), "fisher")}
"""The key that counts each kind of worker."""
JOB_KEYS = {job: HANDS[name] for job, name in WORKERS.items()}
BUILDING_KEYS = {building: key for key, building in STANDING.items()}
HELD = ("gold", "heads", "peasants", "nobles", "areas", *GOODS)
UNITS = MappingProxyType(
    {"gold": "gold/gold", "heads": "stone head", "peasants": "peasant", "nobles": "noble", "areas": "area"}
    | {good: f"{NAMES[good]}/{NAMES[good]}" for good in GOODS}
    | {key: name for name, key in HANDS.items()}
    | STANDING
    | {"fields": "field", "woodland": "woodland/woodland"}
)
NOTHING = dict.fromkeys(UNITS, 0)
GIFTS = MappingProxyType({key: f"A {name}" for key, name in (STANDING | {"heads": NAMES["head"]}).items()})


def holdings(state: State, seat: int) -> dict[str, int]:
    found = counts(state, seat)
    return {key: found[key] for key in HELD}


def counts(state: State, seat: int) -> dict[str, int]:
    """Variants ask for it in every turn of every imagined year, so it is all done in one pass."""
    found = NOTHING.copy()
    stores = []
    heads = 0
    nobles = 0
    peasants = 0
    fields = 0
    woodland = 0
    for area in state.areas.values():
        nobles += area.nobles[seat]
        if area.heads:
            heads += area.heads.count(seat)
        if area.owner == seat:
            stores.append(ALL_GOODS(area.goods))
            peasants += area.peasants
            fields += area.fields
            woodland += area.woodland
            for job in area.jobs:
                found[JOB_KEYS.get(job, "fishers")] += 1
            for building in area.buildings:
                found[BUILDING_KEYS[building]] += 1
    found.update(zip(GOODS, map(sum, zip(*stores, strict=True)), strict=True))
    found.update(gold=state.players[seat].gold, heads=heads, peasants=peasants, nobles=nobles, areas=len(stores))
    found.update(fields=fields, woodland=woodland)
    return found


def give(state: State, seat: int, thing: str, amount: int) -> None:
    """docs/games/resource_hog.md says where each thing goes. Jobs, fields and woodland are only counted."""
    if thing == "gold":
        state.players[seat].gold = max(0, state.players[seat].gold + amount)
    elif thing in GOODS:
        _give_goods(state, seat, thing, amount)
    elif thing in ONE_AT_A_TIME:
        add, remove = ONE_AT_A_TIME[thing]
        change = add if amount > 0 else remove
        for _ in range(abs(amount)):
            if _would_undo_a_choice(state, seat, change) or not change(state, seat):
                break
        _fit_action(state)
    if state.action.lot and position_step.fault_of_lot(state):
        state.action.lot = None


def _would_undo_a_choice(state: State, seat: int, change: Change) -> bool:
    """In event 15, the choice that a player has been asked to make must stay."""
    if state.step not in ("lose", "refuge"):
        return False
    trial = state.copy()
    change(trial, seat)
    return starving.waiting_for(trial) != (state.step, state.seat)


def _fit_action(state: State) -> None:
    """The action forgets the people and the areas that are gone."""
    action = state.action
    for id in dict.fromkeys(action.moved + action.allocated):
        area = state.areas[id]
        able = state.idle(area) if state.step == "peasants" else area.nobles[action.seat]
        while action.moved.count(id) > able:
            action.moved = _without(action.moved, id)
            action.room = 0
        while action.allocated.count(id) > len(area.jobs):
            action.allocated = _without(action.allocated, id)
    if state.open.owner != action.seat:
        action.open = state.numbers.homes[action.seat]
        action.lot = None
        action.room = 0
    if battle := state.battle:
        state.battle = battle._replace(walls=min(battle.walls, battles.walls(state, state.areas[battle.area])))


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def _give_goods(state: State, seat: int, good: str, amount: int) -> None:
    home = state.home(seat)
    if amount < 0:
        for area in sorted(state.realm(seat), key=lambda area: area is not home):
            taken = min(-amount, area.goods[good])
            area.goods[good] -= taken
            amount += taken
    elif good not in PRESERVED or state.step in AT_TABLE:
        home.goods[good] = min(MOST, home.goods[good] + amount)


def _add_head(state: State, seat: int) -> bool:
    home = state.home(seat)
    if has_room := len(home.heads) < MOST_HEADS:
        home.heads += (seat,)
    return has_room


def _remove_head(state: State, seat: int) -> bool:
    for area in state.areas.values():
        if seat in area.heads:
            area.heads = _without(area.heads, seat)
            return True
    return False


def _add_peasant(state: State, seat: int) -> bool:
    home = state.home(seat)
    if home.peasants >= MOST_PEOPLE:
        return False
    home.peasants += 1
    if home.meals and home.meals.closed:
        home.meals = home.meals._replace(proper=home.meals.proper + 1)
    return True


def _remove_peasant(state: State, seat: int) -> bool:
    area = max(state.realm(seat), key=lambda area: area.peasants)
    if not area.peasants:
        return False
    area.peasants -= 1
    if state.idle(area) < 0 and area.jobs:
        job_lists.release(state, area, len(area.jobs) - 1)
    elif state.idle(area) < 0:
        area.crews = area.crews[:-1]
    if (meals := area.meals) and cooking.unfed_peasants(area) < 0:
        kind = next(kind for kind in ("one_food", "one_type", "proper") if getattr(meals, kind))
        area.meals = meals._replace(**{kind: getattr(meals, kind) - 1})
    return True


def _add_noble(state: State, seat: int) -> bool:
    home = state.home(seat)
    if home.nobles[seat] >= MOST_PEOPLE:
        return False
    home.nobles[seat] += 1
    if home.meals and home.meals.closed:
        home.meals = home.meals._replace(nobles=home.meals.nobles + 1)
    return True


def _contested(state: State) -> set[str]:
    """The areas where a battle is under way, or where somebody is still to be asked for one."""
    asked = {id for id, _ in state.action.challenges or ()}
    return asked | {state.battle.area} if state.battle else asked


def _remove_noble(state: State, seat: int) -> bool:
    home = state.home(seat)
    contested = _contested(state)
    posts = [area for area in state.areas.values() if area.nobles[seat] and area.id not in contested]
    if not posts:
        return False
    min(posts, key=lambda area: (area is not home, area.peasants)).nobles[seat] -= 1
    if home.meals and cooking.unfed_nobles(state, home) < 0:
        home.meals = home.meals._replace(nobles=home.meals.nobles - 1)
    return True


def _add_area(state: State, seat: int) -> bool:
    distance = state.numbers.distance[state.numbers.homes[seat]]
    contested = _contested(state)
    free = [area for area in state.areas.values() if area.owner is None and area.id not in contested]
    if free:
        min(free, key=lambda area: distance[area.id]).owner = seat
    return bool(free)


def _remove_area(state: State, seat: int) -> bool:
    kept = {*_contested(state), state.numbers.homes[seat]}
    area = min((area for area in state.realm(seat) if area.id not in kept), key=lambda it: it.peasants, default=None)
    if area is None:
        return False
    while area.jobs:
        job_lists.release(state, area, 0)
    area.owner = None
    area.crews = ()
    area.meals = None
    area.goods.update(dict.fromkeys(PRESERVED, 0))
    return True


def _sites(state: State, seat: int) -> list[Area]:
    """The home is last, since it can't be taken, and so has the least use for walls."""
    home = state.home(seat)
    return sorted(state.realm(seat), key=lambda area: (area is home, -area.peasants))


def _add_building(building: str, state: State, seat: int) -> bool:
    for area in _sites(state, seat):
        is_missing = building not in area.buildings and building not in area.crews
        if is_missing and (building in EXTENDS or not bar_to_building(area, building)):
            area.buildings = with_foundations({*area.buildings, building})
            area.crews = tuple(crew for crew in area.crews if crew not in area.buildings)
            return True
    return False


def _remove_building(building: str, state: State, seat: int) -> bool:
    for area in reversed(_sites(state, seat)):
        is_foundation = any(EXTENDS.get(other) == building for other in (*area.buildings, *area.crews))
        if building in area.buildings and not is_foundation:
            area.buildings -= {building}
            if building == "manor" and "knight" in area.jobs:
                job_lists.release(state, area, area.jobs.index("knight"))
            return True
    return False


ONE_AT_A_TIME: dict[str, tuple[Change, Change]] = {
    "heads": (_add_head, _remove_head),
    "peasants": (_add_peasant, _remove_peasant),
    "nobles": (_add_noble, _remove_noble),
    "areas": (_add_area, _remove_area),
    **{key: (partial(_add_building, it), partial(_remove_building, it)) for key, it in STANDING.items()},
}
