"""The part of an exercise's goal that a try has not met, in words."""

import re
from collections.abc import Sequence

from games.core.game import Game
from games.teaching.conditions import MEMBERSHIP, ORDERS, Condition, Facts
from games.wording import fold, listing

SEATS = ("to_move", "owner", "holder")
"""The facts whose number is a seat."""
SQUARE = re.compile(r"\b[a-z][0-9]{1,2}\b")


def shortfall(condition: Condition, facts: Facts, game: Game, goal: str) -> str | None:
    """None for a condition that holds, or whose fact is hidden from the learner.

    A square or a name that the words of the `goal` leave out may be the puzzle's answer, so it is not given away.
    """
    if condition.holds(facts) or not facts.is_seen(condition.path):
        return None
    first, *keys = path = condition.path.split(".")
    value = condition.value(facts)
    wanted = condition.wanted
    if first == "over":
        return "The game is not over." if wanted is True and not game.over else None
    if first == "winners" and condition.sign in MEMBERSHIP and wanted in range(len(game.players)):
        who = "You have" if wanted == facts.seat else f"{game.players[wanted]} has"
        return f"{who} not won." if condition.sign == "has" else f"{who} won."
    named = _named(wanted, path, game)
    is_stated = re.search(rf"\b{re.escape(fold(named))}\b", fold(goal))
    if condition.sign == "lacks":
        return f"{_label(path, game)}: {named} must not be there."
    if condition.sign == "has":
        return f"{_label(path, game)}: {named if is_stated else 'one that the goal needs'} is missing."
    if isinstance(wanted, str) and not is_stated:
        return f"{_label(path, game)}: it is {_named(value, path, game)}, and the goal needs another."
    if wanted is True and condition.sign == "=":
        return f"{_label(path, game)}: not yet."
    needed = _needed(condition, value, game)
    if first == "me" and type(value) is int:
        return f"{_label(path, game)}: you have {value}, and need {needed}."
    if first in ("gain", "cost") and type(value) is int:
        change = "risen" if first == "gain" else "fallen"
        return f"{_label(keys, game)}: it has {change} by {value}, and must have {change} by {needed}."
    if first == "moves":
        return f"Moves that begin with “{' '.join(keys).replace('_', ' ')}”: you made {value}, and need {needed}."
    return f"{_label(path, game)}: it is {_named(value, path, game)}, and must be {needed}."


def _needed(condition: Condition, value: object, game: Game) -> str:
    sign = condition.sign
    wanted = condition.wanted
    words = _named(wanted, condition.path.split("."), game)
    if sign in ORDERS:
        return f"{ORDERS[sign][1]} {words}"
    if sign == "!=":
        return f"other than {words}"
    is_too_much = type(value) is int and type(wanted) is int and value > wanted
    return f"exactly {words}" if is_too_much and words == str(wanted) else words


def _named(value: object, path: Sequence[str], game: Game) -> str:
    if value is None:
        return "nobody" if path[-1] in SEATS else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if path[-1] in SEATS and isinstance(value, int) and value in range(len(game.players)):
        return game.players[value]
    text = str(value)
    if isinstance(value, str):  # a condition is read in small letters, and a square such as B4 has a capital
        text = SQUARE.sub(lambda square: square[0].upper(), game.rules.names.get(text, text))
    return text


def _label(path: Sequence[str], game: Game) -> str:
    """Such as "Cash", "Ships (Portugal)", "Rui's points" or "Ashwood, goods, grain"."""
    names = game.rules.names
    whose = ""
    if path[0] == "me" and path[1:]:
        keys = path[1:]
    elif path[0] == "players" and path[2:]:
        whose = f"{game.players[int(path[1])]}'s "
        keys = path[2:]
    else:
        words = [path[0], *(names.get(key, key) for key in path[1:])]
        is_named_first = path[2:] and path[1] in names
        return _capital(", ".join(words[1:] if is_named_first else words))
    what = keys[0] + (f" ({listing(names.get(key, key) for key in keys[1:])})" if keys[1:] else "")
    what = game.rules.fact_labels.get(".".join(keys), what)
    return _capital(whose + (what[0].lower() + what[1:] if whose and not what[:2].isupper() else what))


def _capital(words: str) -> str:
    return words[0].upper() + words[1:].replace("_", " ")
