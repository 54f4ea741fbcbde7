"""What if…: the lab's form for the game on the table, shown under it."""

from pkgutil import resolve_name
from typing import Any

from widgets.surface import Event, button
from widgets.table.feature import Actions, Feature, Panes

FORM = "widgets.lab.what_if:WhatIf"
"""Named and not imported, since the form opens tables itself."""


class WhatIfForm(Feature):
    """A table has one form, which keeps its answers when it is opened again."""

    def __init__(self) -> None:
        self._form: Any = None

    def actions(self) -> Actions:
        return {"what_if": self._open}

    def panes(self) -> Panes:
        return {"menu": lambda: button("What if…", "what_if")}

    def _open(self, event: Event) -> None:
        """Where people share the table, the form stays on the page when the device is passed on. So it gets no seat."""
        seat = self.session.only_person
        if self._form is None:
            self._form = resolve_name(FORM)(self.game, seat=seat)
        else:
            self._form.ask_about(self.game, seat)
        self.table.show_guest(self._form)
