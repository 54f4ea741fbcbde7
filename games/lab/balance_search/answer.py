"""What `balance` found, in words, a table and a plot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple

from games.errors import GameError
from games.lab import plots
from games.lab.answer import Answer
from games.lab.balance_search.adjustments import Adjustment, HeadStart, RuleAmount
from games.lab.experiments.phrases import within_a_sentence
from games.lab.experiments.question import Question
from games.lab.experiments.study import MOST_UNFINISHED, Study
from games.lab.simulation import caveats
from games.lab.stats.intervals import Estimate
from games.lab.stats.root_finding import RARE_EVENT_GAMES, Crossing
from games.wording import counted, listing

if TYPE_CHECKING:
    from pandas import Series

BalanceVerdict = Literal["found", "not needed", "out of reach", "unclear"]
FOUND: Final = "found"
NOT_NEEDED: Final = "not needed"
OUT_OF_REACH: Final = "out of reach"
UNCLEAR: Final = "unclear"


@dataclass(frozen=True)
class Goal:
    """A measure and its target. With a `rival`, the measure is the difference between two bots."""

    question: Question
    target: float
    rival: Question | None = None
    is_fair: bool = False

    @property
    def limits(self) -> tuple[float, float] | None:
        return (-self.target, 1 - self.target) if self.question.is_rate and not self.rival else None

    @property
    def subject(self) -> str:
        return self.question.subject + (f" minus that of {self.rival.whose}" if self.rival else "")

    @property
    def in_a_sentence(self) -> str:
        return within_a_sentence(self.subject)

    @property
    def aim(self) -> str:
        if self.rival:
            return "0"
        if self.question.is_rate:
            return f"{100 * self.target:.3g}%"
        return f"{self.target:,.10g}".replace("-", "−")

    def values(self, study: Study, side: str) -> "Series[float]":
        own = study.values(self.question, side)
        return (own - study.values(self.rival, side)).dropna() if self.rival else own

    def level(self, study: Study, values: "Series[float]") -> Estimate:
        return (study.difference if self.rival else study.level)(self.question, values)

    def worded(self, level: Estimate) -> str:
        unit = " percentage points" if self.rival and self.question.is_rate else ""
        return self.question.worded(level.mean, level.error, bool(self.rival)) + unit

    def worded_range(self, level: Estimate) -> str:
        return self.question.worded_range(level, bool(self.rival))


class Level(NamedTuple):
    seeds: int
    estimate: Estimate


class SearchResult(NamedTuple):
    """What the search found. Its values are counted in the steps of an `Adjustment`."""

    crossing: Crossing
    levels: dict[int, Level]
    is_last: bool
    out_of_reach: int
    """The side of the target that the measure never left, or 0."""
    other_crossings: Sequence[tuple[int, int]] = ()
    endless: Sequence[int] = ()
    is_rescored: bool = False


class Balance(Answer):
    """`value` is the best estimate, or None. The target is met between `low` and `high`, with 95% confidence.

    `verdict` is "found", "not needed" (the interval holds the usual value), "out of reach" or "unclear".
    `options` puts the value in force, for `games.new` or as a side of `compare`. The table has a row for each value.
    """

    def __init__(self, study: Study, goal: Goal, adjustment: Adjustment, result: SearchResult) -> None:
        import pandas

        self._study = study
        self._goal = goal
        self._adjustment = adjustment
        self._result = result
        self.results = study.rows
        self.games = study.done.played
        if not result.levels:
            raise GameError(f"No game gave a result, so there is nothing to balance. {' '.join(caveats(study.done))}")
        estimate, self._low, self._high = result.crossing
        self._step = None if estimate is None else round(estimate)
        self._is_closed = self._high - self._low < inf
        self.verdict = self._verdict()
        if self.verdict == OUT_OF_REACH or not self._is_sound():
            self._step = None
            self._low = -inf
            self._high = inf
        elif not self._is_closed and self.verdict == NOT_NEEDED:
            self._step = adjustment.usual
        elif not self._is_closed:
            closest = self._closest
            has_one_end = (self._low, self._high) != (-inf, inf)
            is_likely = self._was_on_both_sides() or (has_one_end and self._seems_met(closest))
            self._step = closest if is_likely and self._low <= closest <= self._high else None
        self.value = None if self._step is None else adjustment.value(self._step)
        self.low = adjustment.value(self._low)
        self.high = adjustment.value(self._high)
        self.options = {} if self._step is None else adjustment.options(self._step)
        rows = [(adjustment.value(step), seeds, *level[:3]) for step, (seeds, level) in result.levels.items()]
        self.table = pandas.DataFrame(rows, columns=["value", "seeds", "mean", "low", "high"])
        self.brief = "searching" if self._step is None else f"{adjustment.figure(self._step)} ({self._interval()})"
        self.sentences = [*self._answer(), *self._remarks(), *self._method()]

    def _verdict(self) -> BalanceVerdict:
        result = self._result
        usual = self._adjustment.usual
        if not self._is_sound():
            return UNCLEAR
        if result.out_of_reach:
            return OUT_OF_REACH if result.is_last else UNCLEAR
        if usual is None or usual not in result.levels or not self._low < usual < self._high:
            return FOUND if self._is_closed and self._step is not None else UNCLEAR
        is_known = self._is_closed or self._seems_met(usual)
        return NOT_NEEDED if result.is_last and is_known else UNCLEAR

    def _seems_met(self, step: int) -> bool:
        seeds, level = self._result.levels[step]
        target = self._goal.target
        is_near = level.low <= target <= level.high if level.has_interval else level.mean == target
        return is_near and seeds >= RARE_EVENT_GAMES

    @property
    def _closest(self) -> int:
        """Of the values with the mean nearest to the target, the nearest to the interval or else to the origin."""
        levels = self._result.levels
        _, low, high = self._result.crossing
        end = next((each for each in (low, high) if abs(each) < inf), self._adjustment.origin)
        return min(levels, key=lambda step: (abs(levels[step].estimate.mean - self._goal.target), abs(step - end)))

    def _is_sound(self) -> bool:
        """Whether nearly all games finished, at the values that the answer rests on."""
        low, high = self._result.crossing[1:]
        steps = [step for step in self._result.levels if low <= step <= high]
        rows = self.results
        if not self._result.is_rescored:
            rows = rows[rows["side"].isin([self._adjustment.side(step).name for step in steps])]
        return not (~rows["finished"]).mean() > MOST_UNFINISHED

    def _was_on_both_sides(self) -> bool:
        levels = [level for _, level in self._result.levels.values()]
        below = any(level.mean + 2 * level.error < self._goal.target for level in levels)
        return below and any(level.mean - 2 * level.error > self._goal.target for level in levels)

    def _interval(self) -> str:
        low, high = (self._adjustment.figure(end) for end in (self._low, self._high))
        if self._low == -inf:
            return "no interval yet" if self._high == inf else f"less than {high}"
        return f"more than {low}" if self._high == inf else f"{low} to {high}"

    def _at(self, step: int) -> str:
        seeds, level = self._result.levels[step]
        interval = f"95% interval {self._goal.worded_range(level)}, " if level.has_interval else ""
        return f"{self._goal.worded(level)} ({interval}from {counted(seeds, 'game')})"

    def _answer(self) -> Iterator[str]:
        goal = self._goal
        adjustment = self._adjustment
        levels = self._result.levels
        step = self._step
        subject = goal.in_a_sentence
        if goal.rival:
            aim = f"{goal.question.whose} level with {goal.rival.whose}"
        elif goal.is_fair and goal.question.is_rate:
            aim = f"{subject} to {goal.aim}, a fair share"
        else:
            aim = f"{subject} to {goal.aim}"
        tried = f"from {adjustment.figure(min(levels))} to {adjustment.figure(max(levels))}"
        closest = self._closest
        if not self._is_sound():
            yield "There is no answer: too many games were unfinished, and those that ended may be unlike them."
        elif self.verdict == OUT_OF_REACH:
            yield f"No {adjustment.name} that was tried, {tried}, brings {aim}."
            yield f"{goal.subject} came closest with {adjustment.words(closest)}: {self._at(closest)}."
        elif self.verdict == NOT_NEEDED:
            change = "a head start" if isinstance(adjustment, HeadStart) else "any change"
            yield f"These games show no clear need for {change} to bring {aim}."
            if self._is_closed and step is not None:
                yield f"The best estimate is {adjustment.words(step)} (95% interval {self._interval()})."
        elif self.verdict == FOUND and step is not None:
            words = adjustment.words(step)
            whose = ""
            if isinstance(adjustment, HeadStart):
                whose = f" for {adjustment.who}"
                aim = aim.replace(f"{adjustment.who}'s", "its")
            words = words if words.startswith(adjustment.axis) else words[0].upper() + words[1:]
            if self._high - self._low > 1:
                yield f"{words}{whose} brings {aim} (95% interval {self._interval()})."
            else:
                yield f"{words}{whose} comes nearest to bringing {aim}."
                ends = [f"{self._at(int(end))} at {adjustment.figure(end)}" for end in (self._low, self._high)]
                yield f"No value meets it exactly: {subject} is {listing(ends)}."
        else:
            yet = "" if self._result.is_last else " yet"
            yield f"These games can't tell{yet} which {adjustment.name} brings {aim}."
            if step is not None:
                interval = f" (95% interval {self._interval()})" if self._is_closed else ""
                yield f"The best estimate is {adjustment.words(step)}{interval}."
            else:
                yield f"Of the values {tried}, {adjustment.figure(closest)} came closest: {self._at(closest)}."
            if not self._is_closed and (self._low, self._high) != (-inf, inf):
                yield f"If there is such a value, it is {self._interval()}, with 95% confidence."
            if self._result.is_last:
                yield "Run more games to find out."

    def _remarks(self) -> Iterator[str]:
        goal = self._goal
        adjustment = self._adjustment
        result = self._result
        if isinstance(adjustment, RuleAmount) and self._step not in (None, adjustment.usual):
            yield f"The rule would be: {adjustment.sentence(self._step or 0)}"
        is_told = self.verdict == OUT_OF_REACH and self._closest == adjustment.usual
        is_told |= self._high - self._low == 1 and adjustment.usual in (self._low, self._high)
        if adjustment.usual is not None and adjustment.usual in result.levels and not is_told:
            usual = f"With {adjustment.words(adjustment.usual)}"
            usual = "Without the rule" if isinstance(adjustment, RuleAmount) else usual
            yield f"{usual}, {goal.in_a_sentence} is {self._at(adjustment.usual)}."
        if result.other_crossings:
            places = [f"between {adjustment.figure(a)} and {adjustment.figure(b)}" for a, b in result.other_crossings]
            nearest = adjustment.figure(adjustment.origin)
            yield f"The target is also passed {listing(places)}. The answer is the crossing nearest to {nearest}."
        if result.endless:
            endless = listing(map(adjustment.figure, result.endless))
            yield f"At {endless} most games did not finish, so the search turned back."
        names = [adjustment.side(step).name for step in result.levels]
        if result.is_rescored:
            repeated = self.games - self.results["game"].nunique()
            yield (
                f"In {counted(repeated, 'game')} played again with a head start in points, the bots changed no move. "
                "So each of the others was scored again for every head start, with a tie as a shared win. "
                "People who know of a head start might play otherwise."
            )
        elif len(names) > 1 and self._played_alike(names):
            yield "The bots played move for move alike at every value. People might not."

    def _played_alike(self, sides: Sequence[str]) -> bool:
        """Only the first round is sure to have the usual value beside others, but any seed may show a difference."""
        records: dict[int, list[bytes]] = {}
        for side in sides:
            for _, games in self._study.played(side):
                for game in games:
                    records.setdefault(game.number, []).append(game.record)
        shared = [found for found in records.values() if len(found) > 1]
        return bool(shared) and all(len(set(found)) == 1 for found in shared)

    def _method(self) -> Iterator[str]:
        if self._is_closed and not self._result.is_rescored and self._step is not None:
            yield "The interval assumes only that the measure passes the target once among the values near it."
        values = counted(len(self._result.levels), "value")
        yield from self._study.method_by_games(self._goal.question, "" if self._result.is_rescored else f" at {values}")

    def plots(self) -> dict[str, Any]:
        goal = self._goal
        value = self._adjustment.value
        levels = self._result.levels
        percent = goal.question.is_rate
        unit = ""
        if percent:
            unit = "percentage points" if goal.rival else "%"
        plot = plots.target(
            {value(step): level for step, (_, level) in levels.items()},
            goal.target,
            (self.low, self.high),
            self._adjustment.axis,
            unit,
            percent,
        )
        return {goal.subject: plot}

    def rows(self) -> list[list[str]]:
        goal = self._goal
        rows = [[self._adjustment.axis, "games", "mean", "95% interval"]]
        for step, (seeds, level) in self._shown().items():
            mean = goal.question.worded(level.mean, level.error, bool(goal.rival))
            rows.append([self._adjustment.figure(step), str(seeds), mean, goal.worded_range(level)])
        return rows

    def _shown(self, most: int = 10) -> dict[int, Level]:
        """The ends, the usual value, and the values with most games."""
        levels = self._result.levels
        marked = (min(levels), max(levels), self._adjustment.usual, self._low, self._high)
        kept = sorted(levels, key=lambda step: (step not in marked, -levels[step].seeds))[:most]
        return {step: levels[step] for step in sorted(kept)}
