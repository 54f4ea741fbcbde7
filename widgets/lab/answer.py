"""An answer of the lab, with its plots live."""

from collections.abc import Sequence
from typing import Any

from games.lab import Answer
from widgets.charts.plots import chart_frame
from widgets.markup import Content, Markup, tag
from widgets.surface.single_pane import SinglePane


def answer_table(rows: Sequence[Sequence[str]]) -> Markup:
    """An answer's figures as a table. The first row is its head."""
    head, *body = rows
    return tag.table(
        tag.thead(tag.tr([tag.th(words) if words else tag.td() for words in head])),
        tag.tbody([tag.tr([tag.td(words) for words in row]) for row in body]),
    )


def charts_of(answer: Answer) -> tuple[Content, dict[str, Any]]:
    """The frames of an answer's plots, and the figures that a surface sends to fill them."""
    from bokeh.embed import json_item

    plots = answer.plots()
    frames = [chart_frame(f"plot{index}", title, None) for index, title in enumerate(plots)]
    figures = {f"plot{index}": json_item(plot) for index, plot in enumerate(plots.values())}
    return frames and tag("div", "tl-charts tl-findings", frames), figures


class AnswerView(SinglePane):
    """What a comparison, sweep, report, tournament or review shows as a cell's value."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer
        frames, figures = charts_of(answer)
        super().__init__(frames)
        self.chart_figures = figures
        self._paint()

    def _body(self) -> Content:
        first, *more = self.answer.sentences
        said = tag("div", "said", tag("p", "tl-result", first), [tag.p(sentence) for sentence in more])
        rows = self.answer.rows()
        return tag("div", "tl-answer", said, answer_table(rows) if rows else None)

    def picture(self) -> Markup:
        return Markup(self.answer._repr_html_())

    def __repr__(self) -> str:
        return self.answer.text
