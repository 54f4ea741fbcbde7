"""What a comparison is about: one number for each game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, isfinite, log10
from typing import TYPE_CHECKING, Any, Literal

from games.errors import GameError, unknown
from games.inputs.validation import Field
from games.lab.stats import intervals
from games.lab.stats.intervals import ALPHA, Estimate
from games.wording import ordinal

if TYPE_CHECKING:
    from pandas import DataFrame, Series

WORDS = {
    "won": "win rate",
    "score": "score",
    "lead": "final lead over the best rival",
    "edge": "lead over the rivals' mean score",
    "turns": "length in turns",
    "moves": "length in moves",
    "winning_score": "winning score",
    "winning_margin": "winning margin",
}
OF_A_GAME = ("turns", "moves", "winning_score", "winning_margin")
OF_A_PLAYER = ("won", "lead", "edge")
Form = Literal["", "source", "measure", "times", "units", "count"]
FAIRNESS = "fairness"
"""Not a number of one game, but the gap between the seats' win rates in many."""
FIRST_BOT = object()
"""The bot that is listed first, in whichever seat the rotation has put it."""


@dataclass(frozen=True)
class Question:
    of: str
    """A key of `WORDS`, a source of points, a measure, a kind of move, or one of the rules' `counts`."""
    whose: Any = None
    """A seat, a bot's name or `FIRST_BOT`. With None, the mean of all seats."""
    form: Form = ""
    """What `of` is, unless it is one of `WORDS`: `source`, `measure`, `times`, `units` or `count`."""
    is_rate: bool = False
    called: str = ""
    """The player in that seat, where the games go on from a real one."""
    label: str = ""
    """The game's word for what is counted."""

    @property
    def what(self) -> str:
        return {
            "": WORDS.get(self.of, self.of),
            "source": f"points for {self.of}",
            "measure": self.of.replace("_", " "),
            "times": f"number of “{self.of}” moves",
            "units": f"number of units in “{self.of}” moves",
            "count": f"number of {self.label} at the end",
        }[self.form]

    @property
    def who(self) -> str:
        if self.called:
            return self.called
        return f"the {ordinal(self.whose + 1)} seat" if isinstance(self.whose, int) else str(self.whose)

    @property
    def subject(self) -> str:
        what = self.what
        if self.of in OF_A_GAME and not self.form:
            return f"The {what}"
        if self.whose is None and self.form == "measure":
            return f"The {'rate' if self.is_rate else 'mean'} of “{what}”"
        if self.whose is None:
            is_counted = self.form in ("times", "units", "count")
            return f"The mean {what}, for each player" if is_counted else f"The mean {what}"
        if self.called:
            return f"{self.called}'s {what}"
        if self.whose is FIRST_BOT:
            return f"The bot's {what}"
        return f"T{self.who[1:]}'s {what}" if isinstance(self.whose, int) else f"The {what} of {self.whose}"

    def values(self, rows: "DataFrame") -> "Series[float]":
        """By game number, for the finished games of one rule set."""
        rows = rows[rows["finished"]]
        if self.form:
            column = rows[self.of]
        elif self.of in ("lead", "winning_score", "winning_margin"):
            by_game = rows.groupby("game")["score"]
            best = by_game.transform("max")
            others = rows["score"].where(by_game.rank(method="first", ascending=False) > 1)
            second = others.groupby(rows["game"]).transform("max").fillna(best)
            lead = rows["score"] - best.where(rows["score"] < best, second)
            column = {"lead": lead, "winning_score": best, "winning_margin": best - second}[self.of]
        elif self.of == "edge":
            by_game = rows.groupby("game")["score"]
            column = rows["score"] - (by_game.transform("sum") - rows["score"]) / (by_game.transform("size") - 1)
        else:
            column = rows[self.of]
        try:
            numbers = column.astype("float64")
        except ValueError:
            raise GameError(f"{self.of!r} is not a number, so it has no mean.") from None
        return numbers[self.concerns(rows)].groupby(rows["game"]).mean().dropna()

    def concerns(self, rows: "DataFrame") -> "Series[bool]":
        """Which rows are of the players that it asks about."""
        if self.whose is None:
            return rows["seat"] >= 0
        if self.whose is FIRST_BOT:
            return rows["seat"].eq(rows["game"] % (rows["seat"].max() + 1))
        return rows["seat" if isinstance(self.whose, int) else "bot"].eq(self.whose)

    def level(self, values: Sequence[float], alpha: float = ALPHA) -> Estimate:
        return intervals.rate(values, alpha) if self.is_rate else intervals.mean(values, alpha)

    def difference(self, gaps: Sequence[float], alpha: float = ALPHA) -> Estimate:
        return intervals.rate_difference(gaps, alpha) if self.is_rate else intervals.difference(gaps, alpha)

    def worded(self, value: float, error: float, signed: bool = False) -> str:
        """A number in words, with only the digits that its error leaves certain."""
        if self.is_rate:
            return figure(100 * value, 100 * error, signed) + ("" if signed else "%")
        return figure(value, error, signed)

    def with_unit(self, words: str) -> str:
        """The words for a difference, followed by its unit if it is a difference of rates."""
        return f"{words} percentage points" if self.is_rate else words

    def heading(self, words: str, short: bool = False) -> str:
        """The same for the title of an axis or, if `short`, of a column."""
        if not self.is_rate:
            return words
        return f"{words}, pp" if short else f"{words}, in percentage points"

    def worded_range(self, estimate: Estimate, signed: bool = False) -> str:
        if not estimate.has_interval:
            return "unknown"
        return " to ".join(self.worded(end, estimate.error, signed) for end in (estimate.low, estimate.high))

    def briefly(self, difference: Estimate) -> str:
        interval = self.worded_range(difference, True) if difference.has_interval else "no interval yet"
        unit = " pp" if self.is_rate else ""
        return f"{self.worded(difference.mean, difference.error, True)}{unit} ({interval})"


def figure(value: float, error: float, signed: bool = False) -> str:
    if not isfinite(value):
        return "unknown"
    if not 0 < error < 1e9:
        error = abs(value) / 4
    digits = 1 if not 0 < error < 1e9 else min(4, max(1, -floor(log10(error * 2))))
    return f"{round(value, digits) + 0.0:{'+' if signed else ''},.{digits}f}".replace("-", "−")


def read_whose(seat: int | None, bot: str | None, seats: int, bots: Sequence[str]) -> int | str | None:
    if seat is not None and bot is not None:
        raise GameError("Give seat= or bot=, not both.")
    if bot is not None and bot not in bots:
        raise GameError(f"{unknown('bot at the table called', bot, dict.fromkeys(bots))} Seat it with bots=.", "bot")
    return bot if seat is None else Field(seat, "seat").whole(-seats, seats - 1) % seats
