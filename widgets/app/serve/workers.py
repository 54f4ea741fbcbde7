"""Threads for the code of lessons. It never runs on the server's event loop, where a slow cell would stop the class."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from games.lab.runs.time_limit import Halted, halt
from widgets.scheduler import Scheduler

T = TypeVar("T")

TIME_LIMIT = 20.0
"""Seconds after which one statement of a cell, one click, one slice or one decision of a teacher's bot is stopped."""


class TookTooLong(Exception):
    """A call was stopped at the time limit."""


class WorkQueue:
    """Makes calls on other threads, in order and one at a time.

    Python runs one thread at any moment, so more threads would finish no sooner, and would slow the event loop.
    But a call that takes more than `longest_turn` seconds stops holding up the queue: the next starts beside it.
    """

    def __init__(self, longest_turn: float) -> None:
        self._longest_turn = longest_turn
        self._turn = asyncio.Lock()

    async def run(self, call: Callable[[], T]) -> T:
        """Return the call's result, or raise its error. Raises `TookTooLong` at the time limit."""
        async with self._turn:
            ending = asyncio.ensure_future(_run_with_time_limit(call))
            await asyncio.wait([ending], timeout=self._longest_turn)
        return await ending


class CurrentFolder:
    """The process has only one current folder. So calls that need different ones take turns, in order."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._calls = 0
        self._entering = asyncio.Lock()
        self._unused = asyncio.Event()
        self._unused.set()

    @asynccontextmanager
    async def using(self, folder: Path) -> AsyncIterator[None]:
        async with self._entering:
            if folder != self._folder:
                await self._unused.wait()
            with suppress(OSError):  # if the folder has gone, the code that needs none of its files still works
                os.chdir(folder)
            self._folder = folder
            self._calls += 1
            self._unused.clear()
        try:
            yield
        finally:
            self._calls -= 1
            if not self._calls:
                self._unused.set()


class LessonScheduler(Scheduler):
    """Its long calls, such as the decisions of a teacher's own bot, are stopped at the time limit too."""

    def __init__(self, wake: Callable[[], object]) -> None:
        super().__init__(wake)
        self._loop = asyncio.get_running_loop()

    def _start_call(self, call: Callable[[], T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(_run_with_time_limit(call), self._loop)


class Workers:
    """A queue for each kind of work in lessons, so that no kind waits for another."""

    def __init__(self) -> None:
        self.clicks = WorkQueue(longest_turn=0.2)
        self.cells = WorkQueue(longest_turn=2)
        self.tasks = WorkQueue(longest_turn=1)
        """For the slices of bots, hints and reviews."""
        self.current_folder = CurrentFolder()


async def _run_with_time_limit(call: Callable[[], T]) -> T:
    result: Future[T] = Future()

    def work() -> None:
        with suppress(Halted):
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(call())
                except Exception as error:
                    result.set_exception(error)
                except (KeyboardInterrupt, SystemExit) as error:  # on the event loop, these would end the server
                    result.set_exception(RuntimeError(f"A lesson raised {type(error).__name__}."))

    thread = Thread(target=work, name="tabletop-lesson", daemon=True)
    thread.start()
    ending = asyncio.wrap_future(result)
    try:
        await asyncio.wait([ending], timeout=TIME_LIMIT)
    finally:
        if is_overdue := ending.cancel():
            _keep_halting(thread)
    if is_overdue:
        raise TookTooLong(f"It ran for more than {TIME_LIMIT:g} seconds, so it was stopped.")
    return ending.result()


def _keep_halting(thread: Thread) -> None:
    """Once may not be enough, because code can catch any exception and go on."""
    if thread.is_alive():
        halt(thread)
        asyncio.get_running_loop().call_later(1, _keep_halting, thread)
