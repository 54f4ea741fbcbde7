"""The questions that the what-if form offers: the call of the lab that each is, and how its answer reads."""

from collections.abc import Mapping
from math import isfinite
from typing import Any, ClassVar, Literal, NamedTuple

import games
from games import GameError, lab
from games.core.data_rules import choices
from games.core.variant_memory import POINTS
from games.inputs.validation import Json
from games.lab.balance_search.balance import FEWEST_GAMES
from games.lab.comparisons.answer import ALL
from games.lab.experiments.question import figure
from games.lab.rankings import MOST_SIDES
from games.lab.runs.plan import greedy_styles
from games.lab.stats.elimination import SEEDS_TOGETHER
from games.lab.worths import FEWEST_SEEDS
from games.wording import listing, ordinal
from widgets.lab.answer_card import Bar
from widgets.lab.python_source import literal
from widgets.lab.rule_form import seat_words
from widgets.lab.starting_point import Start

CHANGED = "the change"
LONGEST_NAME = 100
MEASURES = {"edge": "in points", "won": "in wins"}


LabFunction = Literal["compare", "balance", "rank", "worth"]


class Call(NamedTuple):
    """One call of the lab. What is run and the line that is shown both come from it."""

    function: LabFunction
    arguments: tuple[Any, ...]
    options: Json
    start: Json | None
    """What `games.new` takes to make the position to play on from."""

    @property
    def games(self) -> int:
        """How many games it plays at most. A comparison plays each of its `n` seeds on both sides."""
        return int(self.options["n"]) * (2 if self.function == "compare" else 1)

    @property
    def code(self) -> str:
        given = [*map(literal, self.arguments), *_keywords(self.options)]
        if self.start is None:
            return f"from games import lab\nlab.{self.function}({', '.join(given)})"
        start = ", ".join([literal(self.arguments[0]), *_keywords(self.start)])
        return f"from games import lab, new\nlab.{self.function}({', '.join(given)}, start=new({start}))"

    def run(self, **how: Any) -> lab.Answer:
        """`how` has the options that don't change the answer: `watch`, `stop` and `workers`."""
        start = {} if self.start is None else {"start": games.new(self.arguments[0], **self.start)}
        answer: lab.Answer = getattr(lab, self.function)(*self.arguments, **self.options, **start, **how)
        return answer


def _keywords(options: Json) -> list[str]:
    return [f"{name}={literal(value)}" for name, value in options.items()]


class Dropdown(NamedTuple):
    """A list to choose from that belongs to one question, such as the seat that it asks about."""

    label: str
    options: Mapping[str, str]


class PlainQuestion:
    """One question that the form offers. In its methods, `chosen` has a value for each of its `dropdowns`."""

    words: ClassVar[str]
    function: ClassVar[LabFunction]
    usual_games: ClassVar[int] = 800
    about_the_change: ClassVar[str] = "A change is not needed for this. If you make one, it is in force in every game."

    def label(self, start: Start) -> str:
        return self.words

    def title(self, start: Start, chosen: Mapping[str, str]) -> str:
        return self.label(start)

    def suits(self, start: Start) -> bool:
        return True

    def fewest_games(self, start: Start, chosen: Mapping[str, str]) -> int:
        raise NotImplementedError

    def suggested_games(self, start: Start, chosen: Mapping[str, str]) -> int:
        return max(self.usual_games, 5 * self.fewest_games(start, chosen))

    def dropdowns(self, start: Start) -> dict[str, Dropdown]:
        return {}

    def options(self, chosen: Mapping[str, str]) -> Json:
        return {}

    def call(self, start: Start, change: Json, chosen: Mapping[str, str], games: int, seed: int) -> Call:
        rule_set = start.arguments_with(change)
        if start.is_position:
            rule_set = {name: change[name] if name == "house_rules" else rule_set[name] for name in change}
        options = self.options(chosen) | rule_set | {"n": games, "seed": seed}
        return Call(self.function, (start.game.name,), options, start.arguments if start.is_position else None)

    def verdict(self, answer: Any) -> str:
        return str(answer.sentences[0])

    def axis(self, answer: Any, start: Start, chosen: Mapping[str, str]) -> str:
        """What the bars measure."""
        raise NotImplementedError

    def bars(self, answer: Any) -> list[Bar]:
        raise NotImplementedError

    def example(self, answer: Any) -> tuple[str, str]:
        """The side to take an example game from, and words for it that follow "An example game"."""
        raise NotImplementedError


class ComparisonQuestion(PlainQuestion):
    """A question that compares games with the change to games without it."""

    function = "compare"
    usual_games = 400
    about_the_change = "Games with your change are compared with the same games without it."
    asks: ClassVar[Json] = {}
    measure: ClassVar[str]
    verdicts: ClassVar[tuple[str, str]]
    """The answer if the measure clearly falls, and if it clearly rises."""

    def options(self, chosen: Mapping[str, str]) -> Json:
        return self.asks | dict(chosen)

    def fewest_games(self, start: Start, chosen: Mapping[str, str]) -> int:
        return 4

    def call(self, start: Start, change: Json, chosen: Mapping[str, str], games: int, seed: int) -> Call:
        if not change:
            raise GameError("This question is about a change. First add a rule, change a number or tick a variant.")
        unchanged = super().call(start, {}, chosen, games // 2, seed)
        return unchanged._replace(arguments=(start.game.name, change | {"name": CHANGED}))

    def verdict(self, answer: lab.Comparison) -> str:
        if not answer.clear:
            return "These games can't tell."
        fall, rise = self.verdicts
        return rise if answer.difference > 0 else fall

    def axis(self, answer: lab.Comparison, start: Start, chosen: Mapping[str, str]) -> str:
        return f"What the change does to {self.measure}"

    def bars(self, answer: lab.Comparison) -> list[Bar]:
        labels = {ALL: "all games"} | {style: f"only {style}" for style in answer.estimates if style != ALL}
        return self._bars(answer, labels)

    def _bars(self, answer: lab.Comparison, labels: Mapping[str, str]) -> list[Bar]:
        scale = 100 if answer.is_rate else 1
        bars = []
        for key, label in labels.items():
            value, low, high, error = (scale * number for number in answer.estimates[key])
            bars.append(bar(label, value, low, high, error, bool(answer.table["clear"][key])))
        return bars

    def example(self, answer: lab.Comparison) -> tuple[str, str]:
        return answer.b, "with the change"


class FairerQuestion(ComparisonQuestion):
    words = "Is it fairer?"
    asks: ClassVar[Json] = {"of": "fairness"}
    measure = "the seats' win rates, in percentage points"
    verdicts = ("Yes, the seats win more equally.", "No, the seats win less equally.")

    def suits(self, start: Start) -> bool:
        return len(start.game.players) > 1

    def bars(self, answer: lab.Comparison) -> list[Bar]:
        return self._bars(answer, {key: "gap, best to worst seat" if key == ALL else key for key in answer.estimates})


class ShorterQuestion(ComparisonQuestion):
    words = "Is it shorter?"
    asks: ClassVar[Json] = {"of": "turns"}
    measure = "the length of a game, in turns"
    verdicts = ("Yes, games are shorter.", "No, games are longer.")


class CloserQuestion(ComparisonQuestion):
    words = "Is it closer?"
    asks: ClassVar[Json] = {"of": "winning_margin"}
    measure = "the winner's lead, in points"
    verdicts = ("Yes, games end closer.", "No, the winner leads by more.")


class StrategyQuestion(ComparisonQuestion):
    words = "Which strategy gains?"
    asks: ClassVar[Json] = {"by": "style"}
    article = ""
    kind = "strategy"

    def suits(self, start: Start) -> bool:
        return len(greedy_styles(start.game.name)) > 1

    def dropdowns(self, start: Start) -> dict[str, Dropdown]:
        return {"of": Dropdown("Measure the gain", MEASURES)}

    def title(self, start: Start, chosen: Mapping[str, str]) -> str:
        return f"{self.words.removesuffix('?')}, {MEASURES[chosen['of']]}?"

    def verdict(self, answer: lab.Comparison) -> str:
        clear = answer.table[answer.table["clear"]]["difference"]
        said = []
        for verb, labels in (("gain", clear[clear > 0].index), ("lose", clear[clear < 0].index)):
            if len(labels):
                who = listing(self.article + label for label in labels)
                said.append(f"{who} {verb}s" if len(labels) == 1 else f"{who} {verb}")
        return f"{', and '.join(said)}." if said else f"These games show no clear gain or loss for any {self.kind}."

    def axis(self, answer: lab.Comparison, start: Start, chosen: Mapping[str, str]) -> str:
        what = "win rate, in percentage points" if answer.is_rate else "lead over the others' mean score, in points"
        return f"What the change does to each one's {what}"

    def bars(self, answer: lab.Comparison) -> list[Bar]:
        return self._bars(answer, {key: key for key in answer.estimates})


class SeatQuestion(StrategyQuestion):
    words = "Does a seat gain?"
    asks: ClassVar[Json] = {"by": "seat"}
    article = "the "
    kind = "seat"

    def suits(self, start: Start) -> bool:
        return len(start.game.players) > 1


class HeadStartQuestion(PlainQuestion):
    words = "What head start does a seat need?"
    function = "balance"

    def suits(self, start: Start) -> bool:
        return len(start.game.players) > 1

    def dropdowns(self, start: Start) -> dict[str, Dropdown]:
        seats = seat_words(start.game.rules)
        given = choices(start.game.rules.plain).given
        return {
            "seat": Dropdown("Give it to", {"-1": seats["-1"]} | seats),
            "head_start": Dropdown("Head start in", {POINTS: given[POINTS]} | given),
        }

    def title(self, start: Start, chosen: Mapping[str, str]) -> str:
        seat, thing = (dropdown.options[chosen[key]] for key, dropdown in self.dropdowns(start).items())
        return f"What head start does {seat} need, in {thing}?"

    def fewest_games(self, start: Start, chosen: Mapping[str, str]) -> int:
        return FEWEST_GAMES

    def options(self, chosen: Mapping[str, str]) -> Json:
        return {"head_start": chosen["head_start"], "seat": int(chosen["seat"])}

    def axis(self, answer: Any, start: Start, chosen: Mapping[str, str]) -> str:
        thing = self.dropdowns(start)["head_start"].options[chosen["head_start"]]
        return f"The head start that gives a fair share of the wins, in {thing}"

    def bars(self, answer: Any) -> list[Bar]:
        if answer.value is None:
            return []
        return [bar("head start", answer.value, answer.low, answer.high, None, answer.verdict == "found")]

    def example(self, answer: Any) -> tuple[str, str]:
        played = answer.results[answer.results["finished"]]["side"].unique()
        side = min(played, key=lambda side: abs(float(side) - (answer.value or 0)))
        return side, f"with a head start of {side}" if float(side) else "with no head start"


class BestMoveQuestion(PlainQuestion):
    function = "rank"

    def label(self, start: Start) -> str:
        return "Which move is best?" if start.is_position else "Which opening is best?"

    def suits(self, start: Start) -> bool:
        return 1 < len(start.game.moves()) <= MOST_SIDES

    def fewest_games(self, start: Start, chosen: Mapping[str, str]) -> int:
        return SEEDS_TOGETHER * len(start.game.moves())

    def call(self, start: Start, change: Json, chosen: Mapping[str, str], games: int, seed: int) -> Call:
        """A ranking of the moves that the change allows, each named by the words on its button."""
        game = start.changed(change)
        if len(moves := game.moves()) < 2:
            raise GameError("With this change there is only one move to choose from.")
        words = [game.describe(move)[:LONGEST_NAME] for move in moves]
        names = words if len(set(words)) == len(moves) else map(str, moves)
        sides = {name: [str(move)] for name, move in zip(names, moves, strict=True)}
        return super().call(start, change, chosen, games, seed)._replace(arguments=(game.name, sides))

    def axis(self, answer: Any, start: Start, chosen: Mapping[str, str]) -> str:
        return "Each move against the best one, in points of the mover's final lead"

    def bars(self, answer: Any) -> list[Bar]:
        rows = answer.table.dropna(subset="behind").itertuples()
        return [bar(it.Index, -it.behind, -it.high, -it.low, _error(it), not it.contender) for it in rows]

    def example(self, answer: Any) -> tuple[str, str]:
        return answer.best, f"that begins with “{answer.best}”"


class WorthQuestion(PlainQuestion):
    words = "What is each card or building worth?"
    function = "worth"

    def suits(self, start: Start) -> bool:
        return bool(start.game.rules.gifts())

    def dropdowns(self, start: Start) -> dict[str, Dropdown]:
        gifts = start.game.rules.gifts()
        return {"things": Dropdown("Ask about", {"": f"all {len(gifts)}", **gifts})}

    def title(self, start: Start, chosen: Mapping[str, str]) -> str:
        thing = start.game.rules.gifts().get(chosen["things"])
        return f"What is “{thing}” worth?" if thing else self.words

    def fewest_games(self, start: Start, chosen: Mapping[str, str]) -> int:
        return FEWEST_SEEDS * (1 + (1 if chosen["things"] else len(start.game.rules.gifts())))

    def options(self, chosen: Mapping[str, str]) -> Json:
        return {key: value for key, value in chosen.items() if value}

    def axis(self, answer: Any, start: Start, chosen: Mapping[str, str]) -> str:
        return "What it adds to the score of a player who gets it free, in points"

    def bars(self, answer: Any) -> list[Bar]:
        rows = answer.table.dropna(subset="worth").itertuples()
        return [bar(it.label, it.worth, it.low, it.high, _error(it), bool(it.clear)) for it in rows]

    def example(self, answer: Any) -> tuple[str, str]:
        thing = answer.table.index[0]
        label = answer.table["label"].iloc[0]
        rows = answer.results[(answer.results["side"] == thing) & answer.results["finished"]]
        seat = ordinal(rows["game"].min() % rows["seat"].nunique() + 1)  # each seat gets it in turn
        return thing, f"in which the {seat} seat is given “{label}”"


def _error(row: Any) -> float:
    """A rough standard error. It only chooses how many digits are shown."""
    return float(row.high - row.low) / 4


QUESTIONS: dict[str, PlainQuestion] = {
    "fairer": FairerQuestion(),
    "shorter": ShorterQuestion(),
    "closer": CloserQuestion(),
    "strategy": StrategyQuestion(),
    "seat": SeatQuestion(),
    "head start": HeadStartQuestion(),
    "best": BestMoveQuestion(),
    "worth": WorthQuestion(),
}


def bar(label: str, value: float, low: float, high: float, error: float | None, clear: bool) -> Bar:
    """A bar for an estimate. `error` chooses how many digits are shown, and with None the numbers are whole."""

    def worded(number: float) -> str:
        return f"{number:+,.0f}".replace("-", "−").replace("+0", "0") if error is None else figure(number, error, True)

    if not (isfinite(low) and isfinite(high)):
        return Bar(label, float(value), None, worded(value), "no interval", False)
    return Bar(label, float(value), (float(low), float(high)), worded(value), f"{worded(low)} to {worded(high)}", clear)
