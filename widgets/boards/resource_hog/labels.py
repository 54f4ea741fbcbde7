"""What the board calls things, and which drawing stands for each."""

from games.resource_hog.pieces import LAKE, NAMES, water_of
from games.resource_hog.state import Area, State

TOKEN_DRAWINGS = {"peasants": "peasant", "nobles": "noble", "trade": "scales"}
JOBS = {"clear": "Fell", "knight": "Knight"}
HOMES = ("castle", "motte", "manor")


def seat_of_power(area: Area) -> str:
    return next((building for building in HOMES if building in area.buildings), "")


def job_label(state: State, job: str) -> str:
    if water := water_of(job):
        return "Lake" if water == LAKE else state.numbers.seas[water].name
    return JOBS.get(job, job.capitalize())


def name(thing: str) -> str:
    """Of a good or a building."""
    return NAMES.get(thing, thing)
