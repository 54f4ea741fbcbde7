"""A lesson's rules for the projector, in the words that the students' own pages use."""

from widgets.boards.board import board_for
from widgets.classroom.lessons.scenarios import lesson
from widgets.markup import Content, Markup, asset, tag
from widgets.surface.page import Page


class Briefing(Page):
    """`Briefing("market")`: what to read out, beside the board as a game begins."""

    def __init__(self, name: str) -> None:
        self.lesson = lesson(name)
        super().__init__(tag("style", "", Markup(asset("classroom/lessons/lessons.css"))))

    def picture(self) -> Markup:
        parts = self.lesson.briefing.split("\n\n")
        said = [tag("li", "", part[2:]) if part.startswith("- ") else tag("p", "", part) for part in parts]
        return tag("div", "stack", tag("h3", "", self.lesson.title), said)

    def _body(self) -> Content:
        return tag("div", "tl-explained", self.picture(), board_for(self.lesson.new(4, seed=1)).picture())
