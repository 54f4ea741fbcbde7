"""A user's own copy of the notebooks and docs, kept up to date without losing anything that they wrote.

It is laid out like the project, so that links work alike in both. A record in it holds a fingerprint of each file as
it was copied, which tells a file that the user changed from one that is merely old.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from games import GameError
from games.core.notebooks import SHIPPED
from games.inputs.files import write_bytes, write_text
from games.wording import counted
from widgets.app.jupyter.stripping import VOLATILE_CELL_METADATA
from widgets.home import make_folder

DEFAULT = "~/tabletop-lab-notebooks"
RECORD = ".tabletop-lab-copy.json"
FORMAT = 1
REPLACED = "replaced"
PARTS = ("notebooks", "docs")
# What Jupyter writes when a notebook is run, looked through and saved.
NOT_WORK = {*VOLATILE_CELL_METADATA, "jupyter", "trusted", "editable", "kernelspec", "language_info", "widgets"}
MOST_NAMED = 8

ADDED, UPDATED, REMOVED = "Added {}", "Updated {}", "Removed {} that this version no longer has"
KEPT = "Kept {} that you changed"
HELD_BACK = "Kept {} that you changed, though this version has its own (to get that, rename yours and start again)"


def around(path: Path) -> Path | None:
    """The working folder that a path is, or whose notebooks or docs it is among."""
    folders = [path, *(part.parent for part in (path, *path.parents) if part.name in PARTS)]
    return next((folder for folder in folders if (folder / RECORD).is_file()), None)


def update(folder: Path, shipped: Path = SHIPPED) -> str:
    """Make the folder, or bring it up to date, and say what was done."""
    if folder == shipped or any(folder.is_relative_to(shipped / part) for part in PARTS):
        raise GameError(f"{str(folder)!r} holds the originals. Choose another folder for the copy.")
    make_folder(folder / RECORD)
    ours, earlier = dict(_files(shipped)), _read_record(folder / RECORD)
    aside = next(place for number in count(1) if not (place := folder / REPLACED / str(number)).exists())
    record: dict[str, str] = {}
    done: dict[str, list[str]] = {deed: [] for deed in (ADDED, UPDATED, REMOVED, KEPT, HELD_BACK)}
    for name, path in list(_files(folder)):
        if name not in ours and name in earlier and fingerprint(path) == earlier[name]:
            _set_aside(path, aside / name)
            path.unlink()
            done[REMOVED].append(name)
    for name, original in ours.items():
        # Not from a listing, which misses a file behind a link, or one whose name differs only in its capitals.
        path = folder / name
        found = fingerprint(path) if path.is_file() else None
        record[name] = new = fingerprint(original)
        if found == new:
            continue
        if found is None:
            _copy(original, path)
            done[ADDED].append(name)
        elif found == earlier.get(name):
            _set_aside(path, aside / name)
            _copy(original, path)
            done[UPDATED].append(name)
        else:
            record[name] = earlier.get(name, "")
            done[KEPT if record[name] == new else HELD_BACK].append(name)
    if record != earlier:
        write_text(folder / RECORD, json.dumps({"format": FORMAT, "files": record}, indent=1) + "\n", "record")
    if len(done[ADDED]) == len(ours):
        return f"Copied the notebooks and the docs to {folder}. They are yours to change."
    lines = [_told(deed, names) for deed, names in done.items() if names]
    if aside.exists():
        lines.append(f"  The old notebooks, with their outputs, are in {aside}")
    return "\n".join([f"Your notebooks are in {folder}" + ("." if lines else ", and are up to date."), *lines])


def fingerprint(path: Path) -> str:
    """Of a notebook, only what a person writes: running and saving it changes nothing."""
    data = path.read_bytes()
    if path.suffix == ".ipynb":
        try:
            notebook = json.loads(data)
            cells = [
                (cell["cell_type"], source, cell.get("attachments") or None, _work_in(cell.get("metadata", {})))
                for cell in notebook["cells"]
                if (source := "".join(cell["source"])).strip()
            ]
            data = json.dumps([cells, _work_in(notebook.get("metadata", {}))], sort_keys=True).encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            pass  # a damaged notebook is like any other file, and may hold work
    return hashlib.sha256(data).hexdigest()


def _set_aside(path: Path, place: Path) -> None:
    """A notebook's fingerprint leaves out its outputs, and those may be all that is left of a class or a long run."""
    if path.suffix == ".ipynb":
        _copy(path, place)


def _copy(source: Path, target: Path) -> None:
    make_folder(target)
    write_bytes(target, source.read_bytes(), "file")


def _work_in(metadata: Mapping[str, Any]) -> dict[str, Any]:
    untouched: tuple[object, ...] = ([], {}, {"slide_type": ""})  # as the side bar leaves a cell's tags and slide
    return {key: value for key, value in metadata.items() if key not in NOT_WORK and value not in untouched}


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for part in PARTS:
        for path in sorted((folder / part).rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and not any(step.startswith((".", "__")) or step == "saves" for step in name.parts):
                yield name.as_posix(), path


def _read_record(path: Path) -> dict[str, str]:
    """Without a record, every file that differs from ours counts as the user's."""
    try:
        record = json.loads(path.read_bytes())
        if record["format"] <= FORMAT:
            return dict(record["files"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}
    raise GameError(f"{str(path.parent)!r} was made by a newer Tabletop Lab. Upgrade, or use --copy-to for a new copy.")


def _told(deed: str, names: list[str]) -> str:
    more = [f"and {len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return "\n    ".join([f"  {deed.format(counted(len(names), 'file'))}:", *names[:MOST_NAMED], *more])
