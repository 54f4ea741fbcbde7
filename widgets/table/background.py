"""A table's long work, such as a hint or a review, as a task on the host's scheduler."""

from collections.abc import Callable
from typing import TypeVar

from games import Game
from widgets.scheduler import Scheduler, Task, Work
from widgets.table.session import Guard

T = TypeVar("T")


class BackgroundWork:
    """A table works on one thing at a time. New work, or another game on the table, cancels what is under way."""

    def __init__(self, scheduler: Scheduler, guard: Guard) -> None:
        self._scheduler = scheduler
        self._guard = guard
        self._task: Task[None] | None = None
        self._ended: Callable[[], None] | None = None
        self.answers_a_move = False
        """Whether the work under way gives the feedback on a move, which `act` in a cell waits for."""

    def start(
        self,
        game: Game,
        work: Work[T],
        done: Callable[[T], None],
        ended: Callable[[], None],
        answers_a_move: bool = False,
    ) -> None:
        """Call it under the game's lock, with work that has a copy of the game.

        `ended` is called once, whether the work finishes, fails or is cancelled. If it finished, `done` then gets its
        result. Both are called under the lock.
        """

        def run() -> Work[None]:
            with self._guard():
                try:
                    result = yield from work
                except Exception:
                    with game.lock:
                        if not task.cancelled:
                            self._end()
                    raise
                with game.lock:
                    if not task.cancelled:
                        self._end()
                        done(result)

        self.cancel()
        task = self._scheduler.start(run())
        self._task = task
        self._ended = ended
        self.answers_a_move = answers_a_move

    def cancel(self) -> None:
        if self._task and self._ended:
            self._task.cancel()
            self._end()

    def wait(self, timeout: float | None) -> None:
        """Return once nothing is under way. Raises what the last work raised."""
        task = self._task
        if task:
            task.wait(timeout)

    def _end(self) -> None:
        ended = self._ended
        self._ended = None
        self.answers_a_move = False
        if ended:
            ended()
