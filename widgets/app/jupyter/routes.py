"""What the page asks the server when a notebook opens. The other half is in `extension/`."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from widgets.app.manifest import may_run_by_itself


class MayRun(APIHandler):
    """Judges the code that the page holds, not the file, which may have changed since it was read."""

    @web.authenticated
    def post(self) -> None:
        match self.get_json_body():
            case {"path": str(path), "code": list(code)} if all(isinstance(source, str) for source in code):
                folder = Path(self.contents_manager.root_dir, path).parent
                self.finish({"mayRun": may_run_by_itself(code, folder)})
            case _:
                raise web.HTTPError(400, "Expected a notebook's 'path' and its 'code', a list of texts.")


class KernelNotes(APIHandler):
    """Keeps a page's notes on a kernel (which cell shows which widget) for the page that follows a reload."""

    def initialize(self, notes: dict[str, dict[str, Any]]) -> None:
        self.notes = notes

    @web.authenticated
    def get(self, kernel_id: str) -> None:
        self.finish(self.notes.get(kernel_id, {}))

    @web.authenticated
    def put(self, kernel_id: str) -> None:
        self.notes[kernel_id] = self.get_json_body() or {}
        for ended in [known for known in self.notes if known not in self.kernel_manager]:
            del self.notes[ended]
        self.finish({})


def add_routes(server: ServerApp) -> None:
    prefix = url_path_join(server.base_url, "tabletop-lab")
    server.web_app.add_handlers(  # type: ignore[no-untyped-call]
        ".*$", [(f"{prefix}/may-run", MayRun), (rf"{prefix}/notes/([\w-]+)", KernelNotes, {"notes": {}})]
    )
