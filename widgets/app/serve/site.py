"""Putting the server together, and running it until it is told to stop."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback

from widgets.app.serve.routes import ROUTES, Missing
from widgets.app.serve.voila import voila_site
from widgets.classroom.classroom import Classroom

LARGEST_MESSAGE = 100_000
SPARE_FILES, FILES_PER_KERNEL = 2000, 50


@asynccontextmanager
async def serving(
    classroom: Classroom, listener: socket.socket, most_kernels: int, idle_seconds: float
) -> AsyncIterator[None]:
    # A refusal is routine, and is no news for the terminal.
    for name in ("tornado.access", "tornado.general"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    _allow_open_files(SPARE_FILES + FILES_PER_KERNEL * most_kernels)
    with TemporaryDirectory(prefix="tabletop-class-", ignore_cleanup_errors=True) as folder:
        routes, settings = voila_site(classroom, Path(folder), most_kernels)
        settings |= {"classroom": classroom, "default_handler_class": Missing, "log_function": lambda handler: None}
        settings["making_a_file"] = asyncio.Lock()
        settings |= {"websocket_max_message_size": LARGEST_MESSAGE, "websocket_ping_interval": 15}
        server = HTTPServer(web.Application([*ROUTES, *routes], **settings), max_body_size=LARGEST_MESSAGE)
        listener.setblocking(False)
        server.add_sockets([listener])
        sweeping = PeriodicCallback(lambda: settings["kernels"].end_idle(idle_seconds), 1000 * min(10, idle_seconds))
        sweeping.start()
        classroom.wake_bots()
        try:
            yield
        finally:
            sweeping.stop()
            server.stop()
            await settings["kernel_manager"].shutdown_all(now=True)


def _allow_open_files(wanted: int) -> None:
    """macOS allows 256 unless asked, which a class's sockets would use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))


async def told_to_stop() -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    await stop.wait()
