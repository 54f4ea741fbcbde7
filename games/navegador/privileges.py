"""Taking privileges."""

from games.core.move import Move, listed
from games.navegador.pieces import COLUMNS, NOUNS
from games.navegador.state import Action, State
from games.wording import Ledger, Note

_TAKES = [(column, listed("privilege", column)) for column in COLUMNS]


def bonus_each(state: State, column: str) -> int:
    """The bonus of the slot that the player's next privilege in a column would cover."""
    return state.numbers.sheet[column].bonus[state.player.privileges[column]]


def can_spare_worker(state: State) -> bool:
    return state.players[state.seat].workers > state.numbers.fewest_workers


def has_room(state: State, column: str) -> bool:
    return state.players[state.seat].privileges[column] < state.numbers.most_privileges


def moves(state: State, action: Action) -> list[Move]:
    if not can_spare_worker(state):
        return []
    gallery = state.gallery
    taken = state.players[state.seat].privileges
    most = state.numbers.most_privileges
    return [move for column, move in _TAKES if gallery[column] and taken[column] < most]


def refuse(state: State, action: Action, column: str) -> Note | None:
    if not can_spare_worker(state):
        why = "A privilege costs a worker, and {who} has only the {workers} that must be kept."
        return Note("privilege.worker", why, workers=state.player.workers)
    if not has_room(state, column):
        why = "{who} has {most:#privilege} for {column} already, which fills the column."
        return Note("privilege.limit", why, most=state.numbers.most_privileges, column=column)
    if not state.gallery[column]:
        return Note("privilege.take", "The gallery has no privilege for {column} left.", column=column)
    return None


def take(state: State, action: Action, ledger: Ledger, column: str) -> None:
    player = state.player
    each = bonus_each(state, column)
    count = player.count(column)
    state.gallery[column] -= 1
    player.privileges[column] += 1
    player.workers -= 1
    player.cash += count * each
    if not ledger.is_read:
        return
    ledger.add(
        "privilege.take",
        "{who} gives up a worker for a {nth:th} privilege for {column}.",
        nth=player.privileges[column],
        column=column,
    )
    ledger.add(
        "privilege.bonus",
        "The bank pays {each} × {count:#{noun}} = {bonus}.",
        each=each,
        count=count,
        noun=NOUNS[column],
        bonus=count * each,
    )
