"""Moving on the rondel, and its toll."""

from functools import lru_cache

from games.core.move import Move, listed
from games.navegador import navegador_card
from games.navegador.numbers import Numbers
from games.navegador.pieces import ACTION, REGIONS
from games.navegador.state import Action, State
from games.wording import Ledger, Note

_SCRAPS = [(region, listed("scrap", region)) for region in REGIONS]


def toll(state: State, field: str) -> int:
    """The ships that it costs to go to a field."""
    return state.numbers.tolls[state.player.rondel][field]


def go_moves(state: State) -> tuple[Move, ...]:
    player = state.players[state.seat]
    return _affordable(state.numbers, player.rondel, sum(player.ships.values()) if player.ships else 0)


@lru_cache(maxsize=4096)
def _affordable(numbers: Numbers, start: str | None, ships: int) -> tuple[Move, ...]:
    return tuple(listed("go", field) for field, owed in numbers.tolls[start].items() if owed <= ships)


def refuse_go(state: State, field: str) -> Note | None:
    player = state.player
    if player.rondel is None or toll(state, field) <= player.fleet:
        return None
    return Note(
        "rondel.toll",
        "{field:name} is {steps:#field} ahead, and only {free} {are} free. "
        "That costs {toll:#ship}, and {who} has {ships}.",
        field=field,
        steps=state.numbers.distance[player.rondel][field],
        free=state.numbers.free_fields,
        are="is" if state.numbers.free_fields == 1 else "are",
        toll=toll(state, field),
        ships=player.fleet,
    )


def go(state: State, ledger: Ledger, field: str) -> None:
    player = state.players[state.seat]
    owed = state.numbers.tolls[player.rondel][field]
    if ledger.is_read:
        _note_move(state, ledger, field, owed)
    if state.card_holder == state.seat:
        navegador_card.follow_stone(state, ledger, field)
    player.rondel = field
    state.action = Action(ACTION[field], False, owed, {})


def _note_move(state: State, ledger: Ledger, field: str, owed: int) -> None:
    start = state.player.rondel
    if start is None:
        ledger.add("rondel.first", "{who} starts on {field:name}. The first field is free.", field=field)
    elif owed:
        ledger.add(
            "rondel.toll",
            "{who} moves {steps:#field} to {field:name}: {free} free, and {toll:#ship} to pay for the rest.",
            steps=state.numbers.distance[start][field],
            field=field,
            free=state.numbers.free_fields,
            toll=owed,
        )
    else:
        steps = state.numbers.distance[start][field]
        ledger.add("rondel.advance", "{who} moves {steps:#field} to {field:name}, free.", steps=steps, field=field)


def scrap_moves(state: State, action: Action) -> list[Move]:
    ships = state.players[state.seat].ships
    return [move for region, move in _SCRAPS if region in ships]


def refuse_scrap(state: State, action: Action, region: str) -> Note | None:
    if region in state.player.ships:
        return None
    return Note("rondel.toll", "{who} has no ship in {region:name} to pay the toll with.", region=region)


def scrap(state: State, action: Action, ledger: Ledger, region: str) -> None:
    state.players[state.seat].add_ships(region, -1)
    action.toll -= 1
    if ledger.is_read:
        ledger.add("rondel.toll", "{who} gives up a ship in {region:name} for the toll.", region=region)
