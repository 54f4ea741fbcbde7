"""A class on loopback: memory, the time to the first board, and the delay of a move.

    python -m benchmarks.classroom [--students 28] [--seconds 60] [--scenario navegador]

The students are sockets in this process, which do what a page does but draw nothing, so nearly all the work is the
server's. The desk is open throughout, with its charts. A move counts as shown once every seat's page has it.
"""

import argparse
import asyncio
import os
import platform
import time
from collections.abc import Awaitable, Sequence
from random import Random
from statistics import median

import psutil

from tests.widgets.app.serve.server_process import Host, hosted
from tests.widgets.app.serve.visitor import Live, Visitor

SEATS = 4
THINKING = (0.5, 1.5)
"""Seconds over a move: several times quicker than people are."""
LESSON = "navegador/02-rondel.ipynb"


def megabytes(host: Host) -> str:
    """Of the server and its kernels. What they share is counted once where the system can tell (PSS)."""
    server = psutil.Process(host.process.pid)
    sizes = [process.memory_full_info() for process in (server, *server.children(recursive=True))]
    return f"{sum(getattr(size, 'pss', size.rss) for size in sizes) / 1e6:,.0f} MB"


def in_seconds(times: Sequence[float]) -> str:
    return f"first {min(times):.1f} s, median {median(times):.1f} s, last {max(times):.1f} s"


def in_milliseconds(times: Sequence[float]) -> str:
    ranked = sorted(1000 * each for each in times)
    most = ranked[int(0.95 * len(ranked))]
    return (
        f"median {median(ranked):.0f} ms, 95% within {most:.0f} ms, slowest {ranked[-1]:.0f} ms ({len(ranked)} moves)"
    )


async def timed(work: Awaitable[object]) -> float:
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def reload(student: Visitor) -> Live:
    student.leave()
    for path in ("/", "/assets/live.css", "/assets/live.js", "/assets/surface.js", "/assets/lost.js"):
        await student.fetch(path)
    return await student.live()


async def open_lesson(student: Visitor) -> str:
    _, kernel = await student.lesson(LESSON)
    widgets = await (await student.kernel(kernel)).widgets()
    assert any("<svg" in state.get("pane_board", "") for state in widgets.values())
    return kernel


async def play(table: Sequence[Live], rng: Random, until: "asyncio.Future[object]") -> list[float]:
    delays = []
    while not until.done():
        await asyncio.sleep(rng.uniform(*THINKING))
        for page in table:
            if moves := page.offered():
                revision = page.revision
                page.send("move", rng.choice(moves))
                shown = (seat.until(lambda s=seat, r=revision: s.revision > r) for seat in table)  # type: ignore[misc]
                delays.append(await timed(asyncio.gather(*shown)))
                break
            if choices := page.offered("choice"):
                await page.click("pick", rng.choice(choices))
    return delays


async def play_during(work: Awaitable[object], pages: Sequence[Live]) -> list[float]:
    tables: dict[str, list[Live]] = {}
    for page in pages:
        tables.setdefault(page.first["pane_lead"].partition("</h3>")[0], []).append(page)
    until = asyncio.ensure_future(work)
    played = await asyncio.gather(*(play(table, Random(name), until) for name, table in tables.items()))
    return [delay for delays in played for delay in delays]


async def measure(host: Host, count: int, seconds: float, scenario: str) -> None:
    def report(what: str, figure: str) -> None:
        print(f"| {what} | {figure} |", flush=True)

    print(f"| {count} students at tables of {SEATS}, {scenario} | |\n| --- | --- |")
    report("memory, before anyone joins", megabytes(host))
    teacher, students = Visitor(host.origin), [Visitor(host.origin) for _ in range(count)]
    await teacher.fetch(host.desk.removeprefix(host.origin))
    desk = await teacher.live("/desk")
    await asyncio.gather(*(it.join(name=f"Student {n}", code=host.code) for n, it in enumerate(students)))
    pages = await asyncio.gather(*(student.live() for student in students))
    await desk.click("choose", scenario=scenario)
    desk.send("seat", scenario=scenario, seats=str(SEATS), compare="none")
    seated = [timed(page.until(lambda p=page: p.revision >= 0)) for page in pages]  # type: ignore[misc]
    report("from **Seat** to the first board", in_seconds(await asyncio.gather(*seated)))
    await desk.until(lambda: "Start all tables" in desk.markup)
    desk.send("state", "playing")
    await desk.until(lambda: len(desk.surfaces) > 1)

    server = psutil.Process(host.process.pid)
    server.cpu_percent()
    report("delay of a move", in_milliseconds(await play_during(asyncio.sleep(seconds), pages)))
    report("the server's share of one core, in play", f"{server.cpu_percent():.0f}%")
    report("memory, in play", megabytes(host))
    reloads = await asyncio.gather(*(timed(reload(student)) for student in students))
    report("all reload at once: to the board", in_seconds(reloads))

    alone = asyncio.ensure_future(open_lesson(students[0]))
    report("one opens a lesson: to its boards", f"{await timed(alone):.1f} s")
    await students[0].end_lesson(alone.result())
    pages = await asyncio.gather(*map(reload, students))
    lessons = asyncio.gather(*(timed(open_lesson(student)) for student in students))
    delays = await play_during(lessons, pages)
    report("all open a lesson at once: to its boards", in_seconds(await lessons))
    report("delay of a move meanwhile", in_milliseconds(delays) if delays else "the games were over")
    report("memory, with the tables and a lesson each", megabytes(host))
    for visitor in (teacher, *students):
        visitor.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--students", type=int, default=28, choices=range(SEATS, 41, SEATS))
    parser.add_argument("--seconds", type=float, default=60, help="how long the tables play")
    parser.add_argument("--scenario", default="navegador")
    options = parser.parse_args()
    memory = psutil.virtual_memory().total / 1e9
    print(f"{os.cpu_count()} cores, {memory:.0f} GB, {platform.system()}, Python {platform.python_version()}\n")
    with hosted() as host:
        asyncio.run(measure(host, options.students, options.seconds, options.scenario))


if __name__ == "__main__":
    main()
