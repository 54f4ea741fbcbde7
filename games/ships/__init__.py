"""Ships, with a file for each section of its rules."""

from pathlib import Path

from games.ships.drills import DRILLS
from games.ships.judge import ShipsJudge
from games.ships.rules import Ships
from games.ships.unused_numbers import ShipsUsage

FOLDER = Path(__file__).parent

__all__ = ["DRILLS", "FOLDER", "Ships", "ShipsJudge", "ShipsUsage"]
