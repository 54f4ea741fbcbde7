"""Students' tries at the courses' tasks. Only their answers are kept, and they are graded whenever they are read."""

import json
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import games
from games import GameError
from games.inputs.files import PathLike
from games.teaching import course
from games.teaching.tour import Tour
from widgets.classroom.record.roster import Roster
from widgets.classroom.record.store import Store, snapshot
from widgets.home import OwnRecord, most_help
from widgets.progress_record import Help

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_TRIES = 200
"""Wrong answers to one task beyond this many are not kept, so that nobody can fill the disk."""


class Grade(NamedTuple):
    tries: int = 0
    solved: bool = False
    help: Help = "unaided"
    """The most that the student had before solving the task, or has had so far."""


def courses() -> dict[str, list[course.Lesson]]:
    """The lessons of each game that has a course."""
    return {name: lessons for name in games.names() if (lessons := course.lessons(name))}


def grades(store: Store, student: int) -> dict[str, Grade]:
    """A student's grade for each task that they have begun. Tries are different answers, up to the first right one."""
    found: dict[str, Grade] = {}
    rows = store.rows("SELECT task, answer, help FROM tries WHERE student = ? ORDER BY rowid", student)
    for task, answer, help in rows:
        before = found.get(task, Grade())
        if before.solved:
            continue
        solved = answer is not None and solves(task, answer, any_way=help == "unknown")
        if answer is not None and not solved and _is_prediction(task):
            help = "shown"  # a wrong guess is told the right number
        found[task] = Grade(before.tries + (answer is not None), solved, most_help(before.help, help))
    return found


def solved_tasks(store: Store, student: int) -> dict[str, Help]:
    return {task: grade.help for task, grade in grades(store, student).items() if grade.solved}


@lru_cache(maxsize=20_000)
def solves(name: str, answer: str, any_way: bool = False) -> bool:
    """Whether an answer solves a task, by the present rules. An answer that these refuse solves nothing.

    `any_way` is for the answers in a file of version 1, which were given to goals that asked for no particular way.
    """
    try:
        task = _task(name)
        given = json.loads(answer)
        if isinstance(task, games.Prediction):
            return task.check(" ".join(given)).solved
        game = task.start()
        moves = given[len(game.history()) :]
        game.play(*moves)
        if isinstance(task, Tour):
            return game.over or moves == list(task.moves)
        return task.reached(game) if any_way else task.check(game).solved
    except GameError:
        return False


def _is_teachers(task: str) -> bool:
    """Whether a task is from a user's own file. Its id then ends in # and a digest."""
    return "#" in task


def _is_prediction(name: str) -> bool:
    return any(name in lesson.items["predictions"] for lesson in courses().get(name.partition("/")[0], ()))


@cache
def _task(name: str) -> games.Exercise | games.Prediction | Tour:
    for lesson in course.lessons(name.partition("/")[0]):
        if name in lesson.items["predictions"]:
            return games.prediction(name)
        if name in lesson.items["tours"]:
            return games.tour(name)
    return games.exercise(name)


class StudentRecord(NamedTuple):
    """A student's progress. It opens the class's file for each call, because the calls come from several threads.

    The file has the tries at the courses' tasks. It can't grade a task that the teacher wrote, so that kind is marked
    as done in the student's own folder.
    """

    file: Path
    student: int

    def completed(self) -> dict[str, Help]:
        with closing(Store(self.file)) as store:
            return OwnRecord().completed() | solved_tasks(store, self.student)

    def add_try(self, task: str, answer: Sequence[str], solved: bool, help: Help) -> None:
        if _is_teachers(task):
            OwnRecord().add_try(task, answer, solved, help)
            return
        text = json.dumps([str(part) for part in answer])
        with closing(Store(self.file)) as store:
            [(tries,)] = store.rows("SELECT count(*) FROM tries WHERE student = ? AND task = ?", self.student, task)
            if tries < MOST_TRIES or solves(task, text):
                self._insert(store, task, text, help)

    def add_help(self, task: str, help: Help) -> None:
        if _is_teachers(task):
            OwnRecord().add_help(task, help)
            return
        with closing(Store(self.file)) as store:
            self._insert(store, task, None, help)

    def _insert(self, store: Store, task: str, answer: str | None, help: Help) -> None:
        statement = "INSERT OR IGNORE INTO tries (student, task, answer, help, at) VALUES (?, ?, ?, ?, ?)"
        store.rows(statement, self.student, task, answer, help, time.time())


def class_progress(file: PathLike | None = None) -> "DataFrame":
    """Columns student, game, lesson, task, tries, solved, help: a row for each student and each task of the courses.

    `help` is "unaided", "hinted" or "shown", or "unknown" for work from before it was recorded. It is empty for a task
    that the student has not begun.
    """
    import pandas

    with closing(snapshot(file)) as store:
        graded = [(student.name, grades(store, student.id)) for student in Roster(store).without_teachers()]
    tasks = [(name, it.title, task) for name, lessons in courses().items() for it in lessons for task in it.tasks]
    rows = [(student, *task, *own.get(task[-1], (0, False, ""))) for student, own in graded for task in tasks]
    return pandas.DataFrame(rows, columns=["student", "game", "lesson", "task", "tries", "solved", "help"])
