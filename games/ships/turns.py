"""A turn: readying cubes, the moves between actions, tidying up, and passing play on."""

from games.core.chance import Chance
from games.core.move import Move, listed
from games.ships import actions, cards, scoring, steps
from games.ships.captions import gain_text
from games.ships.pieces import Gain
from games.ships.state import Action, State
from games.wording import Ledger, Note

END = listed("end")
BEGUN_BY = {
    **dict.fromkeys(("merchant", "warship", "trade", "city", "disc"), "place"),
    "ship": "upgrade",
    "take": "card",
    "sell": "sell",
    "from": "retrieve",
    "recall": "retrieve",
}
NOT_ASKED = {
    "pay": Note(
        "exchange.immediate", "{who} owes nothing now, and goods are only exchanged for what is spent at once."
    ),
    "industry": Note("trade.industry", "An industry counter is used just as a merchant ship takes its goods."),
    "discard": Note("store.warehouse", "{who}'s goods all fit in the warehouse, so none is put back."),
    "round": Note(
        "store.bank", "{who} has no gold left over. Gold in the bank can't be turned into VP before the end."
    ),
    "good": Note("card.once", "Only a card lets {who} choose a good from the pool."),
    "done": Note("turn.actions", "{who} is not in the middle of an action. To finish the turn, play 'end'."),
}


def moves(state: State) -> list[Move]:
    if state.action:
        return steps.moves(state, state.action)
    if state.over:
        return []
    found = actions.moves(state)
    if state.player.cards:
        found += cards.play_moves(state)
    found.append(END)
    return found


def refuse(state: State, move: Move) -> Note | None:
    if state.over:
        return Note("end.trigger" if state.last_round else "end.limit", "The game is over.")
    if state.action:
        return steps.refuse(state, state.action, move)
    if move == END:
        return None
    if move.verb == "play":
        return cards.refuse_play(state, *move.args)
    if move.args[:1] == ("with",):
        return actions.refuse(state, move.verb, move.args[1])
    if move.verb in NOT_ASKED:
        return NOT_ASKED[move.verb]
    cube = "oil" if move == "sell oil" else "cube"
    begin = "That is part of an action, which {who} must first begin with a cube, as in '{action} with {cube}'."
    return Note("turn.actions", begin, action=BEGUN_BY[move.verb], cube=cube)


def apply(state: State, move: Move, chance: Chance, ledger: Ledger) -> None:
    if state.action:
        steps.apply(state, state.action, move, chance, ledger)
    elif move.verb == "end":
        _end_turn(state, chance, ledger)
    elif move.verb == "play":
        action = Action("play")
        steps.go_on(state, action, cards.play(state, action, ledger, move.args[0]), chance, ledger)
    else:
        action = Action(move.verb, move.args[1])
        steps.go_on(state, action, actions.start(state, action, ledger), chance, ledger)


def _end_turn(state: State, chance: Chance, ledger: Ledger) -> None:
    player = state.player
    if ledger.is_read:
        unspent = Gain(cubes=state.ready, free=player.free)
        text = "{who} ends the turn, and keeps {unspent} for later." if any(unspent) else "{who} ends the turn."
        ledger.add("turn.tidy", text, unspent=gain_text(unspent))
    player.cubes += state.ready
    state.ready = 0
    state.card_taken = False
    if state.seat + 1 < len(state.players):
        state.seat += 1
    elif state.last_round or state.round >= state.numbers.end_rounds:
        state.over = True
        if ledger.is_read:
            scoring.announce(state, ledger)
        return
    else:
        state.seat = 0
        state.round += 1
        ledger.add("turn.order", "Round {round} begins.", round=state.round)
    ready_cubes(state, ledger)
    if state.player.cards and (income := cards.lasting(state.player, "income")):
        action = Action("income")
        cards.pay_out(state, action, ledger, income)
        steps.go_on(state, action, "settle", chance, ledger)


def to_ready(state: State, seat: int) -> Gain:
    """The cubes that a player would ready if their turn began now."""
    cubes = min(state.players[seat].cubes, state.numbers.ready_cubes)
    free = state.numbers.ready_free[state.era]
    return Gain(cubes=cubes, free=free if cubes or free else 1)


def ready_cubes(state: State, ledger: Ledger) -> None:
    player = state.player
    readied = to_ready(state, state.seat)
    state.ready = readied.cubes
    player.cubes -= readied.cubes
    player.free += readied.free
    if ledger.is_read:
        ledger.add("turn.cubes", "{seat:who} readies {readied}.", seat=state.seat, readied=gain_text(readied))
