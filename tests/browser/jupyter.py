"""The real `tabletop-lab` command, seen through real Chromium with the network off.

Tests get a `Lab` from the `lab` fixture, on a server that they share. A benchmark makes its own:

    with chromium() as browser, lab_in(browser) as lab:
        lab.open("start-here.ipynb")
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, expect, sync_playwright

from games.core.notebooks import NOTEBOOKS
from widgets.app.jupyter.stripping import KERNELSPEC
from widgets.app.manifest import write_manifest

LOOPBACK = "127.0.0.1"
PATIENCE = 60  # seconds: a bound on a hang, generous enough for a busy machine
PLAIN_OPTIONS = (
    f"--ip={LOOPBACK}",
    "--allow-root",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
WORKSPACE = "/lab/api/workspaces/default"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


class NoChromium(Exception):
    pass


def find_chromium() -> str:
    if setting := os.environ.get("TABLETOP_LAB_CHROMIUM"):
        if found := shutil.which(setting):
            return found
        raise FileNotFoundError(f"TABLETOP_LAB_CHROMIUM is {setting!r}, which is not a program.")
    for name in CHROMIUM_NAMES:
        if found := shutil.which(name):
            return found
    raise NoChromium("No Chromium on PATH. Install it, or set TABLETOP_LAB_CHROMIUM to the path of Chromium or Chrome.")


@contextmanager
def chromium() -> Iterator[Browser]:
    program = find_chromium()
    # Unlike intercepting requests, this also stops web sockets and the browser's own traffic, and slows nothing.
    offline = [f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}", "--no-proxy-server"]
    expect.set_options(timeout=PATIENCE * 1000 / 2)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=offline) as browser:
        yield browser


def write_notebook(path: Path, *sources: str) -> None:
    """A notebook with a code cell for each source."""
    cells: list[dict[str, object]] = [
        {"cell_type": "code", "id": f"c{n}", "metadata": {}, "source": source, "outputs": [], "execution_count": None}
        for n, source in enumerate(sources)
    ]
    notebook = {"cells": cells, "metadata": {"kernelspec": KERNELSPEC}, "nbformat": 4, "nbformat_minor": 5}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


class Server:
    """`tabletop-lab` serving `home/notebooks`, with everything that Jupyter remembers kept under `home` too."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "notebooks"
        self.folder.mkdir(exist_ok=True)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("JUPYTER")} | {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "TABLETOP_LAB_HOME": str(home / "progress"),
            "IPYTHONDIR": str(home / "ipython"),
        }
        self.command = [str(Path(sysconfig.get_path("scripts"), "tabletop-lab")), str(self.folder)]
        self.process: subprocess.Popen[bytes] | None = None
        self.address = self.origin = self.token = ""

    @property
    def log(self) -> str:
        return (self.home / "server.log").read_text(encoding="utf-8", errors="replace")

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def adopt_notebooks(self) -> None:
        """Before `start`: count the notebooks now in the folder as ours, in place of the committed ones."""
        write_manifest(self.folder, self.home / "manifest.json")
        self.environment["TABLETOP_LAB_MANIFEST"] = str(self.home / "manifest.json")

    def use_plain(self, program: str) -> None:
        """Before `start`: run "jupyterlab" or "notebook" as a hub does, with nothing of ours but the package."""
        self.command = [sys.executable, "-m", program, f"--ServerApp.root_dir={self.folder}", *PLAIN_OPTIONS]

    def start(self) -> None:
        command = [*self.command, "--no-browser", "--port=0"]
        with (self.home / "server.log").open("wb") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"(http://[\d.:]+)/\S*\?token=(\S+)\s", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"tabletop-lab did not start:\n{self.log}")
            time.sleep(0.05)
        self.address, self.origin, self.token = found[0].strip(), found[1], found[2]

    def request(self, route: str, method: str = "GET", body: object = None, *, token: bool = True) -> bytes:
        headers = {"Authorization": f"token {self.token}"} if token else {}
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.origin + route, data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return bytes(response.read())

    def close_notebooks(self) -> None:
        """Once no page is open: end the kernels, and forget the tabs that the next page would open again."""
        for session in json.loads(self.request("/api/sessions")):
            self.request(f"/api/sessions/{session['id']}", "DELETE")
        layout = {"main": {}, "left": {"collapsed": True, "visible": True}}
        workspace = {"data": {"layout-restorer:data": layout}, "metadata": {"id": "default"}}
        self.request(WORKSPACE, "PUT", workspace)

    @contextmanager
    def restored_afterwards(self) -> Iterator[None]:
        """On leaving, with no page open: end the kernels, and put back the files, progress, settings and layout."""
        workspace = json.loads(self.request(WORKSPACE))
        folders = [self.folder, self.home / "progress", self.home / "config"]
        with TemporaryDirectory(dir=self.home) as copies:
            for folder in folders:
                folder.mkdir(exist_ok=True)
                shutil.copytree(folder, Path(copies, folder.name))
            try:
                yield
            finally:
                if self.is_running:
                    self.close_notebooks()
                else:
                    self.start()
                self.request(WORKSPACE, "PUT", workspace)
                for folder in folders:
                    shutil.rmtree(folder)
                    Path(copies, folder.name).rename(folder)

    def stop(self) -> None:
        if self.process is None or not self.is_running:
            return
        try:
            # Not a signal: on Windows that would end the server and leave its kernels.
            self.request("/api/shutdown", "POST", {})
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()


class Lab:
    """A page of JupyterLab. `problems` gathers console errors, page errors and attempts to reach the network."""

    def __init__(self, page: Page, server: Server) -> None:
        self.page = page
        self.server = server
        self.folder = server.folder
        self.problems: list[str] = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", self._note_console)
        page.on("pageerror", lambda error: self.problems.append(f"page error: {error.stack or error.message}"))
        page.on("websocket", lambda socket: self._note_address(socket.url))
        page.context.on("request", lambda request: self._note_address(request.url))
        # The only dialog of the browser's own is "Leave this page?".
        page.on("dialog", lambda dialog: dialog.accept())

    @property
    def notebook(self) -> Locator:
        """The notebook in front. Its `data-opening` ends as "ran", "resumed" or "untouched"."""
        return self.page.locator('.jp-NotebookPanel:not(.lm-mod-hidden, [style*="content-visibility: hidden"])')

    def open(self, name: str = "start-here.ipynb") -> Locator:
        """Open a notebook, and wait until it has run, if it is one that runs by itself."""
        if not (self.folder / name).is_file():
            raise FileNotFoundError(f"There is no notebook {name!r} in {self.folder}.")
        self.page.goto(f"{self.server.origin}/lab/tree/{quote(name)}?token={self.server.token}")
        return self.wait_for(name)

    def wait_for(self, name: str) -> Locator:
        """Wait until this notebook is in front and has finished opening."""
        self.page.locator(f'.lm-DockPanel .lm-mod-current[title*="Path: {name}"]').wait_for()
        self.notebook.and_(self.page.locator('[data-opening]:not([data-opening="starting"])')).wait_for()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self.notebook

    def reload(self) -> Locator:
        name = self.page.locator(".lm-DockPanel .lm-mod-current .lm-TabBar-tabLabel").inner_text()
        path = next(self.folder.rglob(name)).relative_to(self.folder).as_posix()
        self.page.reload()
        return self.wait_for(path)

    def run(self, *sources: str, name: str = "scratch.ipynb") -> Locator:
        """Write a notebook with a cell for each source, open it and run it."""
        write_notebook(self.folder / name, *sources)
        self.open(name)
        self.run_all()
        return self.notebook

    def run_all(self) -> None:
        """Run every cell of the notebook in front, and raise if one fails."""
        prompts = self.notebook.locator(".jp-CodeCell .jp-InputPrompt")
        before = prompts.all_text_contents()
        self.menu("Run", "Run All Cells")
        expect(prompts).not_to_have_text(before)
        expect(prompts.filter(has_text="*")).to_have_count(0, timeout=PATIENCE * 1000)
        errors = self.notebook.locator(
            '[data-mime-type="application/vnd.jupyter.stderr"]', has_text=re.compile("Error")
        )
        if errors.count():
            raise AssertionError("A cell failed:\n" + "\n".join(errors.all_inner_texts()))

    def save(self) -> None:
        with self.page.expect_response(lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url):
            self.menu("File", "Save Notebook")

    def menu(self, *labels: str) -> None:
        self.page.locator(".lm-MenuBar").get_by_text(labels[0], exact=True).click()
        for label in labels[1:]:
            self.page.locator(".lm-Menu").get_by_text(label, exact=True).click()

    def use_dark_theme(self) -> None:
        """Before a notebook is opened, or after."""
        if self.page.url.startswith(self.server.origin):
            self.menu("Settings", "Theme", "JupyterLab Dark")
            self.page.locator('body[data-jp-theme-light="false"]').wait_for(state="attached")
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        else:
            setting = {"raw": json.dumps({"theme": "JupyterLab Dark"})}
            self.server.request("/lab/api/settings/@jupyterlab/apputils-extension:themes", "PUT", setting)

    def restart_server(self) -> None:
        """Leave the page, stop the command and start it again on the same folder."""
        self.page.goto("about:blank")
        self.server.stop()
        self.server.start()

    def check(self) -> None:
        if self.problems:
            raise AssertionError("\n".join(["The page had problems:", *self.problems, "Server log:", self.server.log]))

    def _note_console(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.problems.append(f"console error: {message.text} ({message.location['url']})")

    def _note_address(self, address: str) -> None:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname != LOOPBACK:
            self.problems.append(f"network request: {address}")


@contextmanager
def serving(notebooks: Path = NOTEBOOKS, *, adopt: bool = False, plain: str | None = None) -> Iterator[Server]:
    """A running server on a copy of `notebooks`.

    With `adopt`, these notebooks run as they open, whatever the committed manifest says.
    With `plain`, that program serves them in place of ours: see `Server.use_plain`.
    """
    with TemporaryDirectory(prefix="tabletop-lab-test-", ignore_cleanup_errors=True) as home:
        server = Server(Path(home))
        shutil.copytree(notebooks, server.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "saves"))
        if adopt:
            server.adopt_notebooks()
        if plain:
            server.use_plain(plain)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def new_page(browser: Browser, server: Server, has_touch: bool) -> Iterator[Lab]:
    """A 1366 × 768 page with no cookies or storage. Raises on leaving if the page had problems."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=has_touch) as context:
        lab = Lab(context.new_page(), server)
        try:
            yield lab
        finally:
            # Also after a failure, since a console error is often its cause.
            lab.check()


@contextmanager
def lab_on(browser: Browser, server: Server, *, has_touch: bool = False) -> Iterator[Lab]:
    """A page of a shared server, which is afterwards put back as it was."""
    with server.restored_afterwards(), new_page(browser, server, has_touch) as lab:
        yield lab


@contextmanager
def lab_in(
    browser: Browser,
    notebooks: Path = NOTEBOOKS,
    *,
    adopt: bool = False,
    has_touch: bool = False,
    plain: str | None = None,
) -> Iterator[Lab]:
    """A page of a server of its own. `serving` explains the options."""
    with serving(notebooks, adopt=adopt, plain=plain) as server, new_page(browser, server, has_touch) as lab:
        yield lab
