"""A table of one's own, drawn as lines."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from games.inputs.validation import Field
from games.lab import plots
from games.lab.answer import Answer
from games.lab.stats.intervals import Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


class Chart(Answer):
    def __init__(self, caption: str, tables: Mapping[str, "DataFrame"]) -> None:
        self.sentences = [caption]
        self._tables = tables
        self.table = next(iter(tables.values()))

    def plots(self) -> dict[str, Any]:
        return {title: _drawn(table) for title, table in self._tables.items()}

    def rows(self) -> Sequence[Sequence[str]]:
        """Of the first table, a row for each line, so that a notebook that has not been run still shows the figures."""
        lines = ([str(name), *(f"{round(value, 1):g}" for value in column)] for name, column in self.table.items())
        return [[str(self.table.index.name or ""), *map(str, self.table.index)], *lines]


def _drawn(table: "DataFrame") -> Any:
    places = table.index.tolist()
    lines = {str(name): (places, [Estimate(y, y, y, 0) for y in column.tolist()]) for name, column in table.items()}
    plot = plots.curves(lines, str(table.index.name or ""), "")
    if (table >= 0).all(axis=None):
        plot.y_range.start = 0
    return plot


def chart(caption: str, tables: Mapping[str, "DataFrame"]) -> Chart:
    """A plot for each title, with a line for each column of its DataFrame, against the index."""
    from pandas import DataFrame

    given = Field(tables, "tables").entries()
    if not given:
        Field(tables, "tables").expected("a title with its DataFrame")
    for field in given.values():
        table = field.value
        if not isinstance(table, DataFrame) or table.empty or table.select_dtypes("number").shape != table.shape:
            field.fail("it must be a DataFrame with some rows, and only columns of numbers.")
    return Chart(Field(caption, "caption").text(), tables)
