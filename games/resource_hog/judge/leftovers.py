"""What each of the bot's areas will have left after this year's work and meal, if nothing changes.

A trade changes only one or two areas, so each area is played by itself, and the answers are kept. An answer is worked
out from its key alone, so it is as true after an undo as before.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from games.resource_hog import cooking, food_plan, work
from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import ALL_GOODS, GOODS, fishing
from games.resource_hog.state import Action, Area, State
from games.wording import NO_LEDGER


class Leftovers(NamedTuple):
    goods: Mapping[str, int]
    hungry: int
    """Peasants without a proper meal."""
    starving: bool
    nobles: int
    """Those who eat there, or were knighted there."""


def leftovers(state: State) -> dict[str, Leftovers]:
    """For the realm of the player to move, during the actions."""
    home = state.home(state.seat)
    found = {area.id: _of_area(state, area, 0) for area in state.realm(state.seat) if area is not home}
    knighted = sum([each.nobles for each in found.values()])
    found[home.id] = _of_area(state, home, state.nobles(state.seat) + knighted)
    return found


def _of_area(state: State, area: Area, nobles: int) -> Leftovers:
    if not (area.peasants or nobles or area.goods["cattle"]):
        return Leftovers(area.goods, 0, False, 0)
    catches = tuple([state.queues[sea][: state.seas[sea]].count(area.id) for sea in area.site.seas])
    land = (area.woodland, area.fields, area.game, area.lake, area.deposit)
    people = (state.seat, area.peasants, area.jobs, area.crews, area.markers, area.buildings)
    return _played(state.numbers, area.id, ALL_GOODS(area.goods), nobles, catches, land, people)


@lru_cache(maxsize=256)
def _played(
    numbers: Numbers,
    id: str,
    goods: tuple[int, ...],
    nobles: int,
    catches: tuple[int, ...],
    land: tuple[int, int, int, int, int],
    people: tuple[int, int, tuple[str, ...], tuple[str, ...], tuple[int, ...], frozenset[str]],
) -> Leftovers:
    """On an island that has only this area, and whose seas have only the fish that this area will catch."""
    site = numbers.sites[id]
    seat = people[0]
    area = Area(id, site, dict(zip(GOODS, goods, strict=True)), [0] * numbers.players, *land)
    area.owner, area.peasants, area.jobs, area.crews, area.markers, area.buildings = people
    area.nobles[seat] = nobles
    seas = dict(zip(site.seas, catches, strict=True))
    queues = {sea: (id,) * area.jobs.count(fishing(sea)) for sea in site.seas}
    island = State(numbers, [], {id: area}, seas, queues, {}, Action(seat, id))
    work.run(island, NO_LEDGER)
    food_plan.finish(island, area, NO_LEDGER)
    hungry = area.peasants - cooking.meals(area).proper
    return Leftovers(area.goods, hungry, hungry > 0 or cooking.unfed_nobles(island, area) > 0, area.nobles[seat])
