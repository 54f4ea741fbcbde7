"""`lab.tournament`: rating any set of bots against each other."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from math import ceil, comb
from typing import Any

from games.core.game import Game
from games.errors import GameError
from games.lab import plots, results
from games.lab.answer import Answer
from games.lab.runs.one_game import GameResult
from games.lab.runs.plan import Bots, plan, read_bots
from games.lab.runs.runner import Batch, Run, run
from games.lab.simulation import caveats, checked, count
from games.lab.stats import elo, intervals
from games.lab.stats.intervals import Estimate
from games.wording import counted, listing

MOST_TABLES = 2000


def tournament(
    game: str | Game, bots: Bots, n: int = 200, *, workers: int | None = None, executor: Any = None, **options: Any
) -> "Tournament":
    """Let every group of bots meet, in every seat, for about `n` games in all. The options are those of `simulate`.

    A bot that raises, runs out of time or chooses a move that isn't legal loses that game to each of the others.
    """
    base = plan(game, **checked(options))
    entrants = read_bots(bots, base.spec.name)
    seats = len(base.players)
    names = [name for name, _ in entrants]
    if len(names) < max(2, seats) or seats < 2:
        raise GameError(f"A tournament at tables of {seats} needs at least {max(2, seats)} bots, not {len(names)}.")
    if not base.rotate:
        raise GameError("Bots are rated in every seat in turn, so rotate=False can't be used here.")
    if len(set(names)) < len(names):
        twice = max(names, key=names.count)
        raise GameError(f"Two bots are called {twice!r}. Give them names in a dict: {{'bold': …, 'timid': …}}.")
    if (tables := comb(len(names), seats)) > MOST_TABLES:
        raise GameError(f"{len(names)} bots make {tables:,} different tables of {seats}. The limit is {MOST_TABLES:,}.")
    each = seats * ceil(count(n) / tables / seats)
    batches = [
        Batch(replace(base, bots=table), range(place * each, (place + 1) * each), {})
        for place, table in enumerate(combinations(entrants, seats))
    ]
    return Tournament(run(batches, workers, executor, forfeits=True), names)


class Tournament(Answer):
    """The table has a row for each bot, the best first. `forfeits` has the columns game, bot and reason."""

    def __init__(self, done: Run, names: list[str]) -> None:
        import numpy
        import pandas

        self.results = results.frame(done)
        games = []
        forfeits = []
        wins: dict[str, list[float]] = {name: [] for name in names}
        for batch, outcomes in zip(done.batches, done.outcomes, strict=True):
            for outcome in (outcome for outcome in outcomes if outcome.ending != "unfinished"):
                seated = [name for name, _ in batch.plan.seated(outcome.number)]
                games.append([(names.index(seated[a]), names.index(seated[b]), won) for a, b, won in _duels(outcome)])
                winners = outcome.winners
                if outcome.fault:
                    forfeits.append((outcome.number, seated[outcome.fault[0]], outcome.fault[1]))
                    winners = tuple(seat for seat in range(len(seated)) if seat != outcome.fault[0])
                for seat, name in enumerate(seated):
                    wins[name].append((seat in winners) / max(1, len(winners)))
        if not games:
            raise GameError(f"No game finished, so there is nothing to rate. {' '.join(caveats(done))}")
        self.forfeits = pandas.DataFrame(forfeits, columns=["game", "bot", "reason"])
        rated, resampled = elo.rate(games, len(names))
        order = sorted(range(len(names)), key=lambda place: -round(rated[place], 3))
        ends = numpy.quantile(resampled, [0.025, 0.975], axis=0)
        self._ratings = {names[at]: Estimate(rated[at], ends[0, at], ends[1, at], 0) for at in order}
        self._wins = {name: intervals.rate(wins[name]) for name in self._ratings if wins[name]}
        lost = self.forfeits["bot"].value_counts()
        rows = [
            (name, *rating[:3], len(wins[name]), sum(wins[name]), lost.get(name, 0))
            for name, rating in self._ratings.items()
        ]
        columns = ["bot", "rating", "low", "high", "games", "wins", "forfeits"]
        self.table = pandas.DataFrame(rows, columns=columns).set_index("bot")
        close = [
            f"{names[above]} and {names[below]}"
            for above, below in pairwise(order)
            if numpy.quantile(resampled[:, above] - resampled[:, below], 0.025 / (len(names) - 1)) <= 0
        ]
        seats = len(done.batches[0].plan.players)
        self.sentences = [
            f"By rating: {listing(f'{name} {rating.mean:.0f}' for name, rating in self._ratings.items())}.",
            f"The gap is within noise between {'; '.join(close)}." if close else "Each gap is more than noise.",
            *(
                f"{bot} forfeited {counted(len(own), 'game')}, such as game {own['game'].iloc[0]}. "
                + own["reason"].iloc[0]
                for bot, own in self.forfeits.groupby("bot")
            ),
            f"Measured in {counted(len(games), 'game')} of {seats} players, with the seats rotated. "
            "A bot rated 200 above another finishes ahead of it three times in four.",
            *caveats(done),
        ]

    def plots(self) -> dict[str, Any]:
        return {
            "Ratings": plots.ranges(self._ratings, "Elo"),
            "Games won": plots.ranges(self._wins, "% of its games", percent=True),
        }

    def rows(self) -> list[list[str]]:
        return [["bot", "rating", "95% interval", "games", "wins", "forfeits"]] + [
            [str(bot), f"{rating:.0f}", f"{low:.0f} to {high:.0f}", str(games), f"{wins:.4g}", str(forfeits)]
            for bot, rating, low, high, games, wins, forfeits in self.table.itertuples()
        ]


def _duels(outcome: GameResult) -> Iterator[elo.Duel]:
    """By seat. Winners are ahead of everyone, and the rest go by score. A forfeit says nothing of the others."""
    seats = range(len(outcome.points))
    if outcome.fault:
        yield from ((seat, outcome.fault[0], 1.0) for seat in seats if seat != outcome.fault[0])
        return
    places = [(1, 0) if seat in outcome.winners else (0, sum(outcome.points[seat])) for seat in seats]
    for one, other in combinations(seats, 2):
        yield one, other, 0.5 if places[one] == places[other] else float(places[one] > places[other])
