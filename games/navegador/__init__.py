"""Navegador, with a file for each section of its rules."""

from pathlib import Path

from games.core.notebooks import FIRST_NOTEBOOK, NOTEBOOKS
from games.core.registry import register
from games.navegador.drills import DRILLS
from games.navegador.judge import NavegadorJudge
from games.navegador.rules import Navegador
from games.navegador.unused_numbers import NavegadorUsage
from games.navegador.variants import VARIANTS

FOLDER = Path(__file__).parent

__all__ = ["DRILLS", "FOLDER", "VARIANTS", "Navegador", "NavegadorJudge", "NavegadorUsage"]

register(
    "navegador",
    Navegador,
    credit="Navegador was designed by Mac Gerdts and published by PD-Verlag in 2010.",
    edition=FOLDER / "edition.toml",
    rulebook=FOLDER / "rulebook.toml",
    board="widgets.boards.navegador:NavegadorBoard",
    judge=NavegadorJudge,
    course=FOLDER / "course",
    notebooks=NOTEBOOKS / "navegador",
    drills=DRILLS,
    variants=VARIANTS,
    usage=NavegadorUsage,
    play_notebook=FIRST_NOTEBOOK,
)
