"""The kernels behind the lessons: whose each is, how many there may be, and what may be said to one."""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

from games import GameError
from widgets.classroom.record.roster import Student

MOST_EACH = 2
ABANDONED_AFTER = 120
"""Seconds from its start, after which a kernel that no page is connected to may make classroom for another."""
HARMLESS = ("kernel_info_request", "comm_info_request", "comm_close")
PLAIN_PARTS = (6).to_bytes(8, "little")
FILE_ACTIONS = ("save", "open", "upload", "typed", "exercise", "what_if")


class Full(GameError):
    pass


class Lease(NamedTuple):
    student: Student
    since: float


class Kernels:
    def __init__(self, jupyter: Any, most: int, scratch: Path, home_of: Callable[[Student], Path]) -> None:
        self._jupyter, self._most, self._scratch, self._home_of = jupyter, most, scratch, home_of
        self._leases: dict[str, Lease] = {}

    def owner(self, kernel: str) -> Student | None:
        return self._leases[kernel].student if kernel in self._leases and kernel in self._jupyter else None

    async def start(self, student: Student, kernel: str, notebook: str) -> None:
        """Places are settled before anything is awaited, so that a class that comes all at once can't pass the cap."""
        own = [known for known, lease in self._leases.items() if lease.student == student]
        full = len(self._leases) >= self._most
        spare = own if len(own) >= MOST_EACH else [*own, *self._abandoned()] if full else []
        if full and not spare:
            raise Full(f"All {self._most} places in the lessons are taken. Try again when someone has left theirs.")
        self._leases[kernel] = Lease(student, time.monotonic())
        folder = self._scratch / f"student-{student.id}"
        environment = {
            **os.environ,
            "TABLETOP_LAB_HOME": str(self._home_of(student)),
            "JPY_SESSION_NAME": notebook,  # by which a table knows its own games, as in JupyterLab
            "IPYTHONDIR": str(folder),
            "OPENBLAS_NUM_THREADS": "1",
        }
        try:
            if spare:
                await self.end(spare[0])
            folder.mkdir(exist_ok=True)
            await self._jupyter.start_kernel(kernel_id=kernel, cwd=str(folder), env=environment)
        except BaseException:
            self._leases.pop(kernel, None)
            raise
        if kernel not in self._leases:  # the same student's later pages took its place while it started
            await self.end(kernel)

    async def end(self, kernel: str) -> None:
        self._leases.pop(kernel, None)
        if kernel in self._jupyter:
            await self._jupyter.shutdown_kernel(kernel, now=True)

    async def end_idle(self, seconds: float) -> None:
        for kernel in list(self._leases):
            if kernel in self._jupyter:
                running = self._jupyter.get_kernel(kernel)
                if time.time() - running.last_activity.timestamp() > seconds or not await running.is_alive():
                    await self.end(kernel)

    def _abandoned(self) -> list[str]:
        old = (kernel for kernel, lease in self._leases.items() if time.monotonic() - lease.since > ABANDONED_AFTER)
        return [
            kernel
            for kernel in old
            if kernel in self._jupyter and not self._jupyter.kernel_model(kernel)["connections"]
        ]


def may_pass(message: str | bytes, in_parts: bool) -> bool:
    """Only clicks, and what a page asks in order to draw its widgets: no code, no new widget, no change of a trait.

    `in_parts` is whether the socket speaks Jupyter's binary protocol. It is read here just as it will be read there.
    """
    try:
        if in_parts:
            if message[:8] != PLAIN_PARTS:  # Jupyter would count up to any number that stood there
                return False
            channel, parts = deserialize_msg_from_ws_v1(message)  # type: ignore[no-untyped-call]
            header, content = json.loads(parts[0]), json.loads(parts[3])
        else:
            whole = json.loads(message if isinstance(message, str) else "")
            channel, header, content = whole["channel"], whole["header"], whole["content"]
        kind = header["msg_type"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
    match channel, kind, content:
        case "shell", "comm_open", {"target_name": "jupyter.widget.control"}:
            return True
        case "shell", "comm_msg", {"data": {"method": "request_state" | "request_states"}}:
            return True
        case "shell", "comm_msg", {"data": {"method": "custom", "content": {"do": str(do)}}}:
            return do not in FILE_ACTIONS
    return channel == "shell" and kind in HARMLESS
