"""A rule set at a glance."""

from collections.abc import Mapping
from itertools import cycle, islice, pairwise
from statistics import median
from typing import TYPE_CHECKING, Any

from games import bots as roster
from games.core.errors import GameError
from games.core.game import Game
from games.core.wording import counted, listing, ordinal
from games.lab import intervals, plots
from games.lab.answer import Answer
from games.lab.intervals import DOUBT, Estimate
from games.lab.plan import Plan, plan
from games.lab.playing import turn_ends
from games.lab.question import Question, figure
from games.lab.results import recorded
from games.lab.simulation import checked, simulate

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_REPLAYED = 1000


def report(results: "DataFrame | str | Game", **options: Any) -> "Report":
    """Seat advantage, length, endings, winning margin, lead changes and wins by bot.

    It takes what `simulate` returned, or else `simulate`'s own arguments, and then seats a mix of greedy styles.
    """
    if not isinstance(results, str | Game):
        if options:
            raise GameError(f"These games are already played, so {next(iter(options))}= can't change them.")
        return Report(results)
    if "bots" not in options:
        sample = plan(results, **checked({k: v for k, v in options.items() if k not in ("n", "workers", "executor")}))
        styles = [name for name in roster.names(sample.box.name) if name.startswith("greedy")]
        options["bots"] = list(islice(cycle(styles), len(sample.players)))
    return Report(simulate(results, **options))


class Report(Answer):
    """The table's columns are topic, item, value, low and high. `games` has a row for each finished game."""

    def __init__(self, results: "DataFrame") -> None:
        import pandas

        played = list(recorded(results))
        if len({number for _, number, _ in played}) < len(played):
            raise GameError("These rows are of several sides. Pick one, as in results[results.side == ...].")
        self.results, rows = results, results[results["finished"]]
        if rows.empty:
            raise GameError("None of these games finished, so there is nothing to report.")
        self._seats = seats = len(played[0][0].players)
        if len(results) != seats * len(played):
            raise GameError("A report needs the rows of every seat of its games.")
        self.games = rows.groupby("game")[["turns", "ending"]].first()
        self.games["margin"] = Question("winning_margin").values(rows)
        self.games["lead_changes"] = pandas.Series(
            {
                number: _lead_changes(plan, number, record)
                for plan, number, record in islice(recorded(rows), MOST_REPLAYED)
            }
        )
        endings = self.games["ending"]
        self._topics = {
            "seat": {f"{ordinal(seat + 1)} seat": _win_rate(rows, seat) for seat in range(seats)},
            "bot": {bot: _win_rate(rows, bot) for bot in sorted(set(rows["bot"]))},
            "ending": {str(end): intervals.rate(list(endings == end)) for end in endings.value_counts().index},
            "mean": {
                name: intervals.mean(list(self.games[name].dropna())) for name in ("turns", "margin", "lead_changes")
            },
        }
        table = [(topic, item, *each[:3]) for topic, items in self._topics.items() for item, each in items.items()]
        self.table = pandas.DataFrame(table, columns=["topic", "item", "value", "low", "high"])
        means, unfinished = self._topics["mean"], len(played) - len(self.games)
        ends = [f"{ending} in {each.mean:.0%}" for ending, each in self._topics["ending"].items()]
        by_seat = self._standing("seat", {f"the {ordinal(seat + 1)} seat": seat for seat in range(seats)}, rows)
        self.sentences = [
            by_seat,
            *(
                [self._standing("bot", {bot: bot for bot in self._topics["bot"]}, rows)]
                if len(self._topics["bot"]) > 1
                else []
            ),
            f"A game lasts {median(self.games['turns']):g} turns at the median, and is won by "
            f"{figure(means['margin'].mean, 1)} points after {figure(means['lead_changes'].mean, 1)} changes of lead "
            f"on average. It ends by {listing(ends)}.",
            *(
                ["One bot in every seat opens much alike each time, so an edge may be only its habit. Try others too."]
                if len(self._topics["bot"]) == 1 and "matters" in by_seat
                else []
            ),
            f"Measured in {counted(len(self.games), 'game')} of {counted(seats, 'player')}, with the bots "
            f"{listing(self._topics['bot'])}."
            + (f" {unfinished} more were unfinished, and left out." if unfinished else ""),
        ]

    def _standing(self, kind: str, whose: Mapping[str, int | str], rows: "DataFrame") -> str:
        """Each is held to a wider interval, since one of several will stray from its share by luck."""
        fair, doubt = 1 / self._seats, DOUBT / (len(whose) if len(whose) > 2 else 1)
        rates = {name: _win_rate(rows, who, doubt) for name, who in whose.items()}
        clear = [f"{name} wins {each.mean:.0%}" for name, each in rates.items() if not each.low <= fair <= each.high]
        if clear:
            return f"The {kind} matters: {listing(clear)}, against a fair share of {fair:.0%}."
        low, high = (extreme(each.mean for each in rates.values()) for extreme in (min, max))
        return f"The {kind}s win from {low:.0%} to {high:.0%}, which is within noise of a fair share of {fair:.0%}."

    def plots(self) -> dict[str, Any]:
        topics, fair = self._topics, 1 / self._seats
        return {
            "Wins by seat": plots.ranges(topics["seat"], "% of games", fair, percent=True),
            "Wins by bot": plots.ranges(topics["bot"], "% of games, for each seat that it has", fair, percent=True),
            "Endings": plots.ranges(topics["ending"], "% of games", percent=True),
            "Length": plots.spread({"": list(self.games["turns"])}, "turns"),
            "Winning margin": plots.spread({"": list(self.games["margin"])}, "points"),
            "Changes of lead": plots.spread(
                {"": list(self.games["lead_changes"].dropna())}, "counted after each round"
            ),
        }


def _win_rate(rows: "DataFrame", whose: int | str, doubt: float = DOUBT) -> Estimate:
    return intervals.rate(list(Question("won", whose).values(rows)), doubt)


def _lead_changes(plan: Plan, number: int, record: bytes) -> int:
    """Counted after whole rounds and at the end, or the lead would go to whoever moved last. A tie changes nothing."""
    standings = []
    for turn, state in turn_ends(plan, number, record):
        if turn % len(plan.players) == 0 or plan.rules.to_move(state) is None:
            standings.append([sum(score.values()) for score in plan.rules.scores(state)])
    leaders = [totals.index(max(totals)) for totals in standings if totals.count(max(totals)) == 1]
    return sum(before != after for before, after in pairwise(leaders))
