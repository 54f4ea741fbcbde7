"""Linear functions of features, and the design matrix from which a regression fits them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

from games.bots.learned.features import Features
from games.bots.learned.regression import dot, regress
from games.core.slices import Sliced

MOST_COLUMNS = 64
MOST_VALUES = 30
"""A feature with no more values than this gets an indicator column for each."""
FEWEST_ROWS = 10
"""A value that is in fewer rows gets no column."""
LEAST_T = 5.0
"""The standard errors that an effect must have. It is high, since the decisions of one game share their luck."""
RIDGE = 0.02
MOST_CANDIDATES = 20
"""The columns that go into one regression."""


class Column(NamedTuple):
    """A feature as a number: itself, or as an indicator whether it has this value. Without a name, it is always 1."""

    name: str = ""
    is_indicator: bool = False
    value: Any = None

    def of(self, features: Features) -> float:
        name, is_indicator, value = self
        found = features.get(name)
        if is_indicator:
            return bool(found == value)
        if isinstance(found, int | float):
            return found
        return 0 if name else 1


CONSTANT = Column()
Weights = Mapping[Column, float]


def weighted_sum(weights: Weights, features: Features) -> float:
    return sum([weight * column.of(features) for column, weight in weights.items()])


def mean_of(several: Sequence[Weights]) -> dict[Column, float]:
    columns = dict.fromkeys(column for weights in several for column in weights)
    return {column: sum(weights.get(column, 0) for weights in several) / len(several) for column in columns}


class DesignMatrix:
    """The features of many decisions, as columns with a mean of 0. A number has a spread of 1, an indicator less."""

    def __init__(self, rows: int) -> None:
        self.columns: dict[Column, list[float]] = {CONSTANT: [1.0] * rows}
        self._scales: dict[Column, tuple[float, float]] = {}
        self._seen: set[tuple[float, ...]] = set()

    @classmethod
    def of(cls, rows: Sequence[Features]) -> Sliced["DesignMatrix"]:
        matrix = cls(len(rows))
        names: Features = {}
        for row in rows:
            names |= row
        values: dict[str, list[Any]] = {}
        counts: dict[str, Counter[Any]] = {}
        for name in list(names)[: 2 * MOST_COLUMNS]:
            yield
            values[name] = [row.get(name) for row in rows]
            counts[name] = Counter(values[name])
            if len(counts[name]) > 1:
                matrix.add(Column(name), [each if isinstance(each, int | float) else 0 for each in values[name]])
        # The words and the features with the fewest values are the likeliest to be more than an amount.
        categories = [name for name in counts if 1 < len(counts[name]) <= MOST_VALUES]
        for name in sorted(categories, key=lambda name: len(counts[name])):
            for value, count in counts[name].items():
                if count >= FEWEST_ROWS and len(matrix.columns) < MOST_COLUMNS:
                    yield
                    matrix.add(Column(name, True, value), [each == value for each in values[name]])
        return matrix

    def add(self, column: Column, values: Sequence[float]) -> None:
        """Add a column, unless it is constant, repeats another or would be one too many."""
        mean = sum(values) / len(values)
        variance = dot(values, values) / len(values) - mean**2
        if variance > 1e-9 and len(self.columns) < MOST_COLUMNS and (key := tuple(values)) not in self._seen:
            spread = 0.5 if column.is_indicator else sqrt(variance)
            self._seen.add(key)
            self._scales[column] = mean, spread
            self.columns[column] = [(value - mean) / spread for value in values]

    def unscaled(self, weights: Weights) -> dict[Column, float]:
        """The same sum, for features as they are read."""
        raw = {CONSTANT: weights.get(CONSTANT, 0.0)}
        for column, weight in weights.items():
            if column != CONSTANT:
                mean, spread = self._scales[column]
                raw[column] = weight / spread
                raw[CONSTANT] -= weight * mean / spread
        return raw

    def fit(self, target: Sequence[float], most: int) -> Sliced[dict[Column, float]]:
        """Weights that predict a number for each row. A shorter target is for the first rows."""
        likeliest = sorted(self.columns, key=lambda column: -abs(dot(self.columns[column], target)))[:MOST_CANDIDATES]
        columns = {column: self.columns[column][: len(target)] for column in [CONSTANT, *likeliest]}
        weights = yield from regress(columns, target, most, LEAST_T, RIDGE)
        return self.unscaled(weights)
