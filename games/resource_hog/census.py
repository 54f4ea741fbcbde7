"""Counting the island: figures for the charts, and what must always be true."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from games.inputs.validation import Json
from games.resource_hog import job_lists, work
from games.resource_hog.pieces import AT_TABLE, FOODS, PRESERVED, fishing
from games.resource_hog.state import State
from games.wording import NO_LEDGER

CHART_TITLES = MappingProxyType(
    {
        "food": "People against food",
        "nature": "Fish, game and woodland",
        "seas": "Fish in each sea",
        "people": "Peasants",
    }
)


def food_needed(state: State) -> int:
    return sum([2 * state.peasants(seat) + state.nobles(seat) for seat in range(len(state.players))])


def _food(state: State) -> int:
    return sum([area.goods[food] for area in state.areas.values() if area.owner is not None for food in FOODS])


def food_yield(state: State) -> int:
    """What the jobs would make if they were done now."""
    ahead = state.copy()
    for area in ahead.areas.values():
        area.crews = ()  # a stone head's feast is no part of the harvest
    work.run(ahead, NO_LEDGER)
    return _food(ahead) - _food(state)


def series(state: State) -> Mapping[str, Mapping[str, int] | Sequence[int]]:
    areas = state.areas.values()
    return {
        "food": {"needed a year": food_needed(state), "made a year": food_yield(state)},
        "nature": {
            "fish": sum(state.seas.values()) + sum(area.lake for area in areas),
            "game": sum(area.game for area in areas),
            "woodland": sum(area.woodland for area in areas),
        },
        "seas": {state.numbers.seas[sea].name: stock for sea, stock in state.seas.items()},
        "people": [state.peasants(seat) for seat in range(len(state.players))],
    }


def invariants(state: State) -> Json:
    """No good is in limited supply, but land is: a woodland only ever becomes a field."""
    numbers = state.numbers
    areas = state.areas.values()
    return {
        "land": {area.id: area.woodland + area.fields for area in areas},
        "homes": [state.areas[home].owner for home in numbers.homes],
        "queues match the fishers": all(
            queue.count(area.id) == area.jobs.count(fishing(sea))
            for sea, queue in state.queues.items()
            for area in areas
        ),
        "every job has its peasant and field": all(
            state.idle(area) >= 0 and job_lists.free_fields(area) >= 0 and len(area.markers) <= area.fields
            for area in areas
        ),
        "nobody works without a lord": not any(area.jobs or area.crews for area in areas if area.owner is None),
        "stocks within bounds": all(0 <= stock <= numbers.sea_max for stock in state.seas.values())
        and all(0 <= area.game <= area.site.game and 0 <= area.lake <= area.site.lake for area in areas),
        "nothing owed": min(player.gold for player in state.players) >= 0
        and all(min(*area.goods.values(), *area.nobles, area.woodland, area.deposit) >= 0 for area in areas),
        "markers on the board": all(0 <= filled <= len(numbers.slots[good]) for good, filled in state.market.items()),
        "fresh food only at table": state.step in AT_TABLE
        or not any(area.goods[food] for area in areas for food in PRESERVED),
    }
