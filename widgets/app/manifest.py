"""Which notebooks are shipped and unchanged, and so may run as they open."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import Any

from games.core.notebooks import NOTEBOOKS, notebooks_in, plugin_folders
from widgets.app import working_folder

MANIFEST = Path(__file__).with_name("manifest.json")


def code_of(notebook: Mapping[str, Any]) -> list[str]:
    # A source is a list of lines in a file, and one string once Jupyter has read it.
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def digest(code: Iterable[str]) -> str:
    """Blank cells don't count: JupyterLab adds one whenever the last cell is run."""
    return hashlib.sha256(json.dumps([source for source in code if source.strip()]).encode()).hexdigest()


def manifest_of(folder: Path) -> dict[str, str]:
    return {
        path.relative_to(folder).as_posix(): digest(code_of(json.loads(path.read_bytes())))
        for path in notebooks_in(folder)
    }


def write_manifest(folder: Path, manifest: Path) -> None:
    text = json.dumps(manifest_of(folder), indent=2, sort_keys=True)
    manifest.write_text(text + "\n", encoding="utf-8", newline="\n")


def is_shipped(code: Iterable[str]) -> bool:
    """Whether this is the code of one of our notebooks, or of one that a plug-in brings."""
    manifest = Path(os.environ.get("TABLETOP_LAB_MANIFEST") or MANIFEST)
    return digest(code) in {*json.loads(manifest.read_bytes()).values(), *_plugin_digests()}


def _plugin_digests() -> set[str]:
    found = set()
    for folder in plugin_folders().values():
        for path in notebooks_in(folder):
            with suppress(OSError, ValueError, LookupError, TypeError):  # JupyterLab says what is wrong with the file
                found.add(digest(code_of(json.loads(path.read_bytes()))))
    return found


def may_run_by_itself(code: Iterable[str], folder: Path) -> bool:
    """A kernel imports from the notebook's folder first, so a `games.py` beside it would run in place of ours."""
    homes = NOTEBOOKS, Path(os.path.expanduser(working_folder.DEFAULT), "notebooks").resolve()
    return is_shipped(code) and (any(map(folder.resolve().is_relative_to, homes)) or not holds_modules(folder))


def holds_modules(folder: Path) -> bool:
    return any(any(folder.glob(f"{stem}{suffix}")) for stem in ("*", "*/__init__") for suffix in all_suffixes())
