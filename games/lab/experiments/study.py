"""Several sides played on the same seeds, by the same bots in the same seats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from games.errors import GameError
from games.lab import results
from games.lab.experiments.quantities import read_quantity
from games.lab.experiments.question import FIRST_BOT, Question, read_whose
from games.lab.runs.move_counts import TIMES, UNITS
from games.lab.runs.one_game import GameResult
from games.lab.runs.plan import Plan
from games.lab.runs.runner import Batch, Run
from games.lab.simulation import caveats
from games.lab.stats import intervals
from games.lab.stats.intervals import ALPHA, Estimate, differ
from games.wording import counted, listing

if TYPE_CHECKING:
    from pandas import DataFrame, Series

MIXED = "mixed"
"""The style of tables at which the greedy styles play each other."""
Clarity = Literal["clear", "within noise", "too few differ", "too many unfinished"]
"""What can be said of a difference."""
MOST_UNFINISHED = 0.05
"""Beyond this share of the seeds no difference is called clear: the games that ended may be unlike the rest."""


@dataclass(frozen=True)
class Study:
    done: Run
    sides: list[str]
    own: Any
    """The seat that makes the moves, or `FIRST_BOT`, where the sides are moves or bots. Otherwise None."""
    _values: dict[tuple[Question, str], "Series[float]"] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def rows(self) -> "DataFrame":
        """As from `simulate`, after the columns side and style."""
        return results.frame(self.done)

    @property
    def is_complete(self) -> bool:
        return self.done.played == self.done.planned and not self.done.is_running

    @property
    def plan(self) -> Plan:
        return self.done.batches[0].plan

    @property
    def styles(self) -> list[str]:
        """Those that have played a game."""
        return list(dict.fromkeys(batch.labels["style"] for batch, outcomes in self.played() if outcomes))

    def played(self, side: str | None = None) -> list[tuple[Batch, list[GameResult]]]:
        batches = zip(self.done.batches, self.done.outcomes, strict=True)
        return [(batch, outcomes) for batch, outcomes in batches if side in (None, batch.labels["side"])]

    def question(self, of: object, seat: int | None, bot: str | None) -> Question:
        measured = next((each.measured for outcomes in self.done.outcomes for each in outcomes if each.measured), {})
        return read_question(self.done.batches, self.own, of, seat, bot, measured)

    def values(self, question: Question, side: str) -> "Series[float]":
        """By seed number, for the games that finished."""
        if (question, side) not in self._values:
            rows = self.rows.loc[self.rows["side"] == side]
            if question.form in ("times", "units"):
                rows = rows.assign(
                    **{question.of: self._made[question.of, UNITS if question.form == "units" else TIMES]}
                )
            elif question.form == "count":
                rows = rows.assign(**{question.of: self._held[question.of]})
            elif question.form == "source" and question.of not in rows:
                rows = rows.assign(**{question.of: 0})
            self._values[question, side] = question.values(rows)
        return self._values[question, side]

    def made(self, side: str, question: Question) -> "DataFrame":
        """By seed number, the mean moves of the players that the question is about. Columns: (kind, TIMES or UNITS)."""
        rows = self.rows[(self.rows["side"] == side) & self.rows["finished"]]
        rows = rows[question.concerns(rows)]
        return self._made.loc[rows.index].groupby(rows["game"]).mean()

    @cached_property
    def _made(self) -> "DataFrame":
        import pandas

        columns = pandas.MultiIndex.from_product([self.plan.kinds, [TIMES, UNITS]])
        return self._beside_rows(lambda outcome: outcome.made, columns)

    @cached_property
    def _held(self) -> "DataFrame":
        return self._beside_rows(lambda outcome: outcome.held, list(self.plan.things))

    def _beside_rows(self, numbers: Callable[[GameResult], Sequence[float]], columns: Any) -> "DataFrame":
        """With a line for each line of `rows`."""
        import numpy
        import pandas

        nothing = [numpy.nan] * (len(self.plan.players) * len(columns))
        games = [numbers(outcome) or nothing for outcomes in self.done.outcomes for outcome in outcomes]
        return pandas.DataFrame(numpy.array(games, float).reshape(len(self.rows), len(columns)), columns=columns)

    def paired(
        self, question: Question, sides: Sequence[str], style: str | None = None, may_be_empty: bool = False
    ) -> "DataFrame":
        """A column for each side, and a row for each seed on which all of them finished."""
        import pandas

        values = pandas.DataFrame({side: self.values(question, side) for side in sides}).dropna()
        if style is not None:
            return values[values.index.isin(self.rows["game"][self.rows["style"] == style])]
        if values.empty and not may_be_empty:
            reasons = " ".join(caveats(self.done))
            raise GameError(
                f"No seed gave a result for both {listing(sides)}, so there is nothing to compare. {reasons}"
            )
        return values

    def allowed(self, seeds: int, alpha: float = ALPHA) -> float:
        """The alpha for an interval from so many seeds, given that the run may be stopped at any time."""
        return intervals.allowed(alpha, seeds, self.is_complete)

    def level(self, question: Question, values: "Series[float]", alpha: float = ALPHA) -> Estimate:
        return question.level(values.tolist(), self.allowed(len(values), alpha))

    def difference(self, question: Question, gaps: "Series[float]", alpha: float = ALPHA) -> Estimate:
        return question.difference(gaps.tolist(), self.allowed(len(gaps), alpha))

    def differences(self, question: Question, a: str, b: str, alpha: float = ALPHA) -> dict[str, Estimate]:
        """By style, where it has any result."""
        pairs = {style: self.paired(question, [a, b], style) for style in self.styles}
        return {style: self.difference(question, it[b] - it[a], alpha) for style, it in pairs.items() if len(it)}

    def is_sound(self, a: str, b: str) -> bool:
        rows = self.rows[self.rows["side"].isin([a, b])]
        return bool(rows[~rows["finished"]]["game"].nunique() <= MOST_UNFINISHED * rows["game"].nunique())

    def unchanged(self, a: str, b: str) -> bool:
        """Whether the bots made the same moves on both sides, in every game."""
        games: dict[str, dict[int, object]] = {a: {}, b: {}}
        for batch, outcomes in self.played():
            games.get(batch.labels["side"], {}).update({o.number: (batch.plan.opening, o.checksum) for o in outcomes})
        return all(games[b].get(number, moves) == moves for number, moves in games[a].items())

    def scored_alike(self, a: str, b: str) -> bool:
        scores = [self.rows[self.rows["side"] == side].set_index(["game", "seat"])["score"] for side in (a, b)]
        return not (scores[0] - scores[1]).dropna().any()

    def method(self, question: Question, seeds: int) -> Iterator[str]:
        """Sentences on how the answer was measured, where every side played so many seeds."""
        if len(self.sides) == 2:
            games = f"{counted(seeds, 'pair')} of games, each pair with the same luck"
        else:
            games = f"{counted(seeds, 'set')} of {len(self.sides)} games, each set with the same luck"
        return self._method(question, games)

    def method_by_games(self, question: Question, how: str) -> Iterator[str]:
        """The same where the sides did not all play the same number of seeds. `how` follows the number of games."""
        return self._method(question, f"{self.done.played:,} games{how}")

    def _method(self, question: Question, measured_on: str) -> Iterator[str]:
        yield f"Measured on {measured_on}: {counted(len(self.plan.players), 'player')}, with {self._seating()}."
        yield from caveats(self.done)
        if not self.is_complete:
            yield "An unfinished run has wider intervals, which hold whenever it is stopped."
        by_side = {side: self.rows[self.rows["side"] == side] for side in self.sides}
        unfinished = {side: rows[~rows["finished"]]["game"].nunique() for side, rows in by_side.items()}
        if any(unfinished.values()):
            yield f"Of the unfinished, {listing(f'{games} had {side}' for side, games in unfinished.items())}."
        question = question if question.form == "measure" else Question("score")
        valued = sum(len(self.values(question, side)) for side in self.sides)
        if blank := self.done.played - sum(unfinished.values()) - valued:
            yield f"The measure gave no number for {counted(blank, 'game')}, whose seeds are left out."

    def _seating(self) -> str:
        styles = self.styles
        bots = list(dict.fromkeys(name for batch in self.done.batches for name, _ in batch.plan.bots))
        if self.own is FIRST_BOT:
            return f"the bot in each seat in turn, against {listing(styles)}"
        if styles == [MIXED]:
            return f"{listing(sorted(bots))} playing each other, in every seat"
        if len(styles) > 1:
            return f"{listing(styles)}, each against its own kind"
        if all(name == styles[0] for batch, games in self.played() if games for name, _ in batch.plan.bots):
            return f"{styles[0]} in every seat"
        return f"the bots {listing(bots)}"


def in_a_word(difference: Estimate, sound: bool) -> Clarity:
    if not sound:
        return "too many unfinished"
    if not difference.has_interval:
        return "too few differ"
    return "clear" if difference.sign else "within noise"


def across_styles(overall: Estimate, by_style: Mapping[str, Estimate], alpha: float = ALPHA) -> str:
    """Whether an answer is about the game, or only about one way of playing it."""
    if len(by_style) < 2:
        return "No other style of bot was tried, so this may hold only for these."
    if not any(each.has_interval for each in by_style.values()):
        return "Too few pairs differ to say whether the bot styles agree."
    up, down = ([style for style, each in by_style.items() if each.sign == sign] for sign in (1, -1))
    total = len(by_style)
    uneven = differ(list(by_style.values()), alpha)
    if (up and down) or (uneven and not overall.sign and (up or down)):
        ways = [f"{way} for {listing(styles)}" for way, styles in (("up", up), ("down", down)) if styles]
        return f"It depends on the style of play: {'; '.join(ways)}."
    if not overall.sign:
        return f"The {total} bot styles {'differ, but none is clear by itself' if uneven else 'agree, within noise'}."
    clear = up if overall.sign > 0 else down
    if len(clear) == total:
        return f"It holds for each of the {total} bot styles{', though its size differs' if uneven else ''}."
    if others := [style for style, each in by_style.items() if each.mean * overall.sign <= 0]:
        return (
            f"It doesn't show in every bot style: not for {listing(others)}{'' if uneven else ', which may be luck'}."
        )
    if not clear:
        return f"All {total} bot styles point the same way, but no style is clear by itself."
    return f"All {total} bot styles point the same way, and it is clear for {len(clear)} taken alone."


def read_question(
    batches: Sequence[Batch],
    own: Any,
    of: object,
    seat: int | None,
    bot: str | None,
    measures: Mapping[str, Sequence[Any]],
) -> Question:
    first = batches[0].plan
    everywhere = [name for name, _ in first.bots if all(name in dict(batch.plan.bots) for batch in batches)]
    if batches[0].labels["style"] == MIXED:
        everywhere = sorted({name for batch in batches for name, _ in batch.plan.bots})
    whose = read_whose(seat, bot, len(first.players), everywhere)
    whose = own if whose is None else whose
    if whose is None:
        usual = "score"
    elif isinstance(own, int):
        usual = "lead"  # one move seldom decides who wins, but it shows in the margin
    else:
        usual = "won"
    question = read_quantity(of or usual, whose, [batch.plan for batch in batches], measures)
    return replace(question, called=first.players[whose]) if first.redeal and isinstance(whose, int) else question
