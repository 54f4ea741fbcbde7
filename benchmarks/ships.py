"""How the bots play Ships, and whether its edition is in balance. `python benchmarks/ships.py --help` lists the parts.

The targets: every game ends by ships in age 11, after 15 to 30 rounds, with a winning score of 120 to 250; most reach
area 7; no seat wins more than 1.35 times its share; the two styles score within a tenth of each other; a player who
hardly builds warships loses; and every action is used.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from time import process_time

import games
from games import bots
from games.ships.pieces import ACTIONS, LAST_AREA, ROLES
from games.wording import NO_LEDGER

Maker = Callable[[int], bots.Bot]


@dataclass
class Result:
    scores: list[int] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    """A shared win is split."""
    rounds: int = 0
    ending: str = ""
    last_area_era: str = ""
    verbs: list[Counter[str]] = field(default_factory=list)
    """By seat: the actions begun, and the roles of the ships."""
    dealt: set[str] = field(default_factory=set)
    taken: set[str] = field(default_factory=set)


def named(name: str) -> Maker:
    return lambda seed: bots.new(name, seed)


def play(makers: Sequence[Maker], seed: int, house_rules: str | None) -> Result:
    """On a bare state, so that the time is that of the bots and the rules, and not of the record."""
    game = games.new("ships", len(makers), seed, house_rules=house_rules)
    rules, chance = game.rules, games.Chance(seed)
    players = [make(seed * len(makers) + seat) for seat, make in enumerate(makers)]
    state, result, display = rules.setup(chance), Result(verbs=[Counter() for _ in makers]), ()
    while (seat := rules.to_move(state)) is not None:
        if state.display is not display:
            display = state.display
            result.dealt.update(card.id for card in state.display)
        bot = players[seat]
        move = bot.choose_for(bots.Seat(game.spec, rules, game.players, state, bot.rng))
        if move.verb in ROLES or move.args[:1] == ("with",):
            result.verbs[seat][move.verb] += 1
        elif move.verb == "take":
            result.taken.add(move.args[0])
        rules.apply(state, move, chance, NO_LEDGER)
        if state.area == LAST_AREA and not result.last_area_era:
            result.last_area_era = state.era
    winners = rules.winners(state)
    result.scores = [sum(score.values()) for score in rules.scores(state)]
    result.wins = [(seat in winners) / len(winners) for seat in range(len(makers))]
    result.rounds, result.ending = state.round, rules.ending(state)
    return result


def share(wins: float, count: int) -> str:
    """With its 95% Wilson interval."""
    rate, z = wins / count, 1.96
    middle, half = rate + z * z / (2 * count), z * sqrt(rate * (1 - rate) / count + (z / count) ** 2 / 4)
    low, high = ((middle + sign * half) / (1 + z * z / count) for sign in (-1, 1))
    return f"{wins:g} of {count} = {rate:.0%} ({max(low, 0):.0%} to {high:.0%})"


def warship_share(verbs: Counter[str]) -> float:
    return verbs["warship"] / max(1, verbs["warship"] + verbs["merchant"])


def report_self_play(players: int, seeds: range, house_rules: str | None) -> list[Result]:
    start = process_time()
    results = [play([named("greedy")] * players, seed, house_rules) for seed in seeds]
    count, verbs = len(results), sum((own for result in results for own in result.verbs), Counter[str]())
    eras = Counter(result.last_area_era or "never" for result in results)
    fair = [f"{players * fmean(result.wins[seat] for result in results):.2f}" for seat in range(players)]
    print(
        f"{players} greedy, {count} games, {1000 * (process_time() - start) / count:.0f} ms of CPU each:",
        f"{sum(result.ending == 'ships' for result in results)} ended by ships",
        f"{fmean(result.rounds for result in results):.1f} rounds",
        f"winning score {fmean(max(result.scores) for result in results):.0f}",
        "area 7 reached: " + ", ".join(f"{era} {times / count:.0%}" for era, times in eras.most_common()),
        f"wins by seat, against a fair share: {', '.join(fair)}",
        f"warships {warship_share(verbs):.0%} of ships",
        "actions for each player: " + ", ".join(f"{name} {verbs[name] / count / players:.1f}" for name in ACTIONS),
        sep="\n  ",
    )
    return results


def report_cards(results: Sequence[Result]) -> None:
    dealt = Counter(card for result in results for card in result.dealt)
    taken = Counter(card for result in results for card in result.taken)
    rates = sorted((taken[card] / times, card) for card, times in dealt.items())
    print("Least taken when dealt:", ", ".join(f"{card} {rate:.0%}" for rate, card in rates[:12]))


def report_match(title: str, own: Maker, rival: Maker, players: int, seeds: range, house_rules: str | None) -> None:
    """One bot takes each seat in turn, and its rival all the others."""
    start, seats = process_time(), [seed % players for seed in seeds]
    results = [
        play([own if seat == mine else rival for seat in range(players)], seed, house_rules)
        for seed, mine in zip(seeds, seats, strict=True)
    ]
    played = list(zip(results, seats, strict=True))
    verbs = sum((result.verbs[seat] for result, seat in played), Counter[str]())
    everyone = sum((own for result in results for own in result.verbs), Counter[str]())
    score = fmean(result.scores[seat] for result, seat in played)
    others = fmean((sum(result.scores) - result.scores[seat]) / (players - 1) for result, seat in played)
    print(
        f"{title}, {players} players: wins {share(sum(result.wins[seat] for result, seat in played), len(results))};",
        f"scores {score:.0f} to {others:.0f};",
        f"warships {warship_share(verbs):.0%} to {warship_share(everyone - verbs):.0%};",
        f"{(process_time() - start) / len(results):.2f} s a game",
    )


def peaceful(seed: int) -> bots.Bot:
    return bots.GreedyBot(seed, warships=0, food=0)


MATCHES: dict[str, tuple[str, Maker, Maker]] = {
    "styles": ("warship against merchant", named("greedy:warship"), named("greedy:merchant")),
    "peaceful": ("hardly any warships against greedy", peaceful, named("greedy")),
    "random": ("greedy against random", named("greedy"), named("random")),
    "search": ("search against greedy", named("search"), named("greedy")),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["balance", *MATCHES])
    parser.add_argument("--games", type=int, default=400, help="for each number of players (default 400)")
    parser.add_argument("--players", type=int, nargs="+", choices=[2, 3, 4], default=[2, 3, 4])
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--house-rules", help="a TOML or JSON file")
    options = parser.parse_args()
    seeds, rules = range(options.seed, options.seed + options.games), options.house_rules
    if options.part == "balance":
        report_cards([result for players in options.players for result in report_self_play(players, seeds, rules)])
    else:
        for players in options.players:
            report_match(*MATCHES[options.part], players, seeds, rules)


if __name__ == "__main__":
    main()
