"""Who is asking. That is read from a cookie, and from nothing that a page says."""

from typing import Any
from urllib.parse import urlsplit

from tornado import web

from widgets.classroom.classroom import Classroom
from widgets.classroom.pages.documents import message_page
from widgets.classroom.record.roster import Student

COOKIE_DAYS = 365
# The browser then fetches nothing from elsewhere, whatever a library asks for. Voila and bokeh need the rest.
POLICY = "default-src 'self' ws://{host} data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
MESSAGES = {
    403: ("This page is not open to you", "Join the class first. The teacher's desk opens only by its own link."),
    404: ("There is no such page", "The class has the tables and the lessons, and nothing else."),
}


class Handler(web.RequestHandler):
    """It lets in students only. A subclass says whom else by `admits`."""

    @property
    def classroom(self) -> Classroom:
        classroom: Classroom = self.settings["classroom"]
        return classroom

    @property
    def student(self) -> Student | None:
        return self.classroom.roster.holder_of(self.get_cookie(self._cookie("student")) or "")

    @property
    def is_teacher(self) -> bool:
        return self.classroom.auth.is_desk_key(self.get_cookie(self._cookie("desk")) or "")

    def tokens(self) -> list[str]:
        """Those of the students who have joined from this browser, in any class of the file."""
        prefix = f"tabletop-{self.classroom.auth.file_id}-student"
        return [cookie.value for name, cookie in self.cookies.items() if name.startswith(prefix) and cookie.value]

    def why_signed_out(self) -> str:
        """For a browser that holds no student of this class. It is empty if the browser has not joined before."""
        if self.get_cookie(self._cookie("student")):
            return (
                "This device is no longer signed in. You signed out, joined on another device or were removed, "
                "or somebody of another class joined on it."
            )
        if self.tokens():
            return "The teacher has changed to another class. If it is yours, join it here."
        return ""

    def remember(self, role: str, secret: str) -> None:
        self.set_cookie(self._cookie(role), secret, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax")

    def forget(self, role: str) -> None:
        self.clear_cookie(self._cookie(role))

    def _cookie(self, role: str) -> str:
        """Named for the file, since cookies know no ports. Each of the file's classes has its own."""
        number = self.classroom.school_class.id
        suffix = f"-{number}" if role == "student" and number > 1 else ""
        return f"tabletop-{self.classroom.auth.file_id}-{role}{suffix}"

    def admits(self) -> bool:
        return self.student is not None

    def prepare(self) -> Any:
        origin = self.request.headers.get("Origin")
        if (origin and urlsplit(origin).netloc.lower() != self.request.host.lower()) or not self.admits():
            raise web.HTTPError(403)
        return super().prepare()

    def check_xsrf_cookie(self) -> None:
        """The cookies are same-site, and `prepare` checks the origin."""

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY.format(host=self.request.host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")

    def send_page(self, page: str, status: int = 200) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.finish(page)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        title, words = MESSAGES.get(status_code, ("That didn't work", "Try again, or tell your teacher."))
        self.send_page(message_page(title, words), status_code)


class ForTeacher(Handler):
    def admits(self) -> bool:
        return self.is_teacher


class ForAnyone(Handler):
    """For what decides by itself whom to turn away."""

    def admits(self) -> bool:
        return True
