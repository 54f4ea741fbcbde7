"""A user's own copy of the notebooks and docs, kept up to date without losing anything that they wrote.

It is laid out like the project, so that links work alike in both. A record in it holds a fingerprint of each file as
it was copied, which tells a file that the user changed from one that is merely old.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from enum import Enum
from itertools import count
from pathlib import Path
from typing import Any

from games import GameError
from games.core import registry
from games.core.notebooks import SHIPPED, plugin_folders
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


class Outcome(Enum):
    """What an update did with a file. The value is the heading of a list of such files."""

    ADDED = "Added {files}"
    UPDATED = "Updated {files}"
    REMOVED = "Removed {files} that this version no longer has"
    KEPT = "Kept {files} that you changed"
    KEPT_OLD = (
        "Kept {files} that you changed, though this version has its own (to get that, rename yours and start again)"
    )


def around(path: Path) -> Path | None:
    """The working folder that a path is, or whose notebooks or docs it is among."""
    folders = [path, *(part.parent for part in (path, *path.parents) if part.name in PARTS)]
    return next((folder for folder in folders if (folder / RECORD).is_file()), None)


def update(folder: Path, shipped: Path = SHIPPED) -> str:
    """Make the folder, or bring it up to date, and say what was done."""
    sources = [*(shipped / part for part in PARTS), *plugin_folders().values()]
    if folder == shipped or any(map(folder.is_relative_to, sources)):
        raise GameError(f"{str(folder)!r} holds the originals. Choose another folder for the copy.")
    make_folder(folder / RECORD)
    originals = _originals(shipped)
    earlier = _read_record(folder / RECORD)
    backups = next(place for number in count(1) if not (place := folder / REPLACED / str(number)).exists())
    record = {name: mark for name, mark in earlier.items() if _is_of_absent_plugin(name, originals)}
    done: dict[Outcome, list[str]] = {outcome: [] for outcome in Outcome}
    for name, path in _files_of_parts(folder).items():
        if name not in originals and name not in record and name in earlier and fingerprint(path) == earlier[name]:
            _back_up(path, backups / name)
            path.unlink()
            done[Outcome.REMOVED].append(name)
    for name, original in originals.items():
        # Not from a listing, which misses a file behind a link, or one whose name differs only in its capitals.
        path = folder / name
        found = fingerprint(path) if path.is_file() else None
        record[name] = new = fingerprint(original)
        if found == new:
            continue
        if found is None:
            _copy(original, path)
            done[Outcome.ADDED].append(name)
        elif found == earlier.get(name):
            _back_up(path, backups / name)
            _copy(original, path)
            done[Outcome.UPDATED].append(name)
        else:
            record[name] = earlier.get(name, "")
            done[Outcome.KEPT if record[name] == new else Outcome.KEPT_OLD].append(name)
    if record != earlier:
        write_text(folder / RECORD, json.dumps({"format": FORMAT, "files": record}, indent=1) + "\n", "record")
    if len(done[Outcome.ADDED]) == len(originals):
        return f"Copied the notebooks and the docs to {folder}. They are yours to change."
    lines = [_describe(outcome, names) for outcome, names in done.items() if names]
    if backups.exists():
        lines.append(f"  The old notebooks, with their outputs, are in {backups}")
    if not lines:
        return f"Your notebooks are in {folder}, and are up to date."
    return "\n".join([f"Your notebooks are in {folder}.", *lines])


def _originals(shipped: Path) -> dict[str, Path]:
    """The files to copy, by their names in a working folder."""
    found = _files_of_parts(shipped)
    for game, folder in plugin_folders().items():
        found = found | {name: path for name, path in _files(folder, f"notebooks/{game}") if name not in found}
    return found


def _is_of_absent_plugin(name: str, originals: Mapping[str, Path]) -> bool:
    """Its copies stay, since it may be missing only this once, as when --load is left out."""
    match name.split("/"):
        case ["notebooks", game, _, *_]:
            is_registered = any(spec.name == game for spec in registry.specs())
            return not is_registered and not any(other.startswith(f"notebooks/{game}/") for other in originals)
    return False


def fingerprint(path: Path) -> str:
    """A hash of a file. Of a notebook it covers only what a person writes, not what running it adds."""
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


def _back_up(path: Path, place: Path) -> None:
    """A notebook's fingerprint leaves out its outputs, and those may be all that is left of a class or a long run."""
    if path.suffix == ".ipynb":
        _copy(path, place)


def _copy(source: Path, target: Path) -> None:
    make_folder(target)
    write_bytes(target, source.read_bytes(), "file")


def _work_in(metadata: Mapping[str, Any]) -> dict[str, Any]:
    untouched: tuple[object, ...] = ([], {}, {"slide_type": ""})  # as the side bar leaves a cell's tags and slide
    return {key: value for key, value in metadata.items() if key not in NOT_WORK and value not in untouched}


def _files_of_parts(folder: Path) -> dict[str, Path]:
    return {name: path for part in PARTS for name, path in _files(folder / part, part)}


def _files(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(step.startswith((".", "__")) or step == "saves" for step in name.parts):
            yield f"{prefix}/{name.as_posix()}", path


def _read_record(path: Path) -> dict[str, str]:
    """Without a record, every file that differs from ours counts as the user's."""
    try:
        record = json.loads(path.read_bytes())
        if record["format"] <= FORMAT:
            return dict(record["files"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}
    raise GameError(f"{str(path.parent)!r} was made by a newer Tabletop Lab. Upgrade, or use --copy-to for a new copy.")


def _describe(outcome: Outcome, names: list[str]) -> str:
    more = [f"and {len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    heading = outcome.value.format(files=counted(len(names), "file"))
    return "\n    ".join([f"  {heading}:", *names[:MOST_NAMED], *more])
