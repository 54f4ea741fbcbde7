"""A debrief on the page: the list of sittings, and the findings that follow the choice."""

from typing import Any, ClassVar, Protocol

from widgets.charts.plots import chart_frame
from widgets.classroom.debriefs.sources import Source
from widgets.lab.answer import AnswerView
from widgets.markup import Content, Markup, asset, tag
from widgets.surface import Event, button
from widgets.surface.controls import present_button, select
from widgets.surface.single_pane import SinglePane
from widgets.surface.surface import pane


class Debriefing(Protocol):
    """What the views need of a debrief."""

    name: str
    source: Source
    sources: dict[str, Source]
    problems: list[str]
    views: list["DebriefView | DebriefAnswerView"]

    def choose(self, key: str) -> None: ...

    def look_again(self) -> None: ...


def _style() -> Markup:
    return tag.style(Markup(asset("classroom/minigames/minigames.css")))


class DebriefView(SinglePane):
    _replaced: ClassVar[dict[str, Debriefing]] = {}
    """By lesson, the debrief whose cell was just run again. Its findings pass to the one that takes its place."""

    def __init__(self, debrief: Debriefing) -> None:
        self.debrief = debrief
        super().__init__()
        old = self._replaced.pop(debrief.name, debrief)
        if old is not debrief:
            findings = [view for view in old.views if isinstance(view, DebriefAnswerView) and view.comm is not None]
            old.views = [view for view in old.views if view not in findings]
            debrief.views += findings
            for view in findings:
                view.follow(debrief)
        debrief.views.append(self)

    def close(self) -> None:
        if self.comm is not None:
            self._replaced[self.debrief.name] = self.debrief
        super().close()

    def follow(self, debrief: Debriefing) -> None:
        self._paint(body=self._body())

    def picture(self) -> Markup:
        """Without the list, so that a page that is handed out names no other class."""
        return tag.p(tag.strong(repr(self.debrief)))

    def __repr__(self) -> str:
        return repr(self.debrief)

    def _body(self) -> Content:
        debrief = self.debrief
        labels = {key: source.label for key, source in debrief.sources.items()}
        choice = select("sitting", labels, debrief.source.key, "Sitting", do="choose")
        controls = tag("div", "row tl-sittings", choice, button("Find the latest games", "look_again"))
        problems = [tag("p", "bad", problem) for problem in debrief.problems]
        return [_style(), self.picture(), controls, problems, self._complaint()]

    def _on_choose(self, event: Event) -> None:
        self.debrief.choose(event.value)

    def _on_look_again(self, event: Event) -> None:
        self.debrief.look_again()


class DebriefAnswerView(AnswerView):
    """Blurred at first, so that a class can predict it."""

    def __init__(self, debrief: Debriefing, question: str) -> None:
        self._question = question
        super().__init__(getattr(debrief, question)())
        debrief.views.append(self)

    def follow(self, debrief: Debriefing) -> None:
        from bokeh.embed import json_item

        self.answer = getattr(debrief, self._question)()
        plots: dict[str, Any] = self.answer.plots()
        frames = [chart_frame(f"plot{place}", title, None) for place, title in enumerate(plots)]
        charts = frames and tag("div", "tl-charts tl-findings", frames)
        with self.hold_sync():
            self.chart_figures = {f"plot{place}": json_item(plot) for place, plot in enumerate(plots.values())}
            # The page draws its charts anew only if the frame differs.
            self._set_frame(tag("div", "tl-page", present_button(), pane("body", "stack"), charts, data_n=self._paints))
            self._paint(body=self._body())

    def _body(self) -> Content:
        return [_style(), tag("details", "tl-veil", tag.summary("Show the result")), super()._body()]
