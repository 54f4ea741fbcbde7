"""How long background work can keep a click waiting. Run `python -m benchmarks.slices`; it prints a table.

For each game and kind of work, it gives the longest stretch between two yields, and the whole work, in CPU time.
A slice of the scheduler is at most 10 ms plus one such stretch.
"""

import gc
from argparse import ArgumentParser
from collections.abc import Callable
from time import thread_time
from typing import Any

import games
from benchmarks.directions import resource_hog, ships
from games import Game, bots, lab
from games.bots.learned.self_play import learn_in_slices
from games.bots.playing import play_on_in_slices
from games.core.slices import Sliced
from tests.games.bots.unjudged_games import registered

GAMES: list[tuple[str, str, int, Any]] = [
    ("navegador", "", 4, ()),
    ("navegador", "a duty", 4, {"on": "sell gold", "pay": 70, "for_each": "unit"}),
    ("ships", "", 4, ()),
    ("ships", "a new move", 4, ships.CheapPilot),
    ("resource_hog", "", 4, ()),
    ("resource_hog", "a duty", 4, resource_hog.SALES_DUTY),
    ("sea_battle", "", 2, ()),
    ("sea_battle", "a fee", 2, {"on": "fire", "pay": 1}),
    ("lesson_market", "", 4, ()),
    ("lesson_ages", "", 4, ()),
    ("lesson_commons", "", 4, ()),
    ("bids", "no judge", 2, ()),
    ("pig", "no judge", 2, ()),
    ("noughts", "no judge", 2, ()),
]
POSITIONS = 3
"""For searches and hints, spread over the game."""


def self_play(game: Game) -> Sliced[object]:
    return learn_in_slices(game.rules)


def greedy_game(game: Game) -> Sliced[object]:
    """The game is played to its end, and the other kinds of work use its positions."""
    return play_on_in_slices(game, ["greedy"] * len(game.players), 1000)


def at_several_positions(game: Game, work: Callable[[Game], Sliced[object]]) -> Sliced[None]:
    line = game.line()
    for number in range(POSITIONS):
        game.goto(line[(len(line) - 1) * (2 * number + 1) // (2 * POSITIONS)])
        yield from work(game)
    game.goto(line[-1])


def searches(game: Game) -> Sliced[object]:
    bot = bots.SearchBot(1)
    return at_several_positions(game, lambda game: bot.choose_in_slices(bots.Seat.to_move(game, bot.rng)))


def hints(game: Game) -> Sliced[object]:
    return at_several_positions(game, lambda game: bots.hint_in_slices(game, budget=200))


def review(game: Game) -> Sliced[object]:
    return lab.review_in_slices(game, most=1)


WORK = {"self-play": self_play, "greedy": greedy_game, "search": searches, "hint": hints, "review": review}


def measure(work: Sliced[object]) -> str:
    """Python's garbage collector is kept out, since its pauses depend on all else that the process holds."""
    gc.collect()
    gc.disable()
    first = last = thread_time()
    longest = 0.0
    is_finished = False
    while not is_finished:
        is_finished = next(work, True) is True
        now = thread_time()
        longest = max(longest, now - last)
        last = now
    gc.enable()
    return f"{1000 * longest:.0f} ms of {last - first:.1f} s"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=[name for name, *_ in GAMES])
    given = parser.parse_args()
    print("| game |", " | ".join(WORK), "|")
    print("| --- " * (1 + len(WORK)) + "|")
    with registered():
        for name, rules, players, variants in GAMES:
            if name not in given.games:
                continue
            game = games.new(name, players, seed=1, variants=variants)
            left_out = [self_play] if game.spec.judge else []
            if variants:
                left_out.append(review)  # it has the same steps as a hint, and would take minutes
            cells = ["" if work in left_out else measure(work(game)) for work in WORK.values()]
            print("|", " | ".join([f"{name}, {rules}" if rules else name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
