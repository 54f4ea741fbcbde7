"""Least squares that keeps only the columns whose effect is more than noise."""

from collections.abc import Hashable, Mapping, Sequence
from math import sqrt
from operator import mul
from typing import TypeVar

from games.core.slices import Sliced

K = TypeVar("K", bound=Hashable)


def dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def regress(
    columns: Mapping[K, Sequence[float]], target: Sequence[float], most: int, least_t: float, ridge: float = 0.0
) -> Sliced[dict[K, float]]:
    """Weights for at most so many columns, by forward selection. There is no constant unless a column is one.

    An effect must be `least_t` standard errors. `ridge` keeps the weight small for a column that hardly varies.
    """
    yield
    unexplained = total = dot(target, target)
    full_squares = {key: dot(column, column) + ridge * len(target) for key, column in columns.items()}
    # What is left of each column's square, and of its product with the target, once the chosen columns are taken out.
    squares = full_squares.copy()
    products = {key: dot(column, target) for key, column in columns.items()}
    # Gram-Schmidt: how far each column, and the target, reach along each of the chosen columns.
    projections: dict[K, list[float]] = {key: [] for key in columns}
    chosen: dict[K, float] = {}
    while len(chosen) < most and unexplained > 1e-9 * total:
        yield
        free = [key for key in columns if squares[key] > 1e-4 * full_squares[key] and key not in chosen]
        if not free:
            break
        best = max(free, key=lambda key: products[key] ** 2 / squares[key])
        length = sqrt(squares[best])
        explained = products[best] / length
        if explained**2 * len(target) < least_t**2 * unexplained:
            break
        unexplained -= explained**2
        chosen[best] = explained
        earlier = projections[best].copy()
        for key in free:
            if key == best:
                projection = length
            else:
                projection = (dot(columns[key], columns[best]) - dot(projections[key], earlier)) / length
            projections[key].append(projection)
            squares[key] -= projection**2
            products[key] -= projection * explained
    weights: dict[K, float] = {}
    for place, key in reversed(list(enumerate(chosen))):
        by_later_columns = sum(projections[later][place] * weight for later, weight in weights.items())
        weights[key] = (chosen[key] - by_later_columns) / projections[key][place]
    return weights
