"""Noticing that a bot has thought for too long, and stopping it inside this process."""

import ctypes
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from mmap import mmap
from time import monotonic
from typing import Any, NamedTuple

TICK = 0.1
NOBODY = -1
DEBUGGERS = ("bdb", "_pydevd_bundle")


class Activity(NamedTuple):
    serial: int
    """Rises with every note, so that two decisions in one turn differ."""
    task: int
    seat: int
    """Whose bot is thinking, or `NOBODY`."""
    turn: int


class Status:
    """What a worker is doing, in a few bytes that another thread or process can read even if the worker hangs."""

    LAYOUT = struct.Struct("4q")

    def __init__(self, memory: mmap | None = None) -> None:
        self._memory = bytearray(self.LAYOUT.size) if memory is None else memory
        self._serial = 0
        self._task = NOBODY
        self.note(NOBODY, 0)
        self._seen = self.read()
        self._seen_at = monotonic()
        self._seconds = 0.0

    def begin(self, task: int) -> None:
        self._task = task
        self.note(NOBODY, 0)

    def note(self, seat: int, turn: int) -> None:
        self._serial += 1
        self.LAYOUT.pack_into(self._memory, 0, self._serial, self._task, seat, turn)

    def read(self) -> Activity:
        return Activity(*self.LAYOUT.unpack_from(self._memory))

    def overdue(self, limit: float | None) -> Activity | None:
        """The decision that has lasted beyond the limit, if any. The reader calls this several times a second."""
        now = monotonic()
        activity = self.read()
        if activity != self._seen or activity.seat == NOBODY:
            self._seconds = 0.0
        else:
            # A long gap between two looks means that the computer slept, and that is not the bot's time.
            self._seconds += min(now - self._seen_at, 1.0)
        self._seen = activity
        self._seen_at = now
        return activity if limit is not None and self._seconds > limit else None


class Halted(BaseException):
    """Raised inside the work. It is no `Exception`, so that a bot's own error handling lets it pass."""


def halt(thread: threading.Thread) -> None:
    """Raise `Halted` in another thread, when it next runs Python code."""
    assert thread.ident
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(Halted))


def supervised(work: Callable[[], None], must_end: Callable[[], bool]) -> None:
    """Do the work, and cut it short once `must_end` is true. That is asked from another thread."""
    if threading.current_thread() is threading.main_thread() and hasattr(signal, "pthread_kill"):
        _in_the_main_thread(work, must_end)
    else:
        _in_a_new_thread(work, must_end)


def _in_the_main_thread(work: Callable[[], None], must_end: Callable[[], bool]) -> None:
    """Here a profiler sees the work, and a signal ends even a call that sleeps or waits."""
    main = threading.get_ident()
    ended = threading.Event()
    working = False
    halting = False

    def on_signal(number: int, frame: Any) -> None:
        if working and halting:
            raise Halted

    def look() -> None:
        nonlocal halting
        while not ended.wait(TICK):
            if not _is_debugged(main) and must_end():
                halting = True
                signal.pthread_kill(main, signal.SIGURG)

    # By default this signal is ignored, so one that comes late does no harm.
    before = signal.signal(signal.SIGURG, on_signal)
    looker = threading.Thread(target=look, daemon=True)
    looker.start()
    try:
        try:
            working = True
            work()
        finally:
            working = False
    except Halted:
        pass
    finally:
        ended.set()
        looker.join()
        signal.signal(signal.SIGURG, before or signal.SIG_DFL)


def _in_a_new_thread(work: Callable[[], None], must_end: Callable[[], bool]) -> None:
    """A thread that is asleep can't be ended at once. It is left behind, and ends when it wakes."""
    result: Future[None] = Future()

    def call() -> None:
        try:
            work()
            result.set_result(None)
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=call, daemon=True)
    thread.start()
    assert thread.ident
    try:
        while not wait([result], TICK).done:
            if not _is_debugged(thread.ident) and must_end():
                return
        result.result()
    finally:
        if not result.done():
            halt(thread)
            thread.join(TICK)


def _is_debugged(thread: int) -> bool:
    top = sys._current_frames().get(thread)
    frames = traceback.walk_stack(top) if top else ()
    return any(str(frame.f_globals.get("__name__")).startswith(DEBUGGERS) for frame, _ in frames)
