"""All the lessons that students have open: how many each may have, and when they are freed."""

import asyncio
import sys
import time

from widgets.app.serve.lesson import CloseCode, OpenLesson, ServedNotebook
from widgets.app.serve.workers import Workers
from widgets.classroom.classroom import Classroom
from widgets.classroom.library import Library
from widgets.classroom.record.roster import Student
from widgets.pages.page import Page

MOST_LESSONS = 4
"""For each student."""
KEPT_WITHOUT_SOCKET = 15 * 60
"""Seconds for which a lesson waits for a page that has lost the network."""


class OpenLessons:
    def __init__(self, classroom: Classroom, library: Library) -> None:
        self._classroom = classroom
        self._workers = Workers()
        self._lessons: dict[str, OpenLesson] = {}
        """By id, the oldest first. A closed lesson stays until its code has stopped."""
        self._notebooks = {address: ServedNotebook(address, None) for address in library.notebooks}
        for address, notebook in library.own.items():
            folder = notebook.file.parent
            self._notebooks[address].working_folder = folder
            if str(folder) not in sys.path:
                sys.path.append(str(folder))  # as in Jupyter, a notebook can import the modules beside it

    def open(self, student: Student, address: str, page: Page) -> OpenLesson:
        """Start a new copy. At the student's limit, it replaces their oldest, or first of all one with no socket."""
        own = [lesson for lesson in self._open() if lesson.student == student]
        if len(own) >= MOST_LESSONS:
            without_socket = [lesson for lesson in own if not lesson.on_change]
            (without_socket or own)[0].close(CloseCode.TOO_MANY_PAGES)
        lesson = OpenLesson(self._classroom, student, self._notebooks[address], page, self._workers)
        self._lessons[lesson.id] = lesson
        lesson.ended.add_done_callback(lambda _: self._lessons.pop(lesson.id))
        return lesson

    def find(self, student: Student, lesson_id: str) -> OpenLesson | None:
        """An open lesson, if it is this student's."""
        lesson = self._lessons.get(lesson_id)
        return lesson if lesson and lesson.student == student and not lesson.close_code else None

    def close_abandoned(self) -> None:
        """Close the lessons of students who have left the class, and those whose page has been gone for long."""
        roster = self._classroom.roster
        signed_in = set(roster.students()) - set(roster.signed_out())
        for lesson in self._open():
            if lesson.student not in signed_in:
                lesson.close(CloseCode.NOT_ADMITTED)
            elif not lesson.on_change and time.monotonic() - lesson.seen_at > KEPT_WITHOUT_SOCKET:
                lesson.close()

    async def close_all(self) -> None:
        """Wait a moment for them to end, but not for a cell that is slow."""
        for lesson in self._open():
            lesson.close()
        if self._lessons:
            await asyncio.wait([lesson.ended for lesson in self._lessons.values()], timeout=2)

    def _open(self) -> list[OpenLesson]:
        return [lesson for lesson in self._lessons.values() if not lesson.close_code]
