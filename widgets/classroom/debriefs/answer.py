"""A debrief's answers, and the charts in them."""

from collections.abc import Callable, Sequence
from typing import Any

from games.lab.answer import Answer


class DebriefAnswer(Answer):
    view: Callable[[], Any]
    """Makes the widget that shows it."""

    def __init__(self, sentences: Sequence[str], rows: Sequence[Sequence[object]], plots: Callable[[], dict[str, Any]]):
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
        return [[f"{c:.1f}".removesuffix(".0") if isinstance(c, float) else str(c) for c in row] for row in self._rows]


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"
