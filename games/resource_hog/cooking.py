"""Cooking, salting and serving in one area. The food moves and the default plan both go through these."""

from collections.abc import Sequence

from games.resource_hog.pieces import COOKED, FOOD_TYPE, PRESERVED, parts
from games.resource_hog.state import Area, Meals, State

UNFED = Meals()


def meals(area: Area) -> Meals:
    return area.meals or UNFED


def unfed_peasants(area: Area) -> int:
    return area.peasants - meals(area).served


def unfed_nobles(state: State, area: Area) -> int:
    """All of a player's nobles eat at home (`land.home`)."""
    if area.owner is None or state.numbers.homes[area.owner] != area.id:
        return 0
    return state.nobles(area.owner) - meals(area).nobles


def can_cook(state: State, area: Area) -> int:
    """How many more foods, counting what is left of the last fuel."""
    each = state.numbers.foods_per_fuel
    return area.goods["fuel"] * each + -meals(area).cooked % each


def can_salt(state: State, area: Area) -> int:
    each = state.numbers.foods_per_salt
    return area.goods["salt"] * each + -meals(area).salted % each


def salt(state: State, area: Area, food: str, count: int) -> int:
    """Returns the salt that it took."""
    before = meals(area)
    each = state.numbers.foods_per_salt
    paid = parts(before.salted + count, each) - parts(before.salted, each)
    area.goods["salt"] -= paid
    area.goods[food] -= count
    area.goods[PRESERVED[food]] += count
    area.meals = before._replace(salted=before.salted + count)
    return paid


def eat(state: State, area: Area, foods: Sequence[str], diners: Meals) -> int:
    """Take the foods from the store, and count in those who ate them. Returns the fuel that it took."""
    before = meals(area)
    each = state.numbers.foods_per_fuel
    cooked = before.cooked + sum(map(foods.count, COOKED))
    goods = area.goods
    for food in foods:
        goods[food] -= 1
    paid = parts(cooked, each) - parts(before.cooked, each)
    area.goods["fuel"] -= paid
    area.meals = Meals(
        before.nobles + diners.nobles,
        before.proper + diners.proper,
        before.one_type + diners.one_type,
        before.one_food + diners.one_food,
        cooked,
        before.salted,
    )
    return paid


def kind_of_meal(foods: Sequence[str]) -> str:
    """The field of `Meals` that a peasant who eats these counts in."""
    if len(foods) == 1:
        return "one_food"
    return "one_type" if FOOD_TYPE[foods[0]] == FOOD_TYPE[foods[1]] else "proper"


def close(state: State, area: Area) -> None:
    eaten = meals(area)
    starving = eaten.proper < area.peasants or unfed_nobles(state, area) > 0
    area.meals = eaten._replace(closed=True, starving=starving)
