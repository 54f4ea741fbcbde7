"""A live page's connection. It does for a surface what a kernel does, at a fraction of the memory."""

import asyncio
import json
import logging
import secrets
from contextlib import suppress
from typing import Any

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from widgets.app.serve.access import ForAnyone
from widgets.classroom.pages.screens import Live, Screen, student_screen, teacher_screen
from widgets.classroom.record.roster import Student
from widgets.surface import Event

TURNED_AWAY, TOO_MANY_PAGES = 4001, 4002
MOST_PAGES = 4
TICK, BETWEEN_CLICKS = 1, 0.05
DRAWN = ("frame", "stamp", "pane_", "chart_")
log = logging.getLogger(__name__)


class Mount:
    """A surface on one page. Its id is never used again, so a click can't reach the surface that replaced it."""

    def __init__(self, surface: Live, socket: "LiveSocket") -> None:
        self.surface, self.id, self._socket = surface, secrets.token_hex(4), socket
        self._sent: dict[str, object] = {}
        surface.observe(lambda _: self.send_changes(), "stamp")

    def send_changes(self) -> None:
        state = self.surface.get_state([name for name in self.surface.keys if name.startswith(DRAWN)])
        changes = {name: value for name, value in state.items() if self._sent.get(name) != value}
        self._sent = state
        self._socket.tell(id=self.id, state=changes)


class LiveSocket(ForAnyone, WebSocketHandler):
    """Someone who may not be here is let in only to be told so: a page can't read why it was refused."""

    def _screen(self) -> Screen | None:
        """None for someone who may not see this page, or no longer may."""
        raise NotImplementedError

    def initialize(self) -> None:
        self._mounts: dict[object, Mount] = {}
        self._ticking = PeriodicCallback(self.refresh, 1000 * TICK)

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1}

    def open(self, *args: str, **kwargs: str) -> None:
        self._path = args[0]
        self.set_nodelay(True)
        self.classroom.listeners.add(self.refresh)
        self._ticking.start()
        self.refresh()

    def on_close(self) -> None:
        self._ticking.stop()
        self.classroom.listeners.discard(self.refresh)
        while self._mounts:
            self._mounts.popitem()[1].surface.close()

    def dismiss(self, code: int) -> None:
        self.on_close()
        self.close(code)

    def tell(self, **message: object) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(json.dumps(message)).add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def refresh(self) -> None:
        try:
            screen = self._screen()
            if screen is None:
                self.dismiss(TURNED_AWAY)
            else:
                self._show(screen)
        except Exception:  # the other pages are still to be refreshed
            log.exception("The page %s could not be drawn.", self._path)
            self.dismiss(1011)

    def _show(self, screen: Screen) -> None:
        for gone in [key for key in self._mounts if key not in screen]:
            self._mounts.pop(gone).surface.close()
        self.tell(keep=[mount.id for mount in self._mounts.values()])
        for key in screen:
            if key in self._mounts:
                self._mounts[key].surface.refresh()
            else:
                self._mounts[key] = Mount(key[0](*key[1:]), self)
                self._mounts[key].send_changes()

    async def on_message(self, message: str | bytes) -> None:
        click = _read_click(message)
        for mount in list(self._mounts.values()):
            if click and click[0] == mount.id and click[1] in mount.surface.actions:
                try:
                    mount.surface.handle(*click[1:])
                except Exception:  # the surface has shown it
                    log.exception("A click on %s failed.", self._path)
        await asyncio.sleep(BETWEEN_CLICKS)  # so that one page can't keep the server to itself


def _read_click(message: str | bytes) -> tuple[str, str, Event] | None:
    with suppress(ValueError, RecursionError):
        match json.loads(message):
            case {"id": str(surface), "do": str(do), "value": str(value), "form": dict(form), "stamp": dict(stamp)}:
                if all(isinstance(field, str) for field in form.values()):
                    return surface, do, Event(value, form, {"revision": -1} | stamp)
    return None


class StudentSocket(LiveSocket):
    _counted: Student | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        if student := self.student:
            self._counted = student
            self.classroom.page_opened(student, self)
            pages = self.classroom.pages[student]
            if len(pages) > MOST_PAGES:
                pages[0].dismiss(TOO_MANY_PAGES)
        super().open(*args)

    def on_close(self) -> None:
        if self._counted:
            self.classroom.pages[self._counted].remove(self)
            self._counted = None
        super().on_close()

    def _screen(self) -> Screen | None:
        """A page stays one student's. In another class the same browser may be someone else, and must load afresh."""
        student = self.student
        return student_screen(self.classroom, student, self._path) if student and student == self._counted else None


class TeacherSocket(LiveSocket):
    def _screen(self) -> Screen | None:
        return teacher_screen(self.classroom, self._path) if self.is_teacher else None
