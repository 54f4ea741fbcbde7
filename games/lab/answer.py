"""What the lab's questions return: sentences, a table and plots."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from games.wording import printable

if TYPE_CHECKING:
    from pandas import DataFrame

VIEW = "widgets.lab.answer:AnswerView"


class Answer(ABC):
    """Shown as a cell's value, it draws itself. `print` gives its words."""

    table: "DataFrame"
    sentences: list[str]
    """The answer first, and then how far to trust it."""
    brief: str = ""
    """The answer in a few words, for the progress line."""

    @property
    def text(self) -> str:
        return "\n".join(self.sentences)

    @abstractmethod
    def plots(self) -> dict[str, Any]:
        """New bokeh figures, by title."""

    def plot(self) -> Any:
        """All of the plots as one bokeh layout, for `bokeh.io.show` or `save`."""
        from games.lab.plots import together

        return together(self.plots())

    def rows(self) -> Sequence[Sequence[str]]:
        """The table in words, its head first."""
        return ()

    def __repr__(self) -> str:
        return printable(self.text)

    def _repr_html_(self) -> str:
        said = "".join(f"<p>{escape(sentence)}</p>\n" for sentence in self.sentences)
        rows = "".join(
            "<tr>" + "".join(f"<{cell}>{escape(words)}</{cell}>" for words in row) + "</tr>\n"
            for place, row in enumerate(self.rows())
            for cell in ["td" if place else "th"]
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{said}{rows and f"<table>{rows}</table>"}</div>'

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Imported only now, so that the lab needs no widget library."""
        return resolve_name(VIEW)(self)._repr_mimebundle_(**options)
