"""Whether the table's advice is true. Run `python benchmarks/advice.py chances`, or `review`.

`chances` holds the estimated chances against who really won, in games that the forecast was not fitted to.
`review` plants one bad turn in a game of greedy bots, and counts how often the review lists it.
"""

from argparse import ArgumentParser
from collections.abc import Callable
from random import Random

import pandas

import games
from games import Game, bots, lab
from games.lab.stats.intervals import rate


def check_chances(name: str, n: int) -> None:
    styles, rows = list(bots.styles(name)) or ["greedy"], []
    seats = games.new(name).rules.seats
    for seed in range(n):
        rng, players = Random(seed), seats[seed % len(seats)]
        game = bots.play_out(games.new(name, players, seed), rng.choices(styles, k=players), seed)
        chances = lab.chances(game).query(f"turn < {game.turn}")
        won = chances.seat.isin(game.winners()) / len(game.winners())
        rows.append(chances.assign(won=won, fair=1 / players, third=3 * chances.turn // game.turn + 1))
    table = pandas.concat(rows, ignore_index=True)
    bands = table.groupby(pandas.cut(table.chance, [0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1], include_lowest=True))
    print(bands.agg(estimated=("chance", "mean"), won=("won", "mean"), estimates=("won", "size")).round(3))
    errors = table.assign(estimate=(table.chance - table.won) ** 2, even_odds=(table.fair - table.won) ** 2)
    print("\nMean squared error, by third of the game")
    print(errors.groupby("third")[["estimate", "even_odds"]].mean().round(3))


def pay_and_pass(game: Game) -> bool:
    """Pay a toll of two ships, and then do nothing."""
    trial = game.fork()
    dear = [move for move in trial.moves() if trial.preview(move).changes.get("toll") == (2, 2)]
    if not dear:
        return False
    game.play(dear[0])
    while "done" not in game.moves():
        game.play(game.moves()[0])
    game.play("done")
    return True


def only_pass(game: Game) -> bool:
    """Go to the field that the greedy bot would, for an action worth 3 points or more, and leave it unused."""
    seat, played = game.to_move or 0, len(game.history())
    usual = bots.play_out(game.fork(), turns=1)
    first = usual.history()[played].move
    if first.verb != "go" or game.preview(first).changes or usual.scores()[seat] < game.scores()[seat] + 3:
        return False
    game.play(first, "done")
    return True


def check_review(blunder: Callable[[Game], bool], n: int) -> None:
    listed: list[bool] = []
    first, seed = 0, 1000
    while len(listed) < n:
        seed += 1
        rng, players = Random(seed), 2 + seed % 4
        seat = rng.randrange(players)
        game = bots.play_out(
            games.new("navegador", players, seed), seed=seed, turns=players * rng.randrange(1, 28) + seat
        )
        turn = game.turn
        if game.over or not blunder(game):
            continue
        found = [mistake.turn for mistake in lab.review(bots.play_out(game, seed=seed), seat).mistakes]
        listed.append(turn in found)
        first += found[:1] == [turn]
    share = rate(listed)
    print(
        f"{blunder.__doc__}\n  Listed in {sum(listed)} of {n} ({share.low:.0%} to {share.high:.0%}), first in {first}",
        flush=True,
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["chances", "review"])
    parser.add_argument("--game", choices=games.names(), default="navegador", help="for chances")
    parser.add_argument("--games", type=int, help="default: 600 for chances, and 50 of each blunder for review")
    options = parser.parse_args()
    if options.part == "chances":
        check_chances(options.game, options.games or 600)
    else:
        for blunder in (pay_and_pass, only_pass):
            check_review(blunder, options.games or 50)


if __name__ == "__main__":
    main()
