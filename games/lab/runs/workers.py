"""Where games are played: in this process, in processes of our own, or by the user's executor."""

import signal
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import replace
from mmap import mmap
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from games.errors import GameError
from games.lab.runs import global_random, pickling
from games.lab.runs.one_game import GameResult, cut_off, play
from games.lab.runs.plan import Plan
from games.lab.runs.time_limit import NOBODY, TICK, Activity, Status, supervised
from games.wording import counted

CHUNK_SECONDS = 0.25
"""Long enough to be worth sending, and short enough that an interruption loses little."""


class QueuedGame(NamedTuple):
    order: int
    """Its place among all the games of a run."""
    batch: int
    number: int
    twice: bool = False
    """Whether to play it twice, to see that the user's code repeats itself."""


Finished = list[tuple[QueuedGame, GameResult]]
Results = Generator[Finished, None, None]
"""Gives what has finished several times a second, even if that is nothing."""


class Job:
    """The games that are still to be handed out."""

    def __init__(self, plans: Sequence[Plan], tasks: Sequence[QueuedGame], forfeits: bool) -> None:
        self.plans = plans
        self.queue = deque(tasks)
        self.forfeits = forfeits
        self._played = 0
        self._seconds = 0.0
        self._packed: dict[int, bytes] = {}

    def chunk(self, workers: int) -> list[QueuedGame]:
        timely = int(CHUNK_SECONDS * self._played / self._seconds) if self._seconds else 1
        return [self.queue.popleft() for _ in range(max(1, min(timely, len(self.queue) // (2 * workers))))]

    def packed(self, chunk: Sequence[QueuedGame]) -> dict[int, bytes]:
        batches = {task.batch for task in chunk}
        for batch in batches - self._packed.keys():
            self._packed[batch] = pickling.packed(self.plans[batch])
        return {batch: self._packed[batch] for batch in batches}

    def settle(self, chunk: Sequence[QueuedGame], outcomes: Sequence[GameResult], seconds: float) -> Finished:
        """A worker may end a chunk early. The rest of it is handed out again."""
        self._played += len(outcomes)
        self._seconds += seconds
        self.put_back(chunk[len(outcomes) :])
        return list(zip(chunk, outcomes, strict=False))

    def put_back(self, tasks: Sequence[QueuedGame]) -> None:
        self.queue.extendleft(sorted(tasks, reverse=True))


def in_this_process(job: Job, stopped: Callable[[], bool]) -> Results:
    plans = dict(enumerate(job.plans))
    while job.queue:
        chunk = job.chunk(1)
        started = perf_counter()
        outcomes: list[GameResult] = []
        try:
            _play_supervised(plans, chunk, job.forfeits, outcomes, stopped)
        except KeyboardInterrupt:
            yield job.settle(chunk, outcomes, 0)
            raise
        yield job.settle(chunk, outcomes, perf_counter() - started)


def by_executor(job: Job, executor: Executor, workers: int) -> Results:
    """Ends early if the executor has lost workers and given up. What it did not play is then in the job's queue."""
    pending: dict[Future[tuple[list[GameResult], float]], list[QueuedGame]] = {}
    is_broken = False
    try:
        while pending or (job.queue and not is_broken):
            while job.queue and len(pending) < 2 * workers and not is_broken:
                chunk = job.chunk(workers)
                plans = dict(enumerate(job.plans)) if isinstance(executor, ThreadPoolExecutor) else job.packed(chunk)
                try:
                    pending[executor.submit(_play_for_executor, plans, chunk, job.forfeits)] = chunk
                except BrokenExecutor:
                    job.put_back(chunk)
                    is_broken = True
            finished: Finished = []
            for future in wait(pending, TICK, FIRST_COMPLETED).done:
                chunk = pending.pop(future)
                error = future.exception()
                if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":  # Dask's
                    job.put_back(chunk)
                    is_broken = True
                else:
                    finished += job.settle(chunk, *future.result())
            yield finished
    finally:
        for future in pending:
            future.cancel()


class Processes:
    """Worker processes that last for many jobs. Each has a pool of its own, so that one's death harms no other."""

    def __init__(self, count: int) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="tabletop-lab-", ignore_cleanup_errors=True)
        self._count = count
        self._workers: list[_Worker] = []
        self._edited = pickling.edited_files()

    def play(self, job: Job) -> Results:
        while len(self._workers) < min(self._count, len(job.queue)):
            self._workers.append(_Worker(Path(self._folder.name, str(len(self._workers)))))
        deaths: Counter[QueuedGame] = Counter()
        try:
            while job.queue or any(worker.pending for worker in self._workers):
                # Each has a second chunk waiting, so that it need not wait for this process.
                for worker in sorted(self._workers * 2, key=lambda worker: len(worker.pending)):
                    if job.queue and len(worker.pending) <= min(1, *(len(it.pending) for it in self._workers)):
                        worker.send(job, job.chunk(len(self._workers)), self._edited)
                wait([worker.pending[0][0] for worker in self._workers if worker.pending], TICK, FIRST_COMPLETED)
                yield [each for worker in self._workers for each in worker.collect(job, deaths)]
        finally:
            for worker in self._workers:
                if worker.pending:
                    worker.end()

    def close(self) -> None:
        for worker in self._workers:
            worker.end()
            worker.memory.close()
        self._folder.cleanup()


class _Worker:
    def __init__(self, path: Path) -> None:
        path.write_bytes(bytes(Status.LAYOUT.size))
        self._path = path
        self.memory = _mapped(path)
        self._status = Status(self.memory)
        self._pool: Executor | None = None
        self.pending: deque[tuple[Future[tuple[list[GameResult], float]], list[QueuedGame]]] = deque()

    def send(self, job: Job, chunk: list[QueuedGame], edited: dict[str, str]) -> None:
        """loky's processes need no `__main__` guard in a script, and can be stopped in the middle of a game."""
        from loky import ProcessPoolExecutor

        plans = job.packed(chunk)
        if self._pool is None:
            self._status.begin(NOBODY)
            self._pool = ProcessPoolExecutor(1, initializer=_start_worker, initargs=(self._path,))
        try:
            future = self._pool.submit(_play_in_worker, plans, chunk, job.forfeits, edited)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        self.pending.append((future, chunk))

    def collect(self, job: Job, deaths: Counter[QueuedGame]) -> Finished:
        finished: Finished = []
        while self.pending and self.pending[0][0].done():
            future, chunk = self.pending[0]
            if isinstance(future.exception(), BrokenExecutor):
                return finished + self._died(job, deaths)
            self.pending.popleft()
            finished += job.settle(chunk, *future.result())
        # All the plans of a run have one time limit.
        if self.pending and (late := self._status.overdue(job.plans[0].move_seconds)):
            task = self._task_of(late)
            job.put_back([other for other in self.end() if other != task])
            finished.append((task, _out_of_time(job.plans[task.batch], task.number, late)))
        return finished

    def _died(self, job: Job, deaths: Counter[QueuedGame]) -> Finished:
        """The first death in a game may be bad luck, such as a lack of memory, so the game is played again."""
        last = self._status.read()
        task = self._task_of(last)
        deaths[task] += 1
        if deaths[task] < 2:
            job.put_back(self.end())
            return []
        job.put_back([other for other in self.end() if other != task])
        plan = job.plans[task.batch]
        seat = last.seat if last.task == task.order else NOBODY
        reason = f"Game {task.number} (seed {plan.seed(task.number)}) killed its worker process twice"
        if seat != NOBODY:
            reason += f", while the bot {plan.seated(task.number)[seat][0]} was thinking on turn {last.turn}"
        ending = "forfeit" if job.forfeits and seat != NOBODY else "unfinished"
        return [(task, cut_off(plan, task.number, ending, seat, f"{reason}."))]

    def _task_of(self, activity: Activity) -> QueuedGame:
        tasks = [task for _, chunk in self.pending for task in chunk]
        return next((task for task in tasks if task.order == activity.task), tasks[0])

    def end(self) -> list[QueuedGame]:
        """Returns the games that it had been given and has not handed in. The next `send` starts a new process."""
        unplayed = [task for _, chunk in self.pending for task in chunk]
        if self._pool:
            self._pool.shutdown(kill_workers=bool(unplayed))  # type: ignore[call-arg]
        self._pool = None
        self.pending.clear()
        return unplayed


def _mapped(path: Path) -> mmap:
    with path.open("r+b") as file:
        return mmap(file.fileno(), 0)


def _out_of_time(plan: Plan, number: int, late: Activity) -> GameResult:
    assert plan.move_seconds
    seconds = counted(1, "second") if plan.move_seconds == 1 else f"{plan.move_seconds:g} seconds"
    reason = (
        f"On turn {late.turn}, the bot {plan.seated(number)[late.seat][0]} had not chosen a move after {seconds}, "
        f"and was stopped. If it is only slow, allow more with move_seconds={10 * plan.move_seconds:g}, "
        "or any time with move_seconds=None."
    )
    return cut_off(plan, number, "forfeit", late.seat, reason)


# What follows runs where the games are played.

_own_status = Status()


def _start_worker(path: Path) -> None:
    global _own_status
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _own_status = Status(_mapped(path))


def _play_in_worker(
    packed: Mapping[int, bytes], chunk: Sequence[QueuedGame], forfeits: bool, edited: dict[str, str]
) -> tuple[list[GameResult], float]:
    outcomes: list[GameResult] = []
    try:
        plans = {batch: pickling.unpacked(data) for batch, data in packed.items()}
        started = perf_counter()
        _play_chunk(plans, chunk, forfeits, outcomes, _own_status)
    finally:
        pickling.check_not_imported(edited)
        if sys.stdout:
            sys.stdout.flush()
    return outcomes, perf_counter() - started


def _play_for_executor(
    sent: Mapping[int, Plan | bytes], chunk: Sequence[QueuedGame], forfeits: bool
) -> tuple[list[GameResult], float]:
    plans = {batch: pickling.unpacked(plan) if isinstance(plan, bytes) else plan for batch, plan in sent.items()}
    outcomes: list[GameResult] = []
    started = perf_counter()
    _play_supervised(plans, chunk, forfeits, outcomes, lambda: False)
    return outcomes, perf_counter() - started


def _play_supervised(
    plans: Mapping[int, Plan],
    chunk: Sequence[QueuedGame],
    forfeits: bool,
    outcomes: list[GameResult],
    stopped: Callable[[], bool],
) -> None:
    status = Status()
    limit = plans[chunk[0].batch].move_seconds
    late: list[Activity] = []
    played: list[GameResult] = []

    def must_end() -> bool:
        if not late and (found := status.overdue(limit)):
            late.append(found)
        return bool(late) or stopped()

    try:
        with global_random.borrowed() if any(plan.has_users_code for plan in plans.values()) else nullcontext():
            supervised(lambda: _play_chunk(plans, chunk, forfeits, played, status), must_end)
    finally:
        outcomes += played
    if late:
        place = [task.order for task in chunk].index(late[0].task)
        outcomes[place:] = [_out_of_time(plans[chunk[place].batch], chunk[place].number, late[0])]


def _play_chunk(
    plans: Mapping[int, Plan], chunk: Sequence[QueuedGame], forfeits: bool, outcomes: list[GameResult], status: Status
) -> None:
    """Adds to `outcomes` as it goes, so that an interruption keeps them. It ends early if the games prove slow."""
    deadline = perf_counter() + 2 * CHUNK_SECONDS
    for task in chunk:
        plan = plans[task.batch]
        status.begin(task.order)
        outcome = play(plan, task.number, status, forfeits)
        if task.twice:
            again = play(replace(plan, measure=None), task.number, status, forfeits)
            if (again.record, again.points) != (outcome.record, outcome.points):
                raise GameError(
                    f"Game {task.number} was played twice from one seed, and went differently. Something in "
                    f"{' or '.join(sorted(each.__name__ for each in plan.users_classes))} depends on more than the "
                    "game, such as the clock, a global variable or a random generator of its own. Draw on seat.rng, "
                    "played.chance or the functions of the random module, or leave out seed=."
                )
        outcomes.append(outcome)
        if perf_counter() > deadline:
            return
