"""The cheapest way to carry a lot across the island (`trade.carry`)."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import parts
from games.resource_hog.state import State


class Way(NamedTuple):
    gold: int
    legs: tuple[int, ...]
    """The gold for each border."""
    route: tuple[str, ...]
    """The areas, from the first to the last."""


def ways(state: State, start: str, amount: int) -> Mapping[str, Way]:
    """To every area. The way back costs the same."""
    roads = tuple([id for id, area in state.areas.items() if "road" in area.buildings])
    return _ways(state.numbers, roads if len(roads) > 1 else (), start, amount)


@lru_cache(maxsize=2048)
def _ways(numbers: Numbers, roads: tuple[str, ...], start: str, amount: int) -> Mapping[str, Way]:
    by_track = amount * numbers.gold_per_border
    by_road = min(by_track, parts(amount, numbers.goods_per_gold_on_road))
    found: dict[str, Way] = {}
    heap = [Way(0, (), (start,))]
    while heap:
        way = heappop(heap)
        here = way.route[-1]
        if here not in found:
            found[here] = way
            for other in numbers.sites[here].borders:
                if other not in found:
                    leg = by_road if here in roads and other in roads else by_track
                    heappush(heap, Way(way.gold + leg, (*way.legs, leg), (*way.route, other)))
    return found
