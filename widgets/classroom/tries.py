"""Students' tries at the courses' tasks. Only their answers are kept, and they are graded whenever they are read."""

import json
import os
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import games
from games import GameError
from games.core.files import PathLike
from games.core.teaching import course
from games.core.teaching.tour import Tour
from widgets import home
from widgets.classroom.roster import Roster
from widgets.classroom.store import Store

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_TRIES = 200
"""Wrong answers to one task beyond this many are not kept, so that nobody can fill the disk."""


class Grade(NamedTuple):
    tries: int = 0
    solved: bool = False


def courses() -> dict[str, list[course.Lesson]]:
    return {name: lessons for name in games.names() if (lessons := course.lessons(name))}


def grades(store: Store, student: int) -> dict[str, Grade]:
    """By task. Tries are the different answers up to the first right one."""
    found: dict[str, Grade] = {}
    for task, answer in store.rows("SELECT task, answer FROM tries WHERE student = ? ORDER BY rowid", student):
        before = found.get(task, Grade())
        if not before.solved:
            found[task] = Grade(before.tries + 1, solves(task, answer))
    return found


def solved_tasks(store: Store, student: int) -> set[str]:
    return {task for task, grade in grades(store, student).items() if grade.solved}


@lru_cache(maxsize=20_000)
def solves(name: str, answer: str) -> bool:
    """By today's rules and today's task. An answer that they no longer allow solves nothing."""
    try:
        task, given = _task(name), json.loads(answer)
        if isinstance(task, games.Prediction):
            return task.check(" ".join(given)).solved
        game = task.start()
        moves = given[len(game.history()) :]
        game.play(*moves)
        return (game.over or moves == list(task.moves)) if isinstance(task, Tour) else task.check(game).solved
    except GameError:
        return False


@cache
def _task(name: str) -> games.Exercise | games.Prediction | Tour:
    for lesson in course.lessons(name.partition("/")[0]):
        if name in lesson.items["predictions"]:
            return games.prediction(name)
        if name in lesson.items["tours"]:
            return games.tour(name)
    return games.exercise(name)


class StudentRecord(NamedTuple):
    """What `widgets.home` keeps a student's progress in. It opens the file each time, since bots have threads."""

    file: Path
    student: int

    def completed(self) -> set[str]:
        with closing(Store(self.file)) as store:
            return solved_tasks(store, self.student)

    def add(self, task: str, answer: Sequence[str]) -> None:
        text = json.dumps([str(part) for part in answer])
        with closing(Store(self.file)) as store:
            [(tries,)] = store.rows("SELECT count(*) FROM tries WHERE student = ? AND task = ?", self.student, task)
            if tries < MOST_TRIES or solves(task, text):
                store.rows("INSERT OR IGNORE INTO tries VALUES (?, ?, ?, ?)", self.student, task, text, time.time())


def begin_lesson(file: str, student: int) -> None:
    """The first thing that a student's kernel runs."""
    home.class_record = StudentRecord(Path(file), student)
    if hasattr(os, "nice"):
        os.nice(10)  # the shared tables come first


def class_progress(file: PathLike | None = None) -> "DataFrame":
    """Columns student, game, lesson, task, tries, solved: a row for each student and each task of the courses."""
    import pandas

    with closing(Store(file)) as store:
        graded = [(student.name, grades(store, student.id)) for student in Roster(store).students()]
    tasks = [(name, it.title, task) for name, lessons in courses().items() for it in lessons for task in it.tasks]
    rows = [(student, *task, *own.get(task[-1], Grade())) for student, own in graded for task in tasks]
    return pandas.DataFrame(rows, columns=["student", "game", "lesson", "task", "tries", "solved"])
