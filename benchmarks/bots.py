"""How well the bots play Navegador. Run `python benchmarks/bots.py`; `--help` lists the parts.

Recorded tournament finals have a winning score of about 108, take 109 to 157 turns, and end at Nagasaki in a seventh
to a quarter of the games.
"""

from argparse import ArgumentParser
from time import process_time

import games
from games import bots, lab
from games.lab.stats.intervals import rate

GAME = "navegador"


def self_play(bot: str, players: int, n: int, workers: int | None) -> None:
    results = lab.simulate(GAME, bot, n, seed=1, players=players, workers=workers)
    played = results[results.finished].groupby("game").agg({"score": "max", "turns": "first", "ending": "first"})
    score, turns = (f"{it.median():g} ({it.min()} to {it.max()})" for it in (played.score, played.turns))
    endings = ", ".join(f"{ending} {share:.0%}" for ending, share in played.ending.value_counts(normalize=True).items())
    print(
        f"{players} {bot}: {len(played)} of {n} finished; winning score {score}; turns {turns}; {endings}", flush=True
    )


def duel(bot: str, rival: str, n: int, workers: int | None) -> None:
    results = lab.simulate(GAME, [bot, rival], n, seed=1, workers=workers)
    own, theirs = (results[results.finished & (results.bot == name)] for name in (bot, rival))
    wins = rate(list(own.won))
    print(
        f"{bot} beats {rival} in {own.won.sum():g} of {len(own)} games ({wins.low:.0%} to {wins.high:.0%}), "
        f"with a mean score of {own.score.mean():.0f} to {theirs.score.mean():.0f}",
        flush=True,
    )


def best_greedy(workers: int | None) -> str:
    rated = lab.tournament(GAME, list(bots.styles(GAME)), n=600, seed=1, workers=workers)
    print(rated, flush=True)
    return str(rated.table.index[0])


def time_search() -> None:
    start = process_time()
    game = bots.play_out(games.new(GAME, 2, seed=1), "search")
    print(f"search takes {(process_time() - start) / game.turn:.2f} s of CPU a turn", flush=True)


def main() -> None:
    parser = ArgumentParser(description="Measure the bots at Navegador.")
    parser.add_argument(
        "part",
        choices=["greedy", "search", "table"],
        nargs="?",
        default="greedy",
        help="greedy takes a minute; search against greedy, and a table of four search bots, up to half an hour each",
    )
    parser.add_argument("--games", type=int, default=200, help="games for each line of the report (default 200)")
    parser.add_argument("--workers", type=int, help="processes (default: one for each core)")
    options = parser.parse_args()
    n, workers = options.games, options.workers
    if options.part == "greedy":
        for players in (4, 2, 3, 5):
            self_play("greedy", players, n, workers)
        duel("greedy", "random", n, workers)
    elif options.part == "search":
        time_search()
        duel("search", best_greedy(workers), n, workers)
    else:
        self_play("search", 4, n, workers)


if __name__ == "__main__":
    main()
