"""Any view as named numbers and words, from one seat's side, and the columns that a regression makes of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

from games.bots.learned.regression import dot, regress
from games.inputs.validation import Json

Facts = dict[str, Any]
MOST_COLUMNS = 64
MOST_VALUES = 30
"""A fact with no more values than this gets a column for each."""
LEAST_T, RIDGE = 5.0, 0.02
"""For predictions. The bar is high, since the decisions of one game share their luck."""
MOST_CANDIDATES = 20
"""The columns that go into one regression."""


class Reader:
    """A list with one item for each seat is turned round, so that the reader's own comes first."""

    def __init__(self, players: int, views: Iterable[Json]) -> None:
        """The views show which lists keep their length, as a board does and a hand doesn't."""
        self._players = players
        lengths: dict[str, set[int]] = {}
        for view in views:
            _note_lengths("", view, lengths)
        self._fixed = {name for name, seen in lengths.items() if len(seen) == 1}

    def facts(self, view: Json, seat: int, turn: int) -> Facts:
        found: Facts = {"seat": seat}
        self._read(view, "", "", seat, turn, found)
        return found

    def _read(self, thing: Any, name: str, kind: str, seat: int, turn: int, found: Facts) -> None:
        """`kind` is the name without places in lists, so it is the same for every player's hand."""
        if isinstance(thing, dict):
            for key, inner in thing.items():
                if isinstance(inner, dict | list | tuple):
                    self._read(inner, f"{name}.{key}", f"{kind}.{key}", seat, turn, found)
                else:
                    found[f"{name}.{key}"] = inner
        elif not isinstance(thing, list | tuple):
            found[name] = thing
        elif kind not in self._fixed:
            self._sum_up(thing, name, turn, found)
        elif len(thing) == self._players > 1:
            self._read_seats([*thing[seat:], *thing[:seat]], name, kind + "[]", seat, turn, found)
        else:
            self._sum_up(thing, name, turn, found)
            for place, inner in enumerate(thing):
                self._read(inner, f"{name}.{place}", kind + "[]", seat, turn, found)

    def _read_seats(self, items: Sequence[Any], name: str, kind: str, seat: int, turn: int, found: Facts) -> None:
        """Each number also gives its lead over the rivals' mean."""
        own, *rivals = seats = [Facts() for _ in items]
        for item, facts in zip(items, seats, strict=True):
            self._read(item, "", kind, seat, turn, facts)
        for key, value in own.items():
            if type(value) is int:
                theirs = [rival.get(key) for rival in rivals]
                if all(type(each) is int for each in theirs):
                    found[f"{name}.lead{key}"] = value - sum(theirs) / len(theirs)  # type: ignore[arg-type]
        for place, facts in enumerate(seats):
            for key, value in facts.items():
                found[f"{name}.{place}{key}"] = value

    def _sum_up(self, items: Sequence[Any], name: str, turn: int, found: Facts) -> None:
        numbers = [item for item in items if type(item) is int]
        found[f"{name}.length"], found[f"{name}.sum"] = len(items), sum(numbers)
        if not numbers:
            return
        found[f"{name}.first"], found[f"{name}.last"] = numbers[0], numbers[-1]
        # A row of cards is often used up one to a turn, or one to a round.
        for label, place in (("turn", turn - 1), ("round", (turn - 1) // self._players)):
            if 0 <= place < len(numbers) == len(items):
                found[f"{name}.this_{label}"] = numbers[place]


def _note_lengths(kind: str, thing: Any, lengths: dict[str, set[int]]) -> None:
    if isinstance(thing, dict):
        for key, inner in thing.items():
            _note_lengths(f"{kind}.{key}", inner, lengths)
    elif isinstance(thing, list | tuple):
        lengths.setdefault(kind, set()).add(len(thing))
        for inner in thing:
            _note_lengths(kind + "[]", inner, lengths)


class Column(NamedTuple):
    """A fact as a number: the fact itself, or with `is_test` whether it has this value. Without a name, always 1."""

    name: str = ""
    is_test: bool = False
    value: Any = None

    def of(self, facts: Facts) -> float:
        name, is_test, value = self
        found = facts.get(name)
        if is_test:
            return bool(found == value)
        return found if isinstance(found, int | float) else 0 if name else 1


ONE = Column()
Linear = Mapping[Column, float]
"""A weight for each column."""


def weighted(weights: Linear, facts: Facts) -> float:
    return sum([weight * column.of(facts) for column, weight in weights.items()])


def mean_of(several: Sequence[Linear]) -> dict[Column, float]:
    columns = dict.fromkeys(column for weights in several for column in weights)
    return {column: sum(weights.get(column, 0) for weights in several) / len(several) for column in columns}


class Table:
    """The facts of many decisions, as columns with a mean of 0. A number has a spread of 1, and a rare test less."""

    def __init__(self, rows: Sequence[Facts]) -> None:
        self.columns: dict[Column, list[float]] = {ONE: [1.0] * len(rows)}
        self._scales: dict[Column, tuple[float, float]] = {}
        self._seen: set[tuple[float, ...]] = set()
        names = list(dict.fromkeys(name for row in rows for name in row))[: 2 * MOST_COLUMNS]
        values = {name: [row.get(name) for row in rows] for name in names}
        counts = {name: Counter(values[name]) for name in names}
        for name in names:
            if len(counts[name]) > 1:
                self._add(Column(name), [each if isinstance(each, int | float) else 0 for each in values[name]])
        # The words and the facts with the fewest values are the likeliest to be more than an amount.
        for name in sorted(names, key=lambda name: len(counts[name])):
            for value, count in counts[name].items() if 1 < len(counts[name]) <= MOST_VALUES else ():
                if count >= 10 and len(self.columns) < MOST_COLUMNS:
                    self._add(Column(name, True, value), [each == value for each in values[name]])

    def _add(self, column: Column, values: Sequence[float]) -> None:
        mean = sum(values) / len(values)
        variance = dot(values, values) / len(values) - mean**2
        if variance > 1e-9 and len(self.columns) < MOST_COLUMNS and (key := tuple(values)) not in self._seen:
            spread = 0.5 if column.is_test else sqrt(variance)
            self._seen.add(key)
            self._scales[column] = mean, spread
            self.columns[column] = [(value - mean) / spread for value in values]

    def unscaled(self, weights: Linear) -> dict[Column, float]:
        """The same sum, for facts as they are read."""
        raw = {ONE: weights.get(ONE, 0.0)}
        for column, weight in weights.items():
            if column != ONE:
                mean, spread = self._scales[column]
                raw[column] = weight / spread
                raw[ONE] -= weight * mean / spread
        return raw

    def fit(self, target: Sequence[float], most: int) -> dict[Column, float]:
        """Weights that predict a number for each row. A shorter target is for the first rows."""
        likeliest = sorted(self.columns, key=lambda column: -abs(dot(self.columns[column], target)))[:MOST_CANDIDATES]
        columns = {column: self.columns[column][: len(target)] for column in [ONE, *likeliest]}
        return self.unscaled(regress(columns, target, most, LEAST_T, RIDGE))
