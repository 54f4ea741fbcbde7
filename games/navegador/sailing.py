"""Sailing and exploring."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from games.core.move import Move, listed
from games.navegador.numbers import Numbers
from games.navegador.pieces import BOARD_ORDER, REGIONS
from games.navegador.state import Action, State
from games.wording import Ledger, Note


@lru_cache(maxsize=4096)
def distances(numbers: Numbers, explored: frozenset[str], origin: str) -> dict[str, int]:
    """The borders to cross to each other region that can be reached by way of explored ones, in board order."""
    found = {origin: 0}
    queue = [origin]
    for region in queue:
        if region in explored or region == origin:
            for neighbour in numbers.neighbours[region] - found.keys():
                found[neighbour] = found[region] + 1
                queue.append(neighbour)
    return {region: found[region] for region in REGIONS if found.get(region)}


def sailing_range(state: State) -> int:
    return state.numbers.range[state.phase - 1]


def _in_range(numbers: Numbers, explored: frozenset[str], origin: str, most: int) -> list[str]:
    return [region for region, borders in distances(numbers, explored, origin).items() if borders <= most]


@lru_cache(maxsize=4096)
def _courses(
    numbers: Numbers, explored: frozenset[str], origin: str, most: int
) -> tuple[tuple[Move, ...], tuple[str, ...]]:
    """What a ship can reach: its moves to explored regions, and the unexplored ones that it could help to explore."""
    regions = _in_range(numbers, explored, origin, most)
    return (
        tuple(listed("sail", origin, region) for region in regions if region in explored),
        tuple(region for region in regions if region not in explored),
    )


def idle_ships(state: State, action: Action, region: str) -> int:
    """The player's ships in a region that have done nothing yet in this action."""
    return state.player.ships.get(region, 0) - action.busy_ships.get(region, 0)


def fleet_sizes(numbers: Numbers, region: str) -> range:
    needed = numbers.fleet[region].needed
    return range(needed, (needed if numbers.sail_after_exploring else numbers.ships.most) + 1)


def moves(state: State, action: Action) -> list[Move]:
    found: list[Move] = []
    ships = state.players[state.seat].ships
    if not ships:
        return found
    numbers = state.numbers
    busy = action.busy_ships
    most = sailing_range(state)
    within_reach: dict[str, tuple[str, ...]] = {}
    for origin in sorted(ships, key=BOARD_ORDER.__getitem__):
        if idle := ships[origin] - busy.get(origin, 0):
            sailings, unexplored = _courses(numbers, state.explored, origin, most)
            found += sailings
            if action.discovery is None:
                for region in unexplored:
                    within_reach[region] = within_reach.get(region, ()) + (origin,) * idle
    for region, fleet in within_reach.items():
        found += _expeditions(numbers, region, fleet)
    return found


@lru_cache(maxsize=4096)
def _expeditions(numbers: Numbers, region: str, ships: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(listed("explore", region, *fleet) for fleet in _fleets(ships, fleet_sizes(numbers, region)))


def _fleets(ships: Sequence[str], sizes: range) -> Iterator[tuple[str, ...]]:
    """Each different choice of ships, where those of one region are alike."""
    if len(sizes) == 1 and len(ships) <= 8:
        yield from dict.fromkeys(combinations(ships, sizes[0]))
        return
    fleets: list[tuple[str, ...]] = [()]
    for origin in dict.fromkeys(ships):
        most = ships.count(origin)
        fleets = [fleet + (origin,) * n for fleet in fleets for n in range(min(most, sizes[-1] - len(fleet)) + 1)]
    yield from (fleet for fleet in fleets if len(fleet) in sizes)


def refuse_sail(state: State, action: Action, origin: str, region: str) -> Note | None:
    if region not in state.explored:
        return Note(
            "explore.fleet",
            "{region:name} is unexplored. One ship can't just sail in: exploring it takes {needed:#ship}.",
            region=region,
            needed=state.numbers.fleet[region].needed,
        )
    return _refuse_course(state, action, origin, region, 1)


def _refuse_course(state: State, action: Action, origin: str, region: str, ships: int) -> Note | None:
    there = state.player.ships.get(origin, 0)
    idle = idle_ships(state, action, origin)
    borders = distances(state.numbers, state.explored, origin).get(region)
    if not there:
        why = "{who} has no ship in {origin:name}."
    elif there < ships:
        why = "That takes {ships} ships from {origin:name}, and {who} has {there} there."
    elif idle < ships:
        why = "A ship sails once in an action, and {who} has {idle:#ship} in {origin:name} still free to move."
    elif origin == region:
        why = "The ship is in {origin:name} already."
    elif borders is None:
        why = "No way leads from {origin:name} to {region:name} through explored regions."
    elif borders > sailing_range(state):
        why = "{region:name} is {borders} borders from {origin:name}, and in phase {phase:roman} a ship crosses {most}."
    else:
        return None
    return Note(
        "sailing.range",
        why,
        origin=origin,
        region=region,
        ships=ships,
        there=there,
        idle=idle,
        borders=borders,
        phase=state.phase,
        most=sailing_range(state),
    )


def sail(state: State, action: Action, ledger: Ledger, origin: str, region: str) -> None:
    state.player.add_ships(origin, -1)
    _arrive(state, action, region, 1)
    if ledger.is_read:
        rule = "explore.follow" if region == action.discovery else "sailing.range"
        ledger.add(rule, "{who} sails a ship from {origin:name} to {region:name}.", origin=origin, region=region)


def _arrive(state: State, action: Action, region: str, ships: int) -> None:
    if ships:
        state.player.add_ships(region, ships)
        action.busy_ships[region] = action.busy_ships.get(region, 0) + ships


def fleet_rule(numbers: Numbers, region: str) -> str:
    return "explore.danger" if numbers.fleet[region].dangerous else "explore.fleet"


def refuse_explore(state: State, action: Action, region: str, *origins: str) -> Note | None:
    if region in state.explored:
        return Note("explore.fleet", "{region:name} is explored already, so ships simply sail there.", region=region)
    if action.discovery:
        why = "{who} has explored {found:name} in this action, and one discovery is the limit."
        return Note("explore.once", why, found=action.discovery)
    sizes = fleet_sizes(state.numbers, region)
    if len(origins) < sizes[0] or (len(origins) > sizes[0] and state.numbers.sail_after_exploring):
        why = "Exploring {region:name} takes {needed:#ship}, not {sent}."
        return Note(fleet_rule(state.numbers, region), why, region=region, needed=sizes[0], sent=len(origins))
    for origin in dict.fromkeys(origins):
        if refusal := _refuse_course(state, action, origin, region, origins.count(origin)):
            return refusal
    return None


def explore(state: State, action: Action, ledger: Ledger, region: str, *origins: str) -> None:
    player = state.player
    numbers = state.numbers
    stack = state.stacks[region]
    lost = numbers.fleet[region].lost
    reward = stack[0] if stack else 0
    for origin in origins:
        player.add_ships(origin, -1)
    _arrive(state, action, region, len(origins) - lost)
    state.explored |= {region}
    action.discovery = region
    player.explorers += 1
    player.cash += reward
    if not ledger.is_read:
        return
    ledger.add(
        fleet_rule(numbers, region),
        "{who} explores {region:name} with {sent:#ship}, loses {lost} and gains an explorer.",
        region=region,
        sent=len(origins),
        lost=lost,
    )
    ledger.add(
        "explore.reward",
        "{region:name} shows {good} at {stack}. The bank pays {who} the cheapest price: {reward}."
        if stack
        else "{region:name} has no colony tokens, so the bank pays nothing.",
        region=region,
        good=numbers.good[region],
        stack=stack,
        reward=reward,
    )
