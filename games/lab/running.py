"""Spreading games over processes or machines, with progress, and keeping what is done if the user interrupts."""

import pickle
import signal
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from functools import lru_cache
from itertools import zip_longest
from time import perf_counter
from typing import Any, NamedTuple

from games.core.errors import GameError
from games.core.fields import Field
from games.lab.plan import Plan
from games.lab.playing import Outcome, play

PARCEL_SECONDS = 0.4
"""Long enough to be worth sending, and short enough that an interruption loses little."""
UNKNOWN_WORKERS = 128
Task = tuple[int, int]
"""A batch's place, and a game's number."""


class Batch(NamedTuple):
    plan: Plan
    numbers: range
    labels: dict[str, Any]
    """Columns that tell its rows from those of other batches."""


class Run(NamedTuple):
    batches: Sequence[Batch]
    outcomes: list[list[Outcome]]
    """For each batch, in the order of their numbers."""

    @property
    def planned(self) -> int:
        return sum(len(batch.numbers) for batch in self.batches)

    @property
    def played(self) -> int:
        return sum(map(len, self.outcomes))


def run(batches: Sequence[Batch], workers: int | None, executor: Any, forfeits: bool = False) -> Run:
    workers = None if workers is None else Field(workers, "workers").whole(1, 100_000)
    # The batches advance together, so that an interrupted comparison has both halves of its pairs.
    columns = [[(place, number) for number in batch.numbers] for place, batch in enumerate(batches)]
    tasks = deque(task for row in zip_longest(*columns) for task in row if task)
    plans, done = [batch.plan for batch in batches], Run(batches, [[] for _ in batches])
    try:
        with progress(len(tasks), "games") as bar:
            for place, outcome in _outcomes(plans, tasks, workers, executor, forfeits):
                done.outcomes[place].append(outcome)
                bar.update()
    except KeyboardInterrupt:
        if not done.played:
            raise
    for outcomes in done.outcomes:
        outcomes.sort(key=lambda outcome: outcome.number)
    return done


def progress(total: int, unit: str) -> Any:
    """As text, which unlike a widget leaves nothing behind in a stored notebook. TQDM_DISABLE=1 turns it off."""
    from tqdm import tqdm

    in_notebook = "ipykernel" in sys.modules
    quiet: dict[str, Any] = {} if in_notebook or (sys.stderr and sys.stderr.isatty()) else {"disable": True}
    file = sys.stdout if in_notebook else sys.stderr
    return tqdm(total=total, unit=f" {unit}", file=file, leave=False, delay=1, mininterval=0.3, ncols=90, **quiet)


def _outcomes(
    plans: list[Plan], tasks: deque[Task], workers: int | None, executor: Any, forfeits: bool
) -> Iterator[tuple[int, Outcome]]:
    if executor is not None:
        # A Dask client has a `submit` too, but its futures are of another kind.
        executor = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
        if not callable(getattr(executor, "submit", None)):
            Field(executor, "executor").expected("a concurrent.futures executor or a Dask client")
        yield from _sent(executor, workers or UNKNOWN_WORKERS, _packed(plans), tasks, forfeits, cancels=True)
    elif (workers := min(workers or _cores(), len(tasks))) <= 1:
        for place, number in tasks:
            yield place, play(plans[place], number, forfeits)
    else:
        packed = _packed(plans)
        with _own_processes(workers) as pool:
            # loky fails what is left as it stops its workers, and prints a traceback if any of that is cancelled.
            yield from _sent(pool, workers, packed, tasks, forfeits, cancels=False)


def _cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


@contextmanager
def _own_processes(workers: int) -> Iterator[Executor]:
    """loky's need no `__main__` guard in a script, and can be stopped in the middle of a game."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    except BaseException:
        pool.shutdown(kill_workers=True)
        raise
    pool.shutdown()


def _packed(plans: list[Plan]) -> list[bytes]:
    """With cloudpickle, so that a bot, variant or game written in a cell reaches any kind of worker."""
    import cloudpickle

    try:
        return [cloudpickle.dumps(plan) for plan in plans]
    except Exception as error:
        raise GameError(
            f"A bot, variant or measure can't be sent to another process: {error}. Try workers=1."
        ) from None


def _sent(
    executor: Executor, workers: int, packed: list[bytes], tasks: deque[Task], forfeits: bool, cancels: bool
) -> Iterator[tuple[int, Outcome]]:
    pending: set[Future[tuple[list[tuple[int, Outcome]], float]]] = set()
    played, seconds = 0, 0.0
    try:
        while tasks or pending:
            while tasks and len(pending) < 2 * workers:
                timely = int(PARCEL_SECONDS * played / seconds) if seconds else 1
                parcel = [tasks.popleft() for _ in range(max(1, min(timely, len(tasks) // (2 * workers))))]
                needed = {place: packed[place] for place, _ in parcel}
                pending.add(executor.submit(_play_parcel, needed, parcel, forfeits))
            # With a timeout, because on Windows an endless wait can't be interrupted.
            finished, pending = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in finished:
                outcomes, took = future.result()
                played, seconds = played + len(outcomes), seconds + took
                yield from outcomes
    finally:
        if cancels:
            for future in pending:
                future.cancel()


def _play_parcel(
    plans: dict[int, bytes], parcel: list[Task], forfeits: bool
) -> tuple[list[tuple[int, Outcome]], float]:
    started = perf_counter()
    outcomes = [(place, play(_unpacked(plans[place]), number, forfeits)) for place, number in parcel]
    return outcomes, perf_counter() - started


@lru_cache(maxsize=64)
def _unpacked(packed: bytes) -> Plan:
    plan: Plan = pickle.loads(packed)
    return plan
