"""The desk's other pages: progress in the lessons, and the class's data."""

from games.core import registry
from games.inputs.validation import Field
from games.teaching.course import Lesson
from games.wording import counted
from widgets.classroom.classes import CURRENT
from widgets.classroom.classroom import Classroom
from widgets.classroom.history import SittingInfo, day_and_time, mark_rehearsal, played_sittings
from widgets.classroom.pages.live import LivePage
from widgets.classroom.pages.parts import download, game_links
from widgets.classroom.results import FRAMES
from widgets.classroom.scenario import scenarios
from widgets.classroom.tries import Grade, courses, grades
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button

EXAMPLE = "from widgets.classroom.results import class_results\n\nclass_results(file={!r}).seats()"

MARKS = {
    "solved": "solved unaided",
    "hinted": "solved after a hint",
    "shown": "done after the answer was shown",
    "unknown": "solved, with any help not recorded",
    "tried": "tried",
    "untried": "not tried",
}
COUNTED = {"solved": "Unaided", "hinted": "Hinted", "shown": "Shown", "unknown": "Help unknown"}


class ClassProgress(LivePage):
    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self._courses = classroom, courses()
        own = f"student IN (SELECT id FROM students WHERE class = {CURRENT} AND NOT is_teacher)"
        latest = classroom.store.rows(f"SELECT task FROM tries WHERE {own} ORDER BY rowid DESC LIMIT 1")
        studied = [task.partition("/")[0] for (task,) in latest]
        self._game = next(game for game in (*studied, *self._courses) if game in self._courses)
        super().__init__()

    def _body(self) -> Content:
        lessons, rows = self._courses[self._game], []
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


def _mark_of(grade: Grade) -> str:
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


class ClassData(LivePage):
    def __init__(self, classroom: Classroom) -> None:
        self._classroom, self._titles = classroom, {name: it.title for name, it in scenarios().items()}
        super().__init__()

    def _body(self) -> Content:
        file, name = self._classroom.store.file, self._classroom.school_class.name
        sittings = [self._card(it) for it in played_sittings(self._classroom.store) if it.is_current_class]
        progress = [tag.h3("The lessons"), tag("span", "push"), download("Progress", "/desk/data/progress.csv")]
        backup = [
            tag.h3("Backup"),
            tag("span", "soft", "Every class in this file, and the desk's key. Keep it from students."),
            tag("span", "push"),
            download("Backup", "/desk/data/backup.sqlite"),
        ]
        debriefs = "For a debrief, run “tabletop-lab” in another terminal, and open classroom/lessons.ipynb."
        return [
            tag.h2(f"The data of {name}"),
            tag("p", "soft", "The tables are CSV files. Moves, ledgers and saves show hidden things too."),
            self._complaint(),
            sittings or tag("p", "card", "No game has been played yet."),
            tag("div", "card row", progress),
            tag("div", "card row", backup),
            tag("p", "soft", debriefs, " In a notebook of your own:"),
            tag("pre", "card wide", EXAMPLE.format(str(file)), tabindex=0),
        ]

    def _card(self, it: SittingInfo) -> Markup:
        kind = ("Mark as a real lesson", "not_rehearsal") if it.is_rehearsal else ("Mark as a rehearsal", "rehearsal")
        head = [
            tag.h3(self._titles.get(it.scenario, it.scenario)),
            tag("span", "soft", f"sitting {it.id}, {day_and_time(it.date)}"),
            it.is_rehearsal and tag("span", "pill changed", "Rehearsal"),
            button(*kind, it.id, "link"),
            tag("span", "push"),
            [download(frame.capitalize(), f"/desk/data/{frame}-{it.id}.csv") for frame in FRAMES],
        ]
        numbers = self._classroom.store.rows("SELECT number FROM tables WHERE sitting = ? ORDER BY number", it.id)
        games = [tag("div", "row", f"Table {n}", game_links("/desk/data", it.id, n)) for (n,) in numbers]
        each = tag.details(tag.summary("Each table's game"), tag("div", "row games", games))
        return tag("div", "card stack", tag("div", "row", head), each, data_key=f"sitting {it.id}")

    def _on_rehearsal(self, event: Event) -> None:
        mark_rehearsal(self._classroom.store, Field(event.value, "sitting").whole(1), True)

    def _on_not_rehearsal(self, event: Event) -> None:
        mark_rehearsal(self._classroom.store, Field(event.value, "sitting").whole(1), False)
