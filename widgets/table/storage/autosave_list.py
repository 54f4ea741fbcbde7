"""Listing the autosaves, choosing those that a table offers to resume, and deleting one when the user asks."""

import json
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from time import time
from typing import NamedTuple

import games
from games import GameError
from games.core import registry
from games.core.record_queries import AFTER_THE_END, FINISHED, standing
from games.inputs.decoding import LARGEST_FILE
from games.inputs.files import read_data
from games.inputs.validation import Field, Json
from games.wording import counted, listing
from widgets.home import locked
from widgets.table.storage import autosave_file

BARELY_BEGUN = 12
"""A game of at most this many moves may be only a stray click and the bots' answers."""
MOST_OFFERED = 3
CLOCK_SLACK = 60
"""Seconds by which a file may be dated ahead, as on a network drive."""


class Kept(NamedTuple):
    """What a list says of one autosave."""

    path: Path
    game: str
    """Empty if the file can't be read."""
    players: str
    standing: str
    moves: int
    time: float
    """0 if it is not known."""

    @property
    def when(self) -> str:
        if not self.time:
            return "at an unknown time"
        moment = datetime.fromtimestamp(self.time)
        days = {0: "today", 1: "yesterday"}
        day = days.get((date.today() - moment.date()).days, f"on {moment.day} {moment:%B %Y}")
        return f"{day} at {moment:%H:%M}"

    @property
    def summary(self) -> str:
        if not self.game:
            return f"A file that can't be read, {self.path.name}"
        return f"{self.standing[:1].upper()}{self.standing[1:]}, {counted(self.moves, 'move')} in all"


def every() -> list[Kept]:
    """The newest first."""
    return _newest_first(_files())


def to_resume(places: Sequence[str], but: Path | None) -> list[Kept]:
    """The unfinished games that a table offers: the latest that is well begun, the longest, and the very latest."""
    own = _newest_first([file for file in _files() if file != but and _was_played_at(file, places)])
    unfinished = [kept for kept in own if kept.game and kept.standing != FINISHED]
    never_finished = [kept for kept in unfinished if not kept.standing.endswith(AFTER_THE_END)]
    well_begun = [kept for kept in never_finished if kept.moves > BARELY_BEGUN]
    longest = sorted(never_finished, key=lambda kept: -kept.moves)
    chosen = [*well_begun[:1], *longest[:1], *never_finished[:1], *unfinished[:1]]
    return list(dict.fromkeys(chosen))[:MOST_OFFERED]


def named(name: str) -> Kept:
    files = [file for file in _files() if file.stem == name]
    for kept in _newest_first(files):
        return kept
    raise GameError("That game is no longer among the autosaves.")


def delete(kept: Kept) -> None:
    """Only as it was when the user was asked about it."""
    with locked(autosave_file.folder()):
        if named(kept.path.stem) != kept:
            raise GameError("That game has been played on since you were asked, so it was not deleted.")
        kept.path.unlink()


def _files() -> list[Path]:
    with suppress(OSError):
        return sorted(autosave_file.folder().glob("*.json")) if autosave_file.is_on() else []
    return []


def _newest_first(files: list[Path]) -> list[Kept]:
    """A time that lies ahead comes from a wrong clock, and counts as unknown."""
    found = []
    for file in files:
        with suppress(OSError):  # another table may have deleted it
            status = file.stat()
            kept = _described(file, status.st_mtime, status.st_size, _first_line(file))
            found.append(kept if 0 < kept.time < time() + CLOCK_SLACK else kept._replace(time=0))
    return sorted(found, key=lambda kept: -kept.time)


def _was_played_at(file: Path, places: Sequence[str]) -> bool:
    with suppress(OSError):
        return any(file.name.startswith(place) or place in _first_line(file) for place in places)
    return False


def _first_line(file: Path) -> str:
    """Empty unless it is the head that `AutosaveFile` writes."""
    with file.open(encoding="utf-8", errors="replace") as text:
        line = text.readline(LARGEST_FILE)
    return line if line.endswith("},\n") and autosave_file.TIME in line else ""


@lru_cache(maxsize=10_000)
def _described(file: Path, modified: float, size: int, head: str) -> Kept:
    """`size` only tells the cache that the file has changed."""
    try:
        data = json.loads(head.rstrip(",\n") + "}") if head else read_data(file, "autosave")
        tags = Field(data.get("tags", {}), "tags").texts()
        name = Field(data.get("game"), "game").text()
        players = listing(player.text() for player in Field(data.get("players"), "players").items())
        if autosave_file.TIME in tags:
            how_far = tags[autosave_file.STANDING]
            moves = int(tags[autosave_file.MOVES])
        else:
            how_far = _standing_of_version_1(file, data, tags)
            moves = len(data["nodes"]) - 1
        when = float(tags.get(autosave_file.TIME, modified))
        return Kept(file, name, players, how_far, moves, when)
    except (GameError, ValueError, LookupError, TypeError):
        return Kept(file, "", "", "", 0, modified)


def _standing_of_version_1(file: Path, data: Json, tags: dict[str, str]) -> str:
    """Its tag tells only the turn at which it was left. Where that is not its last move, it takes a replay."""
    said = tags.get(autosave_file.STANDING, "")
    if said == FINISHED or data["game"] not in {spec.name for spec in registry.specs()}:
        return said
    if said.startswith("turn ") and data["place"] == len(data["nodes"]) - 1:
        spec = registry.spec(data["game"])
        edition = spec.edition.restored(Field(data["edition"], "edition"), spec.rules.for_older_saves)
        return spec.rules_for(edition, len(data["players"])).when(int(said.removeprefix("turn ")))
    with warnings.catch_warnings(action="ignore", category=games.ReplayWarning):
        return standing(games.load(file))
