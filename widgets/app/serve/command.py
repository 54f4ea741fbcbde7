"""The command line of `tabletop-lab serve`."""

import asyncio
import io
import socket
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread
from typing import Any

import click
import psutil
import segno

from games import GameError
from widgets.app.options import Command, port_number, whole_number
from widgets.classroom.classroom import Classroom
from widgets.classroom.record.known_files import note_served
from widgets.classroom.record.store import Store

LOOPBACK, EVERYWHERE, PORT = IPv4Address("127.0.0.1"), IPv4Address(0), 8800
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtualbox", "tun", "utun", "wg", "tailscale")

TROUBLE = """\
If a device can't reach it:
  - Put it on the same Wi-Fi as this computer, with mobile data and any VPN off. Type http:// first, not https://.
  - Let Python accept incoming connections in this computer's firewall (port {port}).
  - Guest and school networks often keep devices apart. A phone's hotspot or a travel router works, without internet."""


@dataclass(frozen=True)
class Options:
    """What the command line says."""

    for_class: bool
    listen: IPv4Address | None
    port: int
    file: Path | None
    kernels: int
    idle: int
    new_key: bool
    no_browser: bool


@click.command(cls=Command)
@click.option("--class", "for_class", is_flag=True, help="Let other devices on this network join.")
@click.option("--listen", type=IPv4Address, metavar="ADDRESS", help="With --class: listen on this one address only.")
@click.option("--port", type=port_number, default=PORT, metavar="N", help=f"0 takes any free one. Default: {PORT}.")
@click.option("--file", type=Path, help="The class's file, made on first use. Default: ~/.tabletop-lab/class.sqlite")
@click.option("--kernels", type=whole_number(10_000), default=40, metavar="N", help="The most lessons open at once.")
@click.option("--idle", type=whole_number(10_000), default=15, metavar="MINUTES", help="End a lesson left this long.")
@click.option("--new-key", is_flag=True, help="Give the desk a new link, if someone has seen the old one.")
@click.option("--no-browser", is_flag=True, help="Print the desk's address without opening a browser.")
def serve(**values: Any) -> int:
    """Serve shared tables and the lessons as web pages, with a desk for the teacher."""
    options = Options(**values)
    if options.listen and not options.for_class:
        raise click.UsageError("--listen is for use with --class. Without that, only this computer is served.")
    try:
        with (
            closing(_listen(listening_on(options), options.port)) as listener,
            closing(Store(options.file, create=True)) as store,
        ):
            if sys.platform == "win32":  # the kernels' sockets need it
                asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
            asyncio.run(_serve(store, listener, options))
    except GameError as error:
        print(error, file=sys.stderr)
        return 1
    print("\nThe class has stopped. Serve it again, and everyone carries on where they were.")
    return 0


def listening_on(options: Options) -> IPv4Address:
    return (options.listen or EVERYWHERE) if options.for_class else LOOPBACK


def _listen(address: IPv4Address, port: int) -> socket.socket:
    try:
        return socket.create_server((str(address), port), backlog=256)
    except OSError as error:
        advice = "If a class is being served already, use that one. Otherwise choose another --port or address."
        raise GameError(f"Can't listen on {address}, port {port}: {error.strerror}.\n{advice}") from None


def own_addresses() -> list[str]:
    """This computer's, the likeliest to be the classroom's network first. They are read without sending anything."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(it.address))
        for name, addresses in psutil.net_if_addrs().items()
        for it in addresses
        if name in up and it.family == socket.AF_INET
    ]
    ranked = sorted(found, key=lambda it: (it[0], it[1].is_link_local, not it[1].is_private))
    return [str(address) for _, address in ranked if not address.is_loopback]


async def _serve(store: Store, listener: socket.socket, options: Options) -> None:
    # jsonschema imports this if it can, which takes seconds. Voila is slow to import too, and so comes only now.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from widgets.app.serve.site import serving, told_to_stop

    host, port = listener.getsockname()
    here = str(LOOPBACK) if host == str(EVERYWHERE) else host
    hosts = (own_addresses() or [here]) if host == str(EVERYWHERE) else [host]
    classroom = Classroom(store, f"http://{hosts[0]}:{port}")
    try:
        note_served(store.file)
    except GameError as error:
        print(f"{error}\nA debrief will need file={str(store.file)!r} to find this class.\n", file=sys.stderr)
    if options.new_key:
        classroom.auth.change_desk_key()
    desk = f"http://{here}:{port}/desk?key={classroom.auth.desk_key}"
    async with serving(classroom, listener, options.kernels, 60 * options.idle):
        print(announcement(classroom, desk, hosts[1:], options.for_class), flush=True)
        if not options.no_browser:
            Thread(target=webbrowser.open, args=[desk], daemon=True).start()
        await told_to_stop()


def announcement(classroom: Classroom, desk: str, other_hosts: Sequence[str], for_class: bool) -> str:
    port = classroom.address.rpartition(":")[2]
    parts = [
        f"The teacher's desk. Whoever has this link can open it, so keep this window off the projector:\n\n    {desk}",
        f"Students open {classroom.address} and type the code {classroom.auth.spaced_code}",
    ]
    if for_class:
        parts += [_qr_code(classroom.qr_address), TROUBLE.format(port=port)]
        parts[-1] += "".join(f"\n  - Try this computer's other address, http://{host}:{port}" for host in other_hosts)
    if classroom.address.startswith("http://127."):
        parts.append(
            "Only this computer can join. "
            + ("It is on no network that it may use." if for_class else "Add --class to let other devices in.")
        )
    kept = f"The class “{classroom.school_class.name}” is kept in {classroom.store.file}."
    parts.append(f"{kept}\nKeep this window open. Press Ctrl+C here to stop.")
    return "\n\n".join(parts)


def _qr_code(address: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, border=2, compact=True)
    try:
        drawn.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return "This window can't draw the QR code. The desk shows it."
    return drawn.getvalue().rstrip("\n")
