"""The desk's other pages: progress in the lessons, and the class's data."""

import time

from games.core import shelf
from games.core.teaching.course import Lesson
from widgets.classroom.pages.live import LivePage
from widgets.classroom.results import FRAMES, played_sittings
from widgets.classroom.room import Room
from widgets.classroom.scenario import scenarios
from widgets.classroom.store import usual_file
from widgets.classroom.tries import Grade, courses, grades
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button

EXAMPLE = "from widgets.classroom.results import class_results\n\nclass_results(file={!r}).seats()"


class ClassProgress(LivePage):
    def __init__(self, room: Room) -> None:
        self._room, self._courses = room, courses()
        latest = room.store.rows("SELECT task FROM tries ORDER BY rowid DESC LIMIT 1")
        studied = [task.partition("/")[0] for (task,) in latest]
        self._game = next(game for game in (*studied, *self._courses) if game in self._courses)
        super().__init__()

    def _body(self) -> Content:
        lessons, rows = self._courses[self._game], []
        tasks = [task for lesson in lessons for task in lesson.tasks]
        for student in self._room.roster.students():
            own = grades(self._room.store, student.id)
            solved = sum(own.get(task, Grade()).solved for task in tasks)
            cells = [_cell(lesson, own) for lesson in lessons]
            name = tag("th", "", tag("div", "clip", student.name), scope="row")
            rows.append(tag("tr", "", name, tag("td", "number", f"{solved} of {len(tasks)}"), cells))
        titles = ["Student", "Solved", *(f"{n}. {lesson.title}" for n, lesson in enumerate(lessons, 1))]
        head = tag("thead", "", tag("tr", "", [tag("th", "", title, scope="col") for title in titles]))
        tabs = [button(shelf.box(it).title, "course", it, "main" if it == self._game else "") for it in self._courses]
        marks = [(Grade(1, True), "solved"), (Grade(1), "tried"), (Grade(), "not tried")]
        legend = [tag("span", "", _mark(grade, ""), words) for grade, words in marks]
        table = tag("table", "progress", head, tag("tbody", "", rows))
        return [
            tag("div", "row", tag("h2", "", "Progress in the lessons"), tag("span", "push"), tabs),
            tag("p", "row soft", legend, tag("span", "push", "Each answer is graded again here, from the moves.")),
            tag("div", "card wide", table if rows else "Nobody has joined yet.", tabindex=0),
        ]

    def _on_course(self, event: Event) -> None:
        self._game = event.value if event.value in self._courses else self._game


def _cell(lesson: Lesson, own: dict[str, Grade]) -> Markup:
    return tag("td", "", [_mark(own.get(task, Grade()), task.partition("/")[2]) for task in lesson.tasks])


def _mark(grade: Grade, task: str) -> Markup:
    state = "solved" if grade.solved else "tried" if grade.tries else "untried"
    words = f"solved at try {grade.tries}" if grade.solved else f"not solved, {grade.tries} tried"
    label = f"{task}: {words}" if task else None
    return tag("i", f"mark {state}", role="img", title=label, aria_label=label, aria_hidden=None if task else "true")


class ClassData(LivePage):
    def __init__(self, room: Room) -> None:
        self._room, self._titles = room, {name: it.title for name, it in scenarios().items()}
        super().__init__()

    def _body(self) -> Content:
        sittings = [
            tag(
                "div",
                "card row",
                tag("h3", "", self._titles.get(name, name)),
                tag("span", "soft", f"sitting {number}, {time.strftime('%d %b %Y, %H:%M', time.localtime(at))}"),
                tag("span", "push"),
                [_download(frame, f"{frame}-{number}") for frame in FRAMES],
            )
            for number, name, at in played_sittings(self._room.store)
        ]
        progress = [tag("h3", "", "The lessons"), tag("span", "push"), _download("progress", "progress")]
        file = self._room.store.file
        debriefs = "For a debrief, run “tabletop-lab” in another terminal, and open classroom/lessons.ipynb."
        other_file = file.resolve() != usual_file().resolve() and [
            tag("p", "soft", "A debrief reads the usual class unless its first cell names this one, as in:"),
            tag("pre", "card wide", f"debrief = CommonsDebrief(file={str(file)!r})", tabindex=0),
        ]
        return [
            tag("h2", "", "The class's data"),
            tag("p", "soft", "Each is a CSV file for a spreadsheet. Moves and ledgers show hidden things too."),
            sittings or tag("p", "card", "No game has been played yet."),
            tag("div", "card row", progress),
            tag("p", "soft", debriefs),
            other_file,
            tag("p", "soft", "In a notebook of your own:"),
            tag("pre", "card wide", EXAMPLE.format(str(file)), tabindex=0),
        ]


def _download(label: str, name: str) -> Markup:
    return tag("a", "button", f"↓ {label.capitalize()}", href=f"/desk/data/{name}.csv", download=True)
