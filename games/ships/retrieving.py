"""Bringing merchant cubes back to stock, from the action boxes or from one area of the map."""

from games.core.move import Move, listed
from games.ships.captions import gain_text, space_text
from games.ships.pieces import LAST_AREA, Gain, Space
from games.ships.state import Action, Player, Stage, State
from games.wording import Ledger, Note

FROM_BOXES = listed("from", "boxes")
RECALL_ALL = listed("recall", "all")


def boxes_in_use(player: Player) -> bool:
    return player.spent_cubes + player.spent_industry > 0


def cubes_in(player: Player, area: int) -> list[Space]:
    return [space for space in player.trades if space.area == area]


def can_retrieve(state: State, cube: str) -> bool:
    """A merchant cube that pays for the action can itself come back."""
    return cube == "cube" or boxes_in_use(state.player) or bool(state.player.trades)


def refuse_retrieve(state: State, cube: str) -> Note | None:
    if can_retrieve(state, cube):
        return None
    return Note("retrieve.cubes", "{who} has nothing in the action boxes and no cube on the map.")


def from_moves(state: State, action: Action) -> list[Move]:
    player = state.player
    from_areas = [listed("from", "area", area) for area in sorted({space.area for space in player.trades})]
    return [FROM_BOXES, *from_areas] if boxes_in_use(player) else from_areas


def refuse_from(state: State, action: Action, where: str, area: int = 0) -> Note | None:
    if where == "boxes":
        return None if boxes_in_use(state.player) else Note("retrieve.cubes", "{who}'s action boxes are empty.")
    return (
        None if cubes_in(state.player, area) else Note("retrieve.cubes", "{who} has no cube in area {area}.", area=area)
    )


def choose_source(state: State, action: Action, ledger: Ledger, where: str, area: int = 0) -> Stage:
    player = state.player
    if where == "area":
        action.area = area
        if area == state.area:
            ledger.add(
                "retrieve.area", "Area {area} is still to be scored, and cubes that leave it won't score.", area=area
            )
        else:
            ledger.add("retrieve.cubes", "{who} turns to area {area}, which has been scored.", area=area)
        return "recall"
    if ledger.is_read:
        back = gain_text(Gain(cubes=player.spent_cubes, industry=player.spent_industry))
        ledger.add("retrieve.cubes", "{who} takes {back} from the action boxes back to stock.", back=back)
    player.cubes += player.spent_cubes
    player.industry += player.spent_industry
    player.spent_cubes = 0
    player.spent_industry = 0
    return "settle"


def recall_move(space: Space) -> Move:
    return listed("recall", space.location) if space.area == LAST_AREA else listed("recall", space.location, space.box)


def recall_moves(state: State, action: Action) -> list[Move]:
    found = [recall_move(space) for space in dict.fromkeys(cubes_in(state.player, action.area))]
    return [*found, RECALL_ALL] if found else found


def recalled(state: State, action: Action, location: str, box: str) -> list[Space]:
    cubes = cubes_in(state.player, action.area)
    return cubes if location == "all" else [at for at in cubes if (at.location, at.box) == (location, box)][:1]


def refuse_recall(state: State, action: Action, location: str, box: str = "") -> Note | None:
    if recalled(state, action, location, box):
        return None
    if location == "all":
        why = "{who} has no cube left in area {area}."
    elif state.numbers.locations[location].area != action.area:
        why = "One action retrieves from one area. {who} chose area {area}, and {place:name} is not in it."
    else:
        why = (
            "{who} has no cube on the {box} box of {place:name}." if box else "{who} has no cube left in {place:name}."
        )
    return Note("retrieve.cubes", why, area=action.area, place=location, box=box)


def recall(state: State, action: Action, ledger: Ledger, location: str, box: str = "") -> Stage:
    player = state.player
    spaces = recalled(state, action, location, box)
    trades = list(player.trades)
    for space in spaces:
        trades.remove(space)
        state.filled[space.position] -= 1
    player.trades = tuple(trades)
    player.cubes += len(spaces)
    action.count += len(spaces)
    if ledger.is_read:
        where = f"area {action.area}" if location == "all" else space_text(state.numbers, spaces[0])
        ledger.add(
            "retrieve.cubes", "{who} takes {cubes:#cube} from {where} back to stock.", cubes=len(spaces), where=where
        )
    return "settle" if location == "all" else "recall"
