"""The shape of a turn: which moves belong to which step, how an action ends, and how the game does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.core.chance import Chance
from games.core.move import Move, listed
from games.navegador import (
    buildings,
    colonies,
    market,
    navegador_card,
    phases,
    privileges,
    rondel,
    sailing,
    scoring,
    workers_and_ships,
)
from games.navegador.state import Action, State
from games.wording import Ledger, Note

DONE = listed("done")
USE_CARD = listed("navegador")


class Verb(NamedTuple):
    action: str
    refuse: Callable[..., Note | None]
    apply: Callable[..., None]
    ends_action: bool = False


VERBS = {
    "scrap": Verb("toll", rondel.refuse_scrap, rondel.scrap),
    "recruit": Verb("workers", workers_and_ships.refuse_recruit, workers_and_ships.recruit, ends_action=True),
    "launch": Verb("ships", workers_and_ships.refuse_launch, workers_and_ships.launch, ends_action=True),
    "privilege": Verb("privilege", privileges.refuse, privileges.take, ends_action=True),
    "sail": Verb("sailing", sailing.refuse_sail, sailing.sail),
    "explore": Verb("sailing", sailing.refuse_explore, sailing.explore),
    "found": Verb("colony", colonies.refuse, colonies.found),
    "build": Verb("buildings", buildings.refuse, buildings.build),
    "sell": Verb("market", market.refuse_sell, market.sell),
    "process": Verb("market", market.refuse_process, market.process),
}
MOVES_OF: dict[str, Callable[[State, Action], list[Move]]] = {
    "toll": rondel.scrap_moves,
    "workers": workers_and_ships.recruit_moves,
    "ships": workers_and_ships.launch_moves,
    "privilege": privileges.moves,
    "sailing": sailing.moves,
    "colony": colonies.moves,
    "buildings": buildings.moves,
    "market": market.moves,
}


def moves(state: State) -> Sequence[Move]:
    action = state.action
    if action is None:
        if state.final_turns == 0:
            return []
        if state.card_holder == state.seat and navegador_card.can_use(state):
            return [USE_CARD, *rondel.go_moves(state)]
        return rondel.go_moves(state)
    if action.toll:
        return rondel.scrap_moves(state, action)
    found = MOVES_OF[action.name](state, action)
    found.append(DONE)
    return found


def refuse(state: State, move: Move) -> Note | None:
    action = state.action
    verb = VERBS.get(move.verb)
    if state.final_turns == 0:
        return Note("end.final_round", "The game is over: everyone has had their final turn.")
    if action is None and move.verb == "go":
        return rondel.refuse_go(state, *move.args)
    if action is None and move == USE_CARD:
        return navegador_card.refuse_use(state)
    if action and verb and verb.action == ("toll" if action.toll else action.name):
        return verb.refuse(state, action, *move.args)
    if action and move == DONE and not action.toll:
        return None
    return _out_of_order(action, move, verb)


def _out_of_order(action: Action | None, move: Move, verb: Verb | None) -> Note:
    if action and action.toll:
        why = "{who} must first give up {toll:#ship} for the toll."
    elif verb and verb.action == "toll":
        why = "{who} owes no toll."
    elif action and verb:
        why = "That is part of the {needed} action, and {who} is taking the {taken} action."
    elif action and move == USE_CARD:
        why = "The Navegador card is used at the start of a turn, and {who} is taking the {taken} action."
    elif action:
        why = "{who} must finish the {taken} action before anyone moves on the rondel."
    elif verb:
        why = "That is part of the {needed} action. {who} must first move to {needed} on the rondel."
    else:
        why = "There is no action to finish: {who} must first move on the rondel."
    needed = verb and verb.action.capitalize()
    taken = action and action.name.capitalize()
    return Note("turn.order", why, toll=action and action.toll, needed=needed, taken=taken)


def apply(state: State, move: Move, chance: Chance | None, ledger: Ledger) -> None:
    """No move draws any luck: the tokens were dealt at the start."""
    action = state.action
    if action is None:
        if move.args:
            rondel.go(state, ledger, move.args[0])
        else:
            navegador_card.use(state, ledger)
        return
    if move.args:
        _, _, make, ends_action = VERBS[move.verb]
        make(state, action, ledger, *move.args)
        if not ends_action and (not action.discovery or state.numbers.sail_after_exploring):
            return
    elif ledger.is_read:
        _note_done(action, ledger)
    state.action = None
    if action.discovery:
        phases.advance(state, ledger, action.discovery)
    if action.by_card:
        navegador_card.pass_right(state, ledger, "card.use", "The Navegador card")
    elif state.final_turns is not None or trigger(state):
        _end_late_turn(state, ledger)
    else:
        pass_on(state)


def _note_done(action: Action, ledger: Ledger) -> None:
    if action.busy_ships or action.busy_workers or action.traded or action.discovery:
        ledger.add("turn.order", "{who} is done.")
    else:
        ledger.add("turn.pass", "{who} passes.")


def trigger(state: State) -> str | None:
    """What triggers the end, if anything does yet."""
    if state.numbers.last_region in state.explored:
        return state.numbers.last_region
    return None if any(state.buildings.values()) else "buildings"


def _end_late_turn(state: State, ledger: Ledger) -> None:
    """One that triggers the end, or follows the trigger."""
    if state.final_turns is not None:
        state.final_turns -= 1
    elif cause := trigger(state):
        state.final_turns = len(state.players)
        state.trigger = cause
        why = "The last building is sold." if cause == "buildings" else "{cause:name} is explored."
        ledger.add("end.trigger", why + " Everyone has one more turn, and {who} goes last.", cause=cause)
    if state.final_turns == 0:
        _announce_winner(state, ledger)
    else:
        pass_on(state)


def pass_on(state: State) -> None:
    state.seat += 1
    if state.seat == state.numbers.players:
        state.seat = 0
        state.round += 1


def _announce_winner(state: State, ledger: Ledger) -> None:
    totals = scoring.totals(state)
    winner = scoring.winner(state, totals)
    over = "The game is over. {winner:who} wins with {points:#point}."
    ledger.add_result("end.final_round", over, winner=winner, points=totals[winner])
    if totals.count(totals[winner]) > 1:
        how = "holds the Navegador card" if winner == state.card_holder else "would get the Navegador card first"
        ledger.add_result("score.tie", "It is a tie, and {winner:who} {how}.", winner=winner, how=how)
