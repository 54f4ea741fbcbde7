"""The classes in one file. Each has its own students and sittings, and one of them is the current class."""

import time
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from games import GameError
from games.wording import fold
from widgets.classroom.record.store import Store

LONGEST_CLASS_NAME = 40
CURRENT = "(SELECT id FROM classes WHERE is_current)"
"""The current class's id, for use in a statement."""


class SchoolClass(NamedTuple):
    """One class of students in a class file."""

    id: int
    name: str
    is_current: bool
    """Whether it is the one that its file serves."""
    started: datetime
    students: int
    file: Path


def classes(store: Store) -> list[SchoolClass]:
    """All classes in the file: the current one first, and then the newest."""
    rows = store.rows(
        "SELECT id, name, is_current, at, "
        "(SELECT count(name_key) FROM students WHERE class = classes.id AND NOT is_teacher) "
        "FROM classes ORDER BY is_current DESC, id DESC"
    )
    return [
        SchoolClass(number, name, bool(is_current), datetime.fromtimestamp(at), students, store.file)
        for number, name, is_current, at, students in rows
    ]


def current_class(store: Store) -> SchoolClass:
    return classes(store)[0]


def add_class(store: Store) -> int:
    """Add a class with a name such as "Class 2", and return its id."""
    known = classes(store)
    taken = {fold(it.name) for it in known}
    names = (f"Class {number}" for number in count(len(known) + 1))
    name = next(name for name in names if fold(name) not in taken)
    return store.add("classes", name=name, is_current=False, at=time.time())


def make_current(store: Store, number: int) -> None:
    """Make one class the current one. Call it in a transaction."""
    if number not in [it.id for it in classes(store)]:
        raise GameError(f"This file has no class {number}.")
    store.rows("UPDATE classes SET is_current = 0")
    store.rows("UPDATE classes SET is_current = 1 WHERE id = ?", number)


def rename_class(store: Store, typed: str) -> None:
    """Rename the current class."""
    name = " ".join(typed.encode(errors="replace").decode().split())
    if not fold(name):
        raise GameError("Type a name for the class, such as 9b.")
    if len(name) > LONGEST_CLASS_NAME:
        raise GameError(f"That name has {len(name)} characters, and a class's name may have {LONGEST_CLASS_NAME}.")
    if any(fold(it.name) == fold(name) for it in classes(store) if not it.is_current):
        raise GameError(f"Another class is called “{name}” already. Go back to that one, or choose another name.")
    store.rows("UPDATE classes SET name = ? WHERE is_current", name)
