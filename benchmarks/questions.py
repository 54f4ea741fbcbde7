"""How often `balance`, `rank` and `worth` are right, where the truth is known. `python -m benchmarks.questions PART`.

`balance` and `rank` feed the search and the race with made-up results, so that a thousand runs are quick.
`games` makes the whole calls, on the dice race of the tests. `time` times the default calls on the big games.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import comb, exp, inf, log, sqrt
from random import Random
from statistics import NormalDist, fmean, median
from time import perf_counter
from typing import Any, NamedTuple

from games import lab
from games.lab.runs.plan import greedy_styles
from games.lab.stats import intervals
from games.lab.stats.elimination import Elimination
from games.lab.stats.root_finding import Search

GAMES, ROUND = 800, 16
NORMAL = NormalDist()
LADDER = [[-2, 0, 2], *([-distance, distance] for distance in (8, 32, 128, 512, 2048))]


class Curve(NamedTuple):
    result: Callable[[int, float], float]
    """From the value, and a seed's luck between 0 and 1."""
    target: float
    crossings: Sequence[float]
    is_rate: bool = False


def rate(chance: Callable[[int], float], target: float, *crossings: float) -> Curve:
    return Curve(lambda value, luck: float(luck < chance(value)), target, crossings, True)


def smooth(crossing: float, spread: float) -> Curve:
    return rate(lambda value: NORMAL.cdf(NORMAL.inv_cdf(0.25) + (value - crossing) / spread), 0.25, crossing)


HALF_HUMP = 25 * sqrt(log(0.45 / 0.2))
CURVES = {
    "win rate, smooth": smooth(12.3, 25),
    "win rate, fair already": smooth(0, 25),
    "win rate, far away": smooth(330.5, 400),
    "win rate, a step from 35% to 80%": rate(lambda value: 0.35 if value < 21 else 0.8, 0.5, 20.5),
    "win rate, a step from 45% to 80%": rate(lambda value: 0.45 if value < 21 else 0.8, 0.5, 20.5),
    "win rate, a hump": rate(lambda x: 0.3 + 0.45 * exp(-(((x - 30) / 25) ** 2)), 0.5, 30 - HALF_HUMP, 30 + HALF_HUMP),
    "win rate, flat on the target": rate(lambda value: 0.25, 0.25, 0),
    "win rate, flat at 5% for 25%": rate(lambda value: 0.05, 0.25),
    "score, falling": Curve(lambda value, luck: (17.5 - value) / 10 + 3 * NORMAL.inv_cdf(luck), 0, [17.5]),
    "score, +40 in one game of 20": Curve(lambda value, luck: (value - 17) / 5 + 40 * (luck < 0.05), 0, [7]),
}


def searched(curve: Curve, seed: int) -> tuple[Search, int]:
    random, games = Random(seed), 0
    search = Search(0, LADDER, GAMES, (-curve.target, 1 - curve.target) if curve.is_rate else None)
    while (probes := search.next_round()) and (size := min(ROUND, (GAMES - games) // len(probes))):
        lucks = [random.random() for _ in range(size)]
        for probe in probes:
            search.record(probe, [curve.result(probe.value, luck) - curve.target for luck in lucks])
        games += size * len(probes)
    return search, games


def balance(runs: int) -> None:
    print("| curve | holds a crossing | has both ends | median width | median error | out of reach |")
    for name, curve in CURVES.items():
        searches = [searched(curve, seed)[0] for seed in range(runs)]
        found = [search.crossing(is_last=True) for search in searches]
        beyond = [bool(search.out_of_reach(is_last=True)) for search in searches]
        holds = [
            not out and any(low < it < high for it in curve.crossings)
            for (_, low, high), out in zip(found, beyond, strict=True)
        ]
        widths = [high - low for _, low, high in found]
        errors = [min((abs(it - at) for it in curve.crossings if at is not None), default=inf) for at, _, _ in found]
        print(
            f"| {name} | {fmean(holds):.1%} | {fmean(width < inf for width in widths):.0%} | {median(widths):.0f} "
            f"| {median(errors):.1f} | {fmean(beyond):.0%} |"
        )


class Field(NamedTuple):
    means: Sequence[float]
    is_rate: bool = False
    has_rare_prize: bool = False

    def result(self, side: int, random: Random) -> float:
        if self.is_rate:
            return float(random.random() < self.means[side])
        if self.has_rare_prize and side == 0:
            return self.means[side] - 2 + random.gauss(0, 1) + 40 * (random.random() < 0.05)
        return self.means[side] + random.gauss(0, 1)

    @property
    def difference(self) -> Callable[[Sequence[float], float], intervals.Estimate]:
        return intervals.rate_difference if self.is_rate else intervals.difference


FIELDS = {
    "8 equal scores": Field([0] * 8),
    "8 scores, one ahead by a hair": Field([0.02] + [0] * 7),
    "8 scores, two close and six far": Field([0, -0.4] + [-1.5] * 6),
    "8 scores, evenly spread": Field([-0.4 * place for place in range(8)]),
    "8 scores, one ahead of seven equal": Field([0.6] + [0] * 7),
    "20 scores, two close and 18 far": Field([0, -0.6] + [-2.5] * 18),
    "5 win rates": Field([0.6, 0.42, 0.2, 0.15, 0.1], is_rate=True),
    "4 scores, the best by +40 in one game of 20": Field([0.5, 0, 0, 0], has_rare_prize=True),
    "8 scores, the best by +40 in one game of 20": Field([0.5] + [0] * 7, has_rare_prize=True),
}


def raced(field: Field, seed: int) -> tuple[Any, int]:
    random = Random(seed)
    values: dict[str, dict[int, float]] = {str(side): {} for side in range(len(field.means))}
    race = Elimination(list(values), GAMES, field.difference)
    while seeds := race.next_round():
        for side in race.remaining:
            values[side] |= {number: field.result(int(side), random) for number in seeds}
        standings = race.finish_round(values)
    return standings, sum(map(len, values.values()))


def evenly(field: Field, games: int, seed: int) -> bool:
    """Whether equal shares, with one look at the end, leave only the true best."""
    random, sides = Random(seed), range(len(field.means))
    values = [[field.result(side, random) for _ in range(games // len(sides))] for side in sides]
    beaten = set()
    for a, b in combinations(sides, 2):
        gaps = [own - other for own, other in zip(values[a], values[b], strict=True)]
        if sign := field.difference(gaps, intervals.ALPHA / comb(len(sides), 2)).sign:
            beaten.add(b if sign > 0 else a)
    return beaten == set(sides[1:])


def rank(runs: int) -> None:
    print("| sides | all intervals hold | a best is ruled out | wrong winner | right winner | games | equal shares |")
    for name, field in FIELDS.items():
        found, games = zip(*(raced(field, seed) for seed in range(runs)), strict=True)
        gaps = {str(side): max(field.means) - mean for side, mean in enumerate(field.means)}
        best = {side for side, gap in gaps.items() if not gap}
        holds = fmean(
            all(it.behind[side].low <= gap <= it.behind[side].high for side, gap in gaps.items()) for it in found
        )
        ruled_out = fmean(not best <= set(it.contenders) for it in found)
        right = fmean(set(it.contenders) == best and len(best) == 1 for it in found)
        wrong = fmean(len(it.contenders) == 1 and set(it.contenders) != best for it in found)
        needed = "" if right < 0.3 else games_to_match(field, right, min(runs, 100))
        print(f"| {name} | {holds:.1%} | {ruled_out:.1%} | {wrong:.1%} | {right:.0%} | {fmean(games):.0f} | {needed} |")


def games_to_match(field: Field, right: float, runs: int) -> int:
    """With which equal shares name the right winner as often, to within a tenth."""
    low, high = 200.0, 6400.0
    while high / low > 1.1:
        middle = sqrt(low * high)
        is_enough = fmean(evenly(field, int(middle), seed) for seed in range(runs)) >= right
        low, high = (low, middle) if is_enough else (middle, high)
    return int(round(sqrt(low * high), -1))


def games(runs: int) -> None:
    """Four dice less four dice are symmetric about 0, so a head start of 5 makes good a lead of 5."""
    from tests.games.lab.race_game import ROLL, STEP, register_race

    register_race()  # type: ignore[no-untyped-call]
    behind: dict[str, Any] = {"house_rules": {"setup.lead": 5}}
    held: dict[str, list[bool]] = {}
    for seed in range(runs):
        options: dict[str, Any] = {"n": 200, "seed": seed, "workers": 1, "bots": ROLL}
        start = lab.balance("race", head_start="points", **behind, **options)
        rule = lab.balance("race", "setup.lead", of="lead", seat=0, target=5, **options)
        order = lab.rank("race", {"12": STEP, "14": ROLL, "13": "random"}, of="score", **options).table
        gifts = lab.worth("race", {"points": 5}, of="won", seat=1, **behind, **options).table.iloc[0]
        for name, holds in {
            "balance, a head start in points": start.low < 5 < start.high,
            "balance, a house rule": rule.low < 5 < rule.high,
            "rank": all(row.low <= 14 - int(str(side)) <= row.high for side, row in order.iterrows()),
            "worth": gifts.low <= 0.5 - wins_from_behind(5) <= gifts.high,
        }.items():
            held.setdefault(name, []).append(holds)
    for name, found in held.items():
        print(f"{name}: the intervals held in {sum(found)} of {runs} runs")


def wins_from_behind(points: int) -> float:
    """With four dice each. A tie is half a win."""
    chances = {0: 1.0}
    for sign in (1, -1) * 4:
        sums = range(min(chances) - 6, max(chances) + 7)
        chances = {total: sum(chances.get(total - sign * pips, 0) for pips in range(1, 7)) / 6 for total in sums}
    return sum(chance for total, chance in chances.items() if total > points) + chances[points] / 2


def time(runs: int) -> None:
    for game, players in (("navegador", 4), ("ships", 4), ("resource_hog", 3)):
        styles = greedy_styles(game)
        calls: dict[str, Callable[..., Any]] = {
            "balance": partial(lab.balance, head_start="points"),
            "rank": partial(lab.rank, sides=styles),
            "worth": lab.worth,
        }
        for name, call in calls.items():
            started = perf_counter()
            answer = call(game, players=players, seed=1)
            print(f"{game}, {name}: {answer.games} games in {perf_counter() - started:.0f} s. {answer.sentences[0]}")


if __name__ == "__main__":
    parts = {"balance": balance, "rank": rank, "games": games, "time": time}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.runs)
