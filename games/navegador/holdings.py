"""What a player has, and giving or taking it outside the rules: for variants, head starts and experiments."""

from games.navegador.pieces import BUILDING_NAMES, COLUMNS, GOODS, HOME, REGIONS
from games.navegador.position import MOST_CASH, MOST_ITEMS
from games.navegador.state import Player, State

COLONIES = {f"{good}_colonies": good for good in GOODS}
FACTORIES = {f"{good}_factories": good for good in GOODS}
_BY_GOOD = tuple(zip(GOODS, COLONIES, FACTORIES, strict=True))
BUILDINGS = FACTORIES | {"shipyards": "shipyard", "churches": "church"}
UNITS = {key: f"{good} colony/{good} colonies" for key, good in COLONIES.items()} | {
    key: f"{good} factory/{good} factories" for key, good in FACTORIES.items()
}
GIFTS = {key: f"a {BUILDING_NAMES[building]}" for key, building in BUILDINGS.items()} | {
    key: f"a {good} colony" for key, good in COLONIES.items()
}


def holdings(state: State, seat: int) -> dict[str, int]:
    player = state.players[seat]
    return {
        "cash": player.cash,
        "workers": player.workers,
        "ships": sum(player.ships.values()),
        "toll": state.action.toll if state.action and seat == state.seat else 0,
        "colonies": sum(player.colonies.values()),
        "factories": sum(player.factories.values()) + 1,
        "explorers": player.explorers,
        "shipyards": player.shipyards,
        "churches": player.churches,
        "privileges": sum(player.privileges.values()),
    }


def counts(state: State, seat: int) -> dict[str, int]:
    found = holdings(state, seat)
    player = state.players[seat]
    for good, colonies, factories in _BY_GOOD:
        found[colonies] = player.colonies[good]
        found[factories] = player.factories[good]
    return found


def give(state: State, seat: int, thing: str, amount: int) -> None:
    """docs/games/navegador.md says which region, good or column is meant where there is a choice."""
    player = state.players[seat]
    numbers = state.numbers
    if thing == "cash":
        player.cash = _within(player.cash + amount, 0, MOST_CASH)
        return
    if thing == "workers":
        player.workers = _within(player.workers + amount, numbers.fewest_workers, numbers.workers.most)
    elif thing == "ships":
        _give_ships(player, _within(amount, -player.fleet, numbers.ships.most - player.fleet))
    elif thing == "explorers":
        player.explorers = _within(player.explorers + amount, 0, MOST_ITEMS)
    elif thing == "toll":
        action = state.action
        if action and seat == state.seat and not (action.busy_ships or action.discovery):
            action.toll = max(0, action.toll + amount)
    else:
        for _ in range(min(abs(amount), MOST_ITEMS)):
            _give_one(state, player, thing, 1 if amount > 0 else -1)
    _fit_action(state)


def _within(number: int, low: int, high: int) -> int:
    return max(low, min(number, high))


def _give_ships(player: Player, amount: int) -> None:
    if amount > 0:
        player.add_ships(HOME, amount)
        return
    for region in REGIONS:
        taken = min(-amount, player.ships.get(region, 0))
        player.add_ships(region, -taken)
        amount += taken


def _give_one(state: State, player: Player, thing: str, step: int) -> None:
    if thing == "privileges":
        _give_privilege(state, player, step)
    elif thing == "colonies" or thing in COLONIES:
        fewest_or_most = min(GOODS, key=lambda good: step * player.colonies[good])
        good = COLONIES.get(thing, fewest_or_most)
        player.colonies[good] = _within(player.colonies[good] + step, 0, MOST_ITEMS)
    elif thing == "factories":
        stock = state.buildings if step > 0 else player.factories
        _give_building(state, player, max(GOODS, key=stock.__getitem__), step)
    else:
        _give_building(state, player, BUILDINGS[thing], step)


def _give_building(state: State, player: Player, building: str, step: int) -> None:
    """It comes from the chart, and goes back there if the row has room."""
    owned = (player.factories | {"shipyard": player.shipyards, "church": player.churches})[building] + step
    if not 0 <= owned <= MOST_ITEMS or state.buildings[building] < step:
        return
    state.buildings[building] = min(state.buildings[building] - step, len(state.numbers.chart[building].prices))
    if building == "shipyard":
        player.shipyards = owned
    elif building == "church":
        player.churches = owned
    else:
        player.factories[building] = owned


def _give_privilege(state: State, player: Player, step: int) -> None:
    """It comes from the gallery, for the column where it adds most. The one that adds least is taken first."""
    numbers = state.numbers
    columns = [
        column
        for column in COLUMNS
        if 0 <= player.privileges[column] + step <= numbers.most_privileges and state.gallery[column] >= step
    ]
    if columns:
        column = max(columns, key=lambda column: step * numbers.sheet[column].gain * player.count(column))
        player.privileges[column] += step
        state.gallery[column] = min(state.gallery[column] - step, MOST_ITEMS)


def _fit_action(state: State) -> None:
    """The action in progress can't use ships or workers that are gone."""
    if action := state.action:
        player = state.player
        action.toll = min(action.toll, player.fleet)
        action.busy_workers = min(action.busy_workers, player.workers)
        action.busy_ships = {
            region: min(busy, player.ships[region])
            for region, busy in action.busy_ships.items()
            if region in player.ships
        }
