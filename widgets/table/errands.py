"""What a table does beside the person's game: thinking off the page's thread, and trying things on a copy."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from typing import NamedTuple, TypeVar

from games import Game, GameError
from games.bots.playing import can_resample, play_on_in_slices
from games.core.record_queries import ends_the_game
from games.core.slices import finish
from widgets.markup import Content, tag
from widgets.surface import Event, button
from widgets.table.playing import Playing
from widgets.table.table_bots import TableBots

T = TypeVar("T")
MOST_TURNS_PLAYED_OUT = 1000


class Dropped(Exception):
    """The table has moved on, and no longer wants what is being worked out."""


class SetAside(NamedTuple):
    """The person's own game, while a copy of it is on the table."""

    bot_loop: TableBots
    was_paused: bool


class Errands(Playing):
    _errand: threading.Thread | None = None
    _playing_out: threading.Thread | None = None
    _aside: SetAside | None = None

    def wait(self, timeout: float | None = 60) -> None:
        if errand := self._errand:
            errand.join(timeout)
            if errand.is_alive():
                raise TimeoutError(f"The table was still thinking after {timeout} seconds.")
        super().wait(timeout)

    def _leave_game(self) -> None:
        self._errand = self._playing_out = None
        self._bot_loop.suspended = False
        super()._leave_game()

    def _in_background(self, work: Callable[[Game], T], done: Callable[[T], None]) -> None:
        """`work` gets a fork. A later errand, or another game, takes this one's place."""
        game, fork = self.game, self.game.fork()
        self._stop_playing_out()

        def run() -> None:
            with self._showing_faults():
                try:
                    result = work(fork)
                except Dropped:
                    return
                with game.lock:
                    if self._errand is threading.current_thread():
                        done(result)
                        with self.game.lock:  # `done` may have put a copy on the table
                            self._repaint()

        # A kernel finds the page to send to in a context variable, and a new thread has none.
        self._errand = threading.Thread(target=copy_context().run, args=[run], name="tabletop-advice", daemon=True)
        self._errand.start()

    # A copy on the table

    def _lay_copy(self, copy: Game) -> None:
        bot_loop = self._bot_loop
        self._aside = self._aside or SetAside(bot_loop, bot_loop.paused)
        beside = TableBots(copy, bot_loop.bots, bot_loop.pace, self._showing_faults)
        beside.paused = self._aside.was_paused
        self._lay(beside)

    def _on_return(self, event: Event) -> None:
        if aside := self._aside:
            self._aside = None
            aside.bot_loop.paused = aside.was_paused
            self._lay(aside.bot_loop)

    def _lead(self) -> Content:
        words = tag.p(tag.b("This is a copy. "), "Your own game is as you left it.")
        return self._aside and tag("div", "tl-copy", words, button("Back to my game", "return", css="main"))

    # Playing a branch out

    def _may_play_out(self) -> bool:
        return not self._keeps_secrets() and (not self._takes_part() or can_resample(self.game))

    def _on_play_out(self, event: Event) -> None:
        copy = self.game.copy()
        end = copy.line()[-1]
        copy.goto(end)
        if not self._may_play_out():
            raise GameError("Playing the game out would show what is hidden.")
        if ends_the_game(copy, end):
            raise GameError("This branch has been played to its end already.")
        seating = [self._bot_loop.bots.get(seat) for seat in range(len(copy.players))]
        names = [
            bot.name if bot and bot.name.startswith("greedy:") and not getattr(bot, "tastes", None) else "greedy"
            for bot in seating
        ]
        note = f"From {copy.rules.when(copy.turn)}, greedy bots played every seat, with luck of their own."

        def work(_: Game) -> None:
            finish(play_on_in_slices(copy, names, MOST_TURNS_PLAYED_OUT))
            last, line = copy.node, copy.line()
            copy.goto(line[line.index(end) + 1])
            copy.comment(f"{note} This is one way that it could go.")
            copy.goto(last)

        def done(_: None) -> None:
            self._lay_copy(copy)
            self._dialog = None

        self._in_background(work, done)
        self._playing_out, self._bot_loop.suspended = self._errand, True

    def _stop_playing_out(self) -> None:
        if self._playing_out:
            self._errand = self._playing_out = None
            self._bot_loop.suspended = False
            self._bot_loop.notice_change()

    def _changed(self) -> None:
        super()._changed()
        self._stop_playing_out()

    def _on_resume(self, event: Event) -> None:
        self._stop_playing_out()
        super()._on_resume(event)

    def _coach(self) -> Content:
        return self._playing_out is not None and tag("p", "hints soft", "Bots are playing a copy out…")
