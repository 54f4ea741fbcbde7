"""Two rule sets, moves or bots, side by side."""

from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Any

from games.core.game import Game
from games.core.wording import counted
from games.lab import intervals, plots
from games.lab.answer import Answer
from games.lab.experiment import Experiment
from games.lab.futures import Futures, charts, frame, trace
from games.lab.intervals import Estimate
from games.lab.plan import Measure
from games.lab.question import Question
from games.lab.sides import read_side
from games.lab.simulation import count
from games.lab.study import Study, across_styles, in_a_word

if TYPE_CHECKING:
    from pandas import DataFrame

ALL = "all"
ALONE: Any = object()


def compare(
    game: str | Game,
    a: Any,
    b: Any = ALONE,
    *,
    of: str | Measure | None = None,
    seat: int | None = None,
    bot: str | None = None,
    n: int = 200,
    **options: Any,
) -> "Comparison":
    """Play both sides on the same `n` seeds, and say how `b` differs from `a`. One alone is compared with no change.

    - a side: house rules as a dict or file, a variant, a move or a list of moves, a bot, or None for no change
    - `of`: score, won, lead, turns, moves, winning_score, winning_margin, a source of points, or a function of a game
    - `seat` or `bot`: whose. By default the mover's or the compared bot's, and for rule sets the mean of all seats
    - the options of `simulate`. Without `bots`, the seeds are shared among the greedy styles, to see if they agree
    - `watch`: a function that is given the answer so far; `stop`: a `threading.Event` that ends the run early
    """
    sides = (None, a) if b is ALONE else (a, b)
    with Experiment(game, of, count(n, 2), options) as experiment:
        question = experiment.prepare([read_side(side, experiment.sample) for side in sides], seat, bot)
        return experiment.answer(lambda study: Comparison(study, question))


class Comparison(Answer):
    """`difference`, `low` and `high` are b − a and its 95% interval; `clear` is false if that is within noise."""

    def __init__(self, study: Study, question: Question) -> None:
        import pandas

        self._study, self._question, self.results = study, question, study.rows
        self.played, self.planned = study.done.played, study.done.planned
        self.a, self.b = a, b = study.sides
        self._sound = study.is_sound(a, b)
        self._pairs = study.paired(question, [a, b])
        overall, by_style = (
            study.difference(question, self._pairs[b] - self._pairs[a]),
            study.differences(question, a, b),
        )
        self.difference, self.low, self.high, self.clear = (
            overall.mean,
            overall.low,
            overall.high,
            bool(overall.sign) and self._sound,
        )
        self.estimates = {ALL: overall} | (by_style if len(by_style) > 1 else {})
        rows = []
        for style, estimate in self.estimates.items():
            pairs = self._pairs if style == ALL else study.paired(question, [a, b], style)
            rows.append(
                (
                    style,
                    len(pairs),
                    pairs[a].mean(),
                    pairs[b].mean(),
                    *estimate[:3],
                    bool(estimate.sign) and self._sound,
                )
            )
        columns = ["style", "seeds", "a", "b", "difference", "low", "high", "clear"]
        self.table = pandas.DataFrame(rows, columns=columns).set_index("style")
        before, after = (question.worded(self._pairs[side].mean(), overall.error) for side in (a, b))
        self.brief = f"difference {question.briefly(overall)}"
        self.sentences = [
            f"{question.subject}: {after} with {b}, against {before} with {a}.",
            self._verdict(overall),
            self._reach(overall, by_style),
            *study.method(question, len(self._pairs)),
        ]

    def _verdict(self, overall: Estimate) -> str:
        question, gaps = self._question, self._pairs[self.b] - self._pairs[self.a]
        gap = question.worded(overall.mean, overall.error, signed=True) + question.is_rate * " percentage points"
        differing = int((gaps != 0).sum())
        if not overall.has_interval:
            if not differing:
                most = intervals.rate([0] * len(gaps), self._study.allowed(len(gaps))).high
                return (
                    f"It was the same in {'the one pair' if len(gaps) == 1 else f'all {len(gaps):,} pairs'} of games. "
                    f"It may still differ in up to {ceil(100 * most)}% of games, and these can't say by how much."
                )
            return (
                f"The difference is {gap}, but it comes from only {differing} of {counted(len(gaps), 'pair')} of "
                "games. That is too few for an interval or a verdict."
            )
        verdict = "more than noise" if self.clear else "within noise: these games can't tell the two apart"
        if not self._sound:
            verdict = "not to be trusted: too many games were unfinished, and those that ended may be unlike them"
        return f"The difference is {gap} (95% interval {question.worded_range(overall, True)}), which is {verdict}."

    def _reach(self, overall: Estimate, by_style: dict[str, Estimate]) -> str:
        if not self._study.unchanged(self.a, self.b):
            return across_styles(overall, by_style)
        if overall.mean:
            return "The bots played move for move alike on both sides, so the change only scored them otherwise."
        return "The bots played move for move alike on both sides. Either the change never came up, or they ignore it."

    def about(self, of: str, *, seat: int | None = None, bot: str | None = None) -> "Comparison":
        """Another question, put to the same games. Of twenty questions, one will look clear by luck."""
        return Comparison(self._study, self._study.question(of, seat, bot))

    @cached_property
    def futures(self) -> "DataFrame":
        """Scores and prices turn by turn on each side. Columns: side, turn, series, mean, low, high."""
        return frame(self._futures)

    @cached_property
    def _futures(self) -> Futures:
        return trace(self.results, self._study.own if isinstance(self._study.own, int) else None)

    def plots(self) -> dict[str, Any]:
        question, what = self._question, self._question.subject.removeprefix("The ")
        axis = "difference" + question.is_rate * ", in percentage points"
        drawn = {"The difference, by bot style": plots.ranges(self.estimates, axis, 0, question.is_rate)}
        if isinstance(self._study.own, int):
            return drawn | charts(self._futures)
        if question.is_rate:
            levels = {side: self._study.level(question, self._pairs[side]) for side in (self.a, self.b)}
            return drawn | {"Each side": plots.ranges(levels, f"{what}, %", percent=True)}
        return drawn | {
            "Game by game": plots.spread({side: list(self._pairs[side]) for side in (self.a, self.b)}, what)
        }

    def rows(self) -> list[list[str]]:
        word, rows = self._question.worded, [["bots", "seeds", self.a, self.b, "difference", "95% interval", ""]]
        for (style, each), (seeds, a, b) in zip(
            self.estimates.items(), self.table[["seeds", "a", "b"]].values, strict=True
        ):
            numbers = [word(a, each.error), word(b, each.error), word(each.mean, each.error, True)]
            verdict = in_a_word(each, self._sound)
            rows.append([style, f"{seeds:.0f}", *numbers, self._question.worded_range(each, True), verdict])
        return rows if len(rows) > 2 else []
