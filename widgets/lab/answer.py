"""An answer of the lab, with its plots live."""

from games.lab import Answer
from widgets.charts.plots import chart_frame
from widgets.markup import Content, Markup, tag
from widgets.surface.single_pane import SinglePane


class AnswerView(SinglePane):
    """What a comparison, sweep, report, tournament or review shows as a cell's value."""

    def __init__(self, answer: Answer) -> None:
        from bokeh.embed import json_item

        self.answer = answer
        plots = answer.plots()
        frames = [chart_frame(f"plot{place}", title, None) for place, title in enumerate(plots)]
        super().__init__(frames and tag("div", "tl-charts tl-findings", frames))
        self.chart_figures = {f"plot{place}": json_item(plot) for place, plot in enumerate(plots.values())}
        self._paint()

    def _body(self) -> Content:
        first, *more = self.answer.sentences
        said = tag("div", "said", tag("p", "tl-result", first), [tag.p(sentence) for sentence in more])
        return tag("div", "tl-answer", said, self._table())

    def _table(self) -> Content:
        if not (rows := self.answer.rows()):
            return None
        head = tag.tr([tag("th" if words else "td", "", words) for words in rows[0]])
        lines = [tag.tr([tag.td(words) for words in row]) for row in rows[1:]]
        return tag.table(tag.thead(head), tag.tbody(lines))

    def picture(self) -> Markup:
        return Markup(self.answer._repr_html_())

    def __repr__(self) -> str:
        return self.answer.text
