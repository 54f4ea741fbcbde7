"""Moves as text: reading what people type, and listing all there are."""

import re
from collections.abc import Iterable, Iterator

from games.core.move import Move
from games.errors import UnreadableMove, quote, unknown
from games.resource_hog import trade
from games.resource_hog.feeding import MEALS
from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import (
    BUILDINGS,
    FOODS,
    GOODS,
    LAKE,
    LARGEST_LOT,
    NAMES,
    PRESERVED,
    SIDES,
    WARES,
    WORKERS,
)
from games.wording import fold

FORMS = {
    **dict.fromkeys(("at", "walk", "to", "lose", "refuge"), ("area",)),
    **dict.fromkeys(("work", "rest"), ("job",)),
    **dict.fromkeys(("take", *trade.VERBS), ("good",)),
    **dict.fromkeys(("noble", "serve"), ("food",)),
    **dict.fromkeys(("slaughter", "close", "done", "peace"), ()),
    "build": ("building",),
    "march": ("area", "area"),
    "fight": ("area", "seat"),
    "amount": ("amount",),
    "toll": ("setting",),
    "preserve": ("fresh food",),
    "join": ("side",),
    "kill": ("seat",),
}
KINDS = {
    "work fish": "set a fisher to work",
    **{f"work {job}": f"set a {name} to work" for job, name in WORKERS.items()},
    "work": "give a peasant a job",
    "build": "begin a building",
    **{f"build {building}": f"begin a {NAMES.get(building, building)}" for building in BUILDINGS},
    "walk": "send a peasant to another area",
    "march": "march a noble",
    "fight": "start a battle",
    "sell": "sell goods",
    **{f"sell {good}": f"sell {NAMES[good]}" for good in ("grain", "fuel", "salt", "arms", "cattle")},
    "buy": "buy goods",
    **{f"buy {good}": f"buy {NAMES[good]}" for good in ("salt_fish", "salt", "metal", "arms")},
    "send": "send goods to another area",
    "slaughter": "slaughter cattle",
}
"""The kinds of move that a form offers, with words to follow "you"."""
COUNTED = ("work", "rest", "slaughter", "preserve")
MOST_AT_ONCE = 99


class Reader:
    """Reads the moves of one island, whose areas and seas go by their ids or their full names."""

    def __init__(self, numbers: Numbers) -> None:
        self._ranges = {"seat": (0, numbers.players - 1), "amount": (0, 999), "count": (1, MOST_AT_ONCE)}
        self._words = {
            "area": {fold(site.name): id for id, site in numbers.sites.items()} | _known(numbers.sites),
            "water": {fold(sea.name): id for id, sea in numbers.seas.items()} | _known([*numbers.seas, LAKE]),
            "job": _known([*WORKERS, "fish"]) | {"fell": "clear"},
            "building": _known(BUILDINGS),
            "good": _known(GOODS),
            "food": _known(FOODS),
            "fresh food": _known(PRESERVED),
            "setting": _known(["on", "off"]),
            "side": _known(SIDES) | {"defense": "defence"},
        }

    def read(self, text: str) -> list[Move]:
        verb, *words = fold(text).split() or [""]
        verb = "done" if verb == "finish" else verb
        if verb not in FORMS:
            raise UnreadableMove(unknown("move", verb, FORMS))
        moves = self._moves(verb, words, text)
        if words:
            raise UnreadableMove(f"{quote(text)} has too many words. Write it as {_form(verb)!r}.")
        return moves

    def _moves(self, verb: str, words: list[str], text: str) -> list[Move]:
        """Takes what it understands from the front of the words."""

        def take(kind: str) -> str | int:
            if not words:
                raise UnreadableMove(f"{quote(text)} lacks its {kind}. Write it as {_form(verb)!r}.")
            return self._number(words, kind) if kind in self._ranges else self._name(words, kind)

        if verb == "fight" and not words:
            return [Move(verb)]
        if verb in ("work", "rest") and any(" ".join(words[:n]) in self._words["water"] for n in (len(words), -1)):
            words.insert(0, "fish")  # the board names a fisher's job by its water alone
        args = [take(kind) for kind in FORMS[verb]]
        if verb in ("work", "rest") and args == ["fish"]:
            args.append(take("water"))
        if verb == "serve" and words:
            args = sorted([*args, take("food")], key=FOODS.index)
        moves = [Move(verb, *args)]
        if verb in COUNTED and words:
            return moves * int(take("count"))
        while verb == "walk" and words:
            moves.append(Move("take", take("good")))
        if verb in trade.VERBS:
            amount = [Move("amount", take("amount"))] if words and words[0] != "to" else []
            if words[:1] == ["to"]:
                moves.append(Move(words.pop(0), take("area")))
            moves += amount or ([Move("amount", take("amount"))] if words else [])
        return moves

    def _name(self, words: list[str], kind: str) -> str:
        """The longest name that fits."""
        known = self._words[kind]
        for length in range(len(words), 0, -1):
            if found := known.get(" ".join(words[:length])):
                del words[:length]
                return found
        raise UnreadableMove(unknown(kind, words[0], dict.fromkeys(known.values())))

    def _number(self, words: list[str], kind: str) -> int:
        word = words.pop(0)
        low, high = self._ranges[kind]
        if not re.fullmatch("[0-9]+", word) or not low <= int(word) <= high:
            low, high = (1, LARGEST_LOT) if kind == "amount" else (low, high)
            raise UnreadableMove(f"The {kind} must be a number from {low} to {high}, not {quote(word)}.")
        return int(word)


def _known(ids: Iterable[str]) -> dict[str, str]:
    return {spelling: id for id in ids for spelling in (NAMES.get(id, id), id)}


def _form(verb: str) -> str:
    form = " ".join([verb, *(kind.split()[-1].upper() for kind in FORMS[verb])])
    return f"{form}, or {verb} fish WATER" if "JOB" in form else form


def all_moves(numbers: Numbers) -> Iterator[Move]:
    areas = numbers.sites
    seats = range(numbers.players)
    jobs = dict.fromkeys(job for site in areas.values() for job in site.jobs)
    yield from (Move(verb) for verb in ("done", "close", "slaughter", "fight", "peace"))
    yield from (Move(verb, id) for verb in ("at", "walk", "to", "lose", "refuge") for id in areas)
    yield from (Move(verb, *job.split()) for verb in ("work", "rest") for job in jobs)
    yield from (Move("build", building) for building in BUILDINGS)
    yield from (Move(verb, good) for verb in ("take", *trade.VERBS) for good in WARES)
    yield from (Move("march", start, to) for start in areas for to in areas if to != start)
    yield from (Move("fight", id, seat) for id in areas for seat in seats)
    yield from (Move("amount", amount) for amount in range(1, LARGEST_LOT + 1))
    yield from (Move("toll", setting) for setting in ("on", "off"))
    yield from (Move("preserve", food) for food in PRESERVED)
    yield from (Move("noble", food) for food in FOODS)
    yield from (Move("serve", *meal) for meal in MEALS)
    yield from (Move("join", side) for side in SIDES)
    yield from (Move("kill", seat) for seat in seats)
