"""Facts of a position by their path, such as `me.cash`, and conditions on them, such as `me.cash >= 400`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.core.errors import GameError, quote, unknown
from games.core.fields import Field, Json, matching
from games.core.game import Game
from games.core.wording import fold, listing

ORDERS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    ">=": (operator.ge, "at least"),
    "<=": (operator.le, "at most"),
    ">": (operator.gt, "more than"),
    "<": (operator.lt, "less than"),
}
SIGNS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!="}
CONDITION = re.compile(r"([\w.]+) ?(>=|<=|!=|==|[=<>≥≤≠]|(?<= )has |(?<= )lacks ) ?([^=<>!]+)")
CONSTANTS = {"true": True, "false": False, "none": None, "null": None}


class Facts:
    """The position's keys, with `me` for the learner, `points` for each player, `prices`, `winners` and `over`."""

    def __init__(self, game: Game, seat: int) -> None:
        self._game, self._seat = game, seat
        rules, state = game.rules, game.state
        data: Json = {"to_move": game.to_move} | game.position()
        seats = data.get("players") or [{} for _ in game.players]
        data["players"] = [
            rules.holdings(state, number) | (own if isinstance(own, dict) else {}) | {"points": points}
            for number, (own, points) in enumerate(zip(seats, game.scores(), strict=True))
        ]
        extra = {"me": data["players"][seat], "prices": rules.prices(state), "winners": game.winners()}
        self._data, self._rules = data | extra | {"over": game.over}, rules

    def value(self, path: str) -> Any:
        """A table of counts stands for their sum: `me.ships` is all of the learner's ships."""
        found: Any = self._data
        walked: list[str] = []
        for key in path.split("."):
            found = self._step(found, key, walked)
            walked += [] if key.isdecimal() else ["players" if key == "me" else key]
        counts = isinstance(found, dict) and all(type(count) is int for count in found.values())
        return sum(found.values()) if counts else found

    def value_or_none(self, path: str) -> Any:
        """For a fact that was there at the start and may have gone since, such as a token."""
        try:
            return self.value(path)
        except GameError:
            return None

    def typical(self, path: str) -> Any:
        """The value, or for a fact that is null now, such as `turn.toll`, what it is after a move."""
        value = self.value(path)
        for move in self._game.moves()[:20] if value is None else []:
            after = self._game.fork()
            after.play(move)
            if (value := Facts(after, self._seat).value(path)) is not None:
                break
        return value

    def number(self, path: str) -> int:
        value = self.value(path)
        if type(value) is not int:
            raise GameError(f"{path} is {quote(value)}, which is not a number.")
        return value

    def _step(self, table: Any, key: str, walked: list[str]) -> Any:
        if table is None:
            return None
        if isinstance(table, list):
            table = {str(index): item for index, item in enumerate(table)}
        if not isinstance(table, dict):
            raise GameError(f"{walked[-1]} is {quote(table)}, so it has no {key!r}.")
        if ".".join(walked) in self._rules.replaced_whole and key in self._rules.names:
            return table.get(key, 0)  # such a table leaves out what is empty
        name = matching(key, table) or matching(key.replace("_", " "), table)  # a path has no spaces
        if name is None:
            raise GameError(unknown("fact", key, table))
        return table[name]

    def fill(self, text: str) -> str:
        """Put facts into prose, as in "Ana has {players.0.cash}", so that its figures can't drift."""
        return re.sub(r"\{([a-z_]+(?:\.\w+)*)\}", lambda match: str(self.value(match[1])), text)


@dataclass(frozen=True)
class Condition:
    path: str
    sign: str
    wanted: Any

    @classmethod
    def read(cls, field: Field, start: Facts) -> "Condition":
        """It is tried on the start position, so that a wrong path or kind of value is reported at once."""
        parts = CONDITION.fullmatch(fold(field.text(200)).replace("−", "-"))
        if not parts:
            field.fail(f"{quote(field.value)} is not a condition. Write one like 'me.cash >= 400'.")
        word = parts[3].strip().strip("\"'“”‘’")
        wanted = int(word) if re.fullmatch(r"[-+]?[0-9]+", word) else CONSTANTS.get(word, word)
        condition = cls(parts[1], SIGNS.get(parts[2], parts[2].strip()), wanted)
        try:
            condition._refuse_nonsense(start.typical(condition.path))
        except GameError as error:
            field.fail(f"in {quote(field.value)}: {error}")
        return condition

    def _refuse_nonsense(self, now: Any) -> None:
        if isinstance(now, dict) or isinstance(now, list) != (self.sign in ("has", "lacks")):
            raise GameError(
                f"{self.path} is {quote(now)}. A list takes 'has' or 'lacks', and one value = != < <= > >=."
            )
        if (self.sign in ORDERS or type(now) is int) and self.wanted is not None and type(self.wanted) is not int:
            raise GameError(f"{quote(self.wanted)} is not a whole number.")
        if self.sign in ORDERS and (self.wanted is None or not (now is None or type(now) is int)):
            raise GameError(f"{self.sign} compares two numbers.")

    def holds(self, facts: Facts) -> bool:
        value = facts.value_or_none(self.path)
        if self.sign in ORDERS:
            return type(value) is int and ORDERS[self.sign][0](value, self.wanted)
        if self.sign in ("has", "lacks"):
            return (self.wanted in [_plain(item) for item in (value if isinstance(value, list) else [])]) == (
                self.sign == "has"
            )
        return bool(_plain(value) == self.wanted) == (self.sign == "=")

    def shortfall(self, facts: Facts, names: dict[str, str]) -> str | None:
        """An unmet condition on the learner's own numbers, in words. Others are left to the goal's own words."""
        value, (owner, *keys) = facts.value_or_none(self.path), self.path.split(".")
        if owner != "me" or type(value) is not int or self.sign == "!=" or self.holds(facts):
            return None
        what = keys[0] + (f" ({listing(names.get(key, key) for key in keys[1:])})" if keys[1:] else "")
        bound = f"{ORDERS[self.sign][1]} " if self.sign in ORDERS else ""
        return f"{what.capitalize()}: you have {value}, and need {bound}{self.wanted}."

    def __str__(self) -> str:
        return f"{self.path} {self.sign} {str(self.wanted).lower()}"


def read_conditions(field: Field, start: Facts) -> tuple[Condition, ...]:
    listed = [field] if isinstance(field.value, str) else field.items(1, 50)
    return tuple(Condition.read(item, start) for item in listed)


def _plain(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value
