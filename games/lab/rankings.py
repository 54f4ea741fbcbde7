"""`lab.rank`: many moves, bots or rule sets in order."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan, nan
from statistics import fmean
from typing import Any

from games.core.game import Game
from games.errors import GameError
from games.inputs.validation import Field
from games.lab import plots
from games.lab.answer import Answer
from games.lab.experiments.budgets import usual_games
from games.lab.experiments.experiment import Experiment
from games.lab.experiments.phrases import some_of, within_a_sentence
from games.lab.experiments.question import Question
from games.lab.experiments.sides import Side, read_side
from games.lab.experiments.study import Study, across_styles
from games.lab.runs.plan import Measure
from games.lab.simulation import caveats, count
from games.lab.stats.elimination import SEEDS_TOGETHER, Elimination, Standings
from games.lab.stats.intervals import ALPHA
from games.lab.stats.root_finding import RARE_EVENT_GAMES
from games.wording import counted, listing

MOST_SIDES = 200


def rank(
    game: str | Game,
    sides: Sequence[Any] | Mapping[str, Any] | None = None,
    *,
    of: str | Measure | None = None,
    seat: int | None = None,
    bot: str | None = None,
    lowest: bool = False,
    n: int | None = None,
    **options: Any,
) -> "Ranking":
    """Say which of many sides is best, in at most `n` games. A side that is clearly behind gets no more of them.

    - `sides`: a list of what `compare` takes as a side, or a dict that names them. By default, a game's legal moves
    - `lowest`: the best side has the least of the measure, and not the most
    - `n`: by default 800, or 400 with a data rule or a variant
    - the other arguments are those of `compare`
    """
    sign = -1 if Field(lowest, "lowest").flag() else 1
    if sides is None:
        sides = _legal_moves(game if isinstance(game, Game) else options.get("start"), options.get("moves"))
    named = _named(sides)
    fewest = SEEDS_TOGETHER * len(named)
    if n is not None and count(n) < fewest:
        raise GameError(
            f"n counts the games of all sides together. For {len(named)} sides it must be {fewest} or more.", "n"
        )
    with Experiment(game, of, (n or usual_games(False)) // len(named), options) as experiment:
        question = experiment.prepare([_read(name, side, experiment.sample) for name, side in named], seat, bot)
        has_variants = any("variants" in side.options for side in experiment.sides) or bool(options.get("variants"))
        n = n or max(fewest, usual_games(has_variants))
        elimination = Elimination([side.name for side in experiment.sides], n, question.difference)

        def results(study: Study) -> tuple[dict[str, dict[int, float]], list[str]]:
            values: Any = {side: (sign * study.values(question, side)).to_dict() for side in study.sides}
            return values, _unsound(study)

        def so_far(study: Study) -> Ranking:
            return Ranking(study, question, elimination.so_far(*results(study)), sign)

        while seeds := elimination.next_round():
            study = experiment.play(
                [side for side in experiment.sides if side.name in elimination.remaining], seeds, so_far
            )
            if not study.is_complete:
                return so_far(study)
            standings = elimination.finish_round(*results(study))
        return Ranking(study, question, standings, sign)


def _legal_moves(game: object, first: Any) -> dict[str, Any]:
    if not isinstance(game, Game):
        raise GameError("List the sides to rank: moves, bots or rule sets. Or give a game, to rank its legal moves.")
    game = game.fork()
    game.play(*([first] if isinstance(first, str) else first or ()))
    if game.over:
        raise GameError("That game is over, so there is no move to rank. Go back some moves first.")
    if len(moves := game.moves()) == 1:
        raise GameError(f"“{moves[0]}” is the only legal move, so there is nothing to rank.")
    return {str(move): {"moves": move} for move in moves}


def _named(sides: object) -> list[tuple[str | None, Any]]:
    named: list[tuple[str | None, Any]]
    if isinstance(sides, Mapping):
        named = [(Field(name, "sides", "A side's name").text(100), side) for name, side in sides.items()]
    elif isinstance(sides, list | tuple):
        named = [(None, side) for side in sides]
    else:
        Field(sides, "sides").expected("a list of moves, bots or rule sets, or a dict that names them")
    if not 2 <= len(named) <= MOST_SIDES:
        raise GameError(f"rank takes from 2 to {MOST_SIDES} sides, not {len(named)}.", "sides")
    return named


def _read(name: str | None, given: Any, sample: Game) -> Side:
    """A move's name is its text, so that the best one can be played."""
    side = read_side(given, sample)
    is_move = side.options.keys() == {"moves"} and not side.bot
    return side._replace(name=name or (side.name.strip("“”") if is_move else side.name))


def _unsound(study: Study) -> list[str]:
    return [side for side in study.sides if not study.is_sound(side, side)] if caveats(study.done) else []


class Ranking(Answer):
    """`best` has the best estimate. `contenders` can't be told from the best, and `clear` says that there is only one.

    In the table, `behind` is the gap to `best` on the seeds that both played. `low` and `high` bound the gap to the
    side that truly is best. All of these intervals hold together, 19 times in 20.
    """

    def __init__(self, study: Study, question: Question, standings: Standings, sign: int) -> None:
        import pandas

        self._study = study
        self._question = question
        self._standings = standings
        self._sign = sign
        self.results = study.rows
        self.games = study.done.played
        self._values = {side: study.values(question, side).tolist() for side in standings.order}
        self._unsound = _unsound(study)
        if sum(map(bool, self._values.values())) < 2:
            raise GameError(
                f"Fewer than two sides gave a result, so there is no order. {' '.join(caveats(study.done))}"
            )
        self.best = standings.order[0]
        self.contenders = standings.contenders
        self.clear = len(self.contenders) == 1
        rows = [
            (side, len(values), fmean(values or [nan]), *standings.behind[side][:3], side in self.contenders)
            for side, values in self._values.items()
        ]
        columns = ["side", "seeds", "mean", "behind", "low", "high", "contender"]
        self.table = pandas.DataFrame(rows, columns=columns).set_index("side")
        self.brief = f"{self.best} leads; {len(self.contenders)} of {len(rows)} may be best"
        self.sentences = [*self._answer(), *self._method()]

    def _said(self, side: str) -> str:
        return f"“{side}”" if isinstance(self._study.own, int) else side

    def _answer(self) -> Iterator[str]:
        question = self._question
        order = self._standings.order
        best = self._said(self.best)
        lead = self._standings.leads[self.best, order[1]]
        measure = within_a_sentence(question.subject)
        if self._sign < 0:
            measure += " (the lowest is best)"
        if self.clear:
            yield f"Of the {len(order)}, {best} is best, by {measure}."
        else:
            others = some_of([self._said(side) for side in self.contenders[1:]])
            others = "any of the others" if 2 < len(self.contenders) == len(order) else others
            yield f"Of the {len(order)}, {best} did best, by {measure}. But these games can't tell it from {others}."
        gap = question.with_unit(question.worded(lead.mean, lead.error, True))
        interval = f" (95% interval {question.worded_range(lead, True)})" if lead.has_interval else ""
        if not isnan(lead.mean):
            yield f"Its lead over {self._said(order[1])} is {gap}{interval}."
        if not self.clear and (beaten := order[len(self.contenders) :]) and len(self._unsound) == 0:
            yield f"Clearly not the best: {some_of([self._said(side) for side in beaten])}."
        if self.clear:
            a, b = (order[1], self.best) if self._sign > 0 else (self.best, order[1])
            yield across_styles(lead, self._study.differences(question, a, b, ALPHA / len(order)))
        alike = [side for side in self.contenders[1:] if self._values[side] == self._values[self.best]]
        if alike and len(self._values[self.best]) >= 2 * SEEDS_TOGETHER:
            yield f"{best} had the same result on every seed as {some_of([self._said(side) for side in alike])}."
        if self._unsound:
            yield f"Too many games were unfinished to judge {listing(map(self._said, self._unsound))}."

    def _method(self) -> Iterator[str]:
        seeds = [len(values) for values in self._values.values()]
        if self._study.is_complete and min(seeds) < max(seeds) and not self._unsound:
            yield f"The closest sides played {counted(max(seeds), 'seed')}. The first to drop out played {min(seeds)}."
        beaten = [len(values) for side, values in self._values.items() if side not in self.contenders]
        if beaten and min(beaten) < RARE_EVENT_GAMES and not self._question.is_rate:
            yield f"A large gain that comes in only a few games of a hundred may not have shown in {min(beaten)} seeds."
        if len(seeds) > 2:
            yield "The intervals are widened for the many comparisons, so that all of them hold together."
        yield from self._study.method_by_games(self._question, ", on shared seeds")

    def plots(self) -> dict[str, Any]:
        is_rate = self._question.is_rate
        shown = self._standings.order[: plots.MOST_RANGES]
        behind = {side: self._standings.behind[side] for side in shown if self._values[side]}
        axis = self._question.heading("behind the best")
        title = "How far behind"
        if len(shown) < len(self._values):
            title += f", for the first {len(shown)}"
        return {title: plots.ranges(behind, axis, 0, is_rate)}

    def rows(self) -> list[list[str]]:
        question = self._question
        rows = [["", "seeds", "mean", question.heading("behind the best", short=True), "95% interval", ""]]
        error = min((it.error for it in self._standings.behind.values() if it.error > 0), default=0)
        for side, values in self._values.items():
            behind = self._standings.behind[side]
            mean = question.worded(fmean(values), error) if values else "unknown"
            ends = [question.worded(end, error, True).removeprefix("+") for end in behind[:3]]
            if side in self._unsound:
                verdict = "too many unfinished"
            elif side in self.contenders:
                verdict = "best" if self.clear else "may be best"
            else:
                verdict = "behind"
            interval = f"{ends[1]} to {ends[2]}" if behind.has_interval else f"{ends[1]} or more"
            rows.append([side, str(len(values)), mean, ends[0], interval, verdict])
        return rows
