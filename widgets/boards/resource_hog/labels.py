"""What the board calls things, and which drawing stands for each."""

from games.resource_hog.pieces import LAKE, NAMES, water_of
from games.resource_hog.state import Area, State

TOKEN_DRAWINGS = {"peasants": "peasant", "nobles": "noble", "trade": "scales"}
JOBS = {"clear": "Fell", "knight": "Knight"}
STRONGHOLDS = ("castle", "motte", "manor")


def stronghold(area: Area) -> str:
    """The strongest of an area's castle, motte and manor, or "" if it has none."""
    return next((building for building in STRONGHOLDS if building in area.buildings), "")


def job_label(state: State, job: str) -> str:
    if water := water_of(job):
        return "Lake" if water == LAKE else state.numbers.seas[water].name
    return JOBS.get(job, job.capitalize())


def name(thing: str) -> str:
    """What a good or a building is called."""
    return NAMES.get(thing, thing)
