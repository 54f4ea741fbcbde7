"""Counting a game's moves by kind, with the kinds that rules given as data use."""

import zlib
from array import array
from collections.abc import Sequence
from typing import Any

from games.core.data_rule_classes import is_of_kind
from games.core.move import Move
from games.core.rules import Rules
from games.wording import fold

TIMES = 0
UNITS = 1


class KindCounter:
    """For one game. `totals` runs by seat, then by kind, and holds the `TIMES` and the `UNITS` of each."""

    def __init__(self, rules: Rules[Any], kinds: Sequence[str]) -> None:
        self._rules = rules
        self._kinds = kinds
        self._made: dict[tuple[int, Move, tuple[Move, ...]], int] = {}
        self.checksum = 0
        """Of the moves in their order."""

    def add(self, state: Any, seat: int, move: Move) -> None:
        """Before the move is made."""
        self.checksum = zlib.crc32(move.encode(), self.checksum)
        key = seat, move, tuple(self._rules.full_moves(state, move))
        self._made[key] = self._made.get(key, 0) + 1

    def totals(self) -> "array[float]":
        totals = array("f", [0]) * (self._rules.players * len(self._kinds) * 2)
        by_verb: dict[str, list[int]] = {}
        for place, kind in enumerate(self._kinds):
            by_verb.setdefault(kind.partition(" ")[0], []).append(place)
        for (seat, move, full_moves), times in self._made.items():
            verbs = {each.partition(" ")[0] for each in (move, *full_moves)} if full_moves else ()
            for place in (place for verb in verbs for place in by_verb.get(verb, ())):
                kind = self._kinds[place]
                at = (seat * len(self._kinds) + place) * 2
                # A kind may also name the move itself, such as `sell all`.
                found = [each for each in full_moves if is_of_kind(each, kind)]
                if not found and is_of_kind(move, kind):
                    found = [move]
                for each in found:
                    amount = self._rules.amount(each)
                    # A sale of 0 doesn't count as a sale, unless the question is about that very move.
                    totals[at + TIMES] += times * (amount != 0 or each == kind)
                    totals[at + UNITS] += times * (amount or 0)
        return totals


def read_kind(text: str, rules: Rules[Any]) -> str | None:
    """The kind that a text names, by the first words of some move or by the game's own words for the kind."""
    typed = fold(text).split()
    for move in rules.possible if typed else ():
        if fold(move).split()[: len(typed)] == typed:
            return " ".join(move.split()[: len(typed)])
    return {fold(words): kind for kind, words in rules.move_kinds().items()}.get(" ".join(typed))
