"""What must be true of a line for each exercise's feedback to be said of it. These are read from the texts by hand.

`SOLVED` has each exercise's point, with whatever its `why` says of the learner's line. `FAILED` has the other feedback,
by its first words. Feedback that is not listed there may be given only for the author's own wrong moves.
"""

SHIP = "merchant|warship"


def jobs(line, job, area="gull"):
    return line[f"areas.{area}.jobs.{job}"]


def sold(line, good):
    """How many of a good Resource Hog's learner sold."""
    total, selling = 0, False
    for move in line.moves:
        selling = move == f"sell {good}" or (selling and move.startswith(("to ", "amount ")))
        total += int(move.split()[1]) if selling and move.startswith("amount") else 0
    return total


SOLVED = {
    "navegador": {
        "first-field": lambda it: it.only("go ships", "launch 1"),
        "three-free": lambda it: it.has("go market2", "sell gold 2") and not it.has("scrap"),
        "burn-a-ship": lambda it: it.has("scrap portugal", "sell gold 4") and it["cost.prices.gold"] == 20,
        "two-short-hops": lambda it: it.has("go (colony|privilege)", "go buildings") and it.count("scrap") == 1,
        "cheap-hands": lambda it: it.only("recruit 3") and it["cost.me.cash"] == 3 * 50,
        "sell-on": lambda it: it.only("go workers", "recruit 3") and it["gain.me.cash"] == 3 * 50,
        "full-fleet": lambda it: it.has("scrap", "launch 4") and it["gain.me.cash"] == 300 - 200,
        "split-the-fleet": lambda it: it.only("sail guine bahia", "sail guine angola"),
        "first-voyage": lambda it: it.has("explore guine") and (it["cost.me.ships"], it["gain.me.cash"]) == (1, 70),
        "two-ports": lambda it: it.has("explore angola guine rio"),
        "follow-through": lambda it: it.has("explore angola", r"sail \w+ angola"),
        "stormy-macau": lambda it: it.has(r"explore macau \w+ \w+ \w+") and it["cost.me.ships"] == 2,
        "first-colony": lambda it: it.only("go colony", "found bahia"),
        "nothing-is-spent": lambda it: it.has("found", "found", "done", "go privilege") and it["cost.me.workers"] == 1,
        "three-at-once": lambda it: it.only("go colony", "found guine", "found bahia", "found rio"),
        "sail-then-settle": lambda it: it.has("sail guine rio", "sail guine rio", "found rio", "found rio"),
        "bargain-factories": lambda it: it.count("build spice") == 2 and it["cost.me.cash"] == 50 + 70,
        "workers-add-up": lambda it: it.count("build shipyard") == it.count("build (sugar|gold|spice)") == 1,
        "play-to-your-sheet": lambda it: (
            it.count("build (sugar|gold|spice)") == 3 and it["gain.me.points"] == 3 * 5 - 2 + it["me.cash"] // 200
        ),
        "one-price-for-all": lambda it: it.logged("5 spice at 80"),
        "cheap-is-good": lambda it: it.only("process sugar 2", "process spice 1") and it["me.cash"] == 2 * 60 + 20,
        "sell-or-process": lambda it: it.only("process gold 3") and it["me.cash"] == 3 * 60,
        "four-hundred": lambda it: it.only("sell sugar 4", "process gold 3", "sell spice 2") and it["me.cash"] == 400,
        "pump-and-dump": lambda it: (
            it.has("go market1", "process gold 4", "go market2")
            and it.logged("4 gold at 60")
            and it["me.cash"] == 200 + 240 + 30
        ),
        "best-bonus": lambda it: it.only("privilege colonies") and it["me.cash"] == 5 * 30,
        "a-worker-to-spare": lambda it: it.has("recruit", "go privilege", "privilege"),
        "second-choice": lambda it: it.only("privilege shipyards") and it["me.cash"] == 2 * 50,
        "round-the-cape": lambda it: it.has("explore cabo") and it["to_move"] == 1 and it["gallery"] > 0,
        "double-voyage": lambda it: it.has("navegador", "sail", "go sailing", "explore bahia"),
        "use-it-or-lose-it": lambda it: it.has("navegador", "sail guine bahia", "go colony", "found bahia"),
        "new-wind": lambda it: it.has("navegador", "sail portugal guine", "go sailing", "sail guine cabo"),
        "every-row": lambda it: it["buildings"] == 0 and it["to_move"] == 1,
        "one-more-turn": lambda it: it.has("explore nagasaki", "go") and it["me.points"] > it["players.1.points"],
        "small-change": lambda it: it.only("go ships", "launch 3") and it["me.cash"] >= 200,
        "kings-favour": lambda it: it.only("privilege colonies") and it["me.cash"] == 210,
    },
    "sea_battle": {
        "disguise": lambda it: it.only("place patrol F8 down"),
        "follow-the-line": lambda it: it.only("fire D6"),
        "a-sure-hit": lambda it: it.only("fire B4"),
        "the-odd-hit": lambda it: it.only("fire F3", "fire G3"),
        "the-last-square": lambda it: it.only("fire F9"),
    },
    "ships": {
        "four-actions": lambda it: it.count(r"\w+ with") >= 4,
        "all-home": lambda it: it.has("navigation", "retrieve", "from boxes"),
        "ready-is-not-stock": lambda it: it.has("retrieve with cube", "place with cube", "trade"),
        "the-dear-job": lambda it: it.has("gold with free", "upgrade with cube"),
        "gone-for-good": lambda it: it.has("retrieve") and it.count(r"\w+ with free") >= 1,
        "three-ships": lambda it: it.count("place") == 3 and it.has("place with (free|oil)"),
        "shopping-list": lambda it: it.count("trade alexandria food|trade tyre metal") == 2,
        "one-more-bale": lambda it: it.has("industry yes", "discard food") and it.count("place") == 1,
        "pepper": lambda it: it.has("trade rome spice") and it.has("retrieve") and it.count("merchant") == 2,
        "first-city": lambda it: it.has(r"trade \w+ food", "warship", "disc bank"),
        "room-for-gold": lambda it: it.has("city amsterdam 1", "disc bank"),
        "domino": lambda it: (
            it.count("city") == 3
            and it.has("city amsterdam 1", "place with free")
            and it.has("city bordeaux 1", "place with free")
        ),
        "cheaper-by-the-ship": lambda it: it.has(f"({SHIP}) 1", f"({SHIP}) 2") and it.count("place") == 2,
        "catch-them-napping": lambda it: it.has(f"({SHIP}) 3") and it["cost.players.1.vp"] == 2,
        "last-orders": lambda it: it.has("take", f"({SHIP}) 5") and it["players.1.cards"] == [],
        "second-career": lambda it: it.has("upgrade with cube", "warship", "city"),
        "clean-escape": lambda it: it.has("remove|upgrade", "remove|upgrade", f"({SHIP}) 4"),
        "oars-to-sails": lambda it: it.has("upgrade", "ship 4", f"({SHIP}) 5"),
        "leapfrog": lambda it: it.has("warship 3", f"({SHIP}) 4") and it["cost.players.1.vp"] == 3,
        "stepping-stone": lambda it: it.has("city", "place") and it["me.vp.areas"] > 0,
        "side-by-side": lambda it: it.has("trade rome", "place") and it["me.vp.areas"] == 13 + 3 + 1 + 1,
        "call-them-home": lambda it: it.has("from area 2") and it.count("retrieve") == 1,
        "ripe-for-picking": lambda it: it.has(r"trade \w+ oil", "take greek_empire"),
        "up-your-sleeve": lambda it: it.has("navigation", "navigation", "play homeward_wind", "from boxes"),
        "no-food-no-problem": lambda it: it.has("take ram", "warship") and not it.has("place"),
        "the-odd-coin": lambda it: it.has("sell with cube", "round up") and it["gain.me.vp"] == 4,
        "barter": lambda it: it.has("place with oil", "pay 2 wine"),
        "iron-pays": lambda it: it.has(f"({SHIP}) 2", "pay 2 metal") and it["me.vp.metal"] == 2 * 2,
        "perpetual-motion": lambda it: it.count(r"trade \w+ oil") >= 2 and it.count("place with oil") == 2,
        "pull-the-plug": lambda it: it.count(f"({SHIP}) 11") == 2 and not it["over"],
        "cube-or-disc": lambda it: it.has("merchant 11") and it["gain.me.points"] >= 7 + 6,
        "last-word": lambda it: len(it["me.trades"]) == len(it["me.cities"]) == 3 and it["winners"] == [1],
    },
    "resource_hog": {
        "change-of-trade": lambda it: it.has("rest", "work clear") and jobs(it, "clear") == jobs(it, "farm") == 2,
        "settlers": lambda it: it.has("walk ashwood", "take", "walk ashwood", "take"),
        "last-year": lambda it: it.has("build head") and it["me.heads"] == 1,
        "less-is-more": lambda it: (jobs(it, "farm"), jobs(it, "herd"), it["me.grain"]) == (4, 0, 4 * 5),
        "axe-and-plough": lambda it: (jobs(it, "farm"), jobs(it, "clear"), it["me.grain"]) == (5, 1, 5 * 5),
        "strays": lambda it: jobs(it, "herd") >= 2,
        "round-up": lambda it: (jobs(it, "herd"), jobs(it, "catch"), it["me.cattle"]) == (1, 2, 8),
        "leave-nine": lambda it: it["seas.east"] == it["seas.west"] == 9,
        "last-fish": lambda it: it["seas.east"] == it["seas.west"] == 1,
        "first-come": lambda it: it["seas.east"] == 0 and it["me.fish"] == 10,
        "rich-hunt": lambda it: (jobs(it, "hunt", "crater"), jobs(it, "hunt")) == (2, 0),
        "stone-head": lambda it: it.has("build head") and jobs(it, "clear") >= 1,
        "salt-rush": lambda it: it.has("build mine") and jobs(it, "mine", "ashwood") == 2,
        "ore-to-arms": lambda it: [jobs(it, job, "crater") for job in ("clear", "mine", "smith")] == [1, 1, 2],
        "cold-hearth": lambda it: it.has("work clear", "done") and it["me.fuel"] < 5 * it.count("work clear"),
        "second-dish": lambda it: it.count("slaughter") == 2 and it["gain.me.peasants"] == 1,
        "short-rations": lambda it: it.has("serve|noble") and not it.has("refuge|flee"),
        "land-grab": lambda it: it.has("march gull (crater|hazelwood)") and it["areas.ashwood.owner"] == 0,
        "empty-castle": lambda it: it.only("march gull crater", "done"),
        "in-force": lambda it: it.count(r"march \w+ crater") == 5,
        "dubbing": lambda it: it.has("work smith") and it.has("work knight"),
        "cream": lambda it: sold(it, "cheese") + sold(it, "salt_fish") == 4 and it["me.gold"] == 7 + 6 + 6 + 5,
        "feast-money": lambda it: it.has("sell", "buy salt_fish"),
        "relief": lambda it: it.has("send grain") and it.has("send salt_fish") and it["cost.me.gold"] == 4,
        "rivals-harbour": lambda it: it["gain.players.1.gold"] == 3 and it["me.gold"] == 32 - 6 - 3,
    },
}

FAILED = {
    "navegador": {
        "You paid 2 ships as toll": lambda it: it.count("scrap") == 2 and it.has("launch"),
        "The privilege paid 150": lambda it: it.has("scrap", "privilege") and it["gain.me.cash"] == 150,
        "That money came from a privilege": lambda it: it.has("privilege") and it["cost.me.workers"] == 1,
        "That is Timor": lambda it: it.has("explore timor"),
        "You don't have to save workers": lambda it: it.count("found") == 1 and it.has("done"),
        "That one cost 100": lambda it: it.count("build") == 1 and it["cost.me.cash"] == 100,
        "The spice factory cost 50": lambda it: it.has("build spice", "build (gold|sugar)") and it["me.cash"] == 50,
        "Those are two factories": lambda it: it.count("build (sugar|gold|spice)") == it.count("build") == 2,
        "A church leaves you": lambda it: it.has("build church"),
        "A shipyard leaves you": lambda it: it.has("build shipyard"),
        "Units aren't sold and priced": lambda it: it.has("sell spice [1-4]"),
        "A fine discovery": lambda it: it.has("explore rio") and it["phase"] == 1,
        "Emptying a row ends nothing": lambda it: it.count("build") == 1 and it["buildings"] == 1,
        "You don't have to catch up": lambda it: it.only("go workers"),
        "38 each": lambda it: it.game.scores() == [38, 38] and it["winners"] == [it["card.holder"]] == [1],
        "The factory is 2 points": lambda it: it.count("build") == 1 and it["me.cash"] < 200,
    },
    "sea_battle": {
        "The two don't make one straight line": lambda it: (
            it.has("place patrol") and not it.has("place patrol F8 down")
        ),
        "You hit, but by luck": lambda it: it["gain.me.points"] == 1 and not it.has("fire D6"),
        "You missed, and another": lambda it: it["gain.me.points"] == 0,
        "That missed, so it was not": lambda it: it["gain.me.points"] == 0,
        "Those two shots sank nothing": lambda it: it.count("fire") == 2 and it.count("fire [FG]3") < 2,
    },
    "ships": {
        "You ended your turn too soon": lambda it: it.has("end") and it["me.free"] == 2,
        "No ready cube is left": lambda it: it.count(r"\w+ with cube") == 2 and not it.has("place"),
        "A spent free cube goes back": lambda it: it.count(r"\w+ with free") >= 2,
        "The blue roll is cloth": lambda it: it.has(r"trade \w+ cloth"),
        "Your warehouse was full": lambda it: it.has(r"trade \w+ cloth", "industry no") and it["me.goods.food"] == 1,
        "Both ready cubes are gone": lambda it: it.count(r"\w+ with cube") == 2 and it.has("retrieve with cube"),
        "A warship needs food": lambda it: it.count("trade") == 1 and not it.has(r"trade \w+ food"),
        "That disc came from the warehouse": lambda it: it.moves[-1] == "disc warehouse",
        "London's merchant cubes": lambda it: it.has("city london 2"),
        "The Navigation Device left": lambda it: it.has(f"({SHIP}) 5") and not it.has("take"),
        "You took no card": lambda it: it.has(f"({SHIP}) 5") and not it.has("take"),
        "The losses come the moment": lambda it: it.has(f"({SHIP}) 4") and it["me.vp.old_ships"] < 0,
        "A new ship opened the age": lambda it: it.has("place", "merchant 5") and 4 in it["me.merchants"],
        "Now you have too little navigation for age 4": lambda it: it.has("merchant 3", "trade") and not it.has("city"),
        "A cube gives no discount": lambda it: it.has("trade") and not it.has("city"),
        "You fetched the missing navigation": lambda it: it.has("navigation") and not it.has("city", "place"),
        "The area is closed": lambda it: it.count("trade") == 1 and it["area"] == 4,
        "Area 3 has not been scored yet": lambda it: it.has("from area 3", "recall") and it["cost.me.points"] >= 3,
        "Too early": lambda it: it.has("play homeward_wind", "from boxes") and it.count(r"\w+ with cube") < 2,
        "Rounding down lost": lambda it: it.has("round down") and it["gain.me.vp"] == 3,
        "That is ": lambda it: it.has("place", "sell") and f"{it['gain.me.vp']} VP, but" in it.verdict.feedback,
        "The oil was your only action": lambda it: it.has(r"\w+ with oil") and not it.has("place"),
        "You may pay with metal": lambda it: it.has("pay [01] metal"),
        "The spice alone gave you 7": lambda it: it.has(r"trade \w+ spice") and it["me.vp.spice"] == 7,
        "You have nothing left to pay": lambda it: it.game.moves() == ["end"],
        "Now your stock is empty": lambda it: it["me.cubes"] == it["me.food"] == 0 and not it["last_round"],
        "The city's 6 VP": lambda it: it.has("city") and len(it["me.cities"]) == 7,
        "Cloth is worth 2 VP": lambda it: it.has("trade world cloth"),
    },
    "resource_hog": {
        "Each woodcutter fells": lambda it: it["me.fuel"] <= 5 * jobs(it, "clear"),
        "The first walker left": lambda it: it.count("walk ashwood") == 2 and not it.has("take"),
        "You ended without a stone head": lambda it: it["over"] and it["me.heads"] == 0,
        "That took 6 farmers": lambda it: jobs(it, "farm") == 6,
        "A new field yields only 2": lambda it: it.has("work farm") and it["me.grain"] < 20,
        "The sixth farmer's bare field": lambda it: it["me.grain"] == 5 * 4 + 2,
        "Cattle without a herder run away": lambda it: it["me.cattle"] - 2 * jobs(it, "catch") <= 4,
        "While you were out catching": lambda it: it["me.cattle"] == 2 * jobs(it, "catch"),
        "The West Sea fell below 9": lambda it: it.has("work fish west") and it["seas.west"] < 9,
        "The East Sea is empty": lambda it: it["seas.east"] == 0,
        "You saved one sea": lambda it: it["seas.east"] > it["seas.west"] == 0,
        "One of your boats was too far back": lambda it: it.only("done") and it["me.fish"] == 5,
        "The cape has so little game": lambda it: (jobs(it, "hunt"), it["me.meat"]) == (2, 2 * 4),
        "There wasn't enough fuel": lambda it: it["me.fuel"] == 4 and jobs(it, "clear") == 0,
        "Miners dig nothing": lambda it: it.has("work mine") and it["areas.ashwood.goods.salt"] == 0,
        "There was metal, but the smiths": lambda it: it.has("work smith") and it["me.metal"] > it["me.arms"] == 0,
        "The food is in": lambda it: it["me.fuel"] == 0 and it["me.grain"] + it["me.meat"] + it["me.fish"] > 0,
        "Not everyone had a proper meal": lambda it: it["gain.me.peasants"] <= 0 and it.count("slaughter") < 2,
        "Everyone ate, but": lambda it: it["gain.me.peasants"] == 1 and it.count("slaughter") > 2,
        "Someone got nothing": lambda it: it["step"] == "refuge",
        "A noble stops on entering": lambda it: it.has(r"march \w+ birchwood"),
        "You lost the battle": lambda it: 0 < it.count(r"march \w+ crater") < 5 and it["me.nobles.crater"] == 0,
        "You won, but with 4": lambda it: it.count(r"march \w+ crater") == 4,
        "Metal is not arms": lambda it: jobs(it, "smith") == it["me.arms"] == 0,
        "The last two salt fish": lambda it: sold(it, "salt_fish") == 4 and it["me.gold"] == 6 + 6 + 5 + 5,
        "You have the gold, but you bought": lambda it: it["me.gold"] >= 24 and it.has("buy"),
        "Salt fish is what the head lacks": lambda it: it.has("sell salt_fish"),
        "Three goods cost as much as four": lambda it: (
            it.has("send grain", "amount 3") and it["me.gold"] < 1 + (5 - it["areas.ashwood.goods.salt_fish"]) // 2
        ),
        "You sold goods on the way": lambda it: it.has("sell"),
        "No toll, but 12 gold": lambda it: it["me.gold"] == 32 - 12,
    },
}
