"""Which class files this user has served, so that a notebook can find them."""

import json
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from games import GameError
from games.inputs.files import read_data, write_text
from games.inputs.validation import Field, unversioned
from widgets.home import home, make_folder

FORMAT = 1


def usual_file() -> Path:
    return home() / "class.sqlite"


def note_served(file: Path) -> None:
    """Remember that a file has been served. Each has a note of its own, so two servers never write the same one."""
    path = str(file.resolve())
    note = home() / "served" / f"{sha256(path.encode(errors='replace')).hexdigest()[:16]}.json"
    make_folder(note)
    write_text(note, json.dumps({"format": FORMAT, "file": path, "at": time.time_ns() // 1_000_000}), "note")


def class_files() -> list[Path]:
    """The class files that have been served and still exist, the latest first."""
    served = {usual_file().resolve(): 0}
    for note in (home() / "served").glob("*.json"):
        with suppress(GameError):  # a damaged note is written again when its file is next served
            data = unversioned(read_data(note, "note"), note.name, FORMAT)
            fields = Field(data, note.name).table(["file", "at"])
            served[Path(fields["file"].text())] = fields["at"].whole(0, 2**53)
    return sorted(filter(Path.is_file, served), key=served.__getitem__, reverse=True)


def last_served() -> Path:
    return next(iter(class_files()), usual_file())
