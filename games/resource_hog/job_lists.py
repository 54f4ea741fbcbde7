"""Giving out jobs and ending them, so that an area's list and the seas' queues always agree (`peasants.jobs`)."""

from games.resource_hog.pieces import WORKERS, water_of
from games.resource_hog.state import Area, State


def hire(state: State, area: Area, job: str) -> None:
    area.jobs += (job,)
    if (sea := water_of(job)) in state.queues:
        state.queues[sea] += (area.id,)


def release(state: State, area: Area, place: int) -> None:
    """End the job at this place in the area's list."""
    job, earlier = area.jobs[place], area.jobs[:place]
    area.jobs = earlier + area.jobs[place + 1 :]
    if (sea := water_of(job)) in state.queues:
        queue = state.queues[sea]
        turn = [turn for turn, id in enumerate(queue) if id == area.id][earlier.count(job)]
        state.queues[sea] = queue[:turn] + queue[turn + 1 :]


def lose_peasants(state: State, area: Area, count: int) -> None:
    """The idle go first, then the latest allocated. Nobody is building by then."""
    area.peasants -= count
    while len(area.jobs) > area.peasants:
        release(state, area, len(area.jobs) - 1)


def stock(state: State, area: Area, job: str) -> int | None:
    """What is left of the thing that a job uses up, or None if it uses up nothing."""
    if job == "clear":
        return area.woodland
    if job == "mine":
        return area.deposit
    if job in ("hunt", "catch"):
        return area.game
    return None if job in WORKERS else state.fish(area, water_of(job))


def free_fields(area: Area) -> int:
    return area.fields - area.jobs.count("farm") - area.jobs.count("herd")
