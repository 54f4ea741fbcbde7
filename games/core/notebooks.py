"""Where the shipped notebooks are: the project's own, and those that plug-ins bring.

A notebook's name is its path in a working folder's `notebooks`, such as `navegador/play.ipynb`.
"""

from pathlib import Path

from games.core import registry

_PROJECT = Path(__file__).resolve().parents[2]
_IN_WHEEL = _PROJECT / "widgets" / "shipped"

IS_INSTALLED = _IN_WHEEL.is_dir()
"""False in a checkout, whose notebooks are opened where they are."""
SHIPPED = _IN_WHEEL if IS_INSTALLED else _PROJECT
"""The folder that holds the project's `notebooks` and `docs`."""
NOTEBOOKS = SHIPPED / "notebooks"
FIRST_NOTEBOOK = "start-here.ipynb"


def notebooks_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def plugin_folders() -> dict[str, Path]:
    """The folders of notebooks that lie outside the project's, by the name of the game that brings each."""
    declared = {spec.name: spec.notebooks for spec in registry.specs() if spec.notebooks}
    return {game: folder for game, folder in declared.items() if not folder.is_relative_to(NOTEBOOKS)}


def shipped_notebooks() -> dict[str, Path]:
    """The file of every shipped notebook, by its name."""
    found = {path.relative_to(NOTEBOOKS).as_posix(): path for path in notebooks_in(NOTEBOOKS)}
    for game, folder in plugin_folders().items():
        for path in notebooks_in(folder):
            found.setdefault(f"{game}/{path.relative_to(folder).as_posix()}", path)
    return found


def first_game() -> str:
    """The name of the game that the first notebook plays."""
    return next(spec.name for spec in registry.specs() if spec.play_notebook == FIRST_NOTEBOOK)
