"""The piece that a ship puts on the map, and what it gives: goods, spice, industry, and a city's benefits."""

from games.core.move import Move, listed
from games.ships import berths, warehouse
from games.ships.captions import space_text, yield_text
from games.ships.pieces import GOODS, LAST_AREA, Space
from games.ships.state import Action, Stage, State
from games.wording import Ledger

INDUSTRY_YES = listed("industry", "yes")
INDUSTRY_NO = listed("industry", "no")


def put_cube(state: State, action: Action, ledger: Ledger, space: Space) -> Stage:
    player = state.player
    resting = state.numbers.world if space.area == LAST_AREA else space
    player.cubes -= space.cubes
    player.spice += space.cubes - 1
    player.trades += (resting,)
    state.filled[resting.position] += 1
    if ledger.is_read:
        _note_cube(state, ledger, space)
    if space.box not in GOODS:
        warehouse.take_gain(state, action, ledger, space.gain, "spice")
        return "settle"
    warehouse.take_goods(state, ledger, space.box, space.goods)
    return "industry" if can_use_industry(state, space.box) else "settle"


def _note_cube(state: State, ledger: Ledger, space: Space) -> None:
    ledger.add("place.merchant", "{who} puts a cube from stock on {space}.", space=space_text(state.numbers, space))
    if space.box == "spice":
        rule = "trade.spice"
        text = "{who} gives up a second cube for good, and the spice brings {shows}."
    elif space.area == LAST_AREA:
        rule = "area.seven"
        text = "The box never fills up, and gives {shows}."
    else:
        rule = "trade.goods"
        text = "The box gives {shows}."
    ledger.add(rule, text, shows=yield_text(space))


def put_disc(state: State, action: Action, ledger: Ledger, space: Space) -> Stage:
    player = state.player
    spaces = getattr(state.player, action.disc) + 1
    setattr(player, action.disc, spaces)
    player.cities += (space,)
    state.filled[space.position] += 1
    if ledger.is_read:
        put = "{who} pays {food} food and moves a disc to {space}. The {store} now has {spaces} open spaces."
        food = berths.food_price(state, action.card) or "no"
        where = space_text(state.numbers, space)
        ledger.add("place.warship", put, food=food, space=where, store=action.disc, spaces=spaces)
        ledger.add(
            "area.seven" if space.area == LAST_AREA else "city.benefits",
            "The city gives {shows}.",
            shows=yield_text(space),
        )
    warehouse.take_gain(state, action, ledger, space.gain, "cities")
    return "settle"


def can_use_industry(state: State, good: str) -> bool:
    return state.player.industry > 0 and state.pool(good) > 0


def industry_moves(state: State, action: Action) -> list[Move]:
    return [INDUSTRY_YES, INDUSTRY_NO]


def use_industry(state: State, action: Action, ledger: Ledger, answer: str) -> Stage:
    assert action.space
    if answer == "yes":
        state.player.industry -= 1
        state.player.spent_industry += 1
        warehouse.take_goods(state, ledger, action.space.box, 1)
        more = "{who} moves an industry counter to the action boxes, for 1 more {good}."
        ledger.add("trade.industry", more, good=action.space.box)
    else:
        ledger.add("trade.industry", "{who} keeps the industry counter in stock.")
    return "settle"
