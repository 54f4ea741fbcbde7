"""How often the lab's intervals miss the truth. Run `python -m benchmarks.intervals numbers`, `games` or `first`.

`numbers` draws the differences directly. `games` goes through `lab.compare` on a game of one move each. `first` times
a default comparison and its first estimate, and needs an otherwise idle machine.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from random import Random
from threading import Event
from time import perf_counter
from typing import Any

import games
from games import Move, Note, lab
from games.core.chance import Chance
from games.inputs.validation import Json
from games.lab.runs import runner, workers
from games.lab.stats import intervals
from games.lab.stats.intervals import ALPHA, Estimate
from games.wording import Ledger

Draw = Callable[[Random], float]
RARE: dict[str, tuple[Draw, float]] = {
    "+40 in 1 of 20": (lambda rng: 40 * (rng.random() < 0.05), 2),
    "an exponential with mean 40, in 1 of 20": (lambda rng: rng.expovariate(1 / 40) * (rng.random() < 0.05), 2),
    "+40 in 19 of 20": (lambda rng: 40 * (rng.random() < 0.95), 38),
    "+40 or -40, in 1 of 5": (lambda rng: rng.choice([-40, 40]) * (rng.random() < 0.2), 0),
    "normal noise": (lambda rng: rng.gauss(0, 10), 0),
    "+40 in 1 of 20, under noise of 1": (lambda rng: rng.gauss(0, 1) + 40 * (rng.random() < 0.05), 2),
}
NO_EFFECT: dict[str, Draw] = {
    "normal noise": lambda rng: rng.gauss(0, 10),
    "+40 or -40, in 1 of 5": lambda rng: rng.choice([-40, 40]) * (rng.random() < 0.2),
    "one exponential less another": lambda rng: rng.expovariate(1) - rng.expovariate(1),
    "an exponential less its mean": lambda rng: rng.expovariate(1) - 1,
}


def misses(found: Estimate, truth: float) -> bool:
    return not found.low <= truth <= found.high


def numbers(trials: int) -> None:
    rng = Random(1)
    print(f"Of {trials} samples: Student's interval misses / the lab's misses / the lab gives none")
    for name, (draw, truth) in RARE.items():
        cells = []
        for n in (20, 60, 200):
            samples = [[draw(rng) for _ in range(n)] for _ in range(trials)]
            plain = sum(misses(intervals.student(sample), truth) for sample in samples)
            ours = [intervals.difference(sample, intervals.allowed(ALPHA, n, True)) for sample in samples]
            counts = plain, sum(misses(each, truth) for each in ours), sum(not each.has_interval for each in ours)
            cells.append(f"n={n}: " + " / ".join(f"{count / trials:.1%}" for count in counts))
        print(f"  {name:42}", "   ".join(cells))
    print("False verdicts, looking every 4 of 200 pairs and stopping at the first: Student's interval / the lab's")
    for name, draw in NO_EFFECT.items():
        plain = stopped = 0
        for _ in range(trials):
            sample, looks = [draw(rng) for _ in range(200)], range(4, 201, 4)
            plain += any(intervals.student(sample[:n]).sign for n in looks)
            stopped += any(intervals.difference(sample[:n], intervals.allowed(ALPHA, n, n == 200)).sign for n in looks)
        print(f"  {name:42} {plain / trials:.1%} / {stopped / trials:.1%}")


class Lottery(games.Rules[Json]):
    """Each player draws once: a die, and a prize in one draw of twenty. Another `die.colour` gives other rolls."""

    def setup(self, chance: Chance) -> Json:
        return {"turn": 1, "points": [0, 0]}

    def to_move(self, state: Json) -> int | None:
        return state["turn"] - 1 if state["turn"] <= 2 else None

    def all_moves(self) -> Sequence[Move]:
        return [Move("draw")]

    def refuse(self, state: Json, move: Move) -> Note | None:
        return None

    def apply(self, state: Json, move: Move, chance: Chance, ledger: Ledger) -> None:
        prize = self.edition["prize.points"] * (chance.draw("ticket", range(20)) == 0)
        state["points"][state["turn"] - 1] = prize + chance.draw(f"die {self.edition['die.colour']}", range(1, 7))
        state["turn"] += 1

    def scores(self, state: Json) -> list[dict[str, int]]:
        return [{"draw": points} for points in state["points"]]


def through_compare(trials: int) -> None:
    edition = {"prize": {"points": 0}, "die": {"colour": 1}}
    games.register("lottery", Lottery, rulebook={"turn.draw": "Draw."}, edition=edition)
    options: dict[str, Any] = {"of": "score", "seat": 0, "bots": "random", "workers": 1}
    for n in (20, 100):
        found = [lab.compare("lottery", {"prize.points": 40}, n=n, seed=seed, **options) for seed in range(trials)]
        missed = sum(not each.low <= 2 <= each.high for each in found)
        none = sum(not each.estimates["all"].has_interval for each in found)
        print(f"+40 in 1 of 20, n={n}: {missed} of {trials} miss the truth, and {none} give no interval")
    runner.LOOK_SECONDS, runner.LOOK_SHARE, workers.CHUNK_SECONDS = 0, 1, 0.01  # these games are over in a moment
    clear = looks = 0
    for seed in range(trials):
        stop = Event()

        def watch(answer: lab.Comparison, stop: Event = stop) -> None:
            nonlocal looks
            looks += 1
            if answer.clear:
                stop.set()

        last = lab.compare("lottery", {"die.colour": 2}, n=60, seed=seed, watch=watch, stop=stop, **options)
        clear += last.clear or stop.is_set()
    print(f"No effect, n=60, stopped when clear, {looks / trials:.0f} looks a run: {clear} of {trials} false verdicts")


def first_estimate(workers: int | None) -> None:
    for name, players, rule in (
        ("navegador", 4, {"on": "sell gold", "pay": 30, "for_each": "unit"}),
        ("ships", 2, {"when": "turn", "pay": 1, "for_each": "warships"}),
        ("resource_hog", 2, {"on": "build head", "pay": 40}),
    ):
        started = perf_counter()
        seen: list[float] = []

        def watch(answer: lab.Comparison, seen: list[float] = seen) -> None:
            seen.append(perf_counter())

        lab.compare(name, rule, players=players, seed=1, workers=workers, watch=watch)
        print(f"{name}: a first estimate after {seen[0] - started:.1f} s, all after {perf_counter() - started:.0f} s")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["numbers", "games", "first"])
    parser.add_argument("--trials", type=int)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if arguments.what == "numbers":
        numbers(arguments.trials or 2000)
    elif arguments.what == "games":
        through_compare(arguments.trials or 200)
    else:
        first_estimate(arguments.workers)
