"""Someone's browser, without the browser: the same requests and sockets, and no drawing. The benchmark uses it too."""

import asyncio
import json
import re
import uuid
from collections.abc import Callable
from html import unescape
from typing import Any
from urllib.parse import urlencode

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from tornado.httpclient import AsyncHTTPClient, HTTPRequest, HTTPResponse
from tornado.websocket import WebSocketClientConnection, websocket_connect

PATIENCE = 120


class Line:
    """A socket that is read for as long as it is open."""

    def __init__(self, socket: WebSocketClientConnection) -> None:
        self.socket, self._news = socket, asyncio.Condition()
        self._reading = asyncio.ensure_future(self._read())
        self.closed = False

    def _heard(self, message: Any) -> None:
        raise NotImplementedError

    async def _read(self) -> None:
        while not self.closed:
            message = await self.socket.read_message()
            self.closed = message is None
            if message is not None:
                self._heard(message)
            async with self._news:
                self._news.notify_all()

    async def until(self, wanted: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE), self._news:
            await self._news.wait_for(wanted)


class Live(Line):
    def __init__(self, socket: WebSocketClientConnection) -> None:
        super().__init__(socket)
        self.surfaces: dict[str, dict[str, Any]] = {}

    def _heard(self, message: Any) -> None:
        match json.loads(message):
            case {"keep": kept}:
                self.surfaces = {name: state for name, state in self.surfaces.items() if name in kept}
            case {"id": name, "state": state}:
                self.surfaces.setdefault(name, {}).update(state)

    @property
    def first(self) -> dict[str, Any]:
        return next(iter(self.surfaces.values()), {})

    @property
    def revision(self) -> int:
        return int(self.first.get("stamp", {}).get("revision", -1))

    @property
    def markup(self) -> str:
        return "".join(value for state in self.surfaces.values() for name, value in state.items() if "pane" in name)

    def offered(self, kind: str = "move") -> list[str]:
        return sorted({unescape(value) for value in re.findall(f'data-{kind}="([^"]*)"', self.markup)})

    def send(self, do: str, value: str = "", **form: str) -> None:
        click = {"id": next(iter(self.surfaces)), "do": do, "value": value, "form": form, "stamp": self.first["stamp"]}
        self.socket.write_message(json.dumps(click))

    async def click(self, do: str, value: str = "", **form: str) -> None:
        """And wait for the repaint."""
        stamp = self.first["stamp"]
        self.send(do, value, **form)
        await self.until(lambda: self.first.get("stamp") != stamp)


class Kernel(Line):
    def __init__(self, socket: WebSocketClientConnection) -> None:
        super().__init__(socket)
        self.answers: list[tuple[str, str, Any]] = []
        """The id of what was asked, and the answer's type and content."""

    def _heard(self, message: Any) -> None:
        parts = deserialize_msg_from_ws_v1(message)[1]  # type: ignore[no-untyped-call]
        header, parent, _, content = map(json.loads, parts[:4])
        self.answers.append((parent.get("msg_id"), header["msg_type"], content))

    def send(self, kind: str, content: dict[str, Any], channel: str = "shell") -> str:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "username": "", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": "1.0.0"}, content)]
        self.socket.write_message(serialize_msg_to_ws_v1(parts, channel), binary=True)  # type: ignore[no-untyped-call]
        return header["msg_id"]

    async def widgets(self) -> dict[str, Any]:
        """The state of each, by its id, as a page asks for them."""
        comm = uuid.uuid4().hex
        self.send("comm_open", {"comm_id": comm, "target_name": "jupyter.widget.control", "data": {}})
        asked = self.send("comm_msg", {"comm_id": comm, "data": {"method": "request_states"}})

        def replies() -> list[Any]:
            return [content for to, kind, content in self.answers if (to, kind) == (asked, "comm_msg")]

        await self.until(replies)
        return {name: widget["state"] for name, widget in replies()[0]["data"]["states"].items()}


class Visitor:
    def __init__(self, origin: str) -> None:
        self.origin, self.cookie = origin, ""
        self.lines: list[Line] = []

    def _request(self, address: str, **options: Any) -> HTTPRequest:
        headers = {"Cookie": self.cookie} | options.pop("headers", {})
        return HTTPRequest(address, headers=headers, follow_redirects=False, request_timeout=10 * PATIENCE, **options)

    async def fetch(self, path: str, **options: Any) -> HTTPResponse:
        client = AsyncHTTPClient(force_instance=True)
        try:
            answer = await client.fetch(self._request(self.origin + path, **options), raise_error=False)
        finally:
            client.close()
        for cookie in answer.headers.get_list("Set-Cookie"):
            self.cookie = cookie.partition(";")[0] if cookie.startswith("tabletop") else self.cookie
        return answer

    async def join(self, **fields: str) -> HTTPResponse:
        return await self.fetch("/", method="POST", body=urlencode(fields))

    async def _connect(self, path: str, protocols: list[str], **options: Any) -> WebSocketClientConnection:
        request = self._request(self.origin.replace("http", "ws") + path, **options)
        return await websocket_connect(request, compression_options={}, subprotocols=protocols or None)

    async def live(self, path: str = "/", **options: Any) -> Live:
        page = Live(await self._connect(f"/live{path}", [], **options))
        self.lines.append(page)
        await page.until(lambda: page.surfaces or page.closed)
        return page

    async def lesson(self, path: str) -> tuple[str, str]:
        """The page, and the id of its kernel."""
        page = (await self.fetch(f"/lessons/{path}")).body.decode()
        return page, re.findall(r'"kernelId": "([^"]+)"', page)[0]

    async def end_lesson(self, kernel: str) -> HTTPResponse:
        return await self.fetch(f"/voila/api/shutdown/{kernel}", method="POST", body="")

    async def kernel(self, kernel: str) -> Kernel:
        path = f"/api/kernels/{kernel}/channels?session_id={uuid.uuid4()}"
        line = Kernel(await self._connect(path, ["v1.kernel.websocket.jupyter.org"]))
        self.lines.append(line)
        return line

    def leave(self) -> None:
        for line in self.lines:
            line.socket.close()
