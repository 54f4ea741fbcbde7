"""Any view as features: named numbers and words, from one seat's side."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from games.core.slices import Sliced
from games.inputs.validation import Json

Features = dict[str, Any]


class FeatureExtractor:
    """Reads views. A list with one item for each seat is rotated, so that the viewer's own comes first."""

    def __init__(self, players: int, fixed_lists: Collection[str]) -> None:
        """`fixed_lists` are the kinds of list that keep their length, as a board does and a hand doesn't."""
        self._players = players
        self._fixed_lists = fixed_lists

    def features(self, view: Json, seat: int, turn: int) -> Features:
        found: Features = {"seat": seat}
        self._read(view, "", "", seat, turn, found)
        return found

    def _read(self, value: Any, name: str, kind: str, seat: int, turn: int, found: Features) -> None:
        """`kind` is the name without places in lists, so it is the same for every player's hand."""
        if isinstance(value, dict):
            for key, inner in value.items():
                if isinstance(inner, dict | list | tuple):
                    self._read(inner, f"{name}.{key}", f"{kind}.{key}", seat, turn, found)
                else:
                    found[f"{name}.{key}"] = inner
        elif not isinstance(value, list | tuple):
            found[name] = value
        elif kind not in self._fixed_lists:
            self._summarise(value, name, turn, found)
        elif len(value) == self._players > 1:
            self._read_seats([*value[seat:], *value[:seat]], name, kind + "[]", seat, turn, found)
        else:
            self._summarise(value, name, turn, found)
            for place, inner in enumerate(value):
                self._read(inner, f"{name}.{place}", kind + "[]", seat, turn, found)

    def _read_seats(self, items: Sequence[Any], name: str, kind: str, seat: int, turn: int, found: Features) -> None:
        """Each number also gives its lead over the rivals' mean."""
        by_seat = [Features() for _ in items]
        for item, features in zip(items, by_seat, strict=True):
            self._read(item, "", kind, seat, turn, features)
        own, *rivals = by_seat
        for key, value in own.items():
            if type(value) is int:
                theirs: list[Any] = [rival.get(key) for rival in rivals]
                if all(type(each) is int for each in theirs):
                    found[f"{name}.lead{key}"] = value - sum(theirs) / len(theirs)
        for place, features in enumerate(by_seat):
            for key, value in features.items():
                found[f"{name}.{place}{key}"] = value

    def _summarise(self, items: Sequence[Any], name: str, turn: int, found: Features) -> None:
        numbers = [item for item in items if type(item) is int]
        found[f"{name}.length"] = len(items)
        found[f"{name}.sum"] = sum(numbers)
        if not numbers:
            return
        found[f"{name}.first"] = numbers[0]
        found[f"{name}.last"] = numbers[-1]
        # A row of cards is often used up one to a turn, or one to a round.
        for label, place in (("turn", turn - 1), ("round", (turn - 1) // self._players)):
            if 0 <= place < len(numbers) == len(items):
                found[f"{name}.this_{label}"] = numbers[place]


def find_fixed_lists(views: Iterable[Json]) -> Sliced[set[str]]:
    """The kinds of list that have the same length in all of the views."""
    lengths: dict[str, set[int]] = {}
    for view in views:
        _note_lengths("", view, lengths)
        yield
    return {kind for kind, seen in lengths.items() if len(seen) == 1}


def _note_lengths(kind: str, value: Any, lengths: dict[str, set[int]]) -> None:
    if isinstance(value, dict):
        for key, inner in value.items():
            _note_lengths(f"{kind}.{key}", inner, lengths)
    elif isinstance(value, list | tuple):
        lengths.setdefault(kind, set()).add(len(value))
        for inner in value:
            _note_lengths(kind + "[]", inner, lengths)
