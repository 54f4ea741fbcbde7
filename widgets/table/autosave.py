"""The files in which tables keep their games after each move, in the user's own folder. See docs/files.md."""

import json
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from hashlib import sha256
from pathlib import Path
from time import time
from typing import NamedTuple

from games import Game, GameError
from games.core.fields import Field
from games.core.files import read_data, write_text
from games.core.typed import LARGEST_FILE
from games.core.wording import listing
from widgets.home import home, make_folder

KEPT_FOR_A_TABLE = 20
STANDING = "autosave"
"""The tag that says how far the game had got, so that listing it needs no replay."""
FINISHED = "finished"
DAY = 24 * 3600


class Kept(NamedTuple):
    path: Path
    players: str
    standing: str
    when: str


def folder() -> Path:
    return home() / "autosaves"


def is_on() -> bool:
    return os.environ.get("TABLETOP_LAB_AUTOSAVE", "").lower() != "off"


class Place:
    """A table as its cell makes it, by which it knows its own games after a restart."""

    def __init__(self, game: Game, parts: object) -> None:
        notebook = os.environ.get("JPY_SESSION_NAME") or os.path.abspath(os.curdir)
        self._table = _short([notebook, game.name, game.players, game.edition.house_rules, game.variants, parts])
        # A cell that gives no seed deals another game each time, and it is still the same table.
        self._deal = _short(game.position())
        self._any_deal = parts is None

    def new_file(self) -> Path:
        """No other table ever writes to it."""
        return folder() / f"{self._table}-{self._deal}-{secrets.token_hex(8)}.json"

    def unfinished(self) -> Kept | None:
        """The game that was last played here, unless it was played to its end."""
        files = _newest_first(f"{self._table}-{self._deal}-*.json")
        if not files and self._any_deal:
            files = _newest_first(f"{self._table}-*.json")
        last = next(_described(files), None)
        return last if last and last.standing != FINISHED else None

    def make_room(self) -> None:
        """Also for the drafts that a process left when it was killed."""
        with suppress(OSError):
            drafts = [draft for draft in folder().glob(".*.tmp") if time() - draft.stat().st_mtime > DAY]
            for file in drafts + _newest_first(f"{self._table}-*.json")[KEPT_FOR_A_TABLE:]:
                file.unlink(missing_ok=True)


def keep(game: Game, tags: Mapping[str, str], file: Path) -> None:
    """An ordinary save, without the line breaks that would take longer than the move did."""
    data = game.dump() | {"tags": {**tags, STANDING: FINISHED if game.over else f"turn {game.turn}"}}
    make_folder(file)
    write_text(file, json.dumps(data, ensure_ascii=False), "autosave", most=LARGEST_FILE)


def recent(game: str, most: int) -> list[Kept]:
    """Those of one game, from any table."""
    return [kept for kept, _ in zip(_described(_newest_first("*.json"), game), range(most), strict=False)]


def _newest_first(pattern: str) -> list[Path]:
    dated = []
    with suppress(OSError):
        for file in folder().glob(pattern) if is_on() else ():
            with suppress(OSError):  # another table may be making room
                dated.append((file.stat().st_mtime_ns, file))
    return [file for _, file in sorted(dated, reverse=True)]


def _described(files: list[Path], game: str | None = None) -> Iterator[Kept]:
    for file in files:
        with suppress(GameError, OSError):
            data = read_data(file, "autosave")
            if game in (None, data.get("game")):
                players = listing(name.text() for name in Field(data.get("players"), "players").items())
                standing = Field(data.get("tags"), "tags").texts().get(STANDING, "")
                yield Kept(file, players, standing, _when(datetime.fromtimestamp(file.stat().st_mtime)))


def _when(moment: datetime) -> str:
    day = {0: "today", 1: "yesterday"}.get((date.today() - moment.date()).days, f"{moment.day} {moment:%B %Y}")
    return f"{day} at {moment:%H:%M}"


def _short(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True, default=str).encode()).hexdigest()[:10]
