"""Which moves belong to which step, and how one step leads to the next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.core.chance import Chance
from games.core.move import Move, listed
from games.resource_hog import battles, feeding, nobles, peasants, starving, trade, year
from games.resource_hog.pieces import WARES
from games.resource_hog.state import Area, State
from games.wording import Ledger, Note

DONE = listed("done")
FIGHT = listed("fight")
PEACE = listed("peace")


class Verb(NamedTuple):
    refuse: Callable[..., Note | None]
    apply: Callable[..., None]


class Step(NamedTuple):
    rule: str
    task: str
    """What the player has to do, to follow "must"."""
    moves: Callable[[State], list[Move]]
    verbs: dict[str, Verb]


def _allowed(state: State, *args: object) -> None:
    return None


def _nothing(state: State, ledger: Ledger) -> None:
    """What follows from the move is all in `_carry_on`."""


def _why_not_open(state: State, area: Area) -> str:
    if area.id == state.action.open:
        return "{area:name} is open already."
    if state.step == "peasants" and not area.peasants:
        return "{area:name} has no peasants."
    if state.step == "food" and feeding.is_closed(area):
        return "{area:name} is closed for this year."
    if area.id in state.action.seen:
        return "{who} has just left {area:name}, and must do something first."
    return ""


def _refuse_opening(state: State, id: str) -> Note | None:
    area = state.areas[id]
    if area.owner != state.seat:
        return Note("land.contents", "{who} doesn't own {area:name}.", area=id)
    why = _why_not_open(state, area)
    return Note("actions.open", why, area=id) if why else None


def _open(state: State, ledger: Ledger, id: str) -> None:
    state.action.seen += (state.action.open,)
    state.action.open = id


def _by_area(moves: Callable[[State], list[Move]]) -> Callable[[State], list[Move]]:
    def with_the_others(state: State) -> list[Move]:
        if state.action.lot:
            return moves(state)
        others = [listed("at", area.id) for area in state.realm(state.seat) if not _why_not_open(state, area)]
        return [*moves(state), *others, DONE]

    return with_the_others


def _end_marching(state: State, ledger: Ledger) -> None:
    state.action.challenges = nobles.all_challenges(state)


def _challenge(state: State, ledger: Ledger) -> None:
    battles.start(state, ledger, nobles.answer_challenge(state), state.action.seat)


def _keep_peace(state: State, ledger: Ledger) -> None:
    told = "{who} leaves {rival:who}'s nobles in peace in {area:name}."
    ledger.add("fight.start", told, area=nobles.answer_challenge(state), rival=state.action.seat)


BY_AREA = {
    "at": Verb(_refuse_opening, _open),
    "done": Verb(_allowed, _nothing),
}
STEPS = {
    "peasants": Step(
        "actions.tokens",
        "move and allocate peasants, or end the action",
        _by_area(peasants.moves),
        {
            "work": Verb(peasants.refuse_work, peasants.work),
            "build": Verb(peasants.refuse_build, peasants.build),
            "rest": Verb(peasants.refuse_rest, peasants.rest),
            "walk": Verb(peasants.refuse_walk, peasants.walk),
            "take": Verb(peasants.refuse_take, peasants.take),
            **BY_AREA,
        },
    ),
    "nobles": Step(
        "actions.tokens",
        "march nobles, name an area and a player to fight, or end the action",
        lambda state: [*nobles.moves(state), DONE],
        {
            "march": Verb(nobles.refuse_march, nobles.march),
            "fight": Verb(nobles.refuse_fight, battles.start),
            "done": Verb(_allowed, _end_marching),
        },
    ),
    "trade": Step(
        "actions.tokens",
        "sell, buy or send a lot, change the toll, or end the action",
        _by_area(trade.moves),
        {
            **{verb: Verb(partial(trade.refuse_lot, verb), partial(trade.begin, verb)) for verb in trade.VERBS},
            "toll": Verb(trade.refuse_toll, trade.set_toll),
            **BY_AREA,
        },
    ),
    "to": Step(
        "trade.lot", "say where the lot goes", trade.moves, {"to": Verb(trade.refuse_to, trade.choose_destination)}
    ),
    "amount": Step(
        "trade.lot", "say how large the lot is", trade.moves, {"amount": Verb(trade.refuse_amount, trade.settle)}
    ),
    "challenge": Step(
        "fight.start",
        "answer with fight or peace",
        lambda state: [FIGHT, PEACE],
        {"fight": Verb(_allowed, _challenge), "peace": Verb(_allowed, _keep_peace)},
    ),
    "join": Step(
        "fight.sides",
        "join a side of the battle, or keep the peace",
        battles.join_moves,
        {"join": Verb(battles.refuse_join, battles.join), "peace": Verb(_allowed, battles.join)},
    ),
    "kill": Step(
        "fight.dice", "pick whose noble falls", battles.kill_moves, {"kill": Verb(battles.refuse_kill, battles.kill)}
    ),
    "food": Step(
        "year.order",
        "feed the people, or leave it to the default plan",
        _by_area(feeding.moves),
        {
            "slaughter": Verb(feeding.refuse_slaughter, feeding.slaughter),
            "preserve": Verb(feeding.refuse_preserve, feeding.preserve),
            "noble": Verb(feeding.refuse_noble, feeding.feed_noble),
            "serve": Verb(feeding.refuse_serve, feeding.serve),
            "close": Verb(feeding.refuse_closed, feeding.close),
            **BY_AREA,
        },
    ),
    "lose": Step(
        "starve.noble",
        "pick where an unfed noble is lost",
        starving.lose_moves,
        {"lose": Verb(starving.refuse_lose, starving.lose)},
    ),
    "refuge": Step(
        "starve.leave",
        "pick where the unfed peasants go",
        starving.refuge_moves,
        {"refuge": Verb(starving.refuse_refuge, starving.refuge)},
    ),
    "over": Step("end.years", "", lambda state: [], {}),
}


def _step(state: State) -> Step:
    if lot := state.action.lot:
        return STEPS["amount" if lot.to else "to"]
    return STEPS[state.step]


def moves(state: State) -> list[Move]:
    return _step(state).moves(state)


def refuse(state: State, move: Move) -> Note | None:
    step = _step(state)
    if state.step == "over":
        return Note(step.rule, "The game is over.")
    if move.verb == "to" and (lot := state.action.lot) and lot.to:
        return Note(step.rule, "This lot ends in {to:name}, so only its amount is left to choose.", to=lot.to)
    if move.verb not in step.verbs or (move.verb == "fight" and bool(move.args) != (state.step == "nobles")):
        return Note(step.rule, "Not now: {who} must {task}.", task=step.task)
    if move.verb in ("take", *trade.VERBS) and move.args[0] not in WARES:
        return Note("land.goods", "Fresh {food} spoils too soon to be carried or traded.", food=move.args[0])
    return step.verbs[move.verb].refuse(state, *move.args)


def apply(state: State, move: Move, chance: Chance, ledger: Ledger) -> None:
    verb = move.verb
    action = state.action
    if verb != "at":
        action.seen = ()
    if verb != "take":
        action.room = 0
    _step(state).verbs[verb].apply(state, ledger, *move.args)
    _carry_on(state, verb, chance, ledger)


def _carry_on(state: State, verb: str, chance: Chance, ledger: Ledger) -> None:
    """Run whatever needs no decision."""
    if state.step in ("peasants", "trade", "food"):
        if verb == "done" and state.step == "food":
            year.end_food_step(state, chance, ledger)
        elif verb == "done":
            year.end_action(state, chance, ledger)
    elif state.step in ("lose", "refuge"):
        year.winter(state, chance, ledger)
    elif not battles.go_on(state, chance, ledger):
        if state.action.challenges is None:
            state.step = "nobles"
            state.seat = state.action.seat
        elif not nobles.next_challenge(state):
            nobles.claim(state, ledger)
            year.end_action(state, chance, ledger)
