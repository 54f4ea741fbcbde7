"""The trading board. It is stored as a count of filled slots for each good."""

from games.resource_hog.state import State
from games.wording import Ledger


def sale_prices(state: State, good: str, amount: int) -> tuple[int, ...]:
    """The lowest free slots, in the order filled. Fewer than `amount` if the board has no room."""
    filled = state.market[good]
    return state.numbers.slots[good][filled : filled + amount]


def purchase_prices(state: State, good: str, amount: int) -> tuple[int, ...]:
    """The highest filled slots, in the order emptied. Fewer than `amount` if the board runs out."""
    filled = state.market[good]
    return state.numbers.slots[good][max(0, filled - amount) : filled][::-1]


def selling_price(state: State, good: str) -> int | None:
    return next(iter(sale_prices(state, good, 1)), None)


def buying_price(state: State, good: str) -> int | None:
    return next(iter(purchase_prices(state, good, 1)), None)


def drifted(filled: int, row: int, rows: int) -> int:
    """The count after event 19, on a board with this many rows of this many slots."""
    top = max(0, filled - 1) // row
    middle = rows // 2
    if top < middle:
        return (top + 1) * row + 1
    if top > middle:
        return top * row - 1
    return filled - 1 if filled == (middle + 1) * row else filled


def adjust(state: State, ledger: Ledger) -> None:
    row = state.numbers.row
    for good, filled in state.market.items():
        state.market[good] = now = drifted(filled, row, len(state.numbers.slots[good]) // row)
        if now != filled:
            told = "On the trading board, {good:name} drifts from {filled:#marker} to {now}."
            ledger.add("trade.adjust", told, good=good, filled=filled, now=now)
