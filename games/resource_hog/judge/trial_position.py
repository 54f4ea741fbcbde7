"""A model of the position on which variants are measured, and the changes that are tried on it.

The model leaves out all that the player's own moves change within an action, so it stays the same for the whole action.
"""

from typing import NamedTuple

from games.core.move import Move
from games.core.variant_memory import POINTS, PROGRESS
from games.resource_hog import job_lists
from games.resource_hog.pieces import (
    ACTION_OF,
    BUILDINGS,
    GOODS,
    LAKE,
    PRESERVED,
    WARES,
    WORKERS,
    water_of,
)
from games.resource_hog.state import Action, Area, State
from games.resource_hog.trade import VERBS

JOBS = ("fisher", *WORKERS.values())
THINGS = (*JOBS, *BUILDINGS, "felled", "emptied", "peasant", *WARES, "gold", "noble", "post", "area")
"""What a player can have more of. Woodland is felled, the home's seas are emptied, and a post is a noble abroad."""
PURSE = 100_000
STORES = dict.fromkeys(GOODS, 0) | {good: 40 + 7 * place for place, good in enumerate(WARES)} | {"grain": 300}
"""Enough to pay an upkeep from. No two are alike, or a tax on one could hide a subsidy on another."""


class More(NamedTuple):
    """A change to the model. For a good, the number is all that the player holds."""

    thing: str
    area: str
    number: int
    job: str = ""


def model_of(state: State) -> State:
    model = state.copy()
    seat = state.seat
    realm = model.realm(seat)
    home = model.home(seat)
    each, rest = divmod(state.peasants(seat), len(realm))
    for area in realm:
        area.jobs = ()
        area.crews = ()
        area.meals = None
        area.goods = STORES.copy()
        area.peasants = each + rest * (area is home)
    for area in model.areas.values():
        area.nobles[seat] = 0
    home.nobles[seat] = state.nobles(seat)
    for player in model.players:
        player.gold = PURSE
    for sea, queue in state.queues.items():
        model.queues[sea] = tuple([id for id in queue if state.areas[id].owner != seat])
    model.market = state.numbers.start_market.copy()
    model.step = ACTION_OF.get(state.step, state.step)
    model.action = Action(seat, home.id)
    model.battle = None
    if memory := state.variant_memory:
        model.variant_memory = {key: page for key, page in memory.items() if key[1] not in (POINTS, PROGRESS)} or None
    return model


def change(state: State, more: More) -> None:
    thing = more.thing
    area = state.areas[more.area]
    number = more.number
    seat = state.seat
    if thing in JOBS:
        _employ(state, area, more.job, number)
    elif thing in WARES:
        for other in state.realm(seat):
            other.goods[thing] = number * (other is area)
    elif thing == "gold":
        state.players[seat].gold += number
    elif thing == "head":
        area.heads += (seat,) * number
    elif thing in BUILDINGS:
        area.buildings |= {thing}
    elif thing == "felled":
        area.fields += min(number, area.woodland)
        area.woodland -= min(number, area.woodland)
    elif thing == "emptied":
        state.seas.update(dict.fromkeys(area.site.seas, 0))
    elif thing == "peasant":
        area.peasants += number
    elif thing == "area":
        while area.jobs:
            job_lists.release(state, area, 0)
        area.owner = None if area.owner == seat else seat
    else:
        # The home may be left with fewer than none, so that a post never changes how many nobles there are.
        state.home(seat).nobles[seat] -= number * (thing == "post")
        area.nobles[seat] += number


def _employ(state: State, area: Area, job: str, workers: int) -> None:
    """With the fresh food that they bring, and without the fish or game that they take."""
    numbers = state.numbers
    water = water_of(job)
    for _ in range(workers):
        job_lists.hire(state, area, job)
    if water:
        area.goods["fish"] += workers * numbers.fish
    if job == "hunt":
        area.goods["meat"] += workers * numbers.hunt
    if job == "herd":
        area.goods["dairy"] += workers * numbers.cattle_per_herder * numbers.dairy_per_cattle
    if job in ("hunt", "catch"):
        area.game = max(0, area.game - workers)
    if water == LAKE:
        area.lake = max(0, area.lake - workers)
    elif water:
        state.seas[water] = max(0, state.seas[water] - workers)


def ready_for(model: State, id: str, move: Move, workers: int) -> State:
    """A copy in which the move can be made."""
    state = model.copy()
    seat = model.seat
    verb = move.verb
    area = state.areas[id]
    state.action.open = id
    if verb in ("work", "rest", "build", "walk", "take"):
        state.step = "peasants"
        area.peasants = max(area.peasants, 1)
    if verb in ("work", "rest"):
        for _ in range(workers + (verb == "rest")):
            job_lists.hire(state, area, " ".join(move.args))
    elif verb == "take":
        state.action.moved = (id,)
        state.action.room = 1
    elif verb in ("march", "fight") and move.args:
        state.step = "nobles"
        field = state.areas[move.args[0]]
        state.home(seat).nobles[seat] -= min(1, state.home(seat).nobles[seat])
        field.nobles[seat] += 1
    elif verb in VERBS:
        state.step = "trade"
        area.buildings |= {"harbour"}
    elif state.step == "food":
        area.goods.update(dict.fromkeys(PRESERVED, 2))
    return state
