"""A debrief's answer to one question: sentences, a table and plots."""

from collections.abc import Callable, Sequence
from typing import Any

from games.lab.answer import Answer


class DebriefAnswer(Answer):
    """What a debrief's question returns. In a cell, it shows as a widget that follows the choice of a sitting."""

    view: Callable[[], Any]
    """Makes the widget that shows it."""

    def __init__(
        self,
        sentences: Sequence[str],
        rows: Sequence[Sequence[object]] = (),
        plots: Callable[[], dict[str, Any]] = dict,
    ) -> None:
        """The first of `rows` is the table's head. `plots` makes the plots, by their titles."""
        from pandas import DataFrame

        self.sentences = list(sentences)
        self._rows = rows
        self._plots = plots
        self.table = DataFrame(rows[1:], columns=list(map(str, rows[0])) if rows else None)

    def plots(self) -> dict[str, Any]:
        return self._plots()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.view()._repr_mimebundle_(**options)

    def rows(self) -> Sequence[Sequence[str]]:
        return [[_cell_text(cell) for cell in row] for row in self._rows]


def _cell_text(cell: object) -> str:
    return f"{cell:.1f}".removesuffix(".0") if isinstance(cell, float) else str(cell)


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"
