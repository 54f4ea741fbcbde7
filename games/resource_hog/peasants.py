"""The peasants action: allocating, building and walking."""

from functools import cache

from games.core.move import Move, listed
from games.resource_hog import job_lists
from games.resource_hog.pieces import BUILDINGS, EXTENDS, WARES, goods_text, water_of, worker
from games.resource_hog.state import Area, State
from games.wording import Ledger, Note

Bar = tuple[str, str]
"""A rule's id, and the sentence of its refusal."""

BUILD = {building: listed("build", building) for building in BUILDINGS}
OUT_OF_REACH = ("land.areas", "Nobody can fish in {water:name} from {area:name}.")
NO_FIELD = ("work.fields", "{area:name} has {fields:#field}, and farmers and herders leave none free.")
NO_MANOR = ("work.knight", "A noble is made at a manor, and {area:name} has none.")
HAS_SQUIRE = ("work.knight", "{area:name} already has a squire waiting to be knighted.")
USED_UP = {
    "clear": ("work.clear", "{area:name} has no woodland left to fell."),
    "mine": ("work.mine", "{area:name} has no deposit to dig."),
    "hunt": ("work.hunt", "{area:name} has no game left."),
    "catch": ("work.hunt", "{area:name} has no game left, and cattle are caught from the game."),
}
FISHED_OUT = ("work.fish", "No fish are left in {water:name}.")


def free(state: State, area: Area) -> int:
    """Idle peasants who may still act in this action."""
    return state.idle(area) - state.action.moved.count(area.id)


def settled_jobs(state: State, area: Area) -> tuple[str, ...]:
    """Those that were held when the action began."""
    return area.jobs[: len(area.jobs) - state.action.allocated.count(area.id)]


def within_reach(state: State, start: Area) -> list[str]:
    """The other areas that are joined to this one through its owner's."""
    found = [start.id]
    areas = state.areas
    for id in found:
        for other in areas[id].site.borders:
            if other not in found and areas[other].owner == start.owner:
                found.append(other)
    return found[1:]


def moves(state: State) -> list[Move]:
    area = state.open
    found = []
    if hands := free(state, area):
        found += [job_move("work", job) for job in area.site.jobs if not _job_barred(state, area, job)]
        found += [
            BUILD[building]
            for building, cost in state.numbers.costs.items()
            if cost.crew <= hands and not building_barred(area, building)
        ]
        if reach := within_reach(state, area):
            found += [listed("walk", id) for id in state.areas if id in reach]
    settled = settled_jobs(state, area)
    found += [job_move("rest", job) for job in area.site.jobs if job in settled]
    if state.action.room:
        found += [listed("take", good) for good in WARES if area.goods[good]]
    return found


@cache
def job_move(verb: str, job: str) -> Move:
    return listed(verb, *job.split())


def _short_of_hands(state: State, rule: str) -> Note | None:
    area = state.open
    if free(state, area):
        return None
    if state.idle(area):
        return Note("peasants.move", "The idle peasants in {area:name} have just walked there.", area=area.id)
    if settled_jobs(state, area):
        return Note(rule, "Nobody in {area:name} is idle. Rest a worker first.", area=area.id)
    return Note(rule, "{area:name} has no peasant left who can act in this action.", area=area.id)


def _job_barred(state: State, area: Area, job: str) -> Bar | None:
    if job in ("farm", "herd"):
        return None if job_lists.free_fields(area) else NO_FIELD
    if job == "knight":
        if "manor" not in area.buildings:
            return NO_MANOR
        return HAS_SQUIRE if job in area.jobs else None
    return USED_UP.get(job, FISHED_OUT) if job_lists.stock(state, area, job) == 0 else None


def bar_to_job(state: State, area: Area, job: str) -> Note | None:
    bar = _job_barred(state, area, job) if job in area.site.jobs else OUT_OF_REACH
    return Note(*bar, area=area.id, water=water_of(job), fields=area.fields) if bar else None


def refuse_work(state: State, *job: str) -> Note | None:
    return bar_to_job(state, state.open, " ".join(job)) or _short_of_hands(state, "peasants.allocate")


def work(state: State, ledger: Ledger, *words: str) -> None:
    area = state.open
    job = " ".join(words)
    job_lists.hire(state, area, job)
    state.action.allocated += (area.id,)
    told = "A peasant in {area:name} becomes a {worker}" + (" in {water:name}." if water_of(job) else ".")
    ledger.add("peasants.allocate", told, area=area.id, worker=worker(job), water=water_of(job))


def building_barred(area: Area, building: str) -> Bar | None:
    if building in area.buildings:
        return "work.site", "{area:name} already has its {building:name}."
    if building in area.crews:
        return "work.site", "A crew in {area:name} is already at work on this year's {building:name}."
    if building == "mine" and not area.deposit:
        return "work.site", "A mine needs a deposit, and {area:name} has none."
    if building == "harbour" and not area.site.seas:
        return "work.site", "A harbour needs a sea, and {area:name} is on no coast."
    if building in EXTENDS and EXTENDS[building] not in area.buildings:
        return "work.build", "A {building:name} is built onto a {foundation}, and {area:name} has none."
    return None


def bar_to_building(area: Area, building: str) -> Note | None:
    bar = building_barred(area, building)
    return Note(*bar, area=area.id, building=building, foundation=EXTENDS.get(building)) if bar else None


def refuse_build(state: State, building: str) -> Note | None:
    area = state.open
    crew = state.numbers.costs[building].crew
    if bar := bar_to_building(area, building):
        return bar
    if (hands := free(state, area)) < crew:
        short = "A {building:name} takes a crew of {crew}, and {area:name} has {hands:#idle peasant} free to join it."
        return Note("work.site", short, building=building, crew=crew, area=area.id, hands=hands)
    return None


def build(state: State, ledger: Ledger, building: str) -> None:
    area = state.open
    cost = state.numbers.costs[building]
    area.crews = tuple(each for each in BUILDINGS if each == building or each in area.crews)
    begun = "A crew of {crew} starts on a {building:name} in {area:name}. It will need {goods} there in event 4."
    ledger.add("work.site", begun, crew=cost.crew, building=building, area=area.id, goods=goods_text(cost.goods))


def refuse_rest(state: State, *words: str) -> Note | None:
    area = state.open
    job = " ".join(words)
    if job in settled_jobs(state, area):
        return None
    if job in area.jobs:
        fresh = "Every such {worker} in {area:name} got the job in this action, and keeps it until the next."
        return Note("peasants.allocate", fresh, worker=worker(job), area=area.id)
    none = "{area:name} has no {worker}" + (" in {water:name}." if water_of(job) else ".")
    return Note("peasants.jobs", none, area=area.id, worker=worker(job), water=water_of(job))


def rest(state: State, ledger: Ledger, *words: str) -> None:
    area = state.open
    job = " ".join(words)
    settled = settled_jobs(state, area)
    job_lists.release(state, area, len(settled) - 1 - settled[::-1].index(job))
    ledger.add("peasants.jobs", "A {worker} in {area:name} stops work, and is idle.", worker=worker(job), area=area.id)


def refuse_walk(state: State, to: str) -> Note | None:
    area = state.open
    if to == area.id:
        return Note("peasants.move", "The peasants are in {to:name} already.", to=to)
    if state.areas[to].owner != state.seat:
        return Note("peasants.move", "Peasants keep to their lord's land, and {who} doesn't own {to:name}.", to=to)
    if to not in within_reach(state, area):
        return Note("peasants.move", "{who}'s land doesn't stretch from {area:name} to {to:name}.", area=area.id, to=to)
    return _short_of_hands(state, "peasants.move")


def walk(state: State, ledger: Ledger, to: str) -> None:
    area = state.open
    area.peasants -= 1
    state.areas[to].peasants += 1
    state.action.moved += (to,)
    state.action.room = state.numbers.load
    ledger.add(
        "peasants.move", "A peasant walks from {area:name} to {to:name}, and is idle there.", area=area.id, to=to
    )


def refuse_take(state: State, good: str) -> Note | None:
    if not state.action.room:
        full = "Only a peasant who has just set out can take goods along, and no more than {load}."
        return Note("peasants.move", full, load=state.numbers.load)
    if not state.open.goods[good]:
        return Note("land.contents", "{area:name} has no {good:name}.", area=state.open.id, good=good)
    return None


def take(state: State, ledger: Ledger, good: str) -> None:
    to = state.action.moved[-1]
    state.open.goods[good] -= 1
    state.areas[to].goods[good] += 1
    state.action.room -= 1
    ledger.add("peasants.move", "The peasant carries 1 {good:name} to {to:name}.", good=good, to=to)
