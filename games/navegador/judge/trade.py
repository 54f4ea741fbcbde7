"""The most that one market action can earn."""

from games.core.move import Move, listed
from games.navegador import market
from games.navegador.pieces import GOODS
from games.navegador.state import Action, State


def best_trades(state: State, action: Action) -> list[tuple[int, Move]]:
    """A batch of each good with its income. The orange factory goes to the good where it adds most."""
    player = state.player
    batches: dict[str, tuple[int, str, int]] = {}
    most_added, orange = 0, {}
    for good in GOODS:
        if good not in action.traded:
            colonies, factories = player.colonies[good], player.factories[good]
            each, capacity = market.factory_income(state, good), market.most_processed(state, action, good)
            batches[good] = max(
                (colonies * market.price(state, good), "sell", colonies), (factories * each, "process", factories)
            )
            if (added := capacity * each - batches[good][0]) > most_added:
                most_added, orange = added, {good: (capacity * each, "process", capacity)}
    return [(income, listed(verb, good, units)) for good, (income, verb, units) in (batches | orange).items() if income]
