"""Three games of a quarter of an hour, each one part of a real game, whose rules it calls.

See docs/teachers/minigames.md.
"""

from pathlib import Path

from games.core import registry
from games.minigames.ages import AgesGame, AgesJudge
from games.minigames.commons import CommonsGame, CommonsJudge, Quota
from games.minigames.market import MarketGame, MarketJudge
from games.minigames.unused_numbers import AgesUsage, CommonsUsage, MarketUsage

FOLDER = Path(__file__).parent


def register() -> None:
    """After the real games. Each is named `lesson_…`, and `games.names()` doesn't list it."""
    for name, title, real, rules, judge, variants, usage in (
        ("market", "The Gold Market", "navegador", MarketGame, MarketJudge, (), MarketUsage),
        ("ages", "The Ages of Ships", "ships", AgesGame, AgesJudge, (), AgesUsage),
        ("commons", "The Shared Sea", "resource_hog", CommonsGame, CommonsJudge, (Quota,), CommonsUsage),
    ):
        registry.register(
            f"lesson_{name}",
            rules,
            title=title,
            credit=f"This lesson is our own cut of a larger game. {registry.spec(real).credit}",
            edition=FOLDER / f"{name}-edition.toml",
            rulebook=FOLDER / f"{name}-rulebook.toml",
            board=f"widgets.boards.minigames.{name}:{name.capitalize()}Board",
            judge=judge,
            variants=variants,
            listed=False,
            usage=usage,
        )
