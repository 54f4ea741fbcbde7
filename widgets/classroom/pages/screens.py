"""Which surfaces each live page consists of at this moment."""

from collections.abc import Callable
from typing import Any

from widgets.classroom.classroom import Classroom
from widgets.classroom.pages.charts import ClassCharts
from widgets.classroom.pages.desk.data import ClassData
from widgets.classroom.pages.desk.desk import Desk
from widgets.classroom.pages.desk.progress import ClassProgress
from widgets.classroom.pages.live import LivePage
from widgets.classroom.pages.lobby import Course, Welcome
from widgets.classroom.pages.projector import Channels, Poster
from widgets.classroom.pages.seat import SeatView
from widgets.classroom.record.roster import Student
from widgets.classroom.tries import courses

Live = LivePage | SeatView | ClassCharts
Screen = list[tuple[Callable[..., Live], *tuple[Any, ...]]]
"""Each surface as its class and arguments. It stays on the page for as long as these are the same."""


def student_screen(classroom: Classroom, student: Student, path: str) -> Screen:
    if path == "/" and (seat := classroom.seat_of(student)):
        return [(SeatView, classroom, *seat)]
    return [(Welcome, classroom, student), *((Course, classroom, student, game) for game in courses())]


def teacher_screen(classroom: Classroom, path: str) -> Screen:
    sitting, shown = classroom.sitting, path.rpartition("/")[2]
    charts: Screen = [(ClassCharts, sitting)] if sitting and sitting.state != "seated" else []
    if path.startswith("/desk"):
        others: dict[str, Screen] = {"progress": [(ClassProgress, classroom)], "data": [(ClassData, classroom)]}
        return others.get(shown, [(Desk, classroom), *charts])
    if sitting and shown == "charts":
        return [(Channels, classroom, shown), (ClassCharts, sitting)]
    if sitting and shown.isdecimal() and int(shown) in sitting.tables:
        return [(Channels, classroom, shown), (SeatView, classroom, sitting.tables[int(shown)], None)]
    return [(Channels, classroom, shown), (Poster, classroom, shown)]
