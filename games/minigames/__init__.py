"""Three games of a quarter of an hour, each one part of a real game, whose rules it calls.

See docs/teachers/minigames.md.
"""

from pathlib import Path

from games.core.registry import register, spec
from games.minigames.ages import AgesGame, AgesJudge
from games.minigames.commons import CommonsGame, CommonsJudge, Quota
from games.minigames.market import MarketGame, MarketJudge
from games.minigames.unused_numbers import AgesUsage, CommonsUsage, MarketUsage

FOLDER = Path(__file__).parent
SCENARIOS = "widgets.classroom.minigames.scenarios"


def _credit(whole_game: str) -> str:
    return f"This lesson is our own cut of a larger game. {spec(whole_game).credit}"


register(
    "lesson_market",
    MarketGame,
    title="The Gold Market",
    minigame_of="navegador",
    credit=_credit("navegador"),
    edition=FOLDER / "market-edition.toml",
    rulebook=FOLDER / "market-rulebook.toml",
    board="widgets.boards.minigames.market:MarketBoard",
    judge=MarketJudge,
    usage=MarketUsage,
    scenarios=SCENARIOS,
    listed=False,
)

register(
    "lesson_ages",
    AgesGame,
    title="The Ages of Ships",
    minigame_of="ships",
    credit=_credit("ships"),
    edition=FOLDER / "ages-edition.toml",
    rulebook=FOLDER / "ages-rulebook.toml",
    board="widgets.boards.minigames.ages:AgesBoard",
    judge=AgesJudge,
    usage=AgesUsage,
    scenarios=SCENARIOS,
    listed=False,
)

register(
    "lesson_commons",
    CommonsGame,
    title="The Shared Sea",
    minigame_of="resource_hog",
    credit=_credit("resource_hog"),
    edition=FOLDER / "commons-edition.toml",
    rulebook=FOLDER / "commons-rulebook.toml",
    board="widgets.boards.minigames.commons:CommonsBoard",
    judge=CommonsJudge,
    variants=(Quota,),
    usage=CommonsUsage,
    scenarios=SCENARIOS,
    listed=False,
)
