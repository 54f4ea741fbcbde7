"""What the bots make of a Resource Hog position. The greedy bot's styles are a small table in styles.py."""

from games.resource_hog.judge.judge import ResourceHogJudge
from games.resource_hog.judge.styles import STYLES, Style

__all__ = ["STYLES", "ResourceHogJudge", "Style"]
