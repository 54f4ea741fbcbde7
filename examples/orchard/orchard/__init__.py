"""Orchard, a plug-in for Tabletop Lab. Importing this package registers the game."""

from pathlib import Path

import games
from orchard.judge import OrchardJudge
from orchard.rules import Orchard

FOLDER = Path(__file__).parent

games.register(
    "orchard",
    Orchard,
    credit="Orchard was written as an example of a plug-in.",
    edition=FOLDER / "edition.toml",
    rulebook=FOLDER / "rulebook.toml",
    board="orchard.board:OrchardBoard",
    judge=OrchardJudge,
    course=FOLDER / "course",
    notebooks=FOLDER / "notebooks",
)
