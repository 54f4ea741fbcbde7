"""Background work. Tasks take turns in short slices, so that none of them holds up a click or another task.

A task's work is a generator:

- `yield` marks a place where the slice may end. It ends at the first such place after 10 ms, so yield often.
- `yield seconds` ends the slice and sleeps.
- `yield future` sleeps until a `concurrent.futures.Future` is done, such as another task's `ended`.
- `return` gives the result.

Never yield while holding a lock. Other tasks run on the same thread.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import suppress
from contextvars import Context, ContextVar, copy_context
from functools import partial
from math import inf
from time import monotonic, perf_counter
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Pause = float | Future[Any] | None
Work = Generator[Pause, None, T]

SLICE_SECONDS = 0.01
LOOP_PASSES = 8
"""Passes of an event loop between two slices. To receive and answer one request takes several."""

log = logging.getLogger(__name__)
_current_task: "ContextVar[Task[Any] | None]" = ContextVar("current_task", default=None)


def current_task() -> "Task[Any] | None":
    """The task whose work or `done` is calling, if any."""
    return _current_task.get()


class Task(Generic[T]):
    """Work that `Scheduler.start` has begun. It runs with the context variables of the code that started it."""

    def __init__(self, scheduler: "Scheduler", work: Work[T], done: Callable[[T], object] | None) -> None:
        self.cancelled = False
        self.ended: Future[T | None] = Future()
        """Gets the result or the error when none of the task's code will run again. A cancelled task gives None."""
        self.ended.set_running_or_notify_cancel()
        self._scheduler = scheduler
        self._work = work
        self._done = done
        self._context = copy_context()
        self._context.run(_current_task.set, self)

    @property
    def running(self) -> bool:
        return not self.cancelled and not self.ended.done()

    def cancel(self) -> None:
        """Close the work at its next `yield`, and don't call `done`.

        Another thread may be in the work or in `done` already. There, check `cancelled` under a shared lock.
        """
        if self.running:
            self.cancelled = True
            self._scheduler.remove(self)

    def wait(self, timeout: float | None = None) -> T | None:
        """Block until the task has ended. Returns its result, or raises its error."""
        if not self._scheduler.wait_for(self.ended, timeout):
            raise TimeoutError(f"The work was not finished after {timeout} seconds.")
        return self.ended.result()

    def __await__(self) -> Generator[Any, None, T | None]:
        """Like `wait`, for a coroutine. If the coroutine is cancelled, so is the task."""
        try:
            return (yield from asyncio.wrap_future(self.ended).__await__())
        except asyncio.CancelledError:
            self.cancel()
            raise

    def run_slice(self, seconds: float) -> Pause:
        """Work for about so long, or close the work if it was cancelled. Only the scheduler calls this."""
        try:
            return self._context.run(self._advance, perf_counter() + seconds)
        except BaseException as error:
            self._end(error=error)
            if isinstance(error, KeyboardInterrupt):
                raise
            return None

    def _advance(self, deadline: float) -> Pause:
        try:
            while not self.cancelled:
                pause = next(self._work)
                if pause is not None or perf_counter() >= deadline:
                    return pause
        except StopIteration as end:
            result = end.value
        else:
            self._work.close()
        if self.cancelled:
            result = None
        elif self._done:
            self._done(result)
        self._end(result)
        return None

    def _end(self, result: T | None = None, error: BaseException | None = None) -> None:
        self._done = None  # so that an ended task keeps no widget alive
        if error is None:
            self.ended.set_result(result)
        else:
            self._context.run(log.error, "Background work failed.", exc_info=error)
            self.ended.set_exception(error)


class Scheduler:
    """Runs tasks in turn. This class uses no thread and no event loop: tasks run only in `step` and `Task.wait`."""

    def __init__(self, wake: Callable[[], object] | None = None, slice_seconds: float = SLICE_SECONDS) -> None:
        """`wake` is called, on any thread, when there is a new reason to call `step`. It must not wait for anything."""
        self._wake = wake
        self._slice_seconds = slice_seconds
        self._tasks: set[Task[Any]] = set()
        self._due: dict[Task[Any], float] = {}
        """When each task may go on. A task is not here during its own slice."""
        self._changed = threading.Condition()

    def start(self, work: Work[T], done: Callable[[T], object] | None = None) -> Task[T]:
        """Begin the work later, never inside this call. `done` gets its result. An error is logged."""
        task = Task(self, work, done)
        task.ended.add_done_callback(lambda _: self._forget(task))
        with self._changed:
            self._tasks.add(task)
            self._due[task] = inf
        self._resume(task)
        return task

    def in_thread(self, call: Callable[[], T]) -> Future[T]:
        """Make a long call that can't go in slices, on a thread of its own. With no threads, it is made now."""
        context = copy_context()
        context.run(_current_task.set, None)
        return self._start_call(partial(context.run, call))

    def step(self) -> float | None:
        """Run one slice of the task that has waited longest. Returns the seconds until the next is due, or None."""
        with self._changed:
            if self._delay() != 0:
                return self._delay()
            task = min(self._due, key=self._due.__getitem__)
            del self._due[task]
        self._put_back(task, task.run_slice(self._slice_seconds))
        return self._delay()

    def remove(self, task: Task[Any]) -> None:
        """End a cancelled task. If it is in a slice, it ends after that. Only `Task.cancel` calls this."""
        with self._changed:
            was_waiting = self._due.pop(task, None) is not None
            self._changed.notify_all()
        if was_waiting:
            task.run_slice(0)

    def wait_for(self, future: Future[Any], timeout: float | None) -> bool:
        """Block until the future is done, and say whether it is. Tasks run meanwhile, in this call if need be."""
        if (caller := current_task()) and caller.ended is future and not future.done():
            raise RuntimeError("A task can't wait for itself.")
        deadline = inf if timeout is None else monotonic() + timeout
        future.add_done_callback(self._notify)
        while not future.done():
            if not self._runs_elsewhere() and self.step() is not None and self._wake:
                self._wake()  # what is left must go on after this call has returned
            with self._changed:
                left = deadline - monotonic()
                if future.done() or left <= 0:
                    break
                delay = None if self._runs_elsewhere() else self._delay()
                self._changed.wait(min(left, 1.0 if delay is None else delay))
        return future.done()

    def cancel_all(self) -> None:
        """Cancel every task that has not ended."""
        with self._changed:
            tasks = list(self._tasks)
        for task in tasks:
            task.cancel()

    def _start_call(self, call: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error)

        if not _start_thread(run, "tabletop-call"):
            run()
        return future

    def _runs_elsewhere(self) -> bool:
        """Whether another thread is calling `step`."""
        return False

    def _delay(self) -> float | None:
        with self._changed:
            due = min(self._due.values(), default=inf)
        return None if due == inf else max(0.0, due - monotonic())

    def _put_back(self, task: Task[Any], pause: Pause) -> None:
        if task.ended.done():
            return
        with self._changed:
            self._due[task] = inf if isinstance(pause, Future) else monotonic() + max(0, pause or 0)
        if task.cancelled:
            self.remove(task)
        elif isinstance(pause, Future):
            pause.add_done_callback(lambda _: self._resume(task))

    def _resume(self, task: Task[Any]) -> None:
        with self._changed:
            if task not in self._due:
                return
            self._due[task] = monotonic()
            self._changed.notify_all()
        if self._wake:
            self._wake()

    def _forget(self, task: Task[Any]) -> None:
        with self._changed:
            self._tasks.discard(task)

    def _notify(self, _: object) -> None:
        with self._changed:
            self._changed.notify_all()


class ThreadScheduler(Scheduler):
    """For a notebook, where tasks must go on while a cell runs. Its one thread lives only while there is work."""

    def __init__(self) -> None:
        super().__init__(wake=self._start_running)
        self._thread: threading.Thread | None = None

    def _start_running(self) -> None:
        with self._changed:
            if self._thread is None:
                self._thread = _start_thread(self._run, "tabletop-scheduler")

    def _runs_elsewhere(self) -> bool:
        return self._thread not in (None, threading.current_thread())

    def _run(self) -> None:
        while True:
            with self._changed:
                delay = self._delay()
                if delay is None:
                    self._thread = None
                    return
                if delay:
                    self._changed.wait(delay)
            with suppress(KeyboardInterrupt):  # a task raised it, and has ended. The others go on
                self.step()


class EventLoopScheduler(Scheduler):
    """For a server or a browser. Slices run on the asyncio loop from which tasks are started, between its events."""

    def __init__(self) -> None:
        super().__init__(wake=self._tell_loop)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_slice_coming = False

    def _tell_loop(self) -> None:
        if self._loop is None or not self._loop.is_running():
            self._loop = _running_loop()
            self._is_slice_coming = False
        if self._loop:
            self._loop.call_soon_threadsafe(self._plan, context=Context())

    def _runs_elsewhere(self) -> bool:
        return self._loop is not None and self._loop.is_running() and self._loop is not _running_loop()

    def _plan(self) -> None:
        if self._timer:
            self._timer.cancel()
        delay = self._delay()
        if delay is None or self._is_slice_coming:
            return
        if delay:
            self._timer = asyncio.get_running_loop().call_later(delay, self._plan)
        else:
            self._is_slice_coming = True
            self._step_after(LOOP_PASSES)

    def _step_after(self, passes: int) -> None:
        if passes:
            asyncio.get_running_loop().call_soon(self._step_after, passes - 1)
            return
        self._is_slice_coming = False
        self.step()
        self._plan()


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _start_thread(run: Callable[[], None], name: str) -> threading.Thread | None:
    """Start a thread. Returns None where Python can't, as in a browser."""
    try:
        thread = threading.Thread(target=run, name=name, daemon=True)
        thread.start()
    except RuntimeError:
        return None
    return thread
