"""How the players' moves differ between two sides."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from games.core.data_rule_classes import is_of_kind
from games.lab.experiments.quantities import kinds_of
from games.lab.experiments.question import FIRST_BOT, Question, figure
from games.lab.experiments.study import Study
from games.lab.runs.move_counts import TIMES, UNITS
from games.lab.stats.intervals import ALPHA, Estimate
from games.wording import counted, listing

if TYPE_CHECKING:
    from pandas import DataFrame, Series

Counted = Literal["times", "units"]
MOST_TOLD = 3


class MoveChange(NamedTuple):
    """In one kind of move. `a` and `b` are means for one player in one game."""

    kind: str
    words: str
    counted: Counted
    a: float
    b: float
    difference: Estimate
    clear: bool
    is_given_up: bool
    """Whether side b never makes such a move."""


class Behaviour:
    """Every kind of move that was made is looked at, and the intervals are widened to share one `alpha`."""

    def __init__(self, study: Study, question: Question, a: str, b: str, alpha: float = ALPHA) -> None:
        self._question = question
        self._turns = study.paired(Question("turns"), [a, b])
        self._longer = study.difference(Question("turns"), self._turns[b] - self._turns[a], alpha).sign
        words = kinds_of([batch.plan for batch in study.done.batches])
        before, after = (study.made(side, question) for side in (a, b))
        seeds = before.index.intersection(after.index)
        before, after = before.loc[seeds], after.loc[seeds]
        looked_at: list[tuple[str, Counted, Series[float], Series[float]]] = []
        for kind in study.plan.kinds if len(seeds) else ():
            times = [side[kind, TIMES] for side in (before, after)]
            units = [side[kind, UNITS] for side in (before, after)]
            if any(each.any() for each in times):
                looked_at.append((kind, "times", times[0], times[1]))
            if any(each.any() and not each.equals(other) for each, other in zip(units, times, strict=True)):
                looked_at.append((kind, "units", units[0], units[1]))
        is_sound = study.is_sound(a, b)
        self.changes = []
        for kind, what, one, other in looked_at:
            gap = study.difference(Question(kind), other - one, alpha / len(looked_at))
            label = words.get(kind, f"play “{kind}”")
            clear = bool(gap.sign) and is_sound
            is_given_up = not after[kind, TIMES].any()
            self.changes.append(MoveChange(kind, label, what, one.mean(), other.mean(), gap, clear, is_given_up))
        self.changes.sort(key=lambda change: (not change.clear, -_strength(change.difference)))

    def table(self) -> "DataFrame":
        import pandas

        rows = [
            (*each[:5], *each.difference[:3], each.b / each.a - 1 if each.a else float("nan"), each.clear)
            for each in self.changes
        ]
        columns = ["kind", "words", "counted", "a", "b", "difference", "low", "high", "change", "clear"]
        return pandas.DataFrame(rows, columns=columns)

    def sentence(self) -> str:
        whose = self._question.whose
        if whose is None:
            who = "the players"
        elif whose is FIRST_BOT:
            who = "the compared bots"
        else:
            who = self._question.who
        clear = [change for change in self.changes if change.clear]
        if not clear:
            kinds = counted(len({change.kind for change in self.changes}), "kind")
            return f"No change in the moves of {who} is clear, among {kinds} of move."
        told: list[MoveChange] = []
        for change in clear:
            if len(told) < MOST_TOLD and not any(_repeats(change, other) for other in told):
                told.append(change)
        others = {change.kind for change in clear if not any(_are_related(change, other) for other in told)}
        more = f" The change is clear in {counted(len(others), 'more kind')} of move too." if others else ""
        if self._longer:
            before, after = self._turns.mean()
            way = "longer" if self._longer > 0 else "shorter"
            more += f" The games are also {way}: {after:.1f} turns, against {before:.1f}."
        return f"The moves of {who} change: they {listing(map(_worded, told))}.{more}"


def _strength(difference: Estimate) -> float:
    return abs(difference.mean) / max(difference.error, 1e-9)


def _are_related(one: MoveChange, other: MoveChange) -> bool:
    return is_of_kind(one.kind, other.kind) or is_of_kind(other.kind, one.kind)


def _repeats(one: MoveChange, other: MoveChange) -> bool:
    return _are_related(one, other) and one.difference.sign == other.difference.sign


def _worded(change: MoveChange) -> str:
    before, after = (figure(value, change.difference.error) for value in (change.a, change.b))
    unit = f"{change.counted} each in a game"
    if change.is_given_up:
        return f"never {change.words} (against {before} {unit})"
    if change.counted == "times" and not change.a:
        return f"{change.words} {after} {unit} (against never)"
    figures = f"({after} {unit}, against {before})"
    if change.a <= 0 or change.b < 0:
        return f"{change.words} in other amounts {figures}"
    if change.counted == "times":
        return f"{change.words} {_compared(change, 'as')} often {figures}"
    return f"{change.words} in amounts that total {_compared(change, 'as much')} {figures}"


def _compared(change: MoveChange, times: str) -> str:
    ratio = change.b / change.a
    if ratio >= 2:
        return f"{ratio:.1f} times {times}"
    percent = abs(ratio - 1) * 100
    digits = 0 if 1 <= percent <= 99 or not ratio else 1
    return f"{percent:.{digits}f}% {'more' if ratio > 1 else 'less'}"
