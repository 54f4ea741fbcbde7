"""Sea Battle, the smallest game here. docs/contributors/adding-a-game.md walks through these files."""

from pathlib import Path

from games.sea_battle.judge import SeaBattleJudge, heat_map
from games.sea_battle.rules import SeaBattle
from games.sea_battle.unused_numbers import SeaBattleUsage

FOLDER = Path(__file__).parent

__all__ = ["FOLDER", "SeaBattle", "SeaBattleJudge", "SeaBattleUsage", "heat_map"]
