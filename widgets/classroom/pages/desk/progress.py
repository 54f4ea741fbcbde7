"""The desk's page that shows each student's progress in the lessons."""

from typing import Literal

from games.core import registry
from games.teaching.course import Lesson
from games.wording import counted
from widgets.classroom.classroom import Classroom
from widgets.classroom.pages.live import LivePage
from widgets.classroom.record.classes import CURRENT
from widgets.classroom.tries import Grade, courses, grades
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button

Mark = Literal["solved", "hinted", "shown", "unknown", "tried", "untried"]
MARKS: dict[Mark, str] = {
    "solved": "solved unaided",
    "hinted": "solved after a hint",
    "shown": "done after the answer was shown",
    "unknown": "solved, with any help not recorded",
    "tried": "tried",
    "untried": "not tried",
}
COUNTED: dict[Mark, str] = {"solved": "Unaided", "hinted": "Hinted", "shown": "Shown", "unknown": "Help unknown"}


class ClassProgress(LivePage):
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._courses = courses()
        own = f"student IN (SELECT id FROM students WHERE class = {CURRENT} AND NOT is_teacher)"
        latest = classroom.store.rows(f"SELECT task FROM tries WHERE {own} ORDER BY rowid DESC LIMIT 1")
        studied = [task.partition("/")[0] for (task,) in latest]
        self._game = next(game for game in (*studied, *self._courses) if game in self._courses)
        super().__init__()

    def _body(self) -> Content:
        lessons = self._courses[self._game]
        rows = []
        tasks = [task for lesson in lessons for task in lesson.tasks]
        students = self._classroom.roster.without_teachers()
        graded = {student: grades(self._classroom.store, student.id) for student in students}
        marks = {student: [_mark_of(own.get(task, Grade())) for task in tasks] for student, own in graded.items()}
        left_out = None if any("unknown" in own for own in marks.values()) else "unknown"
        columns = {mark: title for mark, title in COUNTED.items() if mark != left_out}
        for student, own in graded.items():
            counts = [tag("td", "number", str(marks[student].count(mark))) for mark in columns]
            name = tag.th(tag("div", "clip", student.name), scope="row")
            rows.append(tag.tr(name, counts, [_cell(lesson, own) for lesson in lessons]))
        titles = ["Student", *columns.values(), *(f"{n}. {lesson.title}" for n, lesson in enumerate(lessons, 1))]
        head = tag.thead(tag.tr([tag.th(title, scope="col") for title in titles]))
        tabs = [
            button(registry.spec(it).title, "course", it, "main" if it == self._game else "") for it in self._courses
        ]
        legend = [
            tag.span(tag("i", f"mark {mark}", aria_hidden="true"), words)
            for mark, words in MARKS.items()
            if mark != left_out
        ]
        table = tag("table", "progress", head, tag.tbody(rows))
        title = f"The progress of {self._classroom.school_class.name}"
        return [
            tag("div", "row", tag.h2(title), tag("span", "push"), tabs),
            tag("p", "row soft", legend, tag("span", "push", f"{counted(len(tasks), 'task')} in all")),
            tag("div", "card wide", table if rows else "No student has joined yet.", tabindex=0),
        ]

    def _on_course(self, event: Event) -> None:
        self._game = event.value if event.value in self._courses else self._game


def _cell(lesson: Lesson, own: dict[str, Grade]) -> Markup:
    return tag.td([_mark(own.get(task, Grade()), task.partition("/")[2]) for task in lesson.tasks])


def _mark_of(grade: Grade) -> Mark:
    if not grade.solved:
        return "tried" if grade.tries or grade.help in ("hinted", "shown") else "untried"
    return "solved" if grade.help == "unaided" else grade.help


def _mark(grade: Grade, task: str) -> Markup:
    mark = _mark_of(grade)
    if mark == "solved":
        words = f"solved at try {grade.tries}, unaided"
    elif grade.solved:
        words = f"{MARKS[mark]}, at try {grade.tries}"
    else:
        seen = {"hinted": ", has had a hint", "shown": ", has seen the answer"}.get(grade.help, "")
        words = f"not solved, {grade.tries} tried{seen}"
    return tag("i", f"mark {mark}", role="img", title=f"{task}: {words}", aria_label=f"{task}: {words}")
