"""Checking a typed position that stops in the middle of an action: the action must be able to reach its end."""

from dataclasses import fields

from games.core.chance import Chance
from games.inputs.validation import Field
from games.ships import berths, cards, fleet, map_pieces, placing, steps, warehouse
from games.ships.pieces import ACTIONS, GOODS, WARSHIP, Card
from games.ships.state import Action, Stage, State
from games.wording import NO_LEDGER, Note, Speaker

PLACING = ("place", "upgrade")
SETTLING = ("ship", "berth", "space", "disc", "area", "count", "odd", "reward", "left")
FORMS: dict[str, tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]] = {
    "price": (ACTIONS, ("cube",), ()),
    "card": (("card",), ("cube",), ()),
    "upgrade": (("upgrade",), (), ()),
    "berth": (PLACING, (), ("ship",)),
    "space": (PLACING, ("berth",), ("ship",)),
    "disc": (PLACING, ("berth", "space"), ("ship",)),
    "fare": (PLACING, ("berth", "space"), ("ship", "disc")),
    "industry": (PLACING, ("berth", "space"), ("ship", "reward", "left")),
    "discard": ((*PLACING, "goods"), (), SETTLING),
    "round": ((*PLACING, "gold", "sell", "gain", "count", "income"), ("odd",), SETTLING),
    "remove": (("remove",), (), ("ship",)),
    "goods": (("goods",), (), ("count",)),
    "sell": (("sell",), (), ("sold",)),
    "retrieve": (("retrieve",), (), ()),
    "recall": (("retrieve",), ("area",), ("count",)),
}
"""For each step: the actions and kinds of card that reach it, the choices it needs, and those it may have."""
FRAGILE = frozenset(FORMS) - {"industry", "discard", "round", "goods", "sell"}
"""The steps at which an action still needs something that a variant could take away."""


def check(state: State, action: Action, place: Field) -> None:
    _check_form(action, place)
    if action.card:
        _place_card(state, action, action.card, place)
    if refusal := _refuse_choices(state, action):
        speaker = Speaker([f"seat {seat}" for seat in range(len(state.players))], {})
        place.fail(f"no game could have reached it. {speaker.say(refusal, state.seat)}")
    if step := _dead_end(state):
        place.fail(f"it could not be finished, since the player can't {steps.STEPS[step].task}.")


def can_go_on(state: State) -> bool:
    """Whether the action under way can still be finished, after something was given or taken."""
    assert state.action
    return _refuse_choices(state, state.action) is None and not _dead_end(state)


def _dead_end(state: State) -> Stage:
    """The step at which the action under way would have no move, if there is one."""
    trial = state.copy()
    while trial.action:
        onward = steps.moves(trial, trial.action)
        if not onward:
            return trial.action.step
        steps.apply(trial, trial.action, onward[-1], Chance(0), NO_LEDGER)
    return ""


def _check_form(action: Action, place: Field) -> None:
    reached_by, needed, optional = FORMS[action.step]
    if bool(action.card) != (action.name in ("card", "play") and action.step != "card"):
        place.fail("'card' names a card that has been taken or played, and is null otherwise.")
    doing = action.card.kind if action.card and action.step != "price" else action.name
    if doing not in reached_by:
        place.fail(f"{doing!r} has no step {action.step!r}.")
    for key in (field.name for field in fields(action) if field.name not in ("name", "step", "card")):
        if key in needed and not getattr(action, key):
            place.fail(f"the step {action.step!r} needs {key!r}.")
        if getattr(action, key) and key not in (*needed, *optional, "cube"):
            place.fail(f"{key!r} is not yet chosen at the step {action.step!r}.")
    if action.step in ("berth", "space", "disc", "fare") and bool(action.ship) != (doing == "upgrade"):
        place.fail("'ship' names the ship of an upgrade, and is null for a new ship.")
    warship = action.berth is not None and action.berth.role == WARSHIP
    if (action.step == "disc" and not warship) or (action.step == "fare" and warship != bool(action.disc)):
        place.fail("a warship takes a disc, and a merchant ship doesn't.")


def _place_card(state: State, action: Action, card: Card, place: Field) -> None:
    """The card in use leaves the display, as a held one does, and one that was taken is the card of the turn."""
    ship_has_moved = action.berth is not None and action.step in ("industry", "discard", "round")
    if card.deck != state.era and not ship_has_moved:
        place.fail(f"{card.id!r} is a {card.deck} card, and this is the {state.era} era.")
    if any(card.as_held() in player.cards for player in state.players):
        place.fail(f"{card.id!r} is in use, so nobody can hold it too.")
    state.display = tuple(other for other in state.display if other is not card)
    state.card_taken |= action.name == "card"


def _refuse_choices(state: State, action: Action) -> Note | None:
    """Nothing happens until the fare is paid, so the choices before it can be tried again as they stand."""
    refusal = None
    if action.step in ("berth", "space", "disc", "fare"):
        if action.ship:
            refusal = fleet.refuse_ship_to_upgrade(state, action, *action.ship)
        if action.berth:
            refusal = refusal or berths.refuse_berth(state, action.ship, action.card, action.berth)
        if action.berth and action.space:
            refusal = refusal or berths.refuse_space(state, action.berth, action.space)
        if action.disc:
            refusal = refusal or placing.refuse_disc(state, action, action.disc)
    elif action.step == "industry" and action.space:
        if action.space.box not in GOODS or not map_pieces.can_use_industry(state, action.space.box):
            refusal = Note("trade.industry", "No industry counter can be used there.")
    elif action.step == "discard" and not warehouse.too_many_goods(state.player):
        refusal = Note("store.warehouse", "The goods all fit.")
    elif action.step == "card":
        refusal = cards.refuse_action(state, action.cube)
    if action.left and action.left != state.area - 1:
        refusal = Note("area.score", "Only the area before the current one can be waiting to be scored.")
    return refusal
