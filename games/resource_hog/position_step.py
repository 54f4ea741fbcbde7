"""The part of a position that says how far the year and the step have got, and the checks that play can go on."""

from collections import Counter
from collections.abc import Collection, Mapping

from games.inputs.validation import Field, Json
from games.resource_hog import battles, cooking, nobles, starving, trade
from games.resource_hog.pieces import ACTION_OF, AT_TABLE, IN_BATTLE, PRESERVED, WARES, Token
from games.resource_hog.state import Action, Area, Battle, Lot, State
from games.wording import fold

ACTION_KEYS = {
    "peasants": ("seen", "allocated", "moved", "room"),
    "nobles": ("moved",),
    "trade": ("seen", "lot", "bought", "sold", "toll_changed"),
    "food": ("seen",),
    **dict.fromkeys(("challenge", *IN_BATTLE), ("seat", "moved", "challenges")),
}
"""What each step has to remember."""


def _others(state: State) -> list[Token]:
    """The year's tokens but the one that is being played. None once the actions are over."""
    if state.step not in ACTION_OF:
        return []
    tokens = list(state.numbers.tokens)
    tokens.remove(Token(ACTION_OF[state.step], state.action.seat))
    return tokens


def dump(state: State) -> Json:
    action = state.action
    battle = state.battle
    played = Counter(_others(state)) - Counter(state.bag)
    return {
        "played": [str(token) for token in played.elements()],
        "open": None if action.open == state.numbers.homes[action.seat] else action.open,
        "action": None if action == Action(state.seat, action.open) else _dump_action(state),
        "battle": battle and {key: _listed(value) for key, value in battle._asdict().items()},
    }


def _dump_action(state: State) -> Json:
    action = state.action
    data = {key: _listed(getattr(action, key)) for key in ACTION_KEYS[state.step]}
    return data | {"lot": action.lot._asdict()} if action.lot else data


def _listed(value: object) -> object:
    return [_listed(each) for each in value] if isinstance(value, tuple) else value


def load(state: State, fields: Mapping[str, Field]) -> None:
    if fields["action"].value is not None:
        _load_action(state, fields["action"])
    action = state.action
    action.open = state.numbers.homes[action.seat]
    if fields["open"].value is not None:
        action.open = fields["open"].one_of([area.id for area in state.realm(action.seat)], "area of this player")
    _load_bag(state, fields["step"], fields["played"])
    if (fields["battle"].value is None) == (state.step in IN_BATTLE):
        fields["battle"].fail("the steps 'join' and 'kill' need a battle, and no other step has one.")
    if state.step in IN_BATTLE:
        _load_battle(state, fields["battle"])
    _check_action(state, fields["action"])
    for area in state.areas.values():
        _check_season(state, area, Field(None, f"{fields['areas'].path}.{area.id}"))
    if state.step in ("lose", "refuge") and starving.waiting_for(state) != (state.step, state.seat):
        fields["step"].fail(f"the areas' meals leave seat {state.seat} no such choice in event 15.")


def _names(data: Field, known: Collection[str], kind: str) -> tuple[str, ...]:
    return tuple(item.one_of(known, kind) for item in data.items())


def _seat(state: State, data: Field) -> int:
    return data.whole(0, len(state.players) - 1)


def _load_action(state: State, data: Field) -> None:
    action = state.action
    for key, field in data.table(optional=ACTION_KEYS.get(state.step, ()), kind="key in this step").items():
        if field.value is None:
            continue
        if key in ("seen", "allocated", "moved"):
            setattr(action, key, _names(field, state.areas, "area"))
        elif key in ("bought", "sold"):
            setattr(action, key, _names(field, WARES, "good"))
        elif key == "seat":
            action.seat = _seat(state, field)
        elif key == "room":
            action.room = field.whole(0, state.numbers.load)
        elif key == "toll_changed":
            action.toll_changed = field.flag()
        elif key == "lot":
            lot = field.table(["verb", "good"], optional=["to"])
            to = lot["to"].one_of(["", *state.areas], "area") if "to" in lot else ""
            action.lot = Lot(lot["verb"].one_of(trade.VERBS, "verb"), lot["good"].one_of(WARES, "good"), to)
        else:
            pairs = (pair.items(2, 2) for pair in field.items())
            action.challenges = tuple((id.one_of(state.areas, "area"), _seat(state, seat)) for id, seat in pairs)


def _load_bag(state: State, step: Field, played: Field) -> None:
    if state.step in ACTION_OF and Token(ACTION_OF[state.step], 0) not in state.numbers.tokens:
        step.fail(f"this game has no {ACTION_OF[state.step]} tokens.")
    bag = _others(state)
    if isinstance(played.value, str) and fold(played.value) == "all":
        return
    for item in played.items():
        left = {str(token): token for token in bag}
        bag.remove(left[item.one_of(left, "earlier token")])
    state.bag = tuple(bag)


def _load_battle(state: State, data: Field) -> None:
    fields = data.table(["area", "attack", "defence"], optional=["undecided", "walls", "round", "hits"])
    area = state.areas[fields["area"].one_of(state.areas, "area")]
    attack, defence, undecided, hits = (
        tuple(_seat(state, seat) for seat in fields[key].items()) if key in fields else ()
        for key in ("attack", "defence", "undecided", "hits")
    )
    standing = battles.walls(state, area)
    walls = fields["walls"].whole(0, standing) if "walls" in fields else standing
    round = fields["round"].whole() if "round" in fields else 0
    state.battle = Battle(area.id, attack, defence, undecided, walls, round, hits)
    seats = attack + defence + undecided
    if not (attack and defence) or len(set(seats)) < len(seats) or not set(hits) <= {*attack, *defence}:
        data.fail("each side needs a player, nobody can be listed twice, and only the two sides score hits.")
    if state.step == "join":
        if hits or undecided[:1] != (state.seat,) or not all(area.nobles[seat] for seat in seats):
            data.fail(
                "before the first roll all its players have nobles there, and the first undecided one is to move."
            )
    elif undecided or hits[:1] != (state.seat,) or len(battles.targets(state, state.seat)) < 2:
        data.fail("the player to move must have the next hit, and a choice of victims.")


def _check_action(state: State, data: Field) -> None:
    action = state.action
    if state.step == "challenge":
        asked = action.challenges or ()
        if not asked or asked[0][1] != state.seat or not set(asked) <= set(nobles.all_challenges(state)):
            data.fail("a challenge needs the acting 'seat', and 'challenges' that start with the player to move.")
    if any(seat == action.seat for _, seat in action.challenges or ()):
        data.fail("the acting player is not asked for a challenge.")
    for id, area in state.areas.items():
        able = state.idle(area) if state.step == "peasants" else area.nobles[action.seat]
        if action.moved.count(id) > able or action.allocated.count(id) > len(area.jobs):
            data.fail(f"more have moved or been allocated in {id!r} than are there.")
    if action.room and not action.moved:
        data.fail("only a peasant who has 'moved' has room for goods.")
    if action.lot and not action.lot.to:
        action.lot = trade.begun(state, action.lot.verb, action.lot.good)
    if fault := fault_of_lot(state):
        data.fail(fault)


def fault_of_lot(state: State) -> str:
    """Why the lot that has been begun can't be finished. Empty if it can, or if there is none."""
    if (lot := state.action.lot) is None:
        return ""
    first = trade.begun(state, lot.verb, lot.good)
    if trade.refuse_lot(lot.verb, state, lot.good) or (first.to and lot.to != first.to):
        return "that lot could not have been begun."
    if lot.to and not first.to and trade.refuse_to(state, lot.to):
        return f"that lot can't go to {lot.to!r}."
    return ""


def _check_season(state: State, area: Area, data: Field) -> None:
    at_table = state.step in AT_TABLE
    meals = area.meals
    if area.crews and state.step not in ACTION_OF:
        data.fail("its crews are idle once the actions are over.")
    if any(area.goods[food] for food in PRESERVED) and not (at_table and area.owner is not None):
        data.fail("fresh food lies only in an area with an owner, and only from the step 'food' to the year's end.")
    if area.arriving and state.step not in ("lose", "refuge"):
        data.fail("peasants are arriving only during event 15.")
    if meals is None:
        return
    if not at_table or (meals.mourned and state.step == "food") or (meals.starving and not meals.closed):
        data.fail("its meals don't fit the step. They begin in the step 'food', and only a closed area is starving.")
    if cooking.unfed_nobles(state, area) < 0 or (cooking.unfed_peasants(area) < 0 and not meals.mourned):
        data.fail("more have eaten than live there.")
