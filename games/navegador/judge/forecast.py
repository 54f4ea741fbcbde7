"""The features of a position from which the final score is forecast. forecast.toml holds their weights."""

from math import log1p

from games.navegador import sailing
from games.navegador.judge.values import typical_numbers
from games.navegador.pieces import COLUMNS, GOODS, OVERSEAS
from games.navegador.state import Player, State


def features(state: State) -> list[dict[str, float]]:
    prices = _lasting_prices(state)
    seats = len(state.players)
    frontier = [
        region
        for region in OVERSEAS
        if region not in state.explored and not state.explored.isdisjoint(state.numbers.neighbours[region])
    ]
    points = typical_numbers(state.numbers).points
    found = []
    for seat, player in enumerate(state.players):
        wait = (seat - state.seat) % seats
        turn_order = {"moves_soon": 1 - wait / seats, "card": float(seat == state.card_holder)}
        items = _money_and_workers(state, player, prices) | _ships(state, player, frontier) | turn_order
        # Whoever has had their last turn can make nothing more of anything.
        active = state.final_turns is None or wait < state.final_turns
        scaled = {name: amount * points for name, amount in items.items()} | _columns(state, player)
        found.append(scaled if active else dict.fromkeys(scaled, 0.0))
    return found


def _lasting_prices(state: State) -> dict[str, tuple[int, int]]:
    """What a colony and a factory of each good will earn, once sellers and processors have pushed its marker."""
    numbers = state.numbers
    prices = {}
    for good in GOODS:
        sellers = sum(player.colonies[good] for player in state.players)
        processors = sum(player.factories[good] for player in state.players) + len(state.players) / len(GOODS)
        row = round((numbers.rows - 1) * sellers / (sellers + processors))
        prices[good] = numbers.price[good][row], numbers.factory_income[row]
    return prices


def _money_and_workers(state: State, player: Player, prices: dict[str, tuple[int, int]]) -> dict[str, float]:
    numbers = state.numbers
    price = typical_numbers(state.numbers).price
    income = 0
    today = 0
    for good, (sale, processing) in prices.items():
        colonies = player.colonies[good]
        factories = player.factories[good]
        row = state.market[good] - 1
        income += max(colonies * sale, factories * processing)
        today += max(colonies * numbers.price[good][row], factories * numbers.factory_income[row])
    return {
        "cash": player.cash / price,
        "first_cash": log1p(player.cash / price),
        "income": income / price,
        "first_income": log1p(income / price),
        "income_today": today / price,
        "workers": player.workers,
        "first_workers": log1p(player.workers),
        "can_build_all": player.workers >= max(row.workers for row in numbers.chart.values()),
        "first_shipyards": log1p(player.shipyards),
        "first_churches": log1p(player.churches),
    }


def _ships(state: State, player: Player, frontier: list[str]) -> dict[str, float]:
    nearness = 0.0
    by_colonies = 0.0
    for origin, ships in player.ships.items():
        borders = sailing.distances(state.numbers, state.explored, origin)
        away = min((borders[region] for region in frontier if region in borders), default=None)
        nearness += ships * 0.6 ** ((away - 1) / sailing.sailing_range(state)) if away else 0.0
        by_colonies += min(ships, len(state.stacks.get(origin, ())))
    return {
        "ships": player.fleet,
        "first_ships": log1p(player.fleet),
        "near_the_frontier": nearness,
        "by_colonies": by_colonies,
    }


def _columns(state: State, player: Player) -> dict[str, float]:
    """In points: what a column's next privilege would add, and what its privileges add to each item still to come."""
    numbers = state.numbers
    found = {}
    room = []
    on_offer = [0.0]
    for column in COLUMNS:
        gain = numbers.sheet[column].gain
        taken = player.privileges[column]
        found[column] = float(gain * player.count(column))
        found[f"privileges_{column}"] = float(gain * taken)
        # The last slot is the King's.
        room.append(found[column] * max(0, numbers.most_privileges - 1 - taken))
        on_offer.append(found[column] if state.gallery[column] and room[-1] else 0.0)
    return found | {"room": sum(room), "best_room": max(room), "on_offer": max(on_offer)}
