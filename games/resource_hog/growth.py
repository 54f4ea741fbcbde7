"""What grows and what rots: events 1, 16, 17 and 18."""

from games.resource_hog.numbers import Growth
from games.resource_hog.pieces import PRESERVED, goods_text
from games.resource_hog.state import Area, State
from games.wording import Ledger


def gain(table: Growth, stock: int) -> int:
    for least, more in table:
        if stock >= least:
            return more
    return 0


def regrown(state: State, stock: int, most: int) -> int:
    return min(most, stock + gain(state.numbers.wild_growth, stock))


def wild(state: State, ledger: Ledger) -> None:
    for sea, stock in state.seas.items():
        state.seas[sea] = _regrow(state, ledger, "fish in {place:name} grow", sea, stock, state.numbers.sea_max)
    for id, area in state.areas.items():
        if area.lake < area.site.lake:
            area.lake = _regrow(state, ledger, "fish in the lake of {place:name} grow", id, area.lake, area.site.lake)
        if area.game < area.site.game:
            area.game = _regrow(state, ledger, "game in {place:name} grows", id, area.game, area.site.game)


def _regrow(state: State, ledger: Ledger, what: str, place: str, stock: int, most: int) -> int:
    if (now := regrown(state, stock, most)) > stock:
        ledger.add("grow.wild", "The " + what + " from {stock} to {now}.", place=place, stock=stock, now=now)
    return now


def spoil(state: State, area: Area, ledger: Ledger) -> None:
    if rotten := {food: area.goods[food] for food in PRESERVED if area.goods[food]}:
        area.goods.update(dict.fromkeys(rotten, 0))
        ledger.add("food.spoil", "{area:name} throws away {foods}, gone bad.", area=area.id, foods=goods_text(rotten))


def cattle(state: State, area: Area, ledger: Ledger) -> None:
    if calves := gain(state.numbers.cattle_growth, herd := area.goods["cattle"]):
        area.goods["cattle"] += calves
        told = "The cattle in {area:name} grow from {herd} to {now}."
        ledger.add("grow.cattle", told, area=area.id, herd=herd, now=herd + calves)


def people(state: State, area: Area, ledger: Ledger) -> None:
    meals = area.meals
    area.meals = None
    numbers = state.numbers
    if not area.peasants:
        return
    if meals and meals.starving:
        ledger.add("grow.people", "{area:name} went hungry, so it gains no growth markers.", area=area.id)
        return
    had = area.growth
    gained = min(area.peasants, numbers.max_markers)
    born, area.growth = divmod(had + gained, numbers.markers_per_peasant)
    area.peasants += born
    told = "{area:name} has {had} + {gained} growth markers, which make {born:#new peasant} with {left} over."
    ledger.add("grow.people", told, area=area.id, had=had, gained=gained, born=born, left=area.growth)


EVENTS = {16: spoil, 17: cattle, 18: people}


def late_event(state: State, number: int, ledger: Ledger) -> None:
    for area in state.areas.values():
        if area.owner is not None:
            EVENTS[number](state, area, ledger)
