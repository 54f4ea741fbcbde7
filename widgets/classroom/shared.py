"""One table of a class: its seats, and a game whose every change is in the file before anyone sees it."""

import json
import time
from typing import NamedTuple

from games import Game, GameError, StaleMove
from games.core import saves
from games.core.errors import quote
from games.core.position import digest
from games.core.seating import NAMES
from widgets.classroom.roster import BOT_MARK, Student
from widgets.classroom.store import Conflict, Store, Unusable


class Place(NamedTuple):
    """Who has a seat. A student keeps theirs while a bot plays it for them."""

    student: Student | None
    bot: bool


class SharedTable:
    """A change of seats makes a new one, since a game's players are fixed."""

    def __init__(self, store: Store, sitting: int, number: int) -> None:
        self._store, self._key, self.number = store, (sitting, number), number
        seats = store.rows(
            "SELECT student, name, bot FROM seats LEFT JOIN students ON student = students.id "
            "WHERE sitting = ? AND number = ? ORDER BY seat",
            *self._key,
        )
        self.places = [Place(Student(who, name) if who else None, bool(bot)) for who, name, bot in seats]
        [(start,)] = store.rows("SELECT start FROM tables WHERE sitting = ? AND number = ?", *self._key)
        names = [place.student.name if place.student else bot_name(seat) for seat, place in enumerate(self.places)]
        self.game = saves.from_data(json.loads(start) | {"players": names}, f"table {number}")
        self._first = self._length()
        self.by_bot: dict[int, bool] = {}
        """By the node that each move led to."""
        self.waiting_since = time.monotonic()
        self.fault = ""
        self.unstored = ""
        """Why the last change could not be stored, if it couldn't."""
        self.undone_at = -1
        """The revision that the teacher's last undo led to."""
        self._catch_up()

    @property
    def bot_to_move(self) -> bool:
        return self.game.to_move is not None and self.places[self.game.to_move].bot

    def play(self, seat: int, move: str, at: int, by_bot: bool = False) -> None:
        game = self.game
        self._require(at, move)
        if seat != game.to_move or by_bot != self.places[seat].bot:
            raise GameError("It is not your move.")
        if "[" in move:
            raise GameError("At a shared table, nobody chooses their own dice or cards.")
        after, before = game.fork(), self._length()
        after.play(move)
        # One text may stand for several moves, which must not run on into the next player's turn.
        if {after.step(node).seat for node in after.line()[before + 1 :]} != {seat}:
            raise GameError("It is not your move.")
        self._record(after, str(move), None, by_bot)

    def last_decision(self) -> int | None:
        """How many moves stay if the teacher undoes: back past the bots' moves, or they would be played again."""
        line = self.game.line()
        numbers = range(self._length(), self._first, -1)
        own = (number for number in numbers if not self.places[self.game.step(line[number]).seat].bot)
        return next(own, numbers[0]) - 1 if numbers else None

    def take_back(self, kept: int, at: int) -> None:
        """Return to the position after that many moves."""
        self._require(at, "undo")
        if not self._first <= kept < self._length():
            raise GameError("There is no such move to take back.")
        after = self.game.fork()
        after.goto(after.line()[kept])
        self._record(after, None, kept, False)

    def _length(self) -> int:
        return self.game.line().index(self.game.node)

    def _require(self, at: int, move: str) -> None:
        if at != self.game.revision:
            raise StaleMove(move, None, f"It was chosen at revision {quote(at)}, and the table has moved on.")

    def _record(self, after: Game, move: str | None, back_to: int | None, by_bot: bool) -> None:
        sitting, number = self._key
        change = {"move": move, "back_to": back_to, "by_bot": by_bot, "digest": digest(after.position())}
        try:
            self._store.add(
                "changes", sitting=sitting, number=number, revision=self.game.revision, at=time.time(), **change
            )
        except Conflict:
            self._catch_up()
            raise StaleMove(move or "undo", None, "Another move was stored first.") from None
        except Unusable as error:
            self.unstored = str(error)
            raise Unusable(f"Nothing was changed, since it could not be stored. {error}") from None
        self.unstored = ""
        self._apply(move, back_to, by_bot)

    def _apply(self, move: str | None, back_to: int | None, by_bot: bool) -> None:
        game, mover, before = self.game, self.game.to_move, self._length()
        try:
            game.play(move) if back_to is None and move else game.goto(game.line()[back_to or 0])
        finally:  # a page that fails to draw the move doesn't unmake it
            self.by_bot |= dict.fromkeys(game.line()[before + 1 : self._length() + 1], by_bot)
            if game.to_move != mover or not move:
                self.waiting_since = time.monotonic()

    def _catch_up(self) -> None:
        changes = self._store.rows(
            "SELECT move, back_to, by_bot, digest FROM changes "
            "WHERE sitting = ? AND number = ? AND revision >= ? ORDER BY revision",
            *self._key,
            self.game.revision,
        )
        try:
            for move, back_to, by_bot, _ in changes:
                self._apply(move, back_to, bool(by_bot))
            if changes and digest(self.game.position()) != changes[-1][-1]:
                raise GameError("Its moves now lead to another position.")
        except GameError as error:
            raise GameError(f"Table {self.number} no longer replays as it was played. {error}") from None


def bot_name(seat: int) -> str:
    return (NAMES[seat] if seat < len(NAMES) else f"Player {seat + 1}") + BOT_MARK
