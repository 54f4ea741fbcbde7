"""`tabletop-lab` with no command: find or copy the notebooks, and open them in JupyterLab."""

import os
import sys
from difflib import get_close_matches
from pathlib import Path

from games import GameError
from games.core.notebooks import FIRST_NOTEBOOK, IS_INSTALLED, NOTEBOOKS, plugin_folders
from games.wording import listing
from widgets.app import working_folder


def open_notebooks(path: Path | None, copy_to: Path | None, *, port: int | None, open_browser: bool) -> None:
    try:
        folder, notebook = prepare(path, copy_to)
    except OSError as error:
        raise GameError(str(error)) from None
    # jsonschema imports this if it can, which takes seconds, to check a format ("iri") that Jupyter doesn't use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # JupyterLab is slow to import, and --help and mistakes should be answered at once.
    from widgets.app.jupyter.server import serve

    serve(folder, notebook, port=port, open_browser=open_browser)


def prepare(path: Path | None, copy_to: Path | None) -> tuple[Path, Path | None]:
    """As `locate`, after making a working folder, or bringing the one that is named up to date."""
    if path is None and copy_to is None and IS_INSTALLED:
        copy_to = Path(working_folder.DEFAULT)
    copy = _absolute(copy_to) if copy_to else working_folder.around(locate(path)[0])
    if copy:
        print(working_folder.update(copy), flush=True)
    elif path is None and (outside := plugin_folders()):
        print(f"The notebooks of {listing(outside)} are not in this folder. To get them too, add --copy-to FOLDER.")
    return locate(path or copy)


def locate(path: Path | None) -> tuple[Path, Path | None]:
    """The folder to serve, and the notebook in it to open, if there is one."""
    path = path or NOTEBOOKS
    target = _absolute(path)
    if not target.exists():
        near = get_close_matches(target.name, [other.name for other in target.parent.glob("*")], n=1)
        hint = f" Did you mean '{path.with_name(near[0])}'?" if near else ""
        raise GameError(f"There is no notebook or folder '{path}'.{hint}")
    copy = working_folder.around(target)
    if target.is_dir():
        notebooks = target / "notebooks" if target == copy else target
        first = notebooks / FIRST_NOTEBOOK
        return (copy or target, first) if first.is_file() else (target, None)
    if target.suffix != ".ipynb":
        raise GameError(f"'{path}' is not a notebook. Name an .ipynb file or a folder.")
    if copy:
        return copy, target
    # Our notebooks link to each other across sub-folders, so they are served together.
    return NOTEBOOKS if target.is_relative_to(NOTEBOOKS) else target.parent, target


def _absolute(path: Path) -> Path:
    return Path(os.path.expanduser(path)).resolve()
