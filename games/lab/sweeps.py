"""`lab.sweep`: trying several values of one number of the edition."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from games.core.game import Game
from games.errors import GameError, quote
from games.inputs.validation import Field
from games.lab import plots
from games.lab.answer import Answer
from games.lab.comparisons.move_changes import Behaviour
from games.lab.experiments.experiment import Experiment
from games.lab.experiments.question import Question
from games.lab.experiments.sides import Side
from games.lab.experiments.study import Clarity, Study, across_styles, in_a_word
from games.lab.runs.plan import Measure
from games.lab.simulation import count
from games.lab.stats.intervals import ALPHA
from games.wording import listing

if TYPE_CHECKING:
    from pandas import DataFrame


def sweep(
    game: str | Game,
    key: str,
    values: Iterable[Any],
    *,
    of: str | Measure | None = None,
    seat: int | None = None,
    bot: str | None = None,
    n: int = 100,
    **options: Any,
) -> "Sweep":
    """Play each value of a house-rule key on the same `n` seeds. The other arguments are those of `compare`.

    Each value is set against the edition's own if that is among them, and otherwise against the first.
    """
    if isinstance(values, str) or not isinstance(values, Iterable):
        Field(values, "values").expected("a list, such as [1, 2, 3]")
    with Experiment(game, of, count(n, 2), options) as experiment:
        edition = experiment.sample.edition
        name = Field(key, "key").one_of(edition, "edition key")
        tried: list[Any] = []
        for value in Field(list(values), "values").items(2, 200):
            tried.append(edition.with_house_rules({name: value.value})[name])
            if tried[-1] in tried[:-1]:
                raise GameError(f"values: {quote(tried[-1])} is given twice.", "values")
        reference = edition[name] if edition[name] in tried else tried[0]
        question = experiment.prepare([Side(str(value), {"house_rules": {name: value}}) for value in tried], seat, bot)
        return experiment.answer(lambda study: Sweep(study, question, name, tried, reference))


class Sweep(Answer):
    """The table has a row for each value: its mean, and its difference from the reference, with 95% intervals."""

    def __init__(self, study: Study, question: Question, key: str, values: Sequence[Any], reference: Any) -> None:
        import pandas

        self._study = study
        self._question = question
        self.results = study.rows
        self.key = key
        self.values = list(values)
        self.reference = reference
        # Many differences would give luck many chances, so each interval is widened to share one chance in twenty.
        base = str(reference)
        alpha = ALPHA / (len(values) - 1)
        self._verdicts: dict[str, Clarity] = {}
        self._levels = {}
        self._gaps = {}
        rows = []
        seeds = {}
        for value, side in zip(values, study.sides, strict=True):
            own = study.values(question, side)
            if len(own):
                self._levels[side] = study.level(question, own)
            if len(own) and side != base:
                pairs = study.paired(question, [base, side])
                self._gaps[side] = study.difference(question, pairs[side] - pairs[base], alpha)
                self._verdicts[side] = in_a_word(self._gaps[side], study.is_sound(base, side))
            level, gap = self._levels.get(side), self._gaps.get(side)
            seeds[side] = len(own)
            missing = [float("nan")] * 3
            rows.append(
                (value, len(own), *(level or missing)[:3], *(gap or missing)[:3], self._verdicts.get(side) == "clear")
            )
        if not self._gaps:
            study.paired(question, study.sides)  # says why there is nothing to compare
        columns = ["value", "seeds", "mean", "low", "high", "difference", "difference_low", "difference_high", "clear"]
        self.table = pandas.DataFrame(rows, columns=columns)
        self._seeds = seeds
        means = (f"{question.worded(level.mean, level.error)} at {side}" for side, level in self._levels.items())
        words = {
            "clear": "more than noise",
            "within noise": "within noise",
            "too few differ": "unknown, since too few pairs of games differ,",
            "too many unfinished": "in doubt",
        }
        at = {said: [side for side, its in self._verdicts.items() if its == word] for word, said in words.items()}
        verdicts = [f"{said} at {listing(sides)}" for said, sides in at.items() if sides]
        furthest = max(self._gaps, key=lambda side: abs(self._gaps[side].mean))
        alike = [side for side in self._gaps if study.unchanged(base, side)]
        moves = self._behaviour(furthest).sentence()
        self.played = study.done.played
        self.planned = study.done.planned
        largest = self._gaps[furthest]
        self.brief = f"at {furthest}: {question.briefly(largest)}"
        by_style = study.differences(question, base, furthest)
        self.sentences = [
            f"{question.subject}, by {key}: {listing(means)}.",
            f"The difference from {base} is {', and '.join(verdicts)}.",
            f"The largest difference is at {furthest}. {across_styles(largest, by_style, study.allowed(seeds[base]))}",
        ]
        if furthest not in alike:
            self.sentences.append(f"At {furthest}, {moves[0].lower()}{moves[1:]}")
        if alike:
            self.sentences.append(
                f"At {listing(alike)} the bots played move for move as at {base}, and people might not."
            )
        self.sentences += study.method(question, max(seeds.values()))

    def _behaviour(self, side: str) -> Behaviour:
        return Behaviour(self._study, self._question, str(self.reference), side, ALPHA / (len(self.values) - 1))

    @cached_property
    def behaviour(self) -> "DataFrame":
        """As a comparison's, for each value against the reference, after the column value."""
        import pandas

        tables = {value: self._behaviour(str(value)).table() for value in self._gaps}
        by_text = {str(value): value for value in self.values}
        found = pandas.concat(tables, names=["value"]).reset_index(level=0).reset_index(drop=True)
        return found.assign(value=[by_text[text] for text in found["value"]])

    def about(self, of: str, *, seat: int | None = None, bot: str | None = None) -> "Sweep":
        """Another question, put to the same games."""
        return Sweep(self._study, self._study.question(of, seat, bot), self.key, self.values, self.reference)

    def plots(self) -> dict[str, Any]:
        question = self._question
        shown = [value for value in self.values if str(value) in self._levels]
        if all(type(value) in (int, float) for value in shown):
            shown.sort()
        line = {"": (shown, [self._levels[str(value)] for value in shown])}
        gaps = plots.ranges(self._gaps, question.heading("difference"), 0, question.is_rate)
        level = plots.curves(line, self.key, "%" if question.is_rate else "", question.is_rate)
        return {question.subject: level, f"The difference from {self.reference}": gaps}

    def rows(self) -> list[list[str]]:
        question = self._question
        rows = [[self.key, "seeds", "mean", "difference", "95% interval", ""]]
        for side, seeds in self._seeds.items():
            level, gap = self._levels.get(side), self._gaps.get(side)
            told = ["", "", "reference" if level else "no game finished"]
            if gap:
                told = [
                    question.worded(gap.mean, gap.error, True),
                    question.worded_range(gap, True),
                    self._verdicts[side],
                ]
            rows.append([side, str(seeds), question.worded(level.mean, level.error) if level else "", *told])
        return rows
