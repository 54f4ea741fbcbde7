"""A surface with one pane, drawn afresh after each click."""

from games import GameError
from widgets.markup import Content, Markup, join, tag
from widgets.surface.controls import present_button
from widgets.surface.surface import Event, Surface, pane


class SinglePane(Surface):
    """A subclass sets its own attributes first, and then calls `__init__`."""

    def __init__(self, *below: Content) -> None:
        self._problem = ""
        body = join(self._body())
        super().__init__()
        self._set_frame(tag("div", "tl-page", present_button(), pane("body", "stack"), below))
        self._paint(body=body)

    def _body(self) -> Content:
        raise NotImplementedError

    def picture(self) -> Markup:
        return tag.p(tag.em("This part appears when the notebook runs."))

    def _complaint(self) -> Markup:
        """For the body to show near its form."""
        return tag("p", "bad", self._problem, role="alert", hidden=not self._problem)

    def _refuse(self, error: GameError) -> None:
        self._problem = str(error)

    def _dispatch(self, do: str, event: Event) -> None:
        self._problem = ""
        super()._dispatch(do, event)
        with self._showing_faults():
            self._paint(body=self._body())
