"""Turning hexes into land with a natural outline. The same hexes always give the same land."""

from cmath import rect
from collections.abc import Collection, Iterable
from itertools import groupby, pairwise
from math import pi, sin, sqrt
from random import Random

Hex = tuple[int, int]
NEIGHBOURS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""Clockwise from the east. Points are complex numbers, with y downwards, and neighbours' centres are 1 apart."""


def centre(place: Hex) -> complex:
    return complex(place[0] + place[1] / 2, place[1] * sqrt(3) / 2)


def around(place: Hex) -> list[Hex]:
    return [(place[0] + q, place[1] + r) for q, r in NEIGHBOURS]


def outline(place: Hex, land: Collection[Hex]) -> list[list[complex]]:
    """A hex's outline, clockwise and in stretches. A stretch is one border, or an unbroken length of shore."""
    others = around(place)
    first = next((side for side in range(6) if others[side] in land), 0)
    stretches = []
    for inland, sides in groupby(((first + step) % 6 for step in range(6)), key=lambda side: others[side] in land):
        edges = [_edge(place, side, land) for side in sides]
        stretches += edges if inland else [[edges[0][0], *(point for edge in edges for point in edge[1:])]]
    return stretches


def path(stretches: Iterable[list[complex]]) -> str:
    """A closed curve that rounds off every bend inside a stretch."""
    steps: list[str] = []
    for points in stretches:
        ends = [(one + other) / 2 for one, other in pairwise(points[1:-1])] + [points[-1]]
        steps += [] if steps else [f"M{pair(points[0])}Q"]
        steps += [f"{pair(bend)} {pair(end)} " for bend, end in zip(points[1:-1], ends, strict=True)]
    return "".join(steps).rstrip() + "z"


def pair(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _corner(hexes: list[Hex], land: Collection[Hex]) -> complex:
    """Where three hexes meet. A bay between two areas is made shallower, and a headland blunter."""
    point = sum(map(centre, hexes)) / 3
    dry = [place for place in hexes if place in land]
    inland = sum(map(centre, dry)) / len(dry) - point
    return point + inland * (0.02, -0.3, 0)[len(dry) - 1] + _random_offset(Random(str(sorted(hexes))), 0.025)


def _edge(place: Hex, side: int, land: Collection[Hex]) -> list[complex]:
    others = around(place)
    other = others[side]
    start, end = (_corner([place, other, others[(side + turn) % 6]], land) for turn in (-1, 1))
    rng = Random(str(sorted([place, other])))
    if other in land:
        offsets = [_random_offset(rng, 0.03) for _ in range(3)][:: 1 if place < other else -1]
        return [start, *(start + (end - start) * (n + 1) / 4 + offset for n, offset in enumerate(offsets)), end]
    seaward = centre(other) - centre(place)
    swell = rng.uniform(0.03, 0.1)
    shore = [
        start + (end - start) * n / 6 + seaward * (swell * sin(pi * n / 6) + rng.uniform(-0.05, 0.075))
        for n in range(1, 6)
    ]
    return [start, *shore, end]


def _random_offset(rng: Random, reach: float) -> complex:
    return rect(reach, rng.uniform(0, 2 * pi))
