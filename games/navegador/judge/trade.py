"""The most that one market action can earn."""

from games.core.move import Move, listed
from games.navegador import market
from games.navegador.judge.effects import Effects
from games.navegador.pieces import GOODS
from games.navegador.state import Action, State

Batch = tuple[float, str, int]
"""Income, verb and units."""


def best_trades(state: State, action: Action, effects: Effects | None = None) -> list[tuple[float, Move]]:
    """A batch of each good with its income. The orange factory goes to the good where it adds most."""
    player = state.player
    batches: dict[str, Batch] = {}
    most_added, orange = 0.0, {}
    for good in GOODS:
        if good not in action.traded:
            colonies, factories = player.colonies[good], player.factories[good]
            each, capacity = market.factory_income(state, good), market.most_processed(state, action, good)
            sale: Batch = (colonies * market.price(state, good), "sell", colonies)
            own: Batch = (factories * each, "process", factories)
            with_orange: Batch = (capacity * each, "process", capacity)
            if effects:
                sale, own, with_orange = (_varied(state, effects, good, *batch) for batch in (sale, own, with_orange))
            batches[good] = max(sale, own)
            if (added := with_orange[0] - batches[good][0]) > most_added:
                most_added, orange = added, {good: with_orange}
    return [(income, listed(verb, good, units)) for good, (income, verb, units) in (batches | orange).items() if income]


def _varied(state: State, effects: Effects, good: str, income: float, verb: str, most: int) -> Batch:
    """Under a variant, a smaller batch may be the best or the only one."""
    best: Batch = (0, verb, 0)
    for units in range(1, most + 1):
        move = listed(verb, good, units)
        if not effects.rules.refuse(state, move):
            best = max(best, (income * units / most + effects.in_cash(state, move), verb, units))
    return best
