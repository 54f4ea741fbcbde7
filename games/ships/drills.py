"""Practice questions: for each rule section, a random position and a question. The engine gives the answer."""

from collections.abc import Callable
from random import Random

from games.core.edition import Edition
from games.inputs.validation import Json
from games.ships.captions import DOING, space_text
from games.ships.numbers import Numbers
from games.ships.pieces import AGES, GOODS, MERCHANT, ROLES, WARSHIP, Space
from games.wording import counted, listing

PLENTY = 30
"""Navigation enough for any age and area."""


def _ask(question: str, ask: str, moves: list[str], parts: list[str], *players: Json, **position: object) -> Json:
    return {"question": question, "ask": ask, "moves": moves, "parts": parts, "players": max(2, len(players))} | {
        "position": {"players": list(players), **position}
    }


def _goods_box(numbers: Numbers, area: int, rng: Random) -> Space:
    return rng.choice([space for space in numbers.areas[area].spaces[MERCHANT] if space.goods])


def _fleet(ages: list[int], rng: Random) -> Json:
    roles = [rng.choice(ROLES) for _ in ages]
    return {f"{role}s": [age for age, its in zip(ages, roles, strict=True) if its == role] for role in ROLES}


def _pieces(numbers: Numbers, area: int, rng: Random) -> tuple[Json, Json]:
    """Some of an area's spaces, shared out between two players. The first has at least one of each kind."""
    shares: tuple[Json, Json] = ({"cubes": 2, "warehouse": 7}, {})
    for key, role, most in (("trades", MERCHANT, 5), ("cities", WARSHIP, 3)):
        spaces = numbers.areas[area].spaces[role]
        names = [space.name for space in rng.sample(spaces, min(len(spaces), most + 1))]
        own = rng.randint(1, most)
        shares[0][key] = names[:own]
        shares[1][key] = names[own : own + rng.randint(0, 2)]
    return shares


def _warehouse(rng: Random) -> dict[str, int]:
    goods = rng.choices(GOODS, k=rng.randint(2, 5))
    return {good: goods.count(good) for good in GOODS if good in goods}


def cubes(edition: Edition, rng: Random) -> Json:
    stock = rng.randint(0, 4)
    used = rng.randint(1, 5)
    spent = rng.randint(0, 1)
    retrieves = rng.random() < 0.6
    moves = []
    doing = []
    if spent:
        moves.append("navigation with cube")
        doing.append("takes navigation")
    if retrieves:
        moves += ["retrieve with cube", "from boxes"]
        doing.append("retrieves from her action boxes")
    moves.append("end")
    told = f"{listing(doing)}, paying with ready cubes, and then ends her turn" if doing else "ends her turn at once"
    question = f"Ana {told}. How many merchant cubes are in her stock then?"
    return _ask(question, "value me.cubes", moves, ["display"], {"cubes": stock, "spent_cubes": used}, round=5)


def free_cubes(edition: Edition, rng: Random) -> Json:
    numbers = Numbers(edition, 2)
    cloth = [space for space in numbers.areas[2].spaces[MERCHANT] if space.box == "cloth"]  # wine would offer to pay
    first, second = (space.move for space in rng.sample(cloth, 2))
    steps = {
        "place": ["merchant 2", first],
        "upgrade": ["ship 1 merchant", "merchant 2", second],
        "remove": ["ship 2 merchant"],
        "navigation": [],
    }
    plan = list(zip(rng.sample(list(steps), 3), rng.sample(["cube", "cube", "free", "free", "free"], 3), strict=True))
    moves = [move for action, cube in plan for move in (f"{action} with {cube}", *steps[action])]
    told = listing(f"a {'ready' if cube == 'cube' else 'free'} cube to {DOING[action]}" for action, cube in plan)
    me = {"free": 3, "gold": 9, "bank": 9, "merchants": [1, 2]}
    return _ask(f"Ana uses {told}. How much gold does that cost?", "cost me.gold", moves, ["display"], me, round=6)


def merchants(edition: Edition, rng: Random) -> Json:
    numbers = Numbers(edition, 2)
    one, other = rng.sample([space for space in numbers.areas[2].spaces[MERCHANT] if space.goods], 2)
    counters, stored = rng.randint(0, 2), rng.randint(0, 2)
    moves = []
    for index, space in enumerate((one, other)):
        moves += ["place with cube", "merchant 1", space.move]
        if index < counters:
            moves.append("industry yes")
    question = (
        f"Ana's merchants fill {space_text(numbers, one)} and {space_text(numbers, other)}, and she uses industry "
        "whenever she can. How many goods are in her warehouse then?"
    )
    me = {"warehouse": 9, "industry": counters, "goods": {"cloth": stored}}
    return _ask(question, "value me.goods", moves, ["display"], me, round=4)


def ages(edition: Edition, rng: Random) -> Json:
    numbers = Numbers(edition, 2)
    age = rng.choice(AGES[3:])
    behind = [age - 1, age - 1, age - 2, age - 3]
    me = _fleet([age - 1, *rng.choices(behind, k=rng.randint(0, 3))], rng) | {"navigation": PLENTY, "vp": 40}
    other = _fleet(rng.choices(behind, k=rng.randint(2, 5)), rng) | {"vp": 40}
    moves = ["place with cube", f"merchant {age}", _goods_box(numbers, 2, rng).move]
    asked, ask = rng.choice(
        [("How many VP does Rui lose?", "cost players.1.vp"), ("How many VP does she gain in all?", "gain me.vp")]
    )
    question = f"Ana opens age {age} with a new ship. {asked}"
    if ask == "gain me.vp":
        question += " Count her own old ships too."
    return _ask(question, ask, moves, ["ages"], me, other, round=2 * age)


def areas(edition: Edition, rng: Random) -> Json:
    numbers = Numbers(edition, 2)
    area = rng.randint(2, 3)
    me, other = _pieces(numbers, area, rng)
    moves = ["place with cube", "merchant 3", _goods_box(numbers, area + 1, rng).move]
    question = f"Ana opens area {area + 1}. How many VP does she score for area {area}?"
    me |= {"navigation": PLENTY, "merchants": [3]}
    return _ask(question, "gain me.vp.areas", moves, ["europe"], me, other, round=7) | {"point": [f"area.{area}"]}


def selling(edition: Edition, rng: Random) -> Json:
    bank = rng.randint(2, 5)
    goods = _warehouse(rng)
    me = {"bank": bank, "gold": rng.randint(0, bank), "warehouse": 5, "goods": goods}
    sold = listing(counted(count, f"{good}/{good}") for good, count in goods.items())
    question = f"Ana sells {sold}. How many VP does the gold bring her, before any rounding up?"
    return _ask(question, "gain me.vp", ["sell with cube", "sell all"], ["display"], me, round=6)


def ending(edition: Edition, rng: Random) -> Json:
    me: Json = {"vp": 10 * rng.randint(10, 16), "cubes": 2, "gold": rng.randint(0, 5), "bank": 5, "warehouse": 5}
    me |= {"goods": _warehouse(rng), "trades": ["world"] * rng.randint(1, 5), "cities": ["world"] * rng.randint(0, 4)}
    question = "The game ends here, in area 7. Ana has {me.vp} VP on the track. What is her final score?"
    return _ask(
        question, "value me.points", ["end", "end"], ["display", "indies"], me, round=22, age=11, last_round=True
    )


DRILLS: dict[str, Callable[[Edition, Random], Json]] = {
    "cubes": cubes,
    "free-cubes": free_cubes,
    "merchants": merchants,
    "ages": ages,
    "areas": areas,
    "selling": selling,
    "the-end": ending,
}
