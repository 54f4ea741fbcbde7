"""The Navegador card, and the orange ship that limits how long it can be kept."""

from games.navegador.state import Action, State
from games.wording import Ledger, Note


def can_use(state: State) -> bool:
    return state.card_holder == state.seat and state.round > 1


def refuse_use(state: State) -> Note | None:
    if can_use(state):
        return None
    if state.card_holder != state.seat:
        return Note("card.use", "{holder:who} holds the Navegador card, not {who}.", holder=state.card_holder)
    return Note("card.first_round", "This is round 1, and {who} can't use the Navegador card before round 2.")


def use(state: State, ledger: Ledger) -> None:
    state.action = Action("sailing", by_card=True)
    ledger.add("card.use", "{who} uses the Navegador card for an extra sailing action.")


def pass_right(state: State, ledger: Ledger, rule: str, why: str) -> None:
    state.card_holder = (state.card_holder - 1) % len(state.players)
    state.card_marker = state.players[state.card_holder].rondel
    if ledger.is_read:
        ledger.add(rule, why + " passes to {holder:who}.", holder=state.card_holder)


def expires(state: State, field: str) -> bool:
    """Whether going to a field would enter or pass the orange ship. Leaving its field doesn't count."""
    start = state.players[state.seat].rondel
    marker = state.card_marker
    if marker is None or state.card_holder != state.seat:
        return False
    if start is None:
        return field == marker
    return state.numbers.distance[start][marker] <= state.numbers.distance[start][field]


def follow_stone(state: State, ledger: Ledger, field: str) -> None:
    """The holder is about to go to a field."""
    if state.card_marker is None:
        state.card_marker = field
        ledger.add("card.expiry", "The orange ship marks {field:name}: {who} has one lap to use the card.", field=field)
    elif expires(state, field):
        pass_right(state, ledger, "card.expiry", "{who} has come round to the orange ship, so the unused card")
