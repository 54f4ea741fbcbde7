"""Writing a game's autosave: one file for each game, in the user's own folder. See docs/analysts/files.md."""

import json
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from time import time
from weakref import WeakKeyDictionary

from games import Game, GameError
from games.core.record_queries import standing
from games.inputs.decoding import LARGEST_FILE, parse_data
from games.inputs.files import read_bytes, write_text
from games.inputs.validation import Json
from widgets import host
from widgets.home import home, locked, make_folder

STANDING = "autosave"
"""The tag that says how far the game has got, so that listing it needs no replay."""
MOVES = "autosave.moves"
TIME = "autosave.time"
PLACES = "autosave.places"
"""The tag that lists the tables at which the game was played. See `place_names`."""
FILE = "autosave.file"
"""In a save made at a table: the autosave of the same game."""


def folder() -> Path:
    return home() / "autosaves"


def is_on() -> bool:
    return os.environ.get("TABLETOP_LAB_AUTOSAVE", "").lower() != "off"


def file_named(name: str) -> Path:
    return folder() / f"{Path(name).name}.json"


def place_names(game: Game, parts: object) -> list[str]:
    """How a table knows its own games after a restart. It writes the first name, and knows files by any.

    The first leaves out the numbers that a box can correct. The second is how version 1 began a file's name.
    A whole table may be dealt another game each time that its cell is run, and it is still the same table.
    """
    notebook = host.current().notebook
    house_rules = game.edition.house_rules
    usual = game.spec.edition
    chosen = {key: value for key, value in house_rules.items() if key not in usual or usual.origin(key) != "unverified"}
    deal = "" if parts is None else f"-{_short_hash(game.position())}"
    tables = [[notebook, game.name, game.players, rules, game.variants, parts] for rules in (chosen, house_rules)]
    return [_short_hash(table) + deal for table in tables]


class AutosaveFile:
    """The file of one game. It is written over only while it is as this game last read or wrote it."""

    def __init__(self, game: Game) -> None:
        self.file: Path | None = None
        self._last_bytes = b""
        self._places: list[str] = []
        self._saved_work = _work_in(game)
        name = game.tags.get(FILE)
        game.tags = {key: value for key, value in game.tags.items() if key.partition(".")[0] != STANDING}
        if name and is_on():
            with suppress(GameError):
                self._continue_in(file_named(name), game)

    def _continue_in(self, file: Path, game: Game) -> None:
        """Only if it holds this very record. It may have been played on since the game was read."""
        raw = read_bytes(file, "autosave")
        data = parse_data(raw, file.name, "autosave")
        with suppress(KeyError, TypeError, AttributeError):  # a damaged file is left as it is
            if _record(data) == _record(game.dump()):
                self._places = data["tags"].get(PLACES, "").split()
                self.file = file
                self._last_bytes = raw

    def write(self, game: Game, tags: Mapping[str, str], place: str) -> None:
        """If another table has played on in the file, this game's new moves go to a file of their own."""
        if place not in self._places:
            self._places.append(place)
        text = self._text(game, tags)
        file = self.file or _new_file()
        make_folder(file)
        with locked(folder()):
            if file.exists() and read_bytes(file, "autosave") != self._last_bytes:
                if _work_in(game) == self._saved_work:
                    return
                file = _new_file()
            write_text(file, text, "autosave", most=LARGEST_FILE)
            self._last_bytes = read_bytes(file, "autosave")
        self.file = file
        self._saved_work = _work_in(game)

    def _text(self, game: Game, tags: Mapping[str, str]) -> str:
        """An ordinary save on two lines, of which a list of games needs only the first."""
        about = {STANDING: standing(game), MOVES: str(game.recorded), TIME: repr(time())}
        rest = game.dump() | {"tags": {**tags, **about, PLACES: " ".join(self._places)}}
        head = {key: rest.pop(key) for key in ("format", "game", "players", "tags")}
        return json.dumps(head, ensure_ascii=False)[:-1] + ",\n" + json.dumps(rest, ensure_ascii=False)[1:]


_autosaves: WeakKeyDictionary[Game, AutosaveFile] = WeakKeyDictionary()


def of(game: Game) -> AutosaveFile:
    """The same one for every table that shows this game."""
    if game not in _autosaves:
        _autosaves[game] = AutosaveFile(game)
    return _autosaves[game]


def _new_file() -> Path:
    return file_named(secrets.token_hex(8))


def _work_in(game: Game) -> object:
    """It changes with a new move or comment, and not with stepping back and forth."""
    return game.recorded, game.comments()


def _record(save: Json) -> object:
    nodes = [(node["parent"], node["digest"], node.get("comment")) for node in save["nodes"]]
    return save["game"], save["players"], nodes


def _short_hash(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True, default=str).encode()).hexdigest()[:10]
