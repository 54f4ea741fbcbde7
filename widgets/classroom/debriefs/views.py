"""A debrief's widgets: the list of sittings to choose from, and the answers that change with the choice."""

from typing import ClassVar, Protocol

from widgets import host
from widgets.classroom.debriefs.sources import Source
from widgets.lab.answer import AnswerView, charts_of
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
    """Says whose games a debrief is about, and offers the other sittings."""

    _replaced: ClassVar[dict[str, Debriefing]] = {}
    """By minigame, the debrief whose cell was just run again. Its answers pass to the one that takes its place."""

    def __init__(self, debrief: Debriefing) -> None:
        self.debrief = debrief
        super().__init__()
        old = self._replaced.pop(debrief.name, debrief)
        if old is not debrief:
            answers = [view for view in old.views if isinstance(view, DebriefAnswerView) and view.comm is not None]
            old.views = [view for view in old.views if view not in answers]
            debrief.views += answers
            for view in answers:
                view.follow(debrief)
        debrief.views.append(self)

    def close(self) -> None:
        # A class's server runs no cell again, and the next debrief there is another student's.
        if self.comm is not None and host.current().has_files:
            self._replaced[self.debrief.name] = self.debrief
        super().close()

    def follow(self, debrief: Debriefing) -> None:
        self._paint(body=self._body())

    def picture(self) -> Markup:
        """The description without the list of sittings, so that a handout names no other class."""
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
    """One answer of a debrief. It is blurred at first, so that a class can predict it."""

    def __init__(self, debrief: Debriefing, question: str) -> None:
        self._question = question
        super().__init__(getattr(debrief, question)())
        debrief.views.append(self)

    def follow(self, debrief: Debriefing) -> None:
        self.answer = getattr(debrief, self._question)()
        charts, figures = charts_of(self.answer)
        with self.hold_sync():
            self.chart_figures = figures
            # The page draws its charts anew only if the frame differs.
            self._set_frame(tag("div", "tl-page", present_button(), pane("body", "stack"), charts, data_n=self._paints))
            self._paint(body=self._body())

    def _body(self) -> Content:
        return [_style(), tag("details", "tl-veil", tag.summary("Show the result")), super()._body()]
