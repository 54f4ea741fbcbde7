"""Comparisons with a row for each seat or each bot: who gains, and whether the seats become fairer."""

from dataclasses import replace
from itertools import permutations
from typing import TYPE_CHECKING, Any

from games.errors import GameError
from games.inputs.validation import Field
from games.lab import plots
from games.lab.comparisons.answer import ALL, By, Comparison, PairedMeans
from games.lab.experiments.question import FAIRNESS, FIRST_BOT, OF_A_GAME, Question
from games.lab.experiments.study import Study
from games.lab.stats import intervals
from games.lab.stats.intervals import ALPHA, Estimate
from games.wording import listing, ordinal

if TYPE_CHECKING:
    from pandas import DataFrame


def groups(study: Study, question: Question, by: By) -> dict[str, Question]:
    """The same question about each seat or each bot, by its label."""
    if study.own is FIRST_BOT:
        raise GameError("Seats and styles are compared under two rule sets or moves, and these sides are bots.")
    if question.of in OF_A_GAME and not question.form:
        raise GameError(f"{question.subject} is the same for everyone at a table, so leave out by=.", "by")
    if by == "seat":
        seats = range(len(study.plan.players))
        return {f"{ordinal(seat + 1)} seat": replace(question, whose=seat, called="") for seat in seats}
    bots = sorted({name for batch in study.done.batches for name, _ in batch.plan.bots})
    if len(bots) < 2:
        raise GameError(
            "by='style' needs different bots at one table. Leave out bots=, or list one for each seat.", "by"
        )
    return {bot: replace(question, whose=bot, called="") for bot in bots}


def read_by(by: object) -> By:
    ways: tuple[By, ...] = ("style", "seat")
    return Field(by, "by").one_of(ways, "way to divide the players")


class Breakdown(Comparison):
    """The table has a row for each seat or style. `difference`, `low` and `high` are of the one that rises most.

    `clear` is true if any row is. The rows' intervals are widened to share one chance in twenty.
    """

    _has_row_for_all = False

    def __init__(self, study: Study, question: Question, by: By) -> None:
        self._by = by
        self._groups = groups(study, question, by)
        super().__init__(study, replace(question, whose=None, called=""))

    def _measure(self) -> dict[str, PairedMeans]:
        study = self._study
        rows = {}
        self._seeds = len(study.paired(Question("score"), study.sides))
        for label, question in self._groups.items():
            pairs = study.paired(question, study.sides, may_be_empty=True)
            if len(pairs):
                rows[label] = self._row(pairs, ALPHA / len(self._groups))
        if not rows:
            raise GameError("No seed gave a number on both sides, so there is nothing to compare.")
        return rows

    def _findings(self) -> list[str]:
        question = self._question
        best = self._headline()
        self.brief = f"{best} {question.briefly(self.estimates[best])}"
        differences = "The differences, in percentage points," if question.is_rate else "The differences"
        changes = listing(
            f"{question.worded(each.mean, each.error, True)} for {self._named(label)}"
            for label, each in self.estimates.items()
        )
        return [
            f"With {self.b}, against {self.a}, {self._moved(question.what)}.",
            f"{differences} are {changes}.",
        ]

    def _named(self, label: str) -> str:
        return f"the {label}" if self._by == "seat" else label

    def _moved(self, what: str) -> str:
        if not self._sound:
            return f"the change in the {what} is not to be trusted, since too many games were unfinished"
        signs = {self._named(label): each.sign for label, each in self.estimates.items() if label != ALL}
        up, down, same = ([label for label, sign in signs.items() if sign == way] for way in (1, -1, 0))
        if not up and not down:
            return f"the {what} does not clearly change for any {self._by}"
        ways = [f"{way} for {listing(labels)}" for way, labels in (("rises", up), ("falls", down)) if labels]
        return f"the {what} {', and '.join(ways)}" + (f". For {listing(same)} it is not clear" if same else "")

    def about(self, of: str, *, seat: int | None = None, bot: str | None = None) -> Comparison:
        """Another question, put to the same games: for each row again, unless it is about one player or the game."""
        if seat is None and bot is None and of == FAIRNESS:
            return Fairness(self._study)
        if seat is None and bot is None and of not in OF_A_GAME:
            return Breakdown(self._study, self._study.question(of, 0, None), self._by)
        return super().about(of, seat=seat, bot=bot)

    def plots(self) -> dict[str, Any]:
        axis = self._question.heading("difference")
        return {f"The {self._question.what}, by {self._by}": plots.ranges(self.estimates, axis, 0, self.is_rate)}


class Fairness(Breakdown):
    """The row `all` is the gap between the highest and the lowest win rate of a seat. Below zero is fairer."""

    _has_row_for_all = True

    def __init__(self, study: Study) -> None:
        super().__init__(study, Question("won", is_rate=True), "seat")

    def _measure(self) -> dict[str, PairedMeans]:
        seats = super()._measure()
        if len(seats) < 2:
            raise GameError("Fairness between the seats needs at least two players.")
        pairs = [self._study.paired(question, self._study.sides) for question in self._groups.values()]
        before, after = ([each[side].mean() for each in pairs] for side in (self.a, self.b))
        gaps = max(before) - min(before), max(after) - min(after)
        low, high, error = self._bounds(pairs)
        return {ALL: PairedMeans(self._seeds, *gaps, Estimate(gaps[1] - gaps[0], low, high, error)), **seats}

    def _bounds(self, pairs: list["DataFrame"]) -> tuple[float, float, float]:
        """Which seats are best and worst is unknown too, so the bounds must hold for every two seats on each side."""
        import numpy

        two_seats = list(permutations(pairs, 2))
        before, after = (
            numpy.array([one[side] - other[side] for one, other in two_seats]) for side in (self.a, self.b)
        )
        alpha = self._study.allowed(self._seeds, ALPHA / len(two_seats))
        # Halved, so that each value lies between -1 and 1, as a difference of two rates does.
        found = 2 * numpy.array([[intervals.rate_difference((b - a) / 2, alpha) for a in before] for b in after])
        low = found[:, :, 1].min(axis=1).max()
        high = found[:, :, 2].max(axis=0).min()
        return max(-1.0, float(low)), min(1.0, float(high)), float(found[:, :, 3].max())

    def _findings(self) -> list[str]:
        question = self._question
        row = self._rows[ALL]
        gap = row.difference
        self.brief = f"gap between the seats {question.briefly(gap)}"
        verdict = {
            -1: f"The seats are fairer with {self.b} than with {self.a}.",
            1: f"The seats are less fair with {self.b} than with {self.a}.",
            0: f"These games can't tell whether the seats are fairer with {self.b} than with {self.a}.",
        }[gap.sign if self._sound else 0]
        moved = self._moved("win rate")
        return [
            verdict,
            f"The gap between the best and the worst seat's win rate goes from {100 * row.a:.1f} to {100 * row.b:.1f} "
            f"percentage points: {question.worded(gap.mean, gap.error, True)} "
            f"(95% interval {question.worded_range(gap, True)}). "
            f"In this many games, equal seats would show a gap of about {100 * self._gap_by_luck():.0f}.",
            f"{moved[0].upper()}{moved[1:]}.",
        ]

    def _gap_by_luck(self) -> float:
        import numpy

        seats = len(self._groups)
        wins = numpy.random.RandomState(0).multinomial(self._seeds, [1 / seats] * seats, size=2000)
        return float(numpy.ptp(wins, axis=1).mean() / self._seeds)

    def _label(self, label: str) -> str:
        return "gap, best to worst" if label == ALL else label

    def plots(self) -> dict[str, Any]:
        seats = {label: each for label, each in self.estimates.items() if label != ALL}
        drawn = {"The change in each seat's win rate": plots.ranges(seats, "percentage points", 0, True)}
        for side in (self.a, self.b):
            rates = {
                label: self._study.level(question, self._study.paired(question, self._study.sides)[side])
                for label, question in self._groups.items()
            }
            drawn[f"Wins by seat, with {side}"] = plots.ranges(rates, "% of games", 1 / len(rates), True)
        return drawn
