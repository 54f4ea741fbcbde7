"""A form for every fact of a position, beside its board."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

import games
from games import Game
from games.core.house_rules import Stored, overridden
from games.core.new_game import arguments_for
from games.core.position import shortest
from games.inputs.validation import Json
from games.wording import fold
from widgets.boards.board import board_for
from widgets.lab.editor import Editor, EditorField
from widgets.markup import Content, Markup, tag
from widgets.reference.game_argument import game_of
from widgets.reference.rule_markup import origin_tag

Steps = tuple[str | int, ...]
"""The keys and indexes that lead to one fact of a position."""
SEATS = ("owner", "holder", "to_move")
"""Facts that are a seat's number, and may be typed as its player's name."""


class PositionEditor(Editor):
    """`PositionEditor("navegador", players=3)`, or from where a game stands. It shows hidden things too.

    `.position` goes to `games.new` and the lab, `.new_game()` starts a game there, and `.code` is its line.
    """

    def __init__(self, game: str | Game, players: int | None = None) -> None:
        game = game_of(game, players).fork()
        self._rule_set = arguments_for(game)
        self._fresh = games.new(game.name, **self._rule_set)
        whole = game.rules.replaced_whole
        self._at_setup = dict(_facts(self._fresh.rules.dump(self._fresh.state), (), whole))
        facts = dict(_facts(game.rules.dump(game.state), (), whole))
        self._paths = {".".join(map(str, path)): path for path in facts}
        fields = {key: _field(game, path, facts[path]) for key, path in self._paths.items()}
        players_first = sorted(fields, key=lambda key: not key.startswith("players."))
        super().__init__(game, {key: fields[key] for key in players_first})

    @property
    def position(self) -> Json:
        """The part of the position that differs from the set-up. It lists every seat, to say how many play."""
        position = deepcopy(dict(self._valid_arguments().get("position", {})))
        if isinstance(self._start.position().get("players"), list):
            listed = position.get("players", [])
            position["players"] = listed + [{} for _ in self._start.players[len(listed) :]]
        return position

    def picture(self) -> Markup:
        return board_for(self._game).picture()

    def _arguments_with(self, values: Mapping[str, Any]) -> dict[str, Any]:
        position = self._start.position()
        for key, value in values.items():
            *outer, last = self._paths[key]
            table: Any = position
            for step in outer:
                table = table[step]
            seats = {fold(name): seat for seat, name in enumerate(self._start.players)}
            table[last] = seats.get(value, value) if last in SEATS and isinstance(value, str) else value
        house_rules = Stored(self._rule_set.get("house_rules", {}))
        unchecked: Json = self._rule_set | {"house_rules": house_rules}
        self._game = games.new(self._start.name, **unchecked, position=position)
        rule_set = self._rule_set
        if replaced := overridden(house_rules, self._game):  # `games.new` refuses these beside this position
            rule_set = rule_set | {"house_rules": {key: it for key, it in house_rules.items() if key not in replaced}}
            self._game = games.new(self._start.name, **rule_set, position=position)
        changes = shortest(self._game.rules, self._game.position(), self._fresh.seed)
        return rule_set | ({"position": changes} if changes else {})

    def _key_for(self, path: str) -> str:
        return re.sub(r"\[(\d+)\]\.", r".\1.", path.removeprefix("position."))

    def _origin(self, key: str) -> Content:
        path = self._paths[key]
        if key in self._typed or self._at_setup.get(path) != self._fields[key].value:
            return tag("span", "tl-origin", "yours" if key in self._typed else "from play")
        number = self._start.rules.set_up_by(".".join(step for step in path if isinstance(step, str)))
        return origin_tag(self._start.edition.origin(number)) if number else tag("span", "tl-origin", "set-up")

    def _side_panel(self) -> Content:
        board = board_for(self._game)
        scores = ", ".join(
            f"{name} {score}" for name, score in zip(self._game.players, self._game.scores(), strict=True)
        )
        return [board.picture(rough=False), tag("p", "soft", f"Points if the game ended here: {scores}.")]


def _facts(value: Any, path: Steps, whole: frozenset[str]) -> Iterator[tuple[Steps, Any]]:
    """Each value of a position that gets a field, with its steps. A table that is named in `whole` is one value."""
    named = ".".join(step for step in path if isinstance(step, str))
    if isinstance(value, dict) and value and named not in whole:
        for key, inner in value.items():
            yield from _facts(inner, (*path, key), whole)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for index, inner in enumerate(value):
            yield from _facts(inner, (*path, index), whole)
    else:
        yield path, value


def _field(game: Game, path: Steps, value: Any) -> EditorField:
    section, rest = ("game", path) if len(path) == 1 else (str(path[0]), path[1:])
    if section == "players" and isinstance(rest[0], int):
        section = game.players[rest[0]]
        rest = rest[1:]
    label = ", ".join(game.rules.names.get(str(step), str(step).replace("_", " ")) for step in rest)
    error_path = "position" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return EditorField(section, label[:1].upper() + label[1:], value, error_path)
