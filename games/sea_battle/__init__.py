"""Sea Battle, the smallest game here. docs/contributors/adding-a-game.md walks through these files."""

from pathlib import Path

from games.core.notebooks import NOTEBOOKS
from games.core.registry import register
from games.sea_battle.judge import SeaBattleJudge, heat_map
from games.sea_battle.rules import SeaBattle
from games.sea_battle.unused_numbers import SeaBattleUsage

FOLDER = Path(__file__).parent

__all__ = ["FOLDER", "SeaBattle", "SeaBattleJudge", "SeaBattleUsage", "heat_map"]

register(
    "sea_battle",
    SeaBattle,
    credit="Sea Battle is a traditional pencil game, and its inventor is unknown.",
    edition=FOLDER / "edition.toml",
    rulebook=FOLDER / "rulebook.toml",
    board="widgets.boards.sea_battle:SeaBattleBoard",
    judge=SeaBattleJudge,
    course=FOLDER / "course",
    notebooks=NOTEBOOKS / "sea_battle",
    usage=SeaBattleUsage,
)
