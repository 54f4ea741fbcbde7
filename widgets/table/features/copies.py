"""The way back from a copy, on which a review or a play-out leaves the user's own game untouched."""

from widgets.markup import Content, tag
from widgets.surface import Event, button
from widgets.table.feature import Actions, Feature, Panes


class Copies(Feature):
    """The banner that shows while a `CopySession` is on the table."""

    def actions(self) -> Actions:
        return {"return": self._return}

    def panes(self) -> Panes:
        return {"lead": self._banner}

    def _return(self, event: Event) -> None:
        if self.session.original:
            self.table.set_session(self.session.original)

    def _banner(self) -> Content:
        if self.session.original is None:
            return None
        words = tag.p(tag.b("This is a copy. "), "Your own game is as you left it.")
        return tag("div", "tl-copy", words, button("Back to my game", "return", css="main"))
