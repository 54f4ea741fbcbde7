"""Resource Hog, with a file for each section of its rules."""

from pathlib import Path

from games.core.notebooks import NOTEBOOKS
from games.core.registry import register
from games.resource_hog.drills import DRILLS
from games.resource_hog.judge import ResourceHogJudge
from games.resource_hog.odds import battle_odds
from games.resource_hog.rules import ResourceHog
from games.resource_hog.unused_numbers import ResourceHogUsage
from games.resource_hog.variants import VARIANTS
from games.resource_hog.yearly_tables import almanac, leave_alone

FOLDER = Path(__file__).parent

__all__ = [
    "DRILLS",
    "FOLDER",
    "VARIANTS",
    "ResourceHog",
    "ResourceHogJudge",
    "ResourceHogUsage",
    "almanac",
    "battle_odds",
    "leave_alone",
]

register(
    "resource_hog",
    ResourceHog,
    credit="Resource Hog is a hobby design. Its events and actions are its author's; the island and goal are ours.",
    edition=FOLDER / "edition.toml",
    rulebook=FOLDER / "rulebook.toml",
    board="widgets.boards.resource_hog:ResourceHogBoard",
    course=FOLDER / "course",
    notebooks=NOTEBOOKS / "resource_hog",
    drills=DRILLS,
    judge=ResourceHogJudge,
    variants=VARIANTS,
    usage=ResourceHogUsage,
)
