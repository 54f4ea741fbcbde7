"""The default food plan (`food.plan`), which finishes an area when its owner says `done`."""

from collections import Counter

from games.resource_hog import cooking
from games.resource_hog.pieces import COOKED, FOOD_TYPE, FOODS, PRESERVED, goods_text
from games.resource_hog.state import Area, Meals, State
from games.wording import Ledger


class FoodPicker:
    """The foods picked so far, and what could still be."""

    def __init__(self, area: Area, can_cook: int, can_salt: int) -> None:
        self.picked: list[str] = []
        self._left = {food: area.goods[food] for food in FOODS if area.goods[food]}
        self._grain = can_cook
        self._grain_or_fresh = can_cook + can_salt

    def pick(self, wanted: int, most_of_a_type: int | None = None) -> int:
        """Returns how many there were. What runs out never comes back, so one pass is the same as one at a time."""
        found = 0
        of_type = dict.fromkeys(COOKED, wanted if most_of_a_type is None else most_of_a_type)
        for food, count in self._left.items():
            if found == wanted:
                break
            kind = FOOD_TYPE[food]
            if not (count and of_type[kind]):
                continue
            count = min(count, wanted - found, of_type[kind], self._grain_or_fresh if food in COOKED else count)
            if food == "grain":
                count = min(count, self._grain)
                self._grain -= count
            if food in COOKED:
                self._grain_or_fresh -= count
            self._left[food] -= count
            of_type[kind] -= count
            self.picked += [food] * count
            found += count
        return found


def menu(state: State, area: Area) -> tuple[list[str], Meals]:
    """Steps 1 and 2: the foods to be eaten, and how many diners get each kind of meal."""
    peasants = cooking.unfed_peasants(area)
    nobles = cooking.unfed_nobles(state, area)
    can_cook = cooking.can_cook(state, area)
    can_salt = cooking.can_salt(state, area)
    proper = max(0, min(peasants, (sum([area.goods[food] for food in FOODS]) - nobles) // 2))
    while True:
        picker = FoodPicker(area, can_cook, can_salt)
        enough = picker.pick(2 * proper, proper) == 2 * proper
        seated = picker.pick(nobles) if enough and nobles else 0
        if not proper or (enough and seated == nobles):
            break
        proper -= 1
    if not (rest := peasants - proper):
        return picker.picked, Meals(seated, proper)
    before = len(picker.picked)
    picker.pick(2 * rest)
    scraps = picker.picked[before:]
    kinds = Counter(cooking.kind_of_meal(scraps[diner::rest]) for diner in range(min(rest, len(scraps))))
    return picker.picked, Meals(seated, proper + kinds["proper"], kinds["one_type"], kinds["one_food"])


def finish(state: State, area: Area, ledger: Ledger) -> None:
    if not (area.peasants or area.goods["salt"] or area.meals or cooking.unfed_nobles(state, area)):
        return
    foods, diners = menu(state, area)
    salted = dict.fromkeys(PRESERVED, 0)
    salt = 0
    if (raw := sum(map(foods.count, COOKED)) - cooking.can_cook(state, area)) > 0:
        foods.sort(key=lambda food: -FOODS.index(food) if food in COOKED else 1)
        for place, food in enumerate(foods[:raw]):
            salt += cooking.salt(state, area, food, 1)
            salted[food] += 1
            foods[place] = PRESERVED[food]
    fuel = cooking.eat(state, area, foods, diners)
    for food in PRESERVED:
        if count := area.goods[food] and min(area.goods[food], cooking.can_salt(state, area)):
            salt += cooking.salt(state, area, food, count)
            salted[food] += count
    if ledger.is_read:
        _tell(area, ledger, foods, fuel, goods_text(salted), salt)


def _tell(area: Area, ledger: Ledger, foods: list[str], fuel: int, salted: list[str], salt: int) -> None:
    if foods:
        eaten = goods_text({food: foods.count(food) for food in FOODS})
        ledger.add("food.plan", "By the default plan, {area:name} eats {eaten}.", area=area.id, eaten=eaten)
    if fuel:
        told = "Cooking {n:#food} there burns {fuel} fuel, leaving {left}."
        cooked = sum(food in COOKED for food in foods)
        ledger.add("food.fuel", told, area=area.id, n=cooked, fuel=fuel, left=area.goods["fuel"])
    if salted:
        ledger.add(
            "food.preserve", "{area:name} preserves {foods} with {salt} salt.", area=area.id, foods=salted, salt=salt
        )
