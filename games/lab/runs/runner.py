"""Running batches of games in a fixed order, with progress, and keeping what is done if the user stops the run."""

import sys
import time  # not its names: in a browser it has no thread_time, and a table must import the lab there
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import zip_longest
from threading import Event
from typing import Any, NamedTuple, Self

from games.errors import GameError
from games.inputs.validation import Field
from games.lab.runs.one_game import GameResult, cut_off
from games.lab.runs.plan import Plan
from games.lab.runs.workers import Finished, Job, Processes, QueuedGame, Results, by_executor, in_this_process

UNKNOWN_WORKERS = 128
LOOK_SECONDS = 0.5
LOOK_SHARE = 0.15
"""The most of one core that is spent on working out answers so far."""
MOST_STRIKES = 3
"""A tournament's bot that has been cut off this often forfeits the rest of its games unplayed."""
FEWEST_DEATHS = 5
"""A run ends early when this many games have killed their workers, if they are also a quarter of its games."""


class Batch(NamedTuple):
    plan: Plan
    numbers: Sequence[int]
    labels: dict[str, Any]
    """Columns that tell its rows from those of other batches."""


class Run(NamedTuple):
    batches: Sequence[Batch]
    outcomes: list[list[GameResult]]
    """For each batch, those of its first numbers."""
    is_running: bool = False

    @property
    def planned(self) -> int:
        return sum(len(batch.numbers) for batch in self.batches)

    @property
    def played(self) -> int:
        return sum(map(len, self.outcomes))


Look = Callable[[Run], str | None]
"""Is given the games so far. It returns words for the progress line, or None if it is too early to say anything."""


class Runner:
    """Plays one list of batches after another, on the same workers. Use it in a `with` block."""

    def __init__(
        self,
        workers: int | None,
        executor: Any,
        stop: Event | None = None,
        *,
        forfeits: bool = False,
        quiet: bool = False,
    ) -> None:
        self._workers = None if workers is None else Field(workers, "workers").whole(1, 100_000)
        # A Dask client has a `submit` too, but its futures are of another kind.
        self._executor = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
        if executor is not None and not callable(getattr(self._executor, "submit", None)):
            Field(executor, "executor").expected("a concurrent.futures executor or a Dask client")
        if stop is not None and not callable(getattr(stop, "is_set", None)):
            Field(stop, "stop").expected("a threading.Event")
        self._stop = stop
        self._forfeits = forfeits
        self._processes: Processes | None = None
        self._bar = progress(0, "games", quiet)
        self._interrupted = False
        self._played = 0
        self._next_look = 0.0
        self._seen_to_repeat: set[type] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._bar.close()
        if self._processes:
            self._processes.close()

    @property
    def stopped(self) -> bool:
        """By the `stop` event or by Ctrl+C. After that, `play` plays nothing."""
        return self._interrupted or bool(self._stop and self._stop.is_set())

    @property
    def shows_progress(self) -> bool:
        return not self._bar.disable

    def play(self, batches: Sequence[Batch], look: Look | None = None) -> Run:
        tally = _Tally(batches, self._tasks(batches), self._forfeits)
        if self.stopped:
            return tally.done
        self._bar.total = self._played + tally.done.planned
        looked_at = 0
        try:
            with closing(self._results(tally.job)) as results:
                for finished in results:
                    added = tally.add(finished)
                    self._played += added
                    self._bar.update(added)
                    self._interrupted |= tally.is_hopeless
                    if self.stopped or tally.kept == len(tally.tasks):
                        break
                    if look and tally.kept > looked_at and time.perf_counter() >= self._next_look:
                        looked_at = tally.kept
                        self._look(look, tally.done)
        except KeyboardInterrupt:
            self._interrupted = True
            if not self._played:
                raise
        return tally.done

    def _tasks(self, batches: Sequence[Batch]) -> list[QueuedGame]:
        """The batches advance together, so that a stopped comparison has every style, and both halves of its pairs."""
        columns = [[(place, number) for number in batch.numbers] for place, batch in enumerate(batches)]
        games = (game for row in zip_longest(*columns) for game in row if game)
        tasks = [QueuedGame(order, *game) for order, game in enumerate(games)]
        for task in tasks[: len(batches)]:
            plan = batches[task.batch].plan
            if plan.is_seeded and not plan.users_classes <= self._seen_to_repeat:
                self._seen_to_repeat |= plan.users_classes
                tasks[task.order] = task._replace(twice=True)
        return tasks

    def _look(self, look: Look, done: Run) -> None:
        is_first = not self._next_look
        started = time.thread_time()
        words = look(Run(done.batches, [list(outcomes) for outcomes in done.outcomes], is_running=True))
        if words is not None:
            cost = 0 if is_first else time.thread_time() - started  # the first look imports pandas
            self._next_look = time.perf_counter() + max(LOOK_SECONDS, cost / LOOK_SHARE - cost)
            self._bar.set_description_str(words, refresh=False)
            self._bar.update(0)

    def _results(self, job: Job) -> Results:
        from loky import cpu_count

        if self._executor is not None:
            yield from by_executor(job, self._executor, self._workers or UNKNOWN_WORKERS)
            if not job.queue:
                return
            # The executor has broken, so processes of our own play the rest.
            self._executor = None
            self._workers = max(2, cpu_count())
        workers = self._workers or cpu_count()
        if workers == 1:
            yield from in_this_process(job, lambda: self.stopped)
        else:
            self._processes = self._processes or Processes(workers)
            yield from self._processes.play(job)


class _Tally:
    """Keeps a game only when all before it are done, or a stopped run would have too many short games in it."""

    def __init__(self, batches: Sequence[Batch], tasks: Sequence[QueuedGame], forfeits: bool) -> None:
        self.tasks = tasks
        self.job = Job([batch.plan for batch in batches], self.tasks, forfeits)
        self.done = Run(batches, [[] for _ in batches])
        self.kept = 0
        self._early: dict[int, GameResult] = {}
        self._strikes: Counter[str] = Counter()
        self._barred: set[str] = set()
        self._deaths = 0

    @property
    def is_hopeless(self) -> bool:
        return self._deaths >= max(FEWEST_DEATHS, self.kept / 4)

    def add(self, finished: Finished) -> int:
        """Returns how many more games are kept."""
        for task, outcome in finished:
            if outcome.fault and outcome.ending == "forfeit" and not self.job.forfeits:
                raise GameError(f"Game {task.number} stopped. {outcome.fault[1]}")
            self._early[task.order] = outcome
        before = self.kept
        while self.kept < len(self.tasks) and not self.is_hopeless:
            task = self.tasks[self.kept]
            played = self._early.pop(task.order, None)
            if not (next_outcome := self._forfeited(task) or played):
                break
            self._keep(task, next_outcome)
        if self._barred:
            self.job.queue = deque(task for task in self.job.queue if self._barred_seat(task) is None)
        return self.kept - before

    def _keep(self, task: QueuedGame, outcome: GameResult) -> None:
        self.done.outcomes[task.batch].append(outcome)
        self.kept += 1
        if not (outcome.cut_off and outcome.fault):
            return
        if outcome.ending == "forfeit":
            bot = self.job.plans[task.batch].seated(task.number)[outcome.fault[0]][0]
            self._strikes[bot] += 1
            if self._strikes[bot] >= MOST_STRIKES:
                self._barred.add(bot)
        else:
            self._deaths += 1
            if self._deaths == self.kept == min(FEWEST_DEATHS, len(self.tasks)):
                raise GameError(f"No game could be played. {outcome.fault[1]}")

    def _barred_seat(self, task: QueuedGame) -> int | None:
        seated = self.job.plans[task.batch].seated(task.number) if self._barred else []
        return next((seat for seat, (bot, _) in enumerate(seated) if bot in self._barred), None)

    def _forfeited(self, task: QueuedGame) -> GameResult | None:
        if (seat := self._barred_seat(task)) is None:
            return None
        reason = f"It was not played, since the bot had been stopped in {MOST_STRIKES} earlier games."
        return cut_off(self.job.plans[task.batch], task.number, "forfeit", seat, reason)


def run(batches: Sequence[Batch], workers: int | None, executor: Any, forfeits: bool = False) -> Run:
    if workers is None and executor is None and sum(len(batch.numbers) for batch in batches) == 1:
        workers = 1
    with Runner(workers, executor, forfeits=forfeits) as runner:
        return runner.play(batches)


def progress(total: int, unit: str, quiet: bool = False) -> Any:
    """As text, which unlike a widget leaves nothing behind in a stored notebook. TQDM_DISABLE=1 turns it off."""
    from tqdm import tqdm

    in_notebook = "ipykernel" in sys.modules
    is_shown = not quiet and (in_notebook or (sys.stderr and sys.stderr.isatty()))
    off: dict[str, Any] = {} if is_shown else {"disable": True}
    file = sys.stdout if in_notebook else sys.stderr
    layout = "{n_fmt}/{total_fmt} {unit} |{bar:12}| {remaining} left  {desc}"
    return tqdm(
        total=total, unit=unit, file=file, leave=False, delay=1, mininterval=0.3, miniters=0, bar_format=layout, **off
    )
