"""One table of a class: its seats, and a game whose every change is in the file before anyone sees it."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from games import Game, GameError, StaleMove
from games.core.position import digest
from games.errors import quote
from games.formats import saves
from widgets.classroom.record.roster import Student
from widgets.classroom.record.shared_game import Mover, Occupant, SharedGame, bot_names
from widgets.classroom.record.store import Conflict, Store, Unusable


class StoredChange(NamedTuple):
    """A move, or a step to another place in the game's line. schema.sql describes the fields."""

    move: str | None
    back_to: int | None
    by_bot: bool
    actor: int | None
    seated: str | None


class SharedTable:
    """One table of a sitting, read from the class file. `at` in its methods is the revision that a page showed."""

    def __init__(self, store: Store, sitting: int, number: int) -> None:
        self._store = store
        self._key = (sitting, number)
        self.number = number
        self._students: dict[int, Student] = {}
        seats = store.rows(
            "SELECT student, bot, version_1_student FROM seats WHERE sitting = ? AND number = ? ORDER BY seat",
            *self._key,
        )
        self.occupants = [Occupant(self._student(holder), bool(bot)) for holder, bot, _ in seats]
        self._version_1_students = [self._student(earlier) for _, _, earlier in seats]
        [(start,)] = store.rows("SELECT start FROM tables WHERE sitting = ? AND number = ?", *self._key)
        self.game = SharedGame(saves.from_data(json.loads(start), f"table {number}"))
        self._first = self._length()
        self.waiting_since = time.monotonic()
        self.fault = ""
        self.storing_error = ""
        """Why the last change could not be stored, if it couldn't."""
        self.teacher_said = (-1, "")
        """The revision that the teacher's last undo or redo led to, and what the table is told about it."""
        self._redo: list[int] = []
        """How long the game was before each of the teacher's undos since the last move."""
        self._secret_steps: dict[int, tuple[int, bool]] = {}
        """By seat: how many steps have been checked, and whether one told it a secret. The desk asks every second."""
        self._applying: tuple[StoredChange, int]
        self.undo_revision = 0
        """The revision after the last change that was not a bot's move. Bots' moves don't change where undo leads."""
        self.name_bots()
        # It is the first watcher, so pages draw a move with its actor.
        self._unwatch = self.game.watch(self._note_change)
        self._catch_up()

    def close(self) -> None:
        """Stop following the game, so that someone can study it. Its players are renamed to those who played it."""
        self._unwatch()
        self.game.rename(self.game.credits())

    @property
    def bot_to_move(self) -> bool:
        return self.game.to_move is not None and self.occupants[self.game.to_move].bot

    @property
    def by_bot(self) -> dict[int, bool]:
        """Whether a bot made each move, by the node that the move led to."""
        return {node: mover.occupant.bot for node, mover in self.game.movers.items()}

    def holds_secrets(self, seat: int) -> bool:
        """Whether the seat is shown something that the others are not, or has been."""
        game = self.game
        checked, found = self._secret_steps.get(seat, (0, False))
        unchecked = range(checked + 1, game.recorded + 1)
        found = found or any(game.step(node, seat) != game.step(node) for node in unchecked)
        self._secret_steps[seat] = game.recorded, found
        return found or game.view(seat) != game.view()

    def holder_name(self, seat: int) -> str:
        return self.occupants[seat].holder_name(self.game.bot_names[seat])

    def name_bots(self) -> None:
        """Give the bots names that no student has. Call it when someone has joined the class."""
        of_class = "SELECT name FROM students WHERE class = (SELECT class FROM sittings WHERE id = ?)"
        people = [name for (name,) in self._store.rows(of_class, self._key[0])]
        self.game.bot_names = bot_names(len(self.occupants), people)
        self._name_players()

    def set_occupant(self, seat: int, occupant: Occupant) -> None:
        """Change who has a seat. The caller must have stored the change already."""
        self.occupants[seat] = occupant
        self._name_players()
        if seat == self.game.to_move:
            self.waiting_since = time.monotonic()

    def play(self, seat: int, move: str, at: int, by_bot: bool = False) -> None:
        game = self.game
        self._require(at, move)
        if seat != game.to_move or by_bot != self.occupants[seat].bot:
            raise GameError("It is not your move.")
        if "[" in move:
            raise GameError("At a shared table, nobody chooses their own dice or cards.")
        after, before = game.fork(), self._length()
        after.play(move)
        # One text may stand for several moves, which must not run on into the next player's turn.
        if {after.step(node).seat for node in after.line()[before + 1 :]} != {seat}:
            raise GameError("It is not your move.")
        self._record(after, str(move), None, by_bot, None if by_bot else self.occupants[seat].student)

    def last_decision(self) -> int | None:
        """How many moves stay if the teacher undoes. Undo goes back past bots' moves, which would only be repeated."""
        movers = list(enumerate(self.game.movers_so_far().values(), self._first))
        own = [kept for kept, mover in movers if not mover.occupant.bot and not self.occupants[mover.seat].bot]
        if own:
            return own[-1]
        return movers[-1][0] if movers else None

    def take_back(self, kept: int, at: int, by: Student | None = None) -> None:
        """Return to the position after that many moves. Without `by`, it is the teacher's undo."""
        self._require(at, "undo")
        if not self._first <= kept < self._length():
            raise GameError("There is no such move to take back.")
        self._go(kept, by)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def redo(self, at: int) -> None:
        """Put back all that the teacher's last undo took back."""
        self._require(at, "redo")
        if not self._redo:
            raise GameError("There is no move to put back.")
        self._go(self._redo[-1], None)

    def _go(self, length: int, by: Student | None) -> None:
        after = self.game.copy(branches=False)
        after.goto(after.line()[length])
        self._record(after, None, length, False, by)

    def _length(self) -> int:
        return self.game.line().index(self.game.node)

    def _student(self, number: int | None) -> Student | None:
        if number is not None and number not in self._students:
            [(name,)] = self._store.rows("SELECT name FROM students WHERE id = ?", number)
            self._students[number] = Student(number, name)
        return None if number is None else self._students[number]

    def _name_players(self) -> None:
        """Name the players after those who have the seats, or in a finished game after those who played it."""
        self.game.rename([self.holder_name(seat) for seat in range(len(self.occupants))])
        if self.game.over:
            self.game.rename(self.game.credits())

    def _require(self, at: int, move: str) -> None:
        if at != self.game.revision:
            raise StaleMove(move, None, f"It was chosen at revision {quote(at)}, and the table has moved on.")

    def _record(self, after: Game, move: str | None, back_to: int | None, by_bot: bool, by: Student | None) -> None:
        sitting, number = self._key
        seated = json.dumps([[occupant.student and occupant.student.id, occupant.bot] for occupant in self.occupants])
        change = StoredChange(move, back_to, by_bot, by.id if by else None, seated)
        row = {"revision": self.game.revision, "digest": digest(after.position()), "at": time.time()}
        try:
            self._store.add("changes", sitting=sitting, number=number, **row, **change._asdict())
        except Conflict:
            self._catch_up()
            raise StaleMove(move or "undo", None, "Another move was stored first.") from None
        except Unusable as error:
            self.storing_error = str(error)
            raise Unusable(f"Nothing was changed, since it could not be stored. {error}") from None
        self.storing_error = ""
        self._apply(change)

    def _apply(self, change: StoredChange) -> None:
        game = self.game
        mover = self.game.to_move
        self._applying = change, self._length()
        try:
            if change.move:
                game.play(change.move)
            else:
                game.goto(game.line()[change.back_to or 0])
        finally:  # the move stands even if a page fails to draw it
            if game.to_move != mover or not change.move:
                self.waiting_since = time.monotonic()

    def _note_change(self, game: Game) -> None:
        change, before = self._applying
        line = game.line()
        length = line.index(game.node)
        if change.move:
            for node in line[before + 1 : length + 1]:
                self.game.movers[node] = self._mover(change, game.step(node).seat)
        if not change.by_bot:
            self.undo_revision = game.revision
        if change.move or change.actor:
            self._redo.clear()
        elif length < before:
            self._redo.append(before)
        elif self._redo:
            self._redo.pop()
        self._name_players()

    def _mover(self, change: StoredChange, seat: int) -> Mover:
        if change.seated is None:
            student = None if change.by_bot else self._version_1_students[seat]
            return Mover(seat, Occupant(student, bool(change.by_bot)), None)
        occupants: Sequence[Occupant] = [
            Occupant(self._student(holder), bot) for holder, bot in json.loads(change.seated)
        ]
        return Mover(seat, occupants[seat], occupants)

    def _catch_up(self) -> None:
        changes = self._store.rows(
            "SELECT move, back_to, by_bot, actor, seated, digest FROM changes "
            "WHERE sitting = ? AND number = ? AND revision >= ? ORDER BY revision",
            *self._key,
            self.game.revision,
        )
        try:
            for *change, _ in changes:
                self._apply(StoredChange(*change))
            if changes and digest(self.game.position()) != changes[-1][-1]:
                raise GameError("Its moves now lead to another position.")
        except GameError as error:
            raise GameError(f"Table {self.number} no longer replays as it was played. {error}") from None
