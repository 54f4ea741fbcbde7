"""The courses' notebooks through Voila. Of its routes we keep only those that a lesson needs, each behind our auth."""

import asyncio
import os
import uuid
from collections import defaultdict
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.auth.identity import IdentityProvider, User
from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from jupyterlab_server.themes_handler import ThemesHandler
from tornado import web
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.static_file_handler import MultiStaticFileHandler, TemplateStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from games.core.notebooks import NOTEBOOKS
from widgets.app.jupyter.kernel import ENCRYPTION, ThisPython
from widgets.app.serve.access import Handler
from widgets.app.serve.kernels import Full, Kernels, may_pass
from widgets.classroom import library
from widgets.classroom.classroom import Classroom
from widgets.classroom.pages import documents
from widgets.markup import join, tag

KERNEL = r"([0-9a-f-]{36})"
LONGEST_START = 180
"""Seconds. If its kernel dies while a page is being made, Voila would wait for ever."""
FIRST_CELL = ""


class Lesson(Handler, TornadoVoilaHandler):  # type: ignore[misc]
    _left, _kernel = False, ""

    async def get(self, path: str) -> None:
        if path not in library.served():
            raise web.HTTPError(404)
        self._path, settings, student = path, self.settings, self.student
        assert student
        self.classroom.mark_present(student, "in a lesson", LONGEST_START)
        try:
            # A few at a time: if a whole class starts together, some see a board soon, and the tables stay quick.
            async with settings["turns"][self.student], settings["starting"], asyncio.timeout(LONGEST_START):
                if not self._left:
                    await TornadoVoilaHandler.get(self, path)
        except Full as error:
            again = self.request.path, "Try again"
            self.send_page(documents.message_page("The lessons are full", str(error), again), 503)
        except TimeoutError:
            self._left = True
            self.finish(tag.p("This lesson could not be set out. Reload the page to try again."))
        self.classroom.mark_present(student, "in a lesson", 0 if self._left else 30)  # its page has yet to load
        if self._left:
            await settings["kernels"].end(self._kernel)

    def on_connection_close(self) -> None:
        self._left = True

    @property
    def kernel_manager(self) -> Any:
        """Voila asks it for `start_kernel` and `get_kernel`."""
        return self

    async def start_kernel(self, **_: object) -> str:
        self._kernel = str(uuid.uuid4())
        await self.settings["kernels"].start(self.student, self._kernel, self._path)
        return self._kernel

    def get_kernel(self, kernel: str) -> Any:
        return self.settings["kernel_manager"].get_kernel(kernel)

    def made_plain(self, notebook: Any, cwd: str) -> None:
        student = self.student
        assert student
        code = FIRST_CELL.format(file=str(self.classroom.store.file), student=student.id)
        first = nbformat.v4.new_code_cell(code)  # type: ignore[no-untyped-call]
        notebook.cells = [first, *library.plain_cells(notebook.cells, self._path)]
        around = [documents.student_bar(student, ""), tag("a", "call", href="/", hidden=True), documents.lost_notice()]
        notebook.metadata.update(title=f"{library.served()[self._path]} · Tabletop Lab", classroom=str(join(around)))


class OwnKernel(Handler):
    def admits(self) -> bool:
        student = self.student
        return student is not None and self.settings["kernels"].owner(self.path_args[0]) == student


class KernelModel(OwnKernel):
    def get(self, kernel: str) -> None:
        self.finish(self.settings["kernel_manager"].kernel_model(kernel))


class KernelEnd(OwnKernel):
    async def post(self, kernel: str) -> None:
        await self.settings["kernels"].end(kernel)
        self.set_status(204)


class KernelSocket(OwnKernel, KernelWebsocketHandler):  # type: ignore[misc]
    """Not Voila's own, which loops for ever on a chart's script if the page has fallen back to the JSON protocol."""

    def on_message(self, message: str | bytes) -> None:
        if self.admits() and may_pass(message, bool(self.selected_subprotocol)):
            super().on_message(message)  # type: ignore[no-untyped-call]


class Pulse(Handler):
    def get(self, kernel: str) -> None:
        student = self.student
        assert student
        if self.classroom.absence(student) == "away":
            self.classroom.offer_seat(student)
        self.classroom.mark_present(student, "in a lesson")
        seat = self.classroom.seat_of(student)
        table = seat[0] if seat and not seat[0].game.over else None
        yours = bool(
            seat and table and self.classroom.playing and table.game.to_move == seat[1] and not table.bot_to_move
        )
        self.set_header("Cache-Control", "no-store")
        self.finish(
            {
                "alive": self.settings["kernels"].owner(kernel) == student,
                "table": table and table.number,
                "yours": yours,
            }
        )


class Admitted(IdentityProvider):
    def get_user(self, handler: web.RequestHandler) -> User:
        """Jupyter's handlers ask once more, after ours have let someone in."""
        return User("student")


def voila_site(classroom: Classroom, folder: Path, most_kernels: int) -> tuple[list[Any], dict[str, Any]]:
    """Routes and settings. The teacher's own Jupyter configuration is not read: it could turn the code back on."""
    config = Config()
    config.VoilaConfiguration.update(
        allow_template_override="NO",
        allow_theme_override="NO",
        prelaunch_hook=Lesson.made_plain,
        kernel_spec_manager_class=ThisPython,
        extension_allowlist=[
            "anywidget",
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager7",
            "@voila-dashboards/widgets-manager8",
        ],
    )
    config.KernelManager.autorestart = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    config.MappingKernelManager.transport_encryption = ENCRYPTION
    voila = Voila(config=config, root_dir=str(NOTEBOOKS), identity_provider_class=Admitted, log_level="ERROR")
    voila.voila_configuration, voila.connection_dir = VoilaConfiguration(parent=voila), str(folder)
    voila.setup_template_dirs()
    settings = voila.init_settings()
    settings |= {
        "config": config,
        "kernels": Kernels(voila.kernel_manager, most_kernels, folder, classroom.home_of),
        "turns": defaultdict(asyncio.Lock),
        "starting": asyncio.Semaphore(os.cpu_count() or 2),
    }
    templates = [str(Path(documents.__file__).parent), *voila.template_paths]
    extensions = voila.labextensions_path
    themes = {"themes_url": "/voila/api/themes", "path": voila.themes_dir, "labextensions_path": extensions}
    routes = [
        (
            r"/lessons/(.+)",
            Lesson,
            {"template_paths": templates, "config": config, "voila_configuration": voila.voila_configuration},
        ),
        (rf"/pulse/{KERNEL}", Pulse),
        (rf"/api/kernels/{KERNEL}", KernelModel),
        (rf"/api/kernels/{KERNEL}/channels", KernelSocket),
        (rf"/voila/api/shutdown/{KERNEL}", KernelEnd),
        (r"/voila/templates/(lab/static/[\w.-]+)", _for_students(TemplateStaticFileHandler)),
        (r"/voila/static/([\w.-]+)", _for_students(MultiStaticFileHandler), {"paths": voila.static_paths}),
        (r"/voila/api/themes/(.*)", _for_students(ThemesHandler), themes),
        (r"/voila/labextensions/(.*)", _for_students(FileFindHandler), {"path": extensions}),
    ]
    return routes, settings


def _for_students(handler: type) -> type:
    return type(handler.__name__, (Handler, handler), {})
