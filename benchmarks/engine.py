"""Random four-player Navegador beside catanatron 3.2.1, by CPU time in one run.

Run it with `pip install catanatron==3.2.1` and then `python benchmarks/engine.py`.
"""

import random
import sys
from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import process_time
from typing import Any

import games
from games.core.wording import NO_LEDGER

ROUNDS = 9
COPIES = 2000
RULES = games.new("navegador", players=4).rules


def navegador_game(seed: int, most_moves: int = 1_000_000) -> tuple[Any, int]:
    chance, rng, moves = games.Chance(seed), random.Random(seed), 0
    state = RULES.setup(chance)
    while RULES.to_move(state) is not None and moves < most_moves:
        RULES.apply(state, rng.choice(RULES.moves(state)), chance, NO_LEDGER)
        moves += 1
    return state, moves


def catan_game(catanatron: Any, seed: int) -> Any:
    return catanatron.Game([catanatron.RandomPlayer(color) for color in catanatron.Color], seed=seed)


def catan_moves(catanatron: Any, seed: int) -> int:
    game = catan_game(catanatron, seed)
    game.play()
    return len(game.state.actions)


def per_second(work: Callable[[int], int], numbers: range) -> float:
    start = process_time()
    return sum(map(work, numbers)) / (process_time() - start)


def compare(what: str, ours: Callable[[int], int], theirs: Callable[[int], int], batch: int) -> None:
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
    compare("Random moves", lambda seed: navegador_game(seed)[1], lambda seed: catan_moves(catanatron, seed), 5)
    state, catan = navegador_game(1, most_moves=500)[0], catan_game(catanatron, 1)
    for _ in range(500):
        catan.play_tick()
    compare("Copies after 500 moves", lambda _: bool(RULES.copy(state)), lambda _: bool(catan.copy()), COPIES)


if __name__ == "__main__":
    main()
