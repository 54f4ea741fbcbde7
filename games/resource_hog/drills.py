"""Practice questions: for each rule section, a random position and a question. The engine gives the answer."""

from random import Random

from games.core.edition import Edition
from games.core.registry import Drill
from games.inputs.validation import Json
from games.resource_hog.pieces import NAMES, PRESERVED
from games.wording import counted, listing

LAST_TOKEN = {"step": "peasants", "played": "all"}
LAST_MEAL = {"step": "food", "year": 2}
"""Ana is the last to act, so her `done` runs the events that follow."""


def _ask(question: str, ask: str, parts: list[str], moment: Json, home: Json, *moves: str, **position: object) -> Json:
    """Rui's home is empty, so that the log tells only of Ana's."""
    areas = {"gull": {"jobs": {}, "markers": []} | home, "seal": {"peasants": 0, "jobs": {}}}
    start = {"to_move": 0, "areas": areas, **moment, **position}
    return {"question": question, "ask": ask, "moves": [*moves] or ["done"], "parts": parts, "position": start}


def fields(edition: Edition, rng: Random) -> Json:
    farmers = rng.randint(2, 5)
    count = farmers + rng.randint(0, 3)
    markers = sorted(rng.choices((0, 2, 4, 5), k=farmers), reverse=True)
    question = (
        f"Of {count} fields, {farmers} are farmed, with {listing(map(str, markers))} markers. What is the harvest?"
    )
    home = {"peasants": farmers, "fields": count, "jobs": {"farm": farmers}, "markers": markers}
    return _ask(question, "gain me.grain", ["area"], LAST_TOKEN, home)


def fishing(edition: Edition, rng: Random) -> Json:
    stock = rng.randint(2, edition["stocks.sea.max"])
    fishers = rng.randint(1, 5)
    question = (
        f"The East Sea has {stock} markers and {counted(fishers, 'fisher')}. How many will it begin next year with?"
    )
    home = {"peasants": fishers, "jobs": {"fish east": fishers}, "goods": {"salt_meat": fishers}}
    return _ask(question, "value seas.east", ["seas"], LAST_TOKEN, home, "done", "done", "done", seas={"east": stock})


def building(edition: Edition, rng: Random) -> Json:
    smiths = rng.randint(2, 5)
    metal = rng.randint(1, 5)
    fuel = rng.randint(0, 7)
    cutters = rng.randint(0, 1)
    workers = listing([counted(smiths, "smith"), counted(cutters, "woodcutter")])
    question = f"Gull Cape has {workers}, with {metal} metal and {fuel} fuel in store. How many arms will it make?"
    home = {"peasants": 6, "jobs": {"smith": smiths, "clear": cutters}, "goods": {"metal": metal, "fuel": fuel}}
    return _ask(question, "gain me.arms", ["area"], LAST_TOKEN, home)


def feeding(edition: Edition, rng: Random) -> Json:
    peasants = rng.randint(3, 14)
    second = rng.choice([*PRESERVED, *PRESERVED.values()])
    question = (
        f"{peasants} peasants each eat grain and {NAMES[second]}, and 2 nobles eat grain. How much fuel is burnt?"
    )
    goods = {"grain": peasants + 2, "salt_fish": 0, "salt": 0, "fuel": 9} | {second: peasants}
    home = {"peasants": peasants, "goods": goods}
    return _ask(question, "cost me.fuel", ["area"], LAST_MEAL, home, players=[{"nobles": {"gull": 2}}])


def trade(edition: Edition, rng: Random) -> Json:
    good = rng.choice(["grain", "salt_fish", "cheese", "fuel", "cattle"])
    amount = rng.randint(2, 6)
    verb, ask, words = rng.choice([("sell", "gain", "earn"), ("buy", "cost", "pay")])
    question = f"Ana {verb}s {amount} {NAMES[good]} at her own harbour. How much gold does she {words}?"
    position: Json = {"market": {good: rng.randint(6, 14)}, "players": [{"gold": 99}]}
    home = {"goods": {good: amount}}
    move = f"{verb} {good} {amount}"
    return _ask(question, f"{ask} me.gold", ["market"], {"step": "trade"}, home, move, **position)


DRILLS: dict[str, Drill] = {drill.__name__: drill for drill in (fields, fishing, building, feeding, trade)}
