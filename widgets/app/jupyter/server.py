"""JupyterLab as Tabletop Lab runs it: on loopback, offline, with the notebook given the whole window."""

import asyncio
import json
import secrets
import signal
import socket
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from jupyterlab.labapp import LabApp
from jupyterlab_server.workspaces_handler import WorkspacesManager

from widgets.app.jupyter.kernel import ENCRYPTION
from widgets.app.jupyter.routes import add_routes

HERE = Path(__file__).parent
LOOPBACK = "127.0.0.1"

# These go on Jupyter's command line, where they outrank the user's own Jupyter configuration.
SETTINGS = {
    "ServerApp.ip": LOOPBACK,
    "ServerApp.base_url": "/",
    "ServerApp.allow_root": True,
    # Warnings such as "Notebook is not trusted" are routine, and would only worry a learner.
    "ServerApp.log_level": "ERROR",
    "LabApp.log_level": "ERROR",
    "ServerApp.contents_manager_class": "widgets.app.jupyter.contents.StrippedContents",
    "ServerApp.kernel_spec_manager_class": "widgets.app.jupyter.kernel.ThisPython",
    "MappingKernelManager.transport_encryption": ENCRYPTION,
    # Jupyter drops a kernel's messages above a rate, and a board that misses one is out of date.
    "ZMQChannelsWebsocketConnection.limit_rate": False,
    "LabApp.app_settings_dir": HERE / "settings",
    "LabApp.extra_labextensions_path": HERE / "extension",
    "LabApp.news_url": None,
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
    "LanguageServerManager.autodetect": False,
}


def serve(folder: Path, notebook: Path | None, *, port: int | None, open_browser: bool) -> None:
    """Run until Ctrl+C, or File > Shut Down."""
    if port:
        free_port(port)
    page = f"/lab/tree/{quote(notebook.relative_to(folder).as_posix())}" if notebook else "/lab"
    token = secrets.token_urlsafe(24)
    # A layout lasts for one run. Otherwise every tab left open last time would start a kernel and run.
    with TemporaryDirectory(prefix="tabletop-lab-") as workspaces:
        if notebook:
            collapse_side_bars(workspaces)
        settings = SETTINGS | {
            "IdentityProvider.token": token,
            "ServerApp.root_dir": folder,
            "ServerApp.open_browser": open_browser,
            "ServerApp.default_url": page,
            "LabApp.default_url": page,
            "LabApp.workspaces_dir": workspaces,
        }
        if port is not None:
            settings |= {"ServerApp.port": port, "ServerApp.port_retries": 0}
        arguments = [f"--{name}={value}" for name, value in settings.items()]
        server = LabApp.initialize_server(arguments)  # type: ignore[no-untyped-call]
        add_routes(server)
        if port == 0:  # an older Jupyter would take a free port too, but not tell which
            server.port = free_port(port)
        # Jupyter's own handler asks for confirmation in a terminal, and elsewhere leaves its kernels behind.
        signal.signal(signal.SIGINT, lambda *_: server.io_loop.asyncio_loop.call_soon_threadsafe(server.stop))
        server.io_loop.add_callback(announce, f"http://{LOOPBACK}:{server.port}{page}?token={token}")
        server.start()
        end_tasks(server.io_loop.asyncio_loop)
    print("\nTabletop Lab has stopped.")


def end_tasks(loop: asyncio.AbstractEventLoop) -> None:
    """Jupyter stops its loop with requests under way, and the worker thread of one would keep Python from exiting."""
    if tasks := asyncio.all_tasks(loop):
        loop.set_exception_handler(lambda *_: None)  # Tornado would report each cancelled request as an error
        for task in tasks:
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks, timeout=5))


def free_port(port: int) -> int:
    """This port if it is free, or any free one for 0."""
    try:
        with socket.create_server((LOOPBACK, port)) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        raise SystemExit(f"Port {port} can't be used: {error.strerror}. Choose another, or leave out --port.") from None


def collapse_side_bars(workspaces: str) -> None:
    layout = {"main": {}, "left": {"collapsed": True, "visible": True}, "right": {"collapsed": True, "visible": True}}
    workspace = {"data": {"layout-restorer:data": layout}, "metadata": {"id": "default"}}
    WorkspacesManager(workspaces).save("default", json.dumps(workspace))


def announce(address: str) -> None:
    print(f"Tabletop Lab is running. If no page opens, copy this address into a browser:\n\n    {address}\n")
    print("Keep this window open while you play. Press Ctrl+C here to stop.", flush=True)
