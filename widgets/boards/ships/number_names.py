from games.ships.captions import DOING
from games.ships.numbers import Numbers


def name_number(numbers: Numbers, key: str) -> str | None:
    match key.split("."):
        case ["actions", action, cube]:
            return f"Gold to {DOING[action]} with a {'merchant' if cube == 'cube' else 'free'} cube"
        case ["ages" | "areas" as kind, number, fact]:
            return f"{kind[:-1].capitalize()} {number}, {'VP' if fact == 'vp' else fact}"
        case ["surcharge", kind, players]:
            return f"More navigation for a new {kind} with {players} players"
        case ["setup", "vp"]:
            return "VP at the start"
        case ["setup", "gold"]:
            return "Gold at the start"
        case ["setup", "food"]:
            return "Food at the start, by seat"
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
