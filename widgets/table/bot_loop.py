"""Bots at a table. They think on a snapshot, on a thread that lives only while one of them is to move."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context

from games import Game, GameError, StaleMove, bots
from games.inputs.validation import Field

Seating = Mapping[int, str | bots.Decider]


class BotLoop:
    def __init__(
        self, game: Game, seating: Seating, pace: float, guard: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self.game, self.pace, self._guard = game, pace, guard
        self.share = 1.0
        """How much of the pace one move takes."""
        self.bots = _seated(game, seating)
        self.paused = False
        self.suspended = False
        """Like `paused`, but by the table and not by the user, while a turn is tried again or a branch played out."""
        self.fault: Exception | None = None
        self._carried_on_at = self._taken_over_turn = -1
        self._thread: threading.Thread | None = None
        self._changed = threading.Event()

    @property
    def bot_to_move(self) -> bool:
        return self.game.to_move in self.bots and not self.taken_over

    @property
    def is_own_thread(self) -> bool:
        """Whether the caller is following a bot's move."""
        return self._thread is threading.current_thread()

    @property
    def taken_over(self) -> bool:
        """Whether a person is playing this turn in a bot's place."""
        return self._taken_over_turn == self.game.turn and not self.game.over

    def lend(self) -> None:
        self._taken_over_turn = self.game.turn

    @property
    def held(self) -> bool:
        """Whether the bots wait. They do in the past too, or each undo would be played again at once."""
        return self.paused or self.suspended or (self.game.can_redo and self.game.revision != self._carried_on_at)

    def play(self, move: str, at: int) -> None:
        """A move made at the table, after which the bots carry on even if it is one that was undone."""
        with self.game.lock:
            before, self._carried_on_at = self._carried_on_at, at + 1
            try:
                self.game.play(move, at=at)
            finally:
                if self.game.revision != at + 1:
                    self._carried_on_at = before

    def pause(self) -> None:
        self.paused = True
        self._changed.set()

    def resume(self) -> None:
        self.paused, self.fault, self._carried_on_at = False, None, self.game.revision
        self._taken_over_turn = -1
        self.notice_change()

    def notice_change(self) -> None:
        with self.game.lock:
            if self.is_own_thread:
                return
            self._changed.set()
            if self._thread is None and self.bot_to_move and not self.held:
                # A kernel finds the page to send to in a context variable, and a new thread has none.
                run = copy_context().run
                self._thread = threading.Thread(target=run, args=[self._run], name="tabletop-bots", daemon=True)
                self._thread.start()

    def wait(self, timeout: float | None) -> None:
        if thread := self._thread:
            thread.join(timeout)
            if thread.is_alive():
                raise TimeoutError(f"The bots were still moving after {timeout} seconds.")
        if self.fault:
            raise self.fault

    def _run(self) -> None:
        try:
            with self._guard():
                while self._move_once():
                    pass
        except Exception as error:
            with self.game.lock:
                self.fault, self.paused, self._thread = error, True, None
            raise

    def _move_once(self) -> bool:
        with self.game.lock:
            number = self.game.to_move
            if number is None or not self.bot_to_move or self.held:
                self._thread = None
                return False
            self._changed.clear()
            bot, revision = self.bots[number], self.game.revision
            seat = bots.Seat.to_move(self.game, bot.rng)
        started = time.monotonic()
        move = bot.choose_for(seat)
        due = started + self.share * (self.pace if len(seat.moves) > 1 else self.pace / 3)
        # Even at no pace, the page's clicks get a turn at the lock.
        while self._changed.wait(max(0.001, due - time.monotonic())):
            self._changed.clear()
            if self.game.revision != revision or self.held:
                return True
        with self.game.lock, suppress(StaleMove):
            if not self.held:
                self.play(move, revision)
        return True


def _seated(game: Game, seating: Seating) -> dict[int, bots.Bot]:
    """Bots named by text are seeded from the game, so that a demonstration goes as it did in rehearsal."""
    if not isinstance(seating, Mapping):
        Field(seating, "bots").expected('a dict of seats and bots, such as {1: "greedy"}')
    seats, seated = len(game.players), {}
    for key, bot in seating.items():
        seat = Field(key, "A bot's seat").whole(0, seats - 1)
        seated[seat] = bots.new(bot, seed=game.seed % 2**48 * seats + seat)
        if isinstance(bot, str) and seated[seat].name not in bots.names(game.name):
            raise GameError(f"The bot {bot!r} can't play {game.spec.title}.")
    return seated
