"""How the cost of a record grows, at ten times the usual moves and branches. Run `python benchmarks/growth.py`.

The games are of Navegador, which no rule ends: two players go round the rondel and trade. Times are CPU time.
"""

import gc
import os
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import games
from games import Game
from widgets import Table
from widgets.charts.data import chart_data

MOVES, BRANCHES, BRANCH_LENGTH = 500, 10, 10


def wander(game: Game, moves: int, rng: Random) -> None:
    for _ in range(moves):
        game.play(rng.choice([move for move in game.moves() if move.verb not in ("build", "explore")]))


def record(scale: int) -> Game:
    game, rng = games.new("navegador", 2, seed=1), Random(1)
    wander(game, MOVES * scale, rng)
    line = game.line()
    while len(game.branches()) < BRANCHES * scale:
        game.goto(rng.choice(line))
        wander(game, BRANCH_LENGTH, rng)
    game.goto(line[-1])
    return game


def milliseconds(action: Callable[[], object], times: int) -> float:
    spent = []
    for _ in range(times):
        gc.collect()
        gc.freeze()  # or the collector, which stays on, would also scan this script's five other copies of the game
        start = process_time()
        action()
        spent.append(process_time() - start)
        gc.unfreeze()
    return 1000 * median(spent)


def measure(scale: int, folder: Path) -> dict[str, float]:
    game = record(scale)
    save, text = game.save(folder / "game.json"), games.to_transcript(game)
    tracemalloc.start()
    opened = games.load(save)
    memory, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    forks, table = [game.fork() for _ in range(3)], Table(opened)
    return {
        "moves in the record": game.recorded,
        "opening the save, ms": milliseconds(lambda: games.load(save), 3),
        "reading the transcript, ms": milliseconds(lambda: games.from_transcript(text), 3),
        "the first charts, ms": milliseconds(lambda: chart_data(forks.pop()), 3),
        "a click, with charts and autosave, ms": milliseconds(lambda: table.act("move", opened.moves()[0]), 21),
        "memory, MB": memory / 1e6,
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ["TABLETOP_LAB_HOME"] = folder
        usual, large = measure(1, Path(folder)), measure(10, Path(folder))
    for label in usual:
        print(f"{label:40} {usual[label]:8.1f} {large[label]:8.1f} {large[label] / usual[label]:6.1f} times")


if __name__ == "__main__":
    main()
