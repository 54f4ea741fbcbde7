"""Thinking that a table does off the page's thread, one errand at a time; and playing a branch out, which is one."""

import threading
from collections.abc import Callable
from typing import TypeVar

from games import Game, GameError, bots
from widgets.surface import Event
from widgets.table.playing import Playing

T = TypeVar("T")
MOST_TURNS_PLAYED_OUT = 1000


class Dropped(Exception):
    """The table has moved on, and no longer wants what is being worked out."""


class Errands(Playing):
    _errand: threading.Thread | None = None

    def wait(self, timeout: float | None = 60) -> None:
        if errand := self._errand:
            errand.join(timeout)
            if errand.is_alive():
                raise TimeoutError(f"The table was still thinking after {timeout} seconds.")
        super().wait(timeout)

    def _leave_game(self) -> None:
        self._errand = None
        super()._leave_game()

    def _in_background(self, work: Callable[[Game], T], done: Callable[[T], None]) -> None:
        """`work` gets a fork. A later errand, or another game, takes this one's place."""
        game, fork = self.game, self.game.fork()

        def run() -> None:
            with self._showing_faults():
                try:
                    result = work(fork)
                except Dropped:
                    return
                with game.lock:
                    if self._errand is threading.current_thread():
                        done(result)
                        self._repaint()

        self._errand = threading.Thread(target=run, name="tabletop-advice", daemon=True)
        self._errand.start()

    def _on_play_out(self, event: Event) -> None:
        if self._keeps_secrets():
            raise GameError("Playing the game out would show what is hidden.")
        self.game.goto(self.game.line()[-1])
        self._autoplay.benched = True
        seating = [self._autoplay.bots.get(seat) for seat in range(len(self.game.players))]
        names = [
            bot.name if bot and bot.name.startswith("greedy:") and not getattr(bot, "tastes", None) else "greedy"
            for bot in seating
        ]
        node, played = self.game.node, len(self.game.history())

        def work(fork: Game) -> list[str]:
            bots.play_out(fork, names, turns=MOST_TURNS_PLAYED_OUT)
            return [step.move for step in fork.history()[played:]]

        def done(moves: list[str]) -> None:
            if self.game.node != node:
                return
            self.game.play(*moves)
            self._dialog = None
            self._tell("Greedy bots played every seat. This is one way that it could go, and the charts show it.")

        self._in_background(work, done)
