"""Practice questions: for each rule section, a random position and a question. The engine gives the answer."""

from collections.abc import Callable
from random import Random

from games.core.edition import Edition
from games.inputs.validation import Json
from games.navegador.pieces import BUILDING_NAMES, BUILDINGS, COLUMNS, FIELD_NAMES, GOODS, REGION_NAMES, REGIONS
from games.wording import counted, listing, roman

RICH = 3000


def _ask(question: str, ask: str, moves: list[str], parts: list[str], me: Json, **position: object) -> Json:
    return {"question": question, "ask": ask, "moves": moves, "parts": parts, "players": 3} | {
        "position": {"players": [me], **position}
    }


def rondel(edition: Edition, rng: Random) -> Json:
    fields = edition["rondel.fields"]
    start, end = rng.choice(fields), rng.choice(fields)
    going = "once round, back to the same field" if start == end else f"to the {FIELD_NAMES[end]} field with the arrow"
    me = {"rondel": start, "ships": {"portugal": edition["ships.max"]}}
    question = f"Ana's stone is on {FIELD_NAMES[start]}. How many ships must she pay to go {going}?"
    return _ask(question, "gain me.toll", [f"go {end}"], ["rondel"], me, round=2) | {"point": [f"rondel.{end}"]}


def workers_and_ships(edition: Edition, rng: Random) -> Json:
    phase = rng.randint(1, 3)
    cheap = rng.randint(1, 3)
    count = rng.randint(2, 4)
    kind, verb, source = rng.choice([("workers", "recruit", "church/churches"), ("ships", "launch", "shipyard")])
    me = {"cash": RICH, "churches" if kind == "workers" else "shipyards": cheap}
    question = f"It is phase {roman(phase)}, and Ana has {counted(cheap, source)}. What do {count} {kind} cost her?"
    return _ask(question, "cost me.cash", [f"go {kind}", f"{verb} {count}"], ["sheet"], me, phase=phase)


def sailing(edition: Edition, rng: Random) -> Json:
    region = rng.choice(REGIONS[1:])
    origin = rng.choice(edition[f"regions.{region}.borders"])
    risky = region in edition["explore.dangerous"] + edition["explore.dangerous_with_few"]
    needed = edition["explore.danger_fleet" if risky else "explore.fleet"]
    ships = rng.randint(needed, edition["ships.max"])
    good = edition[f"regions.{region}.good"]
    size = edition[f"regions.{region}.tokens"]
    tokens = rng.sample(edition[f"tokens.{good}"], size)
    name = REGION_NAMES[region]
    question = f"In this game of three, Ana has {ships} ships, and explores {name}. How many ships has she then?"
    ask = "value me.ships"
    if size > 1 and rng.random() < 0.4:
        question = f"Ana explores {name}, and finds tokens of {listing(map(str, tokens))}. What does the bank pay her?"
        ask = "gain me.cash"
    moves = ["go sailing", f"explore {region}" + f" {origin}" * needed]
    position = {"explored": REGIONS[: REGIONS.index(region)], "stacks": {region: tokens}}
    return _ask(question, ask, moves, ["sea"], {"ships": {origin: ships}}, **position) | {"point": [region]}


def colonies(edition: Edition, rng: Random) -> Json:
    regions = ["guine", "bahia", "rio", "angola"]
    sites = sorted(rng.choices(regions, k=rng.randint(2, 3)), key=regions.index)
    ships = {site: sites.count(site) for site in sites}
    plan = listing(f"{count} in {REGION_NAMES[site]}" for site, count in ships.items())
    question = f"Ana founds {len(sites)} colonies: {plan}. What does she pay in all?"
    moves = ["go colony", *(f"found {site}" for site in sites)]
    me = {"cash": RICH, "workers": 6, "ships": ships}
    return _ask(question, "cost me.cash", moves, ["atlantic"], me, explored=regions) | {"seed": rng.getrandbits(30)}


def buildings(edition: Edition, rng: Random) -> Json:
    plan = [rng.choice(BUILDINGS), rng.choice(GOODS)]
    plan += [rng.choice(GOODS)] if plan[0] in GOODS and rng.random() < 0.4 else []
    left = {building: rng.randint(3, 6) for building in BUILDINGS}
    question = f"Ana builds {listing(f'a {BUILDING_NAMES[building]}' for building in plan)}. What does she pay in all?"
    moves = ["go buildings", *(f"build {building}" for building in plan)]
    return _ask(question, "cost me.cash", moves, ["buildings"], {"cash": RICH, "workers": 9}, buildings=left)


def market(edition: Edition, rng: Random) -> Json:
    sold, processed = rng.sample(GOODS, 2)
    units, batch = rng.randint(2, 4), rng.randint(1, 4)
    rows = {good: rng.randint(1, len(edition["market.factory"])) for good in GOODS}
    me = {"colonies": {sold: units}, "factories": {processed: batch - 1}}
    moves = ["go market1", f"sell {sold} {units}", f"process {processed} {batch}"]
    question = f"Ana sells {units} {sold} and processes {batch} {processed}. What does she earn in all?"
    ask = "gain me.cash"
    if rng.random() < 0.3:
        good = rng.choice([sold, processed])
        question = question.partition("What")[0] + f"What is the price of {good} then?"
        ask = f"value prices.{good}"
    return _ask(question, ask, moves, ["market", "sheet"], me, market=rows)


def _estate(rng: Random) -> Json:
    return {
        "colonies": {good: rng.randint(0, 2) for good in GOODS},
        "factories": {good: rng.randint(0, 2) for good in GOODS},
        "explorers": rng.randint(0, 4),
        "shipyards": rng.randint(1, 3),
        "churches": rng.randint(1, 3),
        "privileges": {column: rng.choice([0, 0, 1, 2]) for column in COLUMNS},
    }


def privileges(edition: Edition, rng: Random) -> Json:
    column = rng.choice(COLUMNS)
    question = f"Ana takes a privilege for {column}. How much does the bank pay her?"
    moves = ["go privilege", f"privilege {column}"]
    return _ask(question, "gain me.cash", moves, ["sheet"], _estate(rng)) | {"point": [f"sheet.{column}"]}


def phases(edition: Edition, rng: Random) -> Json:
    phase = rng.randint(1, 2)
    region = edition["phase.opened_by"][phase - 1]
    origin = edition[f"regions.{region}.borders"][0]
    count = rng.randint(2, 4)
    churches = rng.randint(1, count - 1)
    me = {"cash": RICH, "rondel": "buildings", "ships": {origin: 2}, "churches": churches}
    question = (
        f"It is phase {roman(phase)}. With the Navegador card, Ana has just explored {REGION_NAMES[region]}. Now she "
        f"ends that sailing and recruits {count} workers, with {counted(churches, 'church/churches')}. "
        "What do they cost?"
    )
    moves = ["done", "go workers", f"recruit {count}"]
    card = {"holder": 0, "marker": "ships"}
    explored = REGIONS[: REGIONS.index(region)]
    drill = _ask(
        question, "cost me.cash", moves, ["rondel", "sheet"], me, round=9, phase=phase, card=card, explored=explored
    )
    return drill | {"before": ["navegador", f"explore {region} {origin} {origin}"]}


def scoring(edition: Edition, rng: Random) -> Json:
    me = _estate(rng) | {"cash": rng.randrange(0, 900, 10), "workers": rng.randint(2, 9)}
    me["ships"] = {"portugal": rng.randint(1, 7)}
    question = "The game ends here. What does Ana score? The crown shows where the King's privilege goes."
    return _ask(question, "value me.points", [], ["sheet"], me)


DRILLS: dict[str, Callable[[Edition, Random], Json]] = {
    "rondel": rondel,
    "workers-and-ships": workers_and_ships,
    "sailing": sailing,
    "colonies": colonies,
    "buildings": buildings,
    "market": market,
    "privileges": privileges,
    "phases": phases,
    "scoring": scoring,
}
