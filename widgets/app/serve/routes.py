"""The pages and files of a class, Voila's apart."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tornado import web

from games import GameError
from widgets.app.serve.access import ForAnyone, Handler
from widgets.app.serve.downloads import DOWNLOADS
from widgets.app.serve.sockets import StudentSocket, TeacherSocket
from widgets.charts.plots import bokehjs
from widgets.classroom.auth import TooSoon
from widgets.classroom.pages import documents
from widgets.markup import asset
from widgets.surface import Surface

STUDENT_PAGES = "/|/lessons"
TEACHER_PAGES = r"/desk|/desk/progress|/desk/data|/projector/(?:join|briefing|charts|[0-9]{1,3})"
ASSETS: dict[str, Callable[[], str | bytes]] = {
    "surface.js": lambda: Surface._esm,
    "bokeh.js": bokehjs,
    "live.css": lambda: Surface._css + asset(*documents.STYLES, "classroom/pages/live.css"),
    "lesson.css": lambda: asset(*documents.STYLES, "classroom/pages/lesson.css"),
    **{name: partial(asset, f"classroom/pages/{name}") for name in ("live.js", "lesson.js", "lost.js")},
}
TYPES = {".js": "text/javascript", ".css": "text/css"}


class Front(ForAnyone):
    """A student's own page, or the form to join on."""

    @property
    def _role(self) -> str | None:
        """Who says that they are joining from the desk's browser. Nobody else can be the teacher."""
        return self.get_argument("as", "") if self.is_teacher else None

    def get(self, path: str) -> None:
        qr_token = self.get_query_argument("t", "")
        if student := self.student:
            self.send_page(documents.live_page("Class", documents.student_bar(student, path)))
        elif not qr_token or self.classroom.auth.is_qr_token(qr_token):
            self.send_page(documents.join_page(qr_token=qr_token, problem=self.why_signed_out(), role=self._role))
        else:
            problem = "That QR code is out of date. Type the class's code."
            self.send_page(documents.join_page(problem=problem, role=self._role))

    def post(self, path: str) -> None:
        name, code, qr_token = (self.get_body_argument(field, "")[:200] for field in ("name", "code", "t"))
        qr_token = qr_token if self.classroom.auth.is_qr_token(qr_token) else ""
        try:
            if not self.student:
                if not qr_token:
                    self.classroom.auth.check_code(code, self.request.remote_ip or "")
                self.remember("student", self.classroom.join(name, self._role == "teacher"))
                self.classroom.roster.sign_out_holders(self.tokens())
        except GameError as error:
            self.send_page(
                documents.join_page(name, code, qr_token, str(error), self._role),
                429 if isinstance(error, TooSoon) else 400,
            )
        else:
            self.redirect("/", status=303)


class TeacherPage(ForAnyone):
    def get(self, path: str) -> None:
        if self.classroom.auth.is_desk_key(self.get_query_argument("key", "")):
            self.remember("desk", self.classroom.auth.desk_key)
            self.redirect(path)  # or the key would stand in the address bar, on the projector
        elif not self.is_teacher:
            raise web.HTTPError(403)
        elif path.startswith("/desk"):
            self.send_page(documents.live_page("Desk", documents.desk_bar(path), with_charts=True))
        else:
            self.send_page(documents.live_page("Projector", None, "projector", with_charts=True))


class SignOut(ForAnyone):
    def post(self) -> None:
        if student := self.student:
            try:
                self.classroom.sign_out(student)
            except GameError as error:
                self.send_page(documents.message_page("You are still signed in", str(error)), 503)
                return
        self.forget("student")
        self.redirect("/", status=303)


class Asset(Handler):
    def admits(self) -> bool:
        return self.is_teacher or super().admits()

    def get(self, name: str) -> None:
        if name not in ASSETS:
            raise web.HTTPError(404)
        self.set_header("Content-Type", f"{TYPES[Path(name).suffix]}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.finish(ASSETS[name]())


class Missing(ForAnyone):
    def prepare(self) -> None:
        raise web.HTTPError(404)


ROUTES: list[Any] = [
    (f"({STUDENT_PAGES})", Front),
    (f"({TEACHER_PAGES})", TeacherPage),
    (f"/live({STUDENT_PAGES})", StudentSocket),
    (f"/live({TEACHER_PAGES})", TeacherSocket),
    ("/sign-out", SignOut),
    *DOWNLOADS,
    (r"/assets/(.*)", Asset),
]
