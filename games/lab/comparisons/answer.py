"""The answer of `lab.compare`: two rule sets, moves or bots, side by side."""

from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from games.lab import plots
from games.lab.answer import Answer
from games.lab.comparisons.move_changes import Behaviour
from games.lab.comparisons.turn_by_turn import TurnMeans, charts, frame, trace
from games.lab.experiments.question import Question
from games.lab.experiments.study import Study, across_styles, in_a_word
from games.lab.stats import intervals
from games.lab.stats.intervals import ALPHA, Estimate
from games.wording import counted

if TYPE_CHECKING:
    from pandas import DataFrame

By = Literal["style", "seat"]
ALL = "all"


class PairedMeans(NamedTuple):
    seeds: int
    a: float
    b: float
    difference: Estimate


class Comparison(Answer):
    """`difference`, `low` and `high` are b − a and its 95% interval; `clear` is false if that is within noise.

    `estimates` has the same for each row of the table. `played` and `planned` count games.
    """

    _by: By = "style"
    _has_row_for_all = True
    _seeds: int

    def __init__(self, study: Study, question: Question) -> None:
        import pandas

        self._study = study
        self._question = question
        self.results = study.rows
        self.played = study.done.played
        self.planned = study.done.planned
        self.a, self.b = study.sides
        self.is_rate = question.is_rate
        self._sound = study.is_sound(self.a, self.b)
        self._rows = self._measure()
        self.estimates = {label: row.difference for label, row in self._rows.items()}
        self.difference, self.low, self.high, _ = self.estimates[self._headline()]
        self.clear = self._is_clear() and self._sound
        rows = [
            (label, *row[:3], *row.difference[:3], bool(row.difference.sign) and self._sound)
            for label, row in self._rows.items()
        ]
        columns = [self._by, "seeds", "a", "b", "difference", "low", "high", "clear"]
        self.table = pandas.DataFrame(rows, columns=columns).set_index(self._by)
        self._is_unchanged = study.unchanged(self.a, self.b)
        self.sentences = [*self._findings(), self._how_they_played(), *study.method(question, self._seeds)]

    def _measure(self) -> dict[str, PairedMeans]:
        study = self._study
        question = self._question
        self._pairs = study.paired(question, study.sides)
        self._seeds = len(self._pairs)
        by_style = {style: study.paired(question, study.sides, style) for style in study.styles}
        rows = {style: self._row(pairs) for style, pairs in by_style.items() if len(pairs)}
        return {ALL: self._row(self._pairs)} | (rows if len(rows) > 1 else {})

    def _row(self, pairs: "DataFrame", alpha: float = ALPHA) -> PairedMeans:
        gap = self._study.difference(self._question, pairs[self.b] - pairs[self.a], alpha)
        return PairedMeans(len(pairs), pairs[self.a].mean(), pairs[self.b].mean(), gap)

    def _headline(self) -> str:
        """The row that `difference`, `low` and `high` are about."""
        if self._has_row_for_all:
            return ALL
        return max(self.estimates, key=lambda label: self.estimates[label].mean)

    def _is_clear(self) -> bool:
        deciding = [ALL] if self._has_row_for_all else list(self.estimates)
        return any(self.estimates[label].sign for label in deciding)

    def _findings(self) -> list[str]:
        question = self._question
        row = self._rows[ALL]
        self.brief = f"difference {question.briefly(row.difference)}"
        before, after = (question.worded(level, row.difference.error) for level in (row.a, row.b))
        found = [
            f"{question.subject}: {after} with {self.b}, against {before} with {self.a}.",
            self._verdict(row.difference),
        ]
        if not self._is_unchanged:
            by_style = {style: each for style, each in self.estimates.items() if style != ALL}
            found.append(across_styles(row.difference, by_style, self._study.allowed(self._seeds)))
        return found

    def _verdict(self, overall: Estimate) -> str:
        question = self._question
        gaps = self._pairs[self.b] - self._pairs[self.a]
        gap = question.with_unit(question.worded(overall.mean, overall.error, signed=True))
        differing = int((gaps != 0).sum())
        if not overall.has_interval:
            if not differing:
                most = intervals.rate([0] * len(gaps), self._study.allowed(len(gaps))).high
                return (
                    f"It was the same in {'the one pair' if len(gaps) == 1 else f'all {len(gaps):,} pairs'} of games. "
                    f"It may still differ in up to {ceil(100 * most)}% of games, and these can't say by how much."
                )
            pairs = counted(len(gaps), "pair")
            if differing < len(gaps):
                pairs = f"{differing} of {pairs}"
            return (
                f"The difference is {gap}, but it comes from only {pairs} of games. "
                "That is too few for an interval or a verdict."
            )
        verdict = "more than noise" if self.clear else "within noise: these games can't tell the two apart"
        if not self._sound:
            verdict = "not to be trusted: too many games were unfinished, and those that ended may be unlike them"
        return f"The difference is {gap} (95% interval {question.worded_range(overall, True)}), which is {verdict}."

    def _how_they_played(self) -> str:
        if not self._is_unchanged:
            return self._behaviour.sentence()
        if self._study.scored_alike(self.a, self.b):
            return (
                "The bots played move for move alike on both sides. Either the change never came up, or they ignore it."
            )
        return "The bots played move for move alike on both sides, so only the scores changed."

    def about(self, of: str, *, seat: int | None = None, bot: str | None = None) -> "Comparison":
        """Another question, put to the same games. About one question in twenty will look clear by luck alone."""
        return Comparison(self._study, self._study.question(of, seat, bot))

    @cached_property
    def behaviour(self) -> "DataFrame":
        """A row for each kind of move, for one player in one game, with the clear changes first.

        Columns: kind, words, counted (times or units), a, b, difference, low, high, change (b ÷ a − 1), clear.
        """
        return self._behaviour.table()

    @cached_property
    def _behaviour(self) -> Behaviour:
        return Behaviour(self._study, self._question, self.a, self.b)

    @cached_property
    def futures(self) -> "DataFrame":
        """Scores and prices turn by turn on each side. Columns: side, turn, series, mean, low, high."""
        return frame(self._turn_means)

    @cached_property
    def _turn_means(self) -> TurnMeans:
        return trace(self.results, self._study.own if isinstance(self._study.own, int) else None)

    def plots(self) -> dict[str, Any]:
        question = self._question
        what = self._question.subject.removeprefix("The ")
        axis = question.heading("difference")
        drawn = {"The difference, by bot style": plots.ranges(self.estimates, axis, 0, question.is_rate)}
        if isinstance(self._study.own, int):
            return drawn | charts(self._turn_means)
        if question.is_rate:
            levels = {side: self._study.level(question, self._pairs[side]) for side in (self.a, self.b)}
            return drawn | {"Each side": plots.ranges(levels, f"{what}, %", percent=True)}
        return drawn | {
            "Game by game": plots.spread({side: list(self._pairs[side]) for side in (self.a, self.b)}, what)
        }

    def rows(self) -> list[list[str]]:
        question = self._question
        rows = [["bots" if self._by == "style" else "", "seeds", self.a, self.b, "difference", "95% interval", ""]]
        for label, (seeds, a, b, gap) in self._rows.items():
            levels = [question.worded(level, gap.error) for level in (a, b)]
            change = [question.worded(gap.mean, gap.error, True), question.worded_range(gap, True)]
            rows.append([self._label(label), str(seeds), *levels, *change, in_a_word(gap, self._sound)])
        return rows if len(rows) > 2 else []

    def _label(self, label: str) -> str:
        return label
