"""What the bots make of a Ships position. The greedy bot's styles are a small table in styles.py."""

from games.ships.judge.judge import ShipsJudge
from games.ships.judge.styles import STYLES, Style

__all__ = ["STYLES", "ShipsJudge", "Style"]
