"""How the greedy bot plays Navegador. Run `python benchmarks/bots.py`; `--help` lists the options.

Recorded tournament finals have a winning score of about 108, take 109 to 157 turns, and end at Nagasaki in a seventh
to a quarter of the games.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

import games
from games import bots
from games.core.wording import NO_LEDGER

MOST_TURNS = 2000


class Result(NamedTuple):
    scores: list[int]
    winner: int | None
    turns: int
    ending: str


def play(names: Sequence[str], seed: int) -> Result:
    """On a bare state, so that the time is that of the bots and the rules, and not of the record."""
    game = games.new("navegador", len(names), seed)
    rules, chance = game.rules, games.Chance(seed)
    players = [bots.new(name, seed * len(names) + seat) for seat, name in enumerate(names)]
    state = rules.setup(chance)
    while (seat := rules.to_move(state)) is not None and rules.turn(state) <= MOST_TURNS:
        bot = players[seat]
        move = bot.choose_for(bots.Seat(game.box, rules, game.players, state, bot.rng))
        rules.apply(state, move, chance, NO_LEDGER)
    scores = [sum(score.values()) for score in rules.scores(state)]
    if seat is not None:
        return Result(scores, None, MOST_TURNS, "unfinished")
    return Result(scores, rules.winners(state)[0], rules.turn(state), rules.ending(state))


def spread(values: Sequence[int]) -> str:
    return f"{median(values):g} ({min(values)} to {max(values)})" if values else "none"


def report_self_play(players: int, count: int) -> None:
    start = process_time()
    results = [play(["greedy"] * players, seed) for seed in range(count)]
    milliseconds = 1000 * (process_time() - start) / count
    finished = [result for result in results if result.winner is not None]
    endings = Counter(result.ending for result in results)
    print(
        f"{players} greedy: {len(finished)} of {count} finished; "
        f"winning score {spread([max(result.scores) for result in finished])}; "
        f"turns {spread([result.turns for result in finished])}; "
        f"{', '.join(f'{ending} {times / count:.0%}' for ending, times in endings.most_common())}; "
        f"{milliseconds:.0f} ms of CPU a game"
    )


def report_contest(names: Sequence[str], count: int) -> None:
    """The bots take each seat in turn."""
    wins: Counter[str] = Counter()
    scores: dict[str, list[int]] = {name: [] for name in names}
    for seed in range(count):
        seated = [names[(seat + seed) % len(names)] for seat in range(len(names))]
        result = play(seated, seed)
        if result.winner is not None:
            wins[seated[result.winner]] += 1
        for name, score in zip(seated, result.scores, strict=True):
            scores[name].append(score)
    each = (f"{name} wins {wins[name]} (mean score {fmean(scores[name]):.0f})" for name in names)
    print(f"Of {count} games, {', '.join(each)}")


def main() -> None:
    parser = ArgumentParser(description="Measure the greedy bot at Navegador.")
    parser.add_argument("--games", type=int, default=200, help="games for each line of the report (default 200)")
    count = parser.parse_args().games
    if count < 1:
        parser.error("--games must be 1 or more")
    for players in (4, 2, 3, 5):
        report_self_play(players, count)
    report_contest(["greedy", "random"], count)
    report_contest([name for name in bots.names("navegador") if name != "random"], count)


if __name__ == "__main__":
    main()
