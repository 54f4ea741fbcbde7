"""Which surfaces each live page consists of at this moment."""

from collections.abc import Callable
from typing import Any

from widgets.classroom.pages.charts import ClassCharts
from widgets.classroom.pages.desk import Desk
from widgets.classroom.pages.live import LivePage
from widgets.classroom.pages.lobby import Course, Welcome
from widgets.classroom.pages.projector import Channels, Poster
from widgets.classroom.pages.records import ClassData, ClassProgress
from widgets.classroom.pages.seat import SeatView
from widgets.classroom.room import Room
from widgets.classroom.roster import Student
from widgets.classroom.tries import courses

Live = LivePage | SeatView | ClassCharts
Screen = list[tuple[Callable[..., Live], *tuple[Any, ...]]]
"""Each surface as its class and arguments. It stays on the page for as long as these are the same."""


def student_screen(room: Room, student: Student, path: str) -> Screen:
    if path == "/" and (seat := room.seat_of(student)):
        return [(SeatView, room, *seat)]
    return [(Welcome, room, student), *((Course, room, student, game) for game in courses())]


def teacher_screen(room: Room, path: str) -> Screen:
    sitting, shown = room.sitting, path.rpartition("/")[2]
    charts: Screen = [(ClassCharts, sitting)] if sitting and sitting.state != "seated" else []
    if path.startswith("/desk"):
        others: dict[str, Screen] = {"progress": [(ClassProgress, room)], "data": [(ClassData, room)]}
        return others.get(shown, [(Desk, room), *charts])
    if sitting and shown == "charts":
        return [(Channels, room, shown), (ClassCharts, sitting)]
    if sitting and shown.isdecimal() and int(shown) in sitting.tables:
        return [(Channels, room, shown), (SeatView, room, sitting.tables[int(shown)], None)]
    return [(Channels, room, shown), (Poster, room, shown)]
