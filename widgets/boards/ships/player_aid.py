"""The tables of Ships for the player aid."""

from collections.abc import Sequence

from games.ships.captions import DOING
from games.ships.numbers import Numbers
from games.ships.pieces import ACTIONS, GOODS

Table = list[Sequence[str | int]]


def tables(numbers: Numbers) -> dict[str, Table]:
    ages = numbers.ages.values()
    areas = list(numbers.areas.values())[1:]
    prices: Table = [(DOING[name], numbers.price[name]["cube"], numbers.price[name]["free"]) for name in ACTIONS]
    return {
        "Gold for an action": [["", "merchant cube", "free cube"], *prices],
        "Selling": [["", *GOODS], ["gold", *(numbers.prices[good] for good in GOODS)]],
        f"Opening an age, with {numbers.players} players": [
            ["age", *(age.number for age in ages)],
            ["nav.", *numbers.age_costs.values()],
            ["VP", *(age.vp for age in ages)],
        ],
        f"Opening an area, with {numbers.players} players": [
            ["area", *(area.number for area in areas)],
            ["navigation", *(area.navigation + numbers.area_surcharge for area in areas)],
        ],
    }
