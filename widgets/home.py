"""What is kept for a user across restarts, in ~/.tabletop-lab or the folder that TABLETOP_LAB_HOME names."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from games import GameError
from games.core import shelf
from games.core.fields import Field, Json, unversioned
from games.core.files import read_data, write_text

FORMAT = 1


class Record(Protocol):
    def completed(self) -> set[str]: ...

    def add(self, task: str, answer: Sequence[str]) -> None: ...


class_record: Record | None = None
"""Set in a student's kernel, whose progress goes to the class's file instead."""


def home() -> Path:
    return Path(os.path.expanduser(os.environ.get("TABLETOP_LAB_HOME") or "~/.tabletop-lab"))


def make_folder(file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise GameError(f"Can't make the folder {str(file.parent)!r}: {error.strerror}.") from None


def completed() -> set[str]:
    """The ids of the exercises, predictions and tours that are done."""
    if class_record:
        return class_record.completed()
    data = _read("progress.json", "progress")
    fields = Field(data or {"done": []}, str(home() / "progress.json")).table(["done"])
    return {task.text() for task in fields["done"].items()}


def complete(task: str) -> None:
    """Read afresh each time, since every open notebook has a kernel of its own that writes here."""
    _write("progress.json", {"done": sorted(completed() | {task})}, "progress")


def keep_try(task: str, answer: Sequence[str], solved: bool = True) -> None:
    """A finished try, with all the game's moves or the number that was guessed. A class grades that for itself."""
    if class_record:
        class_record.add(task, answer)
    elif solved:
        complete(task)


def my_box(game: str) -> Json:
    """The corrections typed into “Check against my box”, as house rules for `games.new`."""
    return _read(f"{shelf.box(game).name}-box.json", "house rules")


def keep_box(game: str, corrections: Json) -> None:
    _write(f"{shelf.box(game).name}-box.json", corrections, "house rules")


def _read(name: str, what: str) -> Json:
    """A file that can't be read raises, and so is never written over."""
    path = home() / name
    return unversioned(read_data(path, what), repr(str(path)), FORMAT) if path.exists() else {}


def _write(name: str, data: Json, what: str) -> None:
    make_folder(home() / name)
    write_text(home() / name, json.dumps({"format": FORMAT, **data}, indent=1, ensure_ascii=False) + "\n", what)
