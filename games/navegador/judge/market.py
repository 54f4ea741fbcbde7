"""The most that one market action can earn."""

from games.core.move import Move, listed
from games.navegador.judge.variant_effects import VariantEffects
from games.navegador.pieces import GOODS
from games.navegador.state import Action, State

Batch = tuple[float, str, int]
"""Income, verb and units."""


def income_of(state: State) -> int:
    """What `best_trades` comes to at the start of an action, without variants."""
    player = state.players[state.seat]
    numbers = state.numbers
    income = 0
    by_orange = 0
    for good, row in state.market.items():
        each = numbers.factory_income[row - 1]
        sale = player.colonies[good] * numbers.price[good][row - 1]
        own = player.factories[good] * each
        best = sale if sale > own else own
        income += best
        if own + each - best > by_orange:
            by_orange = own + each - best
    return income + by_orange


def best_trades(state: State, action: Action, variants: VariantEffects | None, coin: float) -> list[tuple[float, Move]]:
    """A batch of each good with its income. The orange factory goes to the good where it adds most."""
    player = state.players[state.seat]
    numbers = state.numbers
    batches: dict[str, Batch] = {}
    most_added = 0.0
    orange = None
    for good in GOODS:
        if good not in action.traded:
            colonies = player.colonies[good]
            factories = player.factories[good]
            row = state.market[good] - 1
            each = numbers.factory_income[row]
            capacity = factories + (not action.orange_used)
            sale: Batch = (colonies * numbers.price[good][row], "sell", colonies)
            own: Batch = (factories * each, "process", factories)
            with_orange: Batch = (capacity * each, "process", capacity)
            if variants:
                sale = _best_batch(state, variants, coin, good, *sale)
                own = _best_batch(state, variants, coin, good, *own)
                with_orange = _best_batch(state, variants, coin, good, *with_orange)
            batches[good] = batch = sale if sale > own else own
            if (added := with_orange[0] - batch[0]) > most_added:
                most_added = added
                orange = (good, with_orange)
    if orange:
        batches[orange[0]] = orange[1]
    return [(income, listed(verb, good, units)) for good, (income, verb, units) in batches.items() if income]


def _best_batch(
    state: State, variants: VariantEffects, coin: float, good: str, income: float, verb: str, most: int
) -> Batch:
    """Under a variant, a smaller batch may be the best or the only one."""
    best: Batch = (0, verb, 0)
    for units in range(most, 0, -1):
        move = listed(verb, good, units)
        if not variants.rules.refuse(state, move):
            added = variants.added(state, move)
            best = max(best, (round(income * units / most + added / coin, 3), verb, units))
            if not added:
                break
    return best
