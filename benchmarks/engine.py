"""Random four-player Navegador beside catanatron 3.2.1, by CPU time in one run.

Run it with `pip install catanatron==3.2.1` and then `python benchmarks/engine.py`.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import process_time
from typing import Any

import games
from games import bots, lab

ROUNDS = 9
COPIES = 2000
Work = Callable[[range], int]


def navegador_moves(seeds: range) -> int:
    """The whole of `lab.simulate`, its table of results included."""
    results = lab.simulate("navegador", ["random"] * 4, len(seeds), seeds[0], workers=1)
    return int(results[results.seat == 0].moves.sum())


def catan_game(catanatron: Any, seed: int) -> Any:
    return catanatron.Game([catanatron.RandomPlayer(color) for color in catanatron.Color], seed=seed)


def catan_moves(catanatron: Any, seeds: range) -> int:
    played = [catan_game(catanatron, seed) for seed in seeds]
    for game in played:
        game.play()
    return sum(len(game.state.actions) for game in played)


def copies(copy: Callable[[], object]) -> Work:
    return lambda numbers: sum(copy() is not None for _ in numbers)


def per_second(work: Work, numbers: range) -> float:
    start = process_time()
    return work(numbers) / (process_time() - start)


def compare(what: str, ours: Work, theirs: Work, batch: int) -> None:
    """The two take turns, so that a busy spell of the machine slows both."""
    batches = [range(1 + start, 1 + start + batch) for start in range(0, ROUNDS * batch, batch)]
    rates = [(per_second(ours, numbers), per_second(theirs, numbers)) for numbers in batches]
    navegador, catan = (median(side) for side in zip(*rates, strict=True))
    ratio = median(mine / other for mine, other in rates)
    print(f"{what} a second: Navegador {navegador:,.0f}, catanatron {catan:,.0f}, ratio {ratio:.1f}")


def main() -> None:
    try:
        catanatron = import_module("catanatron")
    except ImportError:
        sys.exit("This benchmark compares with catanatron. Install it: pip install catanatron==3.2.1")
    navegador_moves(range(1))  # imports pandas
    compare("Random moves", navegador_moves, lambda seeds: catan_moves(catanatron, seeds), 20)
    game, bot, catan = games.new("navegador", 4, seed=1), bots.new("random", seed=1), catan_game(catanatron, 1)
    for _ in range(500):
        game.play(bot.choose(game))
        catan.play_tick()
    compare("Copies after 500 moves", copies(lambda: game.rules.copy(game.state)), copies(catan.copy), COPIES)


if __name__ == "__main__":
    main()
