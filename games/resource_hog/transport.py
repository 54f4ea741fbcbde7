"""The cheapest way to carry a lot across the island (`trade.carry`)."""

from collections.abc import Mapping, Sequence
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


def _roads(state: State) -> tuple[str, ...]:
    """The areas that have one. A lone road helps nobody."""
    roads = [id for id, area in state.areas.items() if "road" in area.buildings]
    return tuple(roads) if len(roads) > 1 else ()


def ways(state: State, start: str, amount: int) -> Mapping[str, Way]:
    """To every area. The way back costs the same."""
    return _ways(state.numbers, _roads(state), start, amount)


def fares(state: State, start: str, ends: Sequence[str], amounts: Sequence[int]) -> list[int]:
    """For each amount, the gold for the cheapest way to any of the ends."""
    numbers = state.numbers
    if start in ends:
        return [0] * len(amounts)
    if roads := _roads(state):
        return [min([_ways(numbers, roads, start, amount)[end].gold for end in ends]) for amount in amounts]
    each = numbers.gold_per_border * min([numbers.distance[start][end] for end in ends])
    return [each * amount for amount in amounts]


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
