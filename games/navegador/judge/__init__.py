"""What the greedy bot makes of a Navegador position. Its styles are a small table in styles.py."""

from games.navegador.judge.judge import NavegadorJudge
from games.navegador.judge.styles import STYLES, Style

__all__ = ["STYLES", "NavegadorJudge", "Style"]
