"""Seeded games that mix random and bot moves, player counts, house rules and variants, with the invariants checked.

Run `python benchmarks/soak.py navegador`. A failure prints its game's number, which `--first` plays again.
"""

import json
import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from random import Random
from time import process_time

import games
from games import bots
from games.core import registry
from games.formats import saves
from games.testing.soak import odd_house_rules, soak

SAME_NUMBERS = 10
"""Games in a row with one set of house rules, since building the rules can take longer than a game."""
MOST_MOVES = 5000
CARE = (0, 0, 0, 0.1, 0.1, 0.3, 0.3, 0.6, 0.9, 1)
"""The share of bot moves, in the games of one set of house rules."""


def play(name: str, number: int, counts: Counter[str]) -> None:
    spec, table = registry.spec(name), Random(number // SAME_NUMBERS)
    players = table.choice(spec.rules.seats)
    house_rules = odd_house_rules(spec, players, table) if table.random() < 0.7 else {}
    variants = [variant for variant in spec.variants if table.random() < 0.15]
    game = games.new(name, players, number, house_rules=house_rules or None, variants=variants)
    rng, greedy = Random(number), [bot for bot in bots.names(name) if bot.startswith("greedy")]
    deciders = [bots.new(rng.choice(greedy), seed=number).choose_for for _ in range(players)]
    try:
        moves = soak(game, deciders, CARE[number % len(CARE)], rng, MOST_MOVES)
        if number % 101 == 0:
            game.play(*moves)
            assert saves.from_data(json.loads(saves.to_text(game))).history() == game.history()
            counts["saved and opened"] += 1
    except Exception as error:
        error.add_note(f"{players} players, house rules {house_rules}, variants {game.variants}")
        raise
    counts.update({"moves": len(moves), "with house rules": bool(house_rules), "with variants": bool(variants)})
    counts[f"stopped after {MOST_MOVES} moves"] += len(moves) == MOST_MOVES


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games.names())
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game, which is its seed")
    options, counts = parser.parse_args(), Counter[str](games=0, failed=0)
    for number in range(options.first, options.first + options.games):
        counts["games"] += 1
        try:
            play(options.game, number, counts)
        except Exception:
            counts["failed"] += 1
            print(f"Game {number} failed.\n{traceback.format_exc(limit=-3)}", flush=True)
        if counts["games"] % 1000 == 0 or counts["games"] == options.games:
            print(", ".join(f"{label}: {n:,}" for label, n in counts.items()), f"({process_time():.0f} s)", flush=True)
    return int(counts["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
