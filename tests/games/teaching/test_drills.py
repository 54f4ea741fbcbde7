"""A learner who works from a drill's question, its board and the rules gets the number that the engine gives."""

import re
from math import ceil

import pytest

import games
from games.core import registry

FIELDS = ["sailing", "workers", "market1", "colony", "privilege", "ships", "market2", "buildings"]
FACTORY, SHIPYARD, CHURCH = [50, 70, 100, 130, 160, 200], range(100, 500, 50), range(150, 550, 50)
TOP_PRICE = {"sugar": 60, "gold": 70, "spice": 80}
GOODS_PRICE = {"food": 1, "oil": 2, "metal": 3, "wine": 3, "cloth": 4}


def numbers(question):
    return [int(number) for number in re.findall(r"\d+", question)]


def hiring(phase, cheap, count):
    return 50 * min(cheap, count) + 100 * phase * max(count - cheap, 0)


def phase_of(question):
    return len(re.search(r"phase (I+)", question)[1])


def counts(me):
    """The orange factory counts."""
    owned = {"colonies": sum(me["colonies"].values()), "factories": sum(me["factories"].values()) + 1}
    return owned | {column: me[column] for column in ("explorers", "shipyards", "churches")}


def rondel(asked, board, me):
    [pointed] = asked.start_position.point
    fields = (FIELDS.index(pointed.partition(".")[2]) - FIELDS.index(me["rondel"]) - 1) % 8 + 1
    return max(fields - 3, 0)


def supply(asked, board, me):
    return hiring(phase_of(asked.question), *numbers(asked.question))


def sailing(asked, board, me):
    if "tokens" in asked.question:
        return min(numbers(asked.question))
    return numbers(asked.question)[0] - (2 if re.search("Macau|Nagasaki", asked.question) else 1)


def colonies(asked, board, me):
    plan = re.findall(r"(\d) in (Guin|Bahia|Rio|Angola)", asked.question)
    return sum(sum(sorted(board["stacks"][site.lower().replace("guin", "guine")])[: int(n)]) for n, site in plan)


def buildings(asked, board, me):
    left, total = dict(board["buildings"]), 0
    for kind in re.findall(r"\ba (sugar|gold|spice|shipyard|church)", asked.question):
        prices = {"shipyard": SHIPYARD[:7], "church": CHURCH[:7]}.get(kind, FACTORY)  # three play, so a row has 7
        total += prices[-left[kind]]
        left[kind] -= 1
    return total


def market(asked, board, me):
    (units, sold), (batch, processed) = re.findall(r"(\d) (sugar|gold|spice)", asked.question)
    rows = board["market"]
    if "earn" in asked.question:
        price, income = TOP_PRICE[sold] - 10 * ((rows[sold] - 1) // 2), 20 + 10 * ((rows[processed] - 1) // 2)
        return int(units) * price + int(batch) * income
    good = re.search(r"price of (\w+)", asked.question)[1]
    row = min(rows[good] + int(units), 10) if good == sold else max(rows[good] - int(batch), 1)
    return TOP_PRICE[good] - 10 * ((row - 1) // 2)


def privileges(asked, board, me):
    column = re.search(r"for (\w+)", asked.question)[1]
    top = 50 if column in ("shipyards", "churches") else 30
    return (top - 10 * me["privileges"][column]) * counts(me)[column]


def phases(asked, board, me):
    count, churches = numbers(asked.question)
    return hiring(phase_of(asked.question) + 1, churches, count)


def scoring(asked, board, me):
    values = {"colonies": (1, 1), "factories": (2, 1), "explorers": (4, 1), "shipyards": (3, 2), "churches": (3, 2)}
    owned = counts(me)
    columns = sum(owned[it] * (base + gain * me["privileges"][it]) for it, (base, gain) in values.items())
    king = max(owned[it] * gain for it, (_, gain) in values.items())
    return columns + king + me["workers"] + sum(me["ships"].values()) + me["cash"] // 200


def cubes(asked, board, me):
    if "retrieves" in asked.question:
        return me["cubes"] + me["spent_cubes"] + board["ready"]
    return me["cubes"] + board["ready"] - ("navigation" in asked.question)


def free_cubes(asked, board, me):
    costs = {("free", "place"): 2, ("ready", "upgrade"): 1, ("free", "upgrade"): 3}
    return sum(costs.get(use, 0) for use in re.findall(r"a (ready|free) cube to (\w+)", asked.question))


def merchants(asked, board, me):
    boxes = re.findall(r"the (\w+) box", asked.question)
    return sum(me["goods"].values()) + len(boxes) + boxes.count("food") + min(me["industry"], len(boxes))


def ages(asked, board, me):
    age = numbers(asked.question)[0]
    owner = board["players"][1] if "Rui" in asked.question else me
    lost = sum(min(max(age - its - 1, 0), 2) for its in owner["merchants"] + owner["warships"])
    return lost if "Rui" in asked.question else games.edition("ships")[f"ages.{age}.vp"] - lost


def areas(asked, board, me):
    area = numbers(asked.question)[1]
    beside = sum(city.split()[0] == trade.split()[0] for city in me["cities"] for trade in me["trades"])
    return area * (len(me["trades"]) + len(me["cities"])) + beside


def selling(asked, board, me):
    gold = sum(int(count) * GOODS_PRICE[good] for count, good in re.findall(r"(\d) (\w+)", asked.question))
    return max(gold - (me["bank"] - me["gold"]), 0) // 2


def the_end(asked, board, me):
    trades, cities = len(me["trades"]), len(me["cities"])
    gold = me["gold"] + sum(count * GOODS_PRICE[good] for good, count in me["goods"].items())
    return numbers(asked.question)[1] + 7 * (trades + cities) + trades * cities + gold // 2


def fields(asked, board, me):
    count, farmed, *markers = numbers(asked.question)
    most = 5 if 3 * (count - farmed) >= count else 4
    return sum(min(each + 2, most) for each in markers)


def fishing(asked, board, me):
    stock, fishers = numbers(asked.question)
    left = max(stock - fishers, 0)
    return min(left + sum(left >= least for least in (1, 5, 9)), 12)


def building(asked, board, me):
    smiths, cutters, metal, fuel = numbers(asked.question)
    return min(smiths, metal, (fuel + 5 * cutters) // 2)


def feeding(asked, board, me):
    peasants, nobles = numbers(asked.question)
    is_fresh = not re.search("salt|cheese", asked.question)
    return ceil((peasants + nobles + peasants * is_fresh) / 5)


def trade(asked, board, me):
    verb, amount, good = re.search(r"(sell|buy)s (\d) ([a-z ]+) at", asked.question).groups()
    good = good.replace(" ", "_")
    prices, filled = games.edition("resource_hog")[f"market.goods.{good}.prices"], board["market"][good]
    slots = range(filled, filled + int(amount)) if verb == "sell" else range(filled - int(amount), filled)
    return sum(prices[slot // 4] for slot in slots)


BY_HAND = {
    "navegador": {
        "rondel": rondel,
        "workers-and-ships": supply,
        **{it.__name__: it for it in (sailing, colonies, buildings, market, privileges, phases, scoring)},
    },
    "ships": {
        "free-cubes": free_cubes,
        "the-end": the_end,
        **{it.__name__: it for it in (cubes, merchants, ages, areas, selling)},
    },
    "resource_hog": {it.__name__: it for it in (fields, fishing, building, feeding, trade)},
}


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 150), marks=pytest.mark.slow)], ids=str)
@pytest.mark.parametrize(
    "section", [f"{name}/{drill}" for name in games.names() for drill in registry.spec(name).drills]
)
def test_the_answer_is_what_the_question_and_the_board_give(section, seeds):
    game, name = section.split("/")
    for seed in seeds:
        asked = games.practice(section, seed)
        board = asked.start().view(0)
        assert BY_HAND[game][name](asked, board, board["players"][0]) == asked.answer, (seed, asked.question)
