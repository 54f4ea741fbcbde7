"""What opens over the board. Each feature makes its own dialogs."""

from typing import NamedTuple

from widgets.markup import Content, Markup, tag
from widgets.surface.controls import button


class Dialog(NamedTuple):
    name: str
    """Its CSS class, by which features also know it."""
    title: str
    body: Markup
    problem: Content = None
    foot: Content = None
    """Buttons that stay in sight while the body scrolls."""

    def draw(self) -> Markup:
        return tag(
            "div",
            f"box stack {self.name}",
            tag("header", "row", tag.h3(self.title), button("Close", "close", css="push")),
            self.body,
            tag("p", "bad problem", self.problem, role="alert"),
            self.foot and tag("footer", "row", self.foot),
            role="dialog",
            aria_label=self.title,
            tabindex=-1,
            data_key=self.name,
        )
