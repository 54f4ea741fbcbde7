"""What a student sees away from a table."""

from games.core import shelf
from widgets.classroom.library import extras
from widgets.classroom.pages.live import LivePage
from widgets.classroom.room import Room
from widgets.classroom.roster import Student
from widgets.classroom.tries import solved_tasks
from widgets.lessons.progress import Progress
from widgets.markup import Content, tag


class Welcome(LivePage):
    def __init__(self, room: Room, student: Student) -> None:
        self._room, self._student = room, student
        super().__init__()

    def _body(self) -> Content:
        head = tag("h2", "", f"Welcome, {self._student.name}")
        if seat := self._room.seat_of(self._student):
            back = tag("a", "button main", f"Go to table {seat[0].number}", href="/")
            return tag("div", "card welcome", head, tag("p", "", "You have a seat. ", back))
        words = "You are in. Your table appears when your teacher seats you. Until then, try a lesson."
        return tag("div", "card welcome", head, tag("p", "", words))


class Course(Progress, LivePage):
    def __init__(self, room: Room, student: Student, game: str) -> None:
        self._room, self._student, self._game = room, student, game
        super().__init__(game, notebooks="/lessons")

    def refresh(self) -> None:
        """Progress is made on other pages. This one reads it again when it comes back into view."""

    def _completed(self) -> set[str]:
        return solved_tasks(self._room.store, self._student.id)

    def _body(self) -> Content:
        links = [tag("a", "button", title, href=f"/lessons/{path}") for path, title in extras(self._game).items()]
        return [
            tag("div", "row", tag("h2", "", shelf.box(self._game).title), tag("span", "row push", links)),
            super()._body(),
        ]
