"""A course's lessons, with what is done and what comes next."""

from games import GameError
from games.core.teaching import course
from widgets import home
from widgets.markup import Content, Markup, classes, tag
from widgets.surface import Event
from widgets.surface.page import Page


class Progress(Page):
    """`Progress("navegador")`. `notebooks` is the way from this notebook to the folder of all notebooks."""

    def __init__(self, game: str, notebooks: str = ".") -> None:
        self.lessons, self._notebooks = course.lessons(game), notebooks
        if not self.lessons:
            raise GameError(f"{game!r} has no course.")
        super().__init__()

    def picture(self) -> Markup:
        return tag("ol", "", [tag("li", "", self._link(lesson, lesson.title)) for lesson in self.lessons])

    def _link(self, lesson: course.Lesson, *content: Content, css: str = "") -> Markup:
        return tag("a", css, content, href=f"{self._notebooks}/{lesson.notebook}")

    def _completed(self) -> set[str]:
        return home.completed()

    def _body(self) -> Content:
        try:
            done = self._completed()
        except GameError as error:
            done, self._problem = set(), f"Your progress can't be shown. {error}"
        following = next((lesson for lesson in self.lessons if not done.issuperset(lesson.tasks)), None)
        cards = []
        for number, lesson in enumerate(self.lessons, 1):
            count, total = len(done.intersection(lesson.tasks)), len(lesson.tasks)
            state = "✓ done" if count == total else f"{count} of {total} done" if count else "not begun"
            content = [
                tag("b", "", f"{number}. {lesson.title}"),
                tag(
                    "span", "dots", [tag("i", classes(done=task in done)) for task in lesson.tasks], aria_hidden="true"
                ),
                tag(
                    "span",
                    "soft",
                    f"Next: {state}"
                    if lesson is following and count
                    else "Start here"
                    if lesson is following
                    else state,
                ),
            ]
            cards.append(self._link(lesson, content, css=classes(next=lesson is following, finished=count == total)))
        finished = following is None and tag("p", "good", "You have finished the course.")
        return [self._complaint(), finished, tag("nav", "tl-course", cards, aria_label="Lessons", data_refreshes=True)]

    def _on_refresh(self, event: Event) -> None:
        """Drawing it again is all there is to do."""
