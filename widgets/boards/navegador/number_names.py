from games.navegador.pieces import BUILDING_NAMES, REGION_NAMES

OF_A_REGION = {"good": "its good", "tokens": "colony tokens", "borders": "borders back towards Portugal"}
OF_A_ROW = {"for_sale": "for sale", "less_per_player": "fewer for each player", "workers": "workers needed"}
OF_A_COLUMN = {"base": "points each", "gain": "more points for each privilege"}
OF_A_SUPPLY = {
    "price": "cheap price",
    "extra_price": "price of each extra one, times the phase",
    "sale": "paid for each beyond the limit",
    "min": "the fewest a player may have",
    "max": "the most a player may have",
}
WORDS = {
    "setup.market_row": "The market markers' first row",
    "rondel.fields": "The fields, clockwise",
    "rondel.free": "Free fields",
    "rondel.toll": "Ships for each further field",
    "sailing.range": "Borders crossed in phases I, II, III",
    "sailing.after_exploring": "May ships sail on after exploring?",
    "explore.fleet": "Ships needed to explore",
    "explore.lost": "Ships lost in exploring",
    "explore.danger_fleet": "Ships needed for a dangerous region",
    "explore.danger_lost": "Ships lost in a dangerous region",
    "explore.dangerous": "Dangerous regions",
    "explore.dangerous_with_few": "Dangerous too with few players",
    "explore.few_players": "How many players are few",
    "colony.workers": "Workers needed for each colony",
    "market.factory": "Factory income, from the top row",
    "market.step": "Rows that a marker moves for each unit",
    "privilege.limit": "The most privileges in a column",
    "phase.opened_by": "Regions that open phases II and III",
    "end.region": "The region that ends the game",
    "score.worker": "Points for a worker",
    "score.ship": "Points for a ship",
    "score.cash_per_point": "Cruzados for a point",
}


def name_number(key: str) -> str | None:
    if key in WORDS:
        return WORDS[key]
    match key.split("."):
        case ["setup", holding]:
            return f"{holding.capitalize()} at the start"
        case ["workers" | "ships" as kind, term]:
            return f"{kind.capitalize()}: {OF_A_SUPPLY[term]}"
        case ["tokens", good]:
            return f"Prices of the {good} colony tokens"
        case ["market", good]:
            return f"{good.capitalize()} prices, from the top row"
        case ["regions", region, fact]:
            return f"{REGION_NAMES[region]}: {OF_A_REGION[fact]}"
        case ["buildings", building, "prices"]:
            return f"{BUILDING_NAMES[building].capitalize()} prices"
        case ["sheet", column, "bonus"]:
            return f"Cash bonuses for {column}, from the top"
        case ["buildings", building, fact]:
            return f"{BUILDING_NAMES[building].capitalize()}: {OF_A_ROW[fact]}"
        case ["sheet", column, fact]:
            return f"{column.capitalize()}: {OF_A_COLUMN[fact]}"
        case ["gallery", players]:
            return f"Privileges in phases I, II, III with {players} players"
    return None
