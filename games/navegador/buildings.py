"""Putting up factories, shipyards and churches."""

from games.core.move import Move, listed
from games.navegador.cash import too_dear
from games.navegador.pieces import BUILDING_NAMES, BUILDINGS
from games.navegador.state import Action, State
from games.wording import Ledger, Note

_BUILDS = {building: listed("build", building) for building in BUILDINGS}


def price(state: State, building: str) -> int | None:
    """The cheapest price left in a row, if any is."""
    left = state.buildings[building]
    return state.numbers.chart[building].prices[-left] if left else None


def workers_needed(state: State, action: Action, building: str) -> int:
    return action.busy_workers + state.numbers.chart[building].workers


def moves(state: State, action: Action) -> list[Move]:
    player = state.players[state.seat]
    found = []
    free = player.workers - action.busy_workers
    cash = player.cash
    left = state.buildings
    for building, (workers, prices) in state.numbers.chart.items():
        if workers <= free and left[building] and prices[-left[building]] <= cash:
            found.append(_BUILDS[building])
    return found


def refuse(state: State, action: Action, building: str) -> Note | None:
    cost = price(state, building)
    name = BUILDING_NAMES[building]
    if cost is None:
        return Note("build.price", "Every {name} has been sold.", name=name)
    if workers_needed(state, action, building) > state.player.workers:
        return Note(
            "build.workers",
            "A {name} needs {needed:#worker} besides the {busy} already at work, and {who} has {workers} in all."
            if action.busy_workers
            else "A {name} needs {needed:#worker}, and {who} has {workers}.",
            name=name,
            needed=state.numbers.chart[building].workers,
            busy=action.busy_workers,
            workers=state.player.workers,
        )
    return too_dear(state, "The cheapest {name}", cost, name=name)


def build(state: State, action: Action, ledger: Ledger, building: str) -> None:
    player = state.player
    cost = price(state, building)
    assert cost is not None
    player.cash -= cost
    state.buildings[building] -= 1
    action.busy_workers = workers_needed(state, action, building)
    if building == "shipyard":
        player.shipyards += 1
    elif building == "church":
        player.churches += 1
    else:
        player.factories[building] += 1
    if ledger.is_read:
        ledger.add("build.price", "{who} builds a {name} for {cost}.", name=BUILDING_NAMES[building], cost=cost)
