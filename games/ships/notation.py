"""Moves as text: reading what people type, listing all there are, and saying them in words."""

import re
from collections.abc import Iterator

from games.core.move import Move
from games.errors import UnreadableMove, quote, unknown
from games.ships import actions, retrieving
from games.ships.captions import CUBE, DOING, SHIP, space_text
from games.ships.numbers import Numbers
from games.ships.pieces import ACTIONS, AGES, AREAS, BOXES, CUBES, GOODS, LAST_AREA, MERCHANT, ROLES, STORES
from games.ships.state import State
from games.wording import fold

FORMS = {
    **dict.fromkeys(ACTIONS, ("cube",)),
    **dict.fromkeys(("play", "take"), ("card",)),
    **dict.fromkeys(ROLES, ("age",)),
    **dict.fromkeys(("discard", "good"), ("good",)),
    **dict.fromkeys(("end", "done"), ()),
    "pay": ("number", "stand-in"),
    "ship": ("age", "role"),
    "trade": ("location", "box"),
    "city": ("location", "city number"),
    "disc": ("store",),
    "industry": ("yes or no",),
    "round": ("up or down",),
    "from": ("source",),
    "recall": ("location", "box"),
}
EXAMPLES = {name: f"{name} with cube" for name in ACTIONS} | {
    example.split()[0]: example
    for example in (
        *("play homeward_wind", "take currency", "merchant 1", "warship 1", "discard food", "good wine", "end", "done"),
        *("pay 1 wine", "ship 1 merchant", "trade tyre food", "city knossos 1", "disc bank", "industry yes"),
        *("round up", "from boxes", "recall tyre food"),
    )
}
RANGES = {"age": AGES, "area": AREAS, "city number": range(1, 3), "number": range(1000)}
CHOICES = {
    "cube": CUBES,
    "good": GOODS,
    "stand-in": ("wine", "metal"),
    "role": ROLES,
    "box": BOXES,
    "store": STORES,
    "yes or no": ("yes", "no"),
    "up or down": ("up", "down"),
    "source": ("boxes", "area"),
}
OTHER_SPELLINGS = {
    "cube": {"merchant cube": "cube", "free cube": "free"},
    "role": {"merchant ship": "merchant"},
    "source": {"action boxes": "boxes"},
}
WITHOUT_STAND_INS = {"pay gold": Move("pay", 0, "wine"), "pay navigation": Move("pay", 0, "metal")}


class Reader:
    """Reads the moves of one edition, whose locations and cards go by their ids or their full names."""

    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers
        self._words = {kind: {word: word for word in words} for kind, words in CHOICES.items()}
        for kind, spellings in OTHER_SPELLINGS.items():
            self._words[kind] |= spellings
        self._namesakes: dict[tuple[str, str], list[str]] = {}
        self._learn("location", {id: place.name for id, place in numbers.locations.items()})
        self._learn("card", {id: card.name for id, card in numbers.cards.items()})

    def _learn(self, kind: str, names: dict[str, str]) -> None:
        """An id always means itself, even if it is also the name of something else."""
        self._words[kind] = {fold(name): id for id, name in names.items()} | {id: id for id in names}
        for id, name in names.items():
            if fold(name) not in names:
                self._namesakes.setdefault((kind, fold(name)), []).append(id)

    def read(self, text: str) -> Move:
        folded = fold(text)
        if folded in WITHOUT_STAND_INS:
            return WITHOUT_STAND_INS[folded]
        verb, *words = folded.split() or [""]
        if verb not in FORMS:
            raise UnreadableMove(unknown("move", verb, FORMS))
        args = self._arguments(verb, words, text)
        if words:
            raise UnreadableMove(f"{quote(text)} has too many words. Write it like {EXAMPLES[verb]!r}.")
        return Move(verb, *args)

    def _arguments(self, verb: str, words: list[str], text: str) -> list[str | int]:
        """Takes them from the front of the words."""

        def take(kind: str) -> str | int:
            if not words:
                raise UnreadableMove(f"{quote(text)} lacks its {kind}. Write it like {EXAMPLES[verb]!r}.")
            return _number(words, kind) if kind in RANGES else self._name(words, kind)

        if verb in ("sell", "recall") and words == ["all"]:
            return [words.pop()]
        # `sell oil` always sells an oil. To pay for a sale with one, the `with` is needed.
        if verb == "sell" and words and words[0] not in ("with", "cube", "free", "merchant"):
            return [take("good")]
        if verb in ACTIONS:
            if words[:1] == ["with"]:
                del words[0]
            return ["with", take("cube")]
        args = [take(kind) for kind in FORMS[verb][:1]]
        if verb == "from":
            return [*args, take("area")] if args == ["area"] else args
        if verb == "recall" and args == [self._numbers.last_location]:
            return args
        if verb == "city" and not words and len(self._numbers.locations[str(args[0])].cities) == 1:
            return [*args, 1]
        return args + [take(kind) for kind in FORMS[verb][1:]]

    def _name(self, words: list[str], kind: str) -> str:
        """The longest name that fits."""
        known = self._words[kind]
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            if len(ids := self._namesakes.get((kind, name), [])) > 1:
                raise UnreadableMove(f"More than one {kind} is called {quote(name)}. Write {' or '.join(ids)}.")
            if found := known.get(name):
                del words[:length]
                return found
        typed = " ".join(words) if kind == "card" else words[0]
        raise UnreadableMove(unknown("answer" if " or " in kind else kind, typed, dict.fromkeys(known.values())))


def _number(words: list[str], kind: str) -> int:
    word = words.pop(0)
    allowed = RANGES[kind]
    if not re.fullmatch("[0-9]+", word) or int(word) not in allowed:
        raise UnreadableMove(f"The {kind} must be from {allowed[0]} to {allowed[-1]}, not {quote(word)}.")
    return int(word)


def all_moves(numbers: Numbers) -> Iterator[Move]:
    for by_cube in actions.MOVES.values():
        yield from by_cube.values()
    yield from (Move("end"), Move("done"), Move("sell", "all"), Move("recall", "all"), Move("from", "boxes"))
    yield from (Move("from", "area", area) for area in AREAS)
    yield from (Move("take", id) for id in numbers.cards)
    yield from (Move("play", id) for id, card in numbers.cards.items() if card.keep)
    for good in CHOICES["stand-in"]:
        yield from (Move("pay", count, good) for count in range(min(numbers.pool[good], numbers.size["warehouse"]) + 1))
    for role in ROLES:
        yield from (Move(role, age) for age in AGES)
        yield from (Move("ship", age, role) for age in AGES)
    yield from numbers.space_of
    cubes = (space for space in numbers.spaces if space.role == MERCHANT and space.area < LAST_AREA)
    yield from (retrieving.recall_move(space) for space in (*cubes, numbers.world))
    for verb in ("discard", "good", "disc", "industry", "round"):
        yield from (Move(verb, word) for word in CHOICES[FORMS[verb][0]])
    yield from (Move("sell", good) for good in GOODS)


def plays_of_gifts(numbers: Numbers) -> Iterator[Move]:
    """The moves that only a variant can make legal, by giving a card that otherwise acts when it is taken."""
    return (Move("play", id) for id, card in numbers.cards.items() if not (card.keep or card.lasting))


def describe(state: State, move: Move) -> str:
    numbers = state.numbers
    step = state.action.step if state.action else ""
    match [move.verb, *move.args]:
        case [name, "with", cube]:
            return f"{DOING[name].capitalize()} with {CUBE[cube]}"
        case ["play" | "take", card]:
            return f"{move.verb.capitalize()} {numbers.cards[card].name}"
        case ["pay", count, good]:
            return f"Pay {count} in {good}" if count else f"Pay all in {'gold' if good == 'wine' else 'navigation'}"
        case ["ship", age, role]:
            return f"{'Remove' if step == 'remove' else 'Upgrade'} a {SHIP[role]} of age {age}"
        case ["merchant" | "warship", age]:
            return f"A {SHIP[move.verb]} in age {age}: {getattr(numbers.ages[int(age)], move.verb)}"
        case ["trade" | "city", location, which]:
            space = numbers.space_of.get(move)
            where = space_text(numbers, space) if space else f"{numbers.locations[location].name} ({which})"
            return f"A {'cube' if move.verb == 'trade' else 'disc'} on {where}"
        case ["disc", store]:
            return f"Take the disc from the {store}"
        case ["industry", answer]:
            return "Use an industry counter" if answer == "yes" else "Keep the industry counter"
        case ["round", way]:
            return "Round up: add gold from the bank for 1 VP" if way == "up" else "Round down: keep the bank full"
        case ["sell", "all"]:
            return "Sell all the goods"
        case ["discard" | "good" | "sell", good]:
            return f"{ {'discard': 'Put back', 'good': 'Take', 'sell': 'Sell'}[move.verb] } 1 {good}"
        case ["from", "boxes"]:
            return "Retrieve from the action boxes"
        case ["from", "area", area]:
            return f"Retrieve from area {area}, {numbers.areas[int(area)].name}"
        case ["recall", "all"]:
            return "Take back all the cubes there"
        case ["recall", location, *box]:
            return f"Take back a cube from {numbers.locations[location].name}" + "".join(f" ({kind})" for kind in box)
        case ["end"]:
            return "End the turn"
    has_removed_none = step == "remove" and state.action and not state.action.ship
    if step in ("berth", "upgrade", "retrieve") or has_removed_none:
        return "Decline the card's action"
    return "Finish the sale" if step == "sell" else "Done"
