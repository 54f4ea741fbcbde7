"""Moves as text: reading what people type, listing all there are, and saying them in words."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement, permutations

from games.core.move import Move
from games.errors import UnreadableMove, quote, unknown
from games.navegador import sailing
from games.navegador.numbers import Numbers
from games.navegador.pieces import (
    BOARD_ORDER,
    BUILDING_NAMES,
    BUILDINGS,
    COLUMNS,
    FIELD_NAMES,
    FIELDS,
    GOODS,
    OVERSEAS,
    REGION_NAMES,
    REGIONS,
    SINGULAR,
)
from games.navegador.state import State
from games.wording import counted, fold, listing

FORMS = {
    "go": ("field",),
    "navegador": (),
    "scrap": ("region",),
    "recruit": ("number",),
    "launch": ("number",),
    "privilege": ("column",),
    "sail": ("region", "region"),
    "explore": ("region",),
    "found": ("region",),
    "build": ("building",),
    "sell": ("good", "number"),
    "process": ("good", "number"),
    "done": (),
}
KINDS = {
    "sell": "sell goods",
    **{f"sell {good}": f"sell {good}" for good in GOODS},
    "process": "process goods",
    **{f"process {good}": f"process {good}" for good in GOODS},
    "build": "put up a building",
    **{f"build {building}": f"build a {name}" for building, name in BUILDING_NAMES.items()},
    "found": "found a colony",
    "sail": "sail a ship",
    "explore": "explore a region",
    "recruit": "recruit workers",
    "launch": "launch ships",
    "privilege": "take a privilege",
    "navegador": "use the Navegador card",
    "scrap": "give up a ship for a toll",
    **{f"go {field}": f"go to {FIELD_NAMES[field]}" for field in FIELDS},
    "go market1": "go to the first Market",
    "go market2": "go to the second Market",
}
"""The kinds of move that a form offers, with words that follow "you"."""
EXAMPLES = {
    example.split()[0]: example
    for example in (
        *("go market1", "navegador", "scrap portugal", "recruit 2", "launch 2", "privilege colonies"),
        *("sail portugal guine", "explore guine portugal portugal", "found guine", "build church"),
        *("sell gold 2", "process sugar 1", "done"),
    )
}
IDS = {"field": FIELDS, "region": REGIONS, "column": COLUMNS, "building": BUILDINGS, "good": GOODS}
OTHER_SPELLINGS = {
    "field": {"market": "market", "market 1": "market1", "market 2": "market2"},
    "region": {fold(name): region for region, name in REGION_NAMES.items()},
    "column": {one: column for column, one in SINGULAR.items()},
    "building": {name: building for building, name in BUILDING_NAMES.items()}
    | {"spices": "spice", "spices factory": "spice", "shipyards": "shipyard", "churches": "church"},
    "good": {"spices": "spice"},
}
WORDS = {kind: {name: name for name in ids} | OTHER_SPELLINGS[kind] for kind, ids in IDS.items()}
LONGEST_NAME = max(len(name.split()) for names in WORDS.values() for name in names)


def parse(state: State, text: str) -> list[Move]:
    verb, *words = fold(text).split() or [""]
    if verb not in FORMS:
        hint = f"Did you mean 'go {verb}'?" if verb in WORDS["field"] else ""
        raise UnreadableMove(f"No move {verb!r}. {hint}" if hint else unknown("move", verb, FORMS))
    args: list[str | int] = []
    for kind in FORMS[verb]:
        if not words:
            raise UnreadableMove(f"{quote(text)} lacks a {kind}. Write it like {EXAMPLES[verb]!r}.")
        args.append(_number(words, verb) if kind == "number" else _name(words, kind))
    copies = 1
    if verb == "explore":
        origins = []
        while words:
            origins.append(_name(words, "region"))
        args += sorted(origins, key=BOARD_ORDER.__getitem__)
    elif verb == "sail" and words:
        # One more than a whole fleet is enough to be refused.
        copies = min(_number(words, verb), state.numbers.ships.most + 1)
    elif args == ["market"]:
        args = [_next_market(state)]
    if words:
        raise UnreadableMove(f"{quote(text)} has too many words. Write it like {EXAMPLES[verb]!r}.")
    return [Move(verb, *args)] * copies


def _name(words: list[str], kind: str) -> str:
    """Take the longest name from the front of the words."""
    for length in range(min(LONGEST_NAME, len(words)), 0, -1):
        if found := WORDS[kind].get(" ".join(words[:length])):
            del words[:length]
            return found
    raise UnreadableMove(unknown(kind, words[0], IDS[kind]))


def _number(words: list[str], verb: str) -> int:
    word = words.pop(0)
    if not re.fullmatch("[0-9]+", word) or int(word) < 1:
        instead = " To do nothing, play 'done'." if word == "0" else ""
        raise UnreadableMove(f"{verb!r} needs a whole number of 1 or more, not {quote(word)}.{instead}")
    return int(word)


def _next_market(state: State) -> str:
    start = state.player.rondel
    return "market1" if start is None else min("market1", "market2", key=state.numbers.distance[start].__getitem__)


def all_moves(numbers: Numbers) -> Iterator[Move]:
    for_sale = {building: len(row.prices) for building, row in numbers.chart.items()}
    yield from (Move("navegador"), Move("done"))
    for verb in ("go", "scrap", "privilege", "found", "build"):
        yield from (Move(verb, name) for name in IDS[FORMS[verb][0]])
    most_recruits = max(numbers.workers.most, numbers.start_churches + for_sale["church"])
    most_launches = max(numbers.ships.most, numbers.start_shipyards + for_sale["shipyard"])
    yield from (Move("recruit", count) for count in range(1, most_recruits + 1))
    yield from (Move("launch", count) for count in range(1, most_launches + 1))
    for good in GOODS:
        yield from (Move("sell", good, units) for units in range(1, len(numbers.tokens[good]) + 1))
        yield from (Move("process", good, units) for units in range(1, for_sale[good] + 2))
    yield from (Move("sail", *course) for course in permutations(REGIONS, 2))
    for region in OVERSEAS:
        distances = sailing.distances(numbers, frozenset(REGIONS), region)
        origins = [origin for origin, borders in distances.items() if borders <= max(numbers.range)]
        for size in sailing.fleet_sizes(numbers, region):
            yield from (Move("explore", region, *fleet) for fleet in combinations_with_replacement(origins, size))


def _field_in_words(numbers: Numbers, state: State, field: str) -> str:
    """The two markets have one name, so they are told apart by their distance from the player's stone."""
    name = FIELD_NAMES[field]
    stone = state.players[state.seat].rondel
    alike = [each for each in numbers.fields if FIELD_NAMES[each] == name]
    if stone is None or len(alike) == 1:
        return name
    nearer = min(alike, key=numbers.distance[stone].__getitem__)
    return f"the {'nearer' if field == nearer else 'farther'} {name} ahead"


def describe(numbers: Numbers, state: State, move: Move) -> str:
    match [move.verb, *move.args]:
        case ["go", field]:
            return f"Go to {_field_in_words(numbers, state, str(field))}"
        case ["navegador"]:
            return "Use the Navegador card"
        case ["scrap", region]:
            return f"Give up a ship in {REGION_NAMES[region]}"
        case ["recruit", count]:
            return f"Recruit {counted(int(count), 'worker')}"
        case ["launch", count]:
            return f"Launch {counted(int(count), 'ship')}"
        case ["privilege", column]:
            return f"Privilege for {column}"
        case ["sail", origin, region]:
            return f"Sail from {REGION_NAMES[origin]} to {REGION_NAMES[region]}"
        case ["explore", region, *origins]:
            counts = {REGION_NAMES[origin]: origins.count(origin) for origin in origins}
            return f"Explore {REGION_NAMES[region]} with " + listing(f"{n} from {name}" for name, n in counts.items())
        case ["found", region]:
            return f"Found a colony in {REGION_NAMES[region]}"
        case ["build", building]:
            return f"Build a {BUILDING_NAMES[building]}"
        case ["sell" | "process", good, units]:
            return f"{move.verb.capitalize()} {units} {good}"
    return "Done sailing" if state.action and state.action.by_card else "End the turn"
