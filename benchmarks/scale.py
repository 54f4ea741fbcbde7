"""How `lab.simulate` scales, with four greedy Navegador bots. Run `python benchmarks/scale.py time`, or `memory`.

`time` needs an otherwise idle machine. `memory` needs Linux or macOS, and uses random bots, whose games are five
times as long.
"""

import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import perf_counter
from typing import Any

from games import bots, lab

GAMES = 1000
MEMORY = """
import resource, sys
from games import lab
results = lab.simulate("navegador", ["random"] * 4, int(sys.argv[1]), seed=1, workers=2)
scale = 1e6 if sys.platform == "darwin" else 1e3
caller, worker = (resource.getrusage(who).ru_maxrss / scale for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
rows = results.memory_usage(deep=True).sum() / 1e6
moves = sum(map(sys.getsizeof, results.attrs["tabletop_lab"].plans[0][2].values())) / 1e6
print(f"{sys.argv[1]:>6} games: peak {caller:.0f} MB here, {worker:.0f} MB in a worker;", end=" ")
print(f"the rows take {rows:.1f} MB, and their moves {moves:.1f} MB")
"""


def timed(label: str, bot: Any, alone: float | None = None, **how: Any) -> float:
    start = perf_counter()
    lab.simulate("navegador", [bot] * 4, GAMES, seed=1, **how)
    seconds = perf_counter() - start
    print(f"{label:46} {seconds:5.1f} s" + (f", {alone / seconds:.2f} times as fast" if alone else ""), flush=True)
    return seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["time", "memory"])
    if parser.parse_args().part == "memory":
        for n in (1000, 10_000):
            subprocess.run([sys.executable, "-c", MEMORY, str(n)], check=True)
        return

    class InACell(bots.GreedyBot):
        """No other process can import it."""

    lab.simulate("navegador", n=1)  # imports pandas
    alone = timed(f"{GAMES} games in this process", "greedy", workers=1)
    timed("workers=2", "greedy", alone, workers=2)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        timed("two spawned processes, a bot of one's own", InACell(), alone, executor=pool, workers=2)


if __name__ == "__main__":
    main()
