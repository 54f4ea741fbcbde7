"""The most that one market action can earn."""

from games.core.move import Move, listed
from games.navegador import market
from games.navegador.judge.variants import InForce
from games.navegador.pieces import GOODS
from games.navegador.state import Action, State

Batch = tuple[float, str, int]
"""Income, verb and units."""


def best_trades(state: State, action: Action, varied: InForce | None, coin: float) -> list[tuple[float, Move]]:
    """A batch of each good with its income. The orange factory goes to the good where it adds most."""
    player = state.players[state.seat]
    batches: dict[str, Batch] = {}
    most_added, orange = 0.0, {}
    for good in GOODS:
        if good not in action.traded:
            colonies, factories = player.colonies[good], player.factories[good]
            each, capacity = market.factory_income(state, good), market.most_processed(state, action, good)
            sale: Batch = (colonies * market.price(state, good), "sell", colonies)
            own: Batch = (factories * each, "process", factories)
            with_orange: Batch = (capacity * each, "process", capacity)
            if varied:
                sale, own, with_orange = [_varied(state, varied, coin, good, *it) for it in (sale, own, with_orange)]
            batches[good] = batch = sale if sale > own else own
            if (added := with_orange[0] - batch[0]) > most_added:
                most_added, orange = added, {good: with_orange}
    return [(income, listed(verb, good, units)) for good, (income, verb, units) in (batches | orange).items() if income]


def _varied(state: State, varied: InForce, coin: float, good: str, income: float, verb: str, most: int) -> Batch:
    """Under a variant, a smaller batch may be the best or the only one."""
    best: Batch = (0, verb, 0)
    for units in range(most, 0, -1):
        move = listed(verb, good, units)
        if not varied.rules.refuse(state, move):
            added = varied.added(state, move)
            best = max(best, (income * units / most + added / coin, verb, units))
            if not added:
                break
    return best
