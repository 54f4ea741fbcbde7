"""What the numbers in a passage mean, and whether they are true."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from games import Game, Move
from games.wording import noun
from widgets.boards.checking.visible_text import Passage

Readings = Mapping[str, Callable[..., Any]]
"""Functions that say what is true, each under a regular expression in which `#` is a number and `±` a signed one.

See docs/contributors/boards.md.
"""
SIGNED = r"(?:[+−]\d+|0) to (?:[+−]\d+|0)|[+−]\d+"
PLACEHOLDERS = {"±": SIGNED, "#": SIGNED + r"|\d+"}
NUMBER = re.compile(r"(?<![^\W_])\d+")
"""A number that is not the end of a name, as the 4 of the square D4 is."""
READ = "•"
"""Stands in for each digit that is accounted for."""


class Position:
    """A game at one moment, and the moves that have been really played from it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._after: dict[str, Game] = {}

    def played(self, *moves: str) -> Game:
        game = self.game
        copy = Game(game.spec, game.rules, game.players, game.state, game.chance())
        copy.play(*moves)
        return copy

    def after(self, move: str) -> Game:
        if move not in self._after:
            self._after[move] = self.played(move)
        return self._after[move]

    @cached_property
    def twins(self) -> list["Position"]:
        """Positions that look the same to the player to move, but have other secrets and other luck."""
        return [Position(self.game.fork(seed=seed)) for seed in range(3)]


class Shown:
    """What a reading is given: a passage, and the game in which it was drawn."""

    def __init__(self, passage: Passage, position: Position) -> None:
        self.text, self.is_face, self.move, self.choice, self.barred = passage
        self.game = position.game
        self.played = position.played
        """`played(*moves)` is a new game in which these moves were made, with this game's own luck."""
        self.seat = position.game.to_move or 0
        self._position = position

    @property
    def after(self) -> Game:
        """The game after a click."""
        return self._position.after(self.move)

    def change(self, holding: str, after: Game | None = None) -> int:
        """How much one of the player's `holdings`, or their `points`, has changed. By default, after a click."""
        before, now = (
            {**game.rules.holdings(game.state, self.seat), "points": game.scores()[self.seat]}
            for game in (self.game, after or self.after)
        )
        return now[holding] - before[holding]


def faults(passage: Passage, position: Position, readings: Readings) -> Iterator[str]:
    """What is wrong in a passage. A number on a move must also be true of every game that looks the same."""
    yield from _faults(Shown(passage, position), readings)
    if passage.move:
        game = position.game
        after = position.after(passage.move)
        has_secrets = game.view(game.to_move) != game.rules.dump(game.state)
        if has_secrets or after.chance().draws != game.chance().draws:
            for twin in position.twins:
                yield from (f"with other luck or secrets, {it}" for it in _faults(Shown(passage, twin), readings))


def _faults(shown: Shown, readings: Readings) -> Iterator[str]:
    text = _without_what_needs_no_reading(shown)
    for pattern, reading in (*readings.items(), *_usual_readings(shown).items()):
        if not NUMBER.search(text):
            return
        for match in list(_compiled(pattern).finditer(text)):
            places = set(match.re.groupindex.values())
            subjects = [group for place, group in enumerate(match.groups(), 1) if place not in places]
            if (truth := reading(shown, *subjects)) is None:
                continue
            numbers = list(match.groupdict().values())
            truths = truth if isinstance(truth, tuple) else (truth,)
            is_estimate = "about " in text[text.rfind("\n", 0, match.start()) + 1 : match.end()]
            pairs = zip(numbers, truths, strict=True) if numbers else ()
            if truth is False or not all(_agrees(number, each, is_estimate) for number, each in pairs):
                yield f"{match[0]!r} is untrue: the game gives {truth!r}"
            for place in range(1, match.re.groups + 1):
                start, end = match.span(place)
                text = text if start < 0 else text[:start] + _read(text[start:end]) + text[end:]
    for number in NUMBER.findall(text):
        yield f"no reading accounts for the number {number}"


def _without_what_needs_no_reading(shown: Shown) -> str:
    """The text, with the digits blanked in names, in the move's own log lines, and in plain counts."""
    text = shown.text
    logged = [entry.text for step in shown.after.history(shown.seat) for entry in step.entries] if shown.move else []
    names = (name for name in (*shown.game.players, *shown.game.rules.names.values()) if not name.isdigit())
    for words in (*logged, *names):
        text = text.replace(words, _read(words)) if words in text else text
    text = re.sub(r"(?<![\w•])-(?=\d)", "−", text)  # a hyphen may stand for the minus sign
    if shown.is_face and not shown.move:
        text = re.sub(r"(?m)^\d+$", lambda number: _read(number[0]), text)
    return text


def _usual_readings(shown: Shown) -> Readings:
    """The readings of every game: a gain or a cost as a preview words it, and a number that is part of the move."""
    if not shown.move:
        return {}
    rules = shown.game.rules
    game = shown.game
    units = {key: f"{key}/{key}" for key in rules.holdings(game.state, shown.seat)} | {"points": "point", **rules.units}
    holding_of = {noun(count, forms): key for key, forms in units.items() for count in (1, 2)}
    holding_of |= {"pt": "points", "pts": "points"}
    words = "|".join(map(re.escape, sorted(holding_of, key=len, reverse=True))).replace("\\ ", " ")
    moves: list[Move] = rules.parse(game.state, shown.move)
    parts = {str(part) for move in moves for part in move.args}
    return {
        rf"± ({words})\b": lambda shown, unit: shown.change(holding_of[unit]),
        "^±$": lambda shown: shown.change("points"),
        r"(?<![+−])\b(\d+)\b": lambda shown, number: number in parts or None,
    }


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """A space also matches the end of a line, since drawn text is wrapped."""
    expanded = re.sub(
        "[#±]", lambda sign: rf"(?<![\w+−])(?P<n{sign.start()}>{PLACEHOLDERS[sign[0]]})(?!\d)", pattern
    ).replace(" ", r"\s")
    return re.compile(expanded, re.MULTILINE)


def _agrees(number: str, truth: int | Container[int], is_estimate: bool) -> bool:
    low, *high = (int(end.replace("−", "-")) for end in re.split(r"\sto\s", number))
    if isinstance(truth, Container):
        return all(end in truth for end in (low, *high))
    return (is_estimate or low <= truth <= high[0]) if high else low == truth


def _read(text: str) -> str:
    return re.sub(r"\d", READ, text)
