"""The numbers that `balance` can adjust: a house rule, the amount in a data rule, or a head start."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import floor, log10
from typing import Any

from games.core.data_rules import MOST, choices
from games.core.game import Game
from games.core.variant import text_of
from games.errors import GameError, quote
from games.inputs.validation import LARGEST, Field
from games.lab.experiments.sides import Side
from games.wording import ordinal

WANTED = "?"
AMOUNTS = ("pay", "gain", "at_most", "beyond")


class Adjustment(ABC):
    """The search counts in whole steps. A step is 1, except for a house rule that takes fractions."""

    name: str
    """What is adjusted. It reads well after "no"."""
    axis: str
    usual: int | None = 0
    """The step at which nothing is changed, if there is one."""
    least = 0
    most = MOST
    distances: tuple[int, ...] = (2, 8, 32, 128, 512, 2048)
    """How far from the usual step to look, one after another."""
    digits = 0

    @abstractmethod
    def options(self, step: int) -> dict[str, Any]:
        """For `games.new`, or as a side of `compare`."""

    @abstractmethod
    def words(self, step: int) -> str:
        """They read well after "with"."""

    def value(self, step: float) -> float:
        return round(step / 10**self.digits, self.digits) if self.digits else step

    def figure(self, step: float) -> str:
        return f"{self.value(step):,.{self.digits}f}".replace("-", "−")

    def side(self, step: int) -> Side:
        return Side(str(self.value(step)), self.options(step))

    def keep_between(self, between: object) -> None:
        ends = Field(between, "between").items(2, 2)
        least = -LARGEST if isinstance(self, HouseRule) else self.least
        if self.digits:
            self.least, self.most = (round(end.number(-LARGEST, LARGEST) * 10**self.digits) for end in ends)
        else:
            self.least, self.most = (end.whole(least, self.most) for end in ends)
        if self.least >= self.most:
            raise GameError("between: give the lower number first, and then a higher one.", "between")
        self.distances = ()

    @property
    def origin(self) -> int:
        return min(max(self.usual or 0, self.least), self.most)

    def ladder(self, is_allowed: Callable[[int], bool]) -> list[list[int]]:
        """The steps to try, in rounds, further and further out as far as the rules allow."""
        if not self.distances:
            quarters = [self.least + (self.most - self.least) * part // 4 for part in range(5)]
            return [[step for step in sorted({self.origin, *quarters}) if is_allowed(step)]]
        rungs: list[list[int]] = [[] for _ in self.distances]
        rungs[0].append(self.origin)
        for way in (-1, 1):
            reached = self.origin
            for rung, distance in zip(rungs, self.distances, strict=True):
                step = _furthest(reached, min(max(self.origin + way * distance, self.least), self.most), is_allowed)
                if step != reached:
                    rung.append(step)
                reached = step
        return [sorted(rung) for rung in rungs if rung]


def _furthest(allowed: int, wanted: int, is_allowed: Callable[[int], bool]) -> int:
    if is_allowed(wanted):
        return wanted
    while abs(wanted - allowed) > 1:
        middle = (allowed + wanted) // 2
        allowed, wanted = (middle, wanted) if is_allowed(middle) else (allowed, middle)
    return allowed


class HouseRule(Adjustment):
    def __init__(self, game: Game, key: str) -> None:
        self.key = Field(key, "change").one_of(game.edition, "edition key")
        self.axis = self.key
        self.name = f"value of {self.key}"
        number = game.edition[self.key]
        if type(number) not in (int, float):
            raise GameError(
                f"{self.key} is {quote(number)}, not one number. Try some values of it with lab.sweep.", "change"
            )
        if isinstance(number, float):
            self.digits = max(1, 2 - floor(log10(abs(number) or 1)))
        self.usual = usual = round(number * 10**self.digits)
        self.least = -LARGEST if usual < 0 else 0
        self.most = LARGEST
        first = max(1, abs(usual) // 4) if usual else 2 * 10 ** max(0, self.digits - 1)
        self.distances = (first, 4 * first, 16 * first, 64 * first)

    def options(self, step: int) -> dict[str, Any]:
        return {"house_rules": {self.key: self.value(step)}}

    def words(self, step: int) -> str:
        return f"{self.key} = {self.figure(step)}"


class RuleAmount(Adjustment):
    name = "amount in the rule"
    axis = "the amount in the rule"

    def __init__(self, game: Game, rule: Mapping[str, Any]) -> None:
        marked = [key for key, value in rule.items() if isinstance(value, str) and value.strip() == WANTED]
        if len(marked) != 1 or marked[0] not in AMOUNTS:
            raise GameError(
                'Write "?" for the one amount to find, as in {"on": "sell gold", "pay": "?"}. '
                f"It may stand for {', '.join(AMOUNTS)}. For a house rule, give only its key."
            )
        self._game = game
        self._rule = dict(rule)
        self._key = marked[0]
        self.usual = 0 if self._key in ("pay", "gain") else None
        self.sentence(1)  # which checks the rest of the rule

    def options(self, step: int) -> dict[str, Any]:
        return {"variants": [self._rule | {self._key: step}]}

    def words(self, step: int) -> str:
        return f"an amount of {self.figure(step)}"

    def sentence(self, step: int) -> str:
        game = self._game
        variants = [*game.rules.variants, *self.options(step)["variants"]]
        return text_of(game.spec.rules_for(game.edition, len(game.players), variants).variants[-1])


class HeadStart(Adjustment):
    """A negative one takes from the seat."""

    least = -MOST

    def __init__(self, game: Game, thing: object, seat: int) -> None:
        self._rules = game.rules
        given = choices(game.rules).given
        self.thing = Field(thing, "head_start").one_of(given, "holding")
        self.seat = Field(seat, "seat").whole(-len(game.players), len(game.players) - 1)
        self.who = f"the {'last' if self.seat == -1 else ordinal(self.seat % len(game.players) + 1)} seat"
        self.name = f"head start in {given[self.thing]}"
        self.axis = f"head start, in {given[self.thing]}"

    def options(self, step: int) -> dict[str, Any]:
        verb = "pay" if step < 0 else "gain"
        return {"variants": [{"when": "start", verb: abs(step), "in": self.thing, "seat": self.seat}]}

    def words(self, step: int) -> str:
        if not step:
            return "no head start"
        return f"a {'handicap' if step < 0 else 'head start'} of {self._rules.amount_in_words(self.thing, abs(step))}"


def read_adjustment(game: Game, change: object, head_start: object, seat: int | None) -> Adjustment:
    if (change is None) == (head_start is None):
        raise GameError(
            'Name one number to adjust: a house rule\'s key, a rule with "?" as its amount, or head_start="points".'
        )
    if head_start is not None:
        return HeadStart(game, head_start, -1 if seat is None else seat)
    if isinstance(change, Mapping):
        return RuleAmount(game, change)
    if not isinstance(change, str):
        Field(change, "change").expected('a house rule\'s key, or a rule with "?" as its amount')
    return HouseRule(game, change)
