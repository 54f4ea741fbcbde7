"""Least squares that keeps only the columns whose effect is more than noise."""

from collections.abc import Hashable, Mapping, Sequence
from math import sqrt
from operator import mul
from typing import TypeVar

K = TypeVar("K", bound=Hashable)


def dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def regress(
    columns: Mapping[K, Sequence[float]], target: Sequence[float], most: int, least_t: float, ridge: float = 0.0
) -> dict[K, float]:
    """Weights for at most so many columns, by forward selection. There is no constant unless a column is one.

    An effect must be `least_t` standard errors. `ridge` keeps the weight small for a column that hardly varies.
    """
    unexplained = total = dot(target, target)
    whole = {key: dot(column, column) + ridge * len(target) for key, column in columns.items()}
    # What is left of each column, and of its product with the target, once the chosen columns are taken out.
    size, pull = whole.copy(), {key: dot(column, target) for key, column in columns.items()}
    parts: dict[K, list[float]] = {key: [] for key in columns}
    chosen: list[tuple[K, float]] = []
    while len(chosen) < most and unexplained > 1e-9 * total:
        free = [key for key in columns if size[key] > 1e-4 * whole[key] and key not in dict(chosen)]
        if not free:
            break
        best = max(free, key=lambda key: pull[key] ** 2 / size[key])
        length, overlap = sqrt(size[best]), parts[best].copy()
        along = pull[best] / length
        if along**2 * len(target) < least_t**2 * unexplained:
            break
        unexplained -= along**2
        chosen.append((best, along))
        for key in free:
            part = length if key == best else (dot(columns[key], columns[best]) - dot(parts[key], overlap)) / length
            parts[key].append(part)
            size[key] -= part**2
            pull[key] -= part * along
    weights: dict[K, float] = {}
    for place, (key, along) in reversed(list(enumerate(chosen))):
        weights[key] = (along - sum(parts[later][place] * weight for later, weight in weights.items())) / parts[key][
            place
        ]
    return weights
