"""Ships, with a file for each section of its rules."""

from pathlib import Path

from games.core.notebooks import NOTEBOOKS
from games.core.registry import register
from games.ships.drills import DRILLS
from games.ships.judge import ShipsJudge
from games.ships.rules import Ships
from games.ships.unused_numbers import ShipsUsage

FOLDER = Path(__file__).parent

__all__ = ["DRILLS", "FOLDER", "Ships", "ShipsJudge", "ShipsUsage"]

register(
    "ships",
    Ships,
    credit="Ships was designed by Martin Wallace and published by Treefrog Games in 2015.",
    edition=FOLDER / "edition.toml",
    rulebook=FOLDER / "rulebook.toml",
    board="widgets.boards.ships:ShipsBoard",
    judge=ShipsJudge,
    course=FOLDER / "course",
    notebooks=NOTEBOOKS / "ships",
    drills=DRILLS,
    usage=ShipsUsage,
)
