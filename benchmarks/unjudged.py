"""How well the bots play games that have no judge. Run `python -m benchmarks.unjudged`; it prints a table."""

import re
from argparse import ArgumentParser
from time import process_time
from typing import Any

import games
from games.bots.learned.self_play import learn
from games.lab.stats.intervals import rate
from tests.games.bots.unjudged_games import (
    BID_SCRIPTS,
    BidAllOrNothing,
    HoldAt,
    PerfectNim,
    WinOrBlock,
    registered,
    share_won,
)

BIDDERS = BID_SCRIPTS | {"bids all or nothing": BidAllOrNothing()}
TRIALS: list[tuple[str, str, dict[str, Any], dict[str, Any]]] = [
    *(
        (name, f"{cards} cards", {"house_rules": {"game.cards": cards}}, BIDDERS)
        for name in ("bids", "offers")
        for cards in (5, 7, 13)
    ),
    ("pig", "to 50", {}, {"holds at 20": HoldAt(20)}),
    ("pig", "a roll costs 2 points", {"variants": [{"on": "roll", "pay": 2}]}, {"holds at 20": HoldAt(20)}),
    ("nim", "3, 4 and 5", {}, {"plays perfectly": PerfectNim}),
    ("nim", "a move costs 1 point", {"variants": [{"on": "take", "pay": 1}]}, {}),
    ("noughts", "usual rules", {}, {"wins or blocks": WinOrBlock}),
]


def wins(name: str, bot: str, rival: Any, seeds: range, options: dict[str, Any]) -> str:
    """A tie is half a win, and the seats alternate."""
    found = rate([share_won(name, bot, rival, seed, **options) for seed in seeds])
    return f"{found.mean:.0%} ({found.low:.0%} to {found.high:.0%})"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--greedy", type=int, default=200, help="games for each of its lines")
    parser.add_argument("--search", type=int, default=40, help="games for each of its lines")
    parser.add_argument("--games", nargs="+", default=[trial[0] for trial in TRIALS])
    parser.add_argument("--only", default="", help="a regular expression for the lines, such as '5 cards.*random'")
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    given = parser.parse_args()
    seeds = {bot: range(given.seed, given.seed + getattr(given, bot)) for bot in ("greedy", "search")}
    print("| game | CPU seconds of practice | rival | `greedy` wins | `search` wins |")
    print("| --- " * 5 + "|")
    with registered():
        for name, rules, options, scripts in (trial for trial in TRIALS if trial[0] in given.games):
            start = process_time()
            learn(games.new(name, 2, 0, **options).rules)
            cells = [f"{name}, {rules}", f"{process_time() - start:.1f}"]
            for label, rival in {"random": "random", **scripts}.items():
                if not re.search(given.only, f"{name}, {rules}, {label}"):
                    continue
                shares = [wins(name, bot, rival, seeds[bot], options) for bot in seeds]
                print("|", " | ".join([*cells, label, *shares]), "|", flush=True)
                cells = ["", ""]


if __name__ == "__main__":
    main()
