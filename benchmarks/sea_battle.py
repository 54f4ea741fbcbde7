"""How many shots the bots need at Sea Battle, with 95% intervals. Run `python benchmarks/sea_battle.py`.

One seat fires until the fleet is sunk. In a real game the loser's count would be cut short.
"""

from argparse import ArgumentParser
from time import process_time
from typing import Any

import games
from games import bots
from games.lab.stats.intervals import mean
from games.wording import NO_LEDGER

TARGET = 60
ON_THE_EDGE = {"battleship": "A1 across", "destroyer": "H1 down", "submarine": "A10 down", "patrol": "J9 across"}
CASES: list[tuple[str, str, dict[str, Any]]] = [
    ("random", "usual rules", {}),
    ("random", "with a carrier", {"house_rules": {"setup.fleet.carrier": 5}}),
    ("greedy", "usual rules", {}),
    ("greedy", "with a carrier", {"house_rules": {"setup.fleet.carrier": 5}}),
    ("greedy", "sinkings announced", {"house_rules": {"fire.announce_sunk": True}}),
    ("greedy", "a ship in each corner", {"position": {"players": [{}, {"fleet": ON_THE_EDGE}]}}),
    ("search", "usual rules", {}),
]


def shots_needed(name: str, seed: int, options: dict[str, Any]) -> int:
    game, hider, bot = (
        games.new("sea_battle", seed=seed, **options),
        bots.new("random", 2 * seed),
        bots.new(name, 2 * seed + 1),
    )
    while game.turn < 3:
        game.play(hider.choose(game))
    rules, state = game.rules, game.rules.copy(game.state)
    while not state.over:
        rules.apply(
            state, bot.choose_for(bots.Seat(game.spec, rules, game.players, state, bot.rng)), game.chance(), NO_LEDGER
        )
        state.gunner = 0
    return len(state.shots[0])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=500, help="fleets for each line, and four times as many for random")
    n = parser.parse_args().n
    for name, case, options in CASES:
        started = process_time()
        counts = [shots_needed(name, seed, options) for seed in range(4 * n if name == "random" else n)]
        each, shots = 1000 * (process_time() - started) / sum(counts), mean(counts)
        check = ""
        if name == "random":
            squares = sum(games.new("sea_battle", **options).edition["setup.fleet"].values())
            theory = squares * 101 / (squares + 1)
            check = f"theory's {theory:.2f} is {'inside' if shots.low <= theory <= shots.high else 'OUTSIDE'}"
        elif not options:
            check = f"the target of {TARGET} is {'met' if shots.high <= TARGET else 'MISSED'}"
        figures = f"{shots.mean:.2f} shots ({shots.low:.2f} to {shots.high:.2f})"
        print(f"{name:7}{case:23}{figures}  {each:.2f} ms a shot  {check}", flush=True)


if __name__ == "__main__":
    main()
