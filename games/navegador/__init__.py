"""Navegador, with a file for each section of its rules."""

from pathlib import Path

from games.navegador.drills import DRILLS
from games.navegador.judge import NavegadorJudge
from games.navegador.rules import Navegador
from games.navegador.unused_numbers import NavegadorUsage
from games.navegador.variants import VARIANTS

FOLDER = Path(__file__).parent

__all__ = ["DRILLS", "FOLDER", "VARIANTS", "Navegador", "NavegadorJudge", "NavegadorUsage"]
