"""The tables of Ships for the player aid, and its numbers in the words of someone holding the box."""

from collections.abc import Sequence

from games.ships.captions import DOING
from games.ships.numbers import Numbers
from games.ships.pieces import ACTIONS, GOODS

Table = list[Sequence[str | int]]


def tables(numbers: Numbers) -> dict[str, Table]:
    ages, areas = numbers.ages.values(), list(numbers.areas.values())[1:]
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


def name_number(numbers: Numbers, key: str) -> str | None:
    match key.split("."):
        case ["actions", action, cube]:
            return f"Gold to {DOING[action]} with a {'merchant' if cube == 'cube' else 'free'} cube"
        case ["ages" | "areas" as kind, number, fact]:
            return f"{kind[:-1].capitalize()} {number}, {'VP' if fact == 'vp' else fact}"
        case ["surcharge", kind, players]:
            return f"More navigation for a new {kind} with {players} players"
        case ["setup", "vp" | "gold" | "food" as thing]:
            return f"{'VP' if thing == 'vp' else thing.capitalize()} at the start" + ", by seat" * (thing == "food")
        case ["prices", good]:
            return f"Price of {good}"
        case ["pool", good]:
            return f"Counters of {good} in the pool"
        case ["turn", "free", era]:
            return f"Free cubes in a turn of the {era} era"
        case ["store", "warehouse_open" | "bank_open" as store]:
            return f"Open spaces in the {store.removesuffix('_open')} at the start"
        case ["store", "warehouse" | "bank" as store]:
            return f"Spaces in the {store}"
        case ["locations", place, *facts] if place in numbers.locations:
            words = " ".join(facts).replace("city", "city ")
            return f"{numbers.locations[place].name}, {'latitude and longitude' if words == 'at' else words}"
        case ["cards", card, *facts] if card in numbers.cards:
            return f"{numbers.cards[card].name} (card), {' '.join(facts)}"
    return None
