"""What a student sees away from a table."""

from games.core import registry
from widgets.classroom.classroom import Classroom
from widgets.classroom.library import extras
from widgets.classroom.pages.download_links import game_links
from widgets.classroom.pages.live import LivePage
from widgets.classroom.record.past_sittings import day_and_time, games_to_keep
from widgets.classroom.record.roster import Student
from widgets.classroom.scenario import scenarios
from widgets.classroom.tries import solved_tasks
from widgets.exercises.progress import Progress
from widgets.markup import Content, tag
from widgets.progress_record import Help


class Welcome(LivePage):
    def __init__(self, classroom: Classroom, student: Student) -> None:
        self._classroom, self._student = classroom, student
        self._titles = {name: it.title for name, it in scenarios().items()}
        super().__init__()

    def _body(self) -> Content:
        head = tag.h2(f"Welcome, {self._student.name}")
        if seat := self._classroom.seat_of(self._student):
            back = tag("a", "button main", f"Go to table {seat[0].number}", href="/")
            return tag("div", "card welcome", head, tag.p("You have a seat. ", back), self._games())
        words = "You are in. Your table appears when your teacher seats you. Until then, try a lesson."
        return tag("div", "card welcome", head, tag.p(words), self._games())

    def _games(self) -> Content:
        rows = [
            tag(
                "div",
                "row",
                f"{self._titles.get(it.scenario, it.scenario)}, {day_and_time(it.date)}",
                game_links("/games", it.sitting, it.table),
            )
            for it in games_to_keep(self._classroom.store, self._student, self._classroom.finished_sitting)
        ]
        return rows and tag.details(tag.summary("Your games"), tag("div", "stack", rows))


class Course(Progress, LivePage):
    def __init__(self, classroom: Classroom, student: Student, game: str) -> None:
        self._classroom, self._student, self._game = classroom, student, game
        super().__init__(game, notebooks="/lessons")

    def refresh(self) -> None:
        """Progress is made on other pages. This one reads it again when it comes back into view."""

    def _completed(self) -> dict[str, Help]:
        return solved_tasks(self._classroom.store, self._student.id)

    def _body(self) -> Content:
        links = [tag("a", "button", title, href=f"/lessons/{path}") for path, title in extras(self._game).items()]
        return [
            tag("div", "row", tag.h2(registry.spec(self._game).title), tag("span", "row push", links)),
            super()._body(),
        ]
