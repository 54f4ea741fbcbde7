"""`lab.balance`: finding the head start, house rule or amount at which a measure meets its target."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from math import ceil, inf
from statistics import pstdev
from typing import Any

from games.core import new_game
from games.core.game import Game
from games.core.house_rules import Stored
from games.core.variant_memory import POINTS
from games.errors import GameError
from games.inputs.validation import LARGEST, Field
from games.lab.balance_search.adjustments import Adjustment, HeadStart, HouseRule, read_adjustment
from games.lab.balance_search.answer import Balance, Goal, Level, SearchResult
from games.lab.balance_search.rescoring import Rescored
from games.lab.experiments.budgets import usual_games
from games.lab.experiments.experiment import Experiment
from games.lab.experiments.question import OF_A_GAME, OF_A_PLAYER, Question, read_whose
from games.lab.experiments.study import Study
from games.lab.runs.plan import Measure, plan, read_bots
from games.lab.simulation import count
from games.lab.stats.root_finding import ABOVE, BELOW, Probe, Search

FEWEST_GAMES = 48
ROUNDS = 25


def balance(
    game: str | Game,
    change: str | Mapping[str, Any] | None = None,
    *,
    head_start: str | None = None,
    target: float | str | None = None,
    between: Sequence[float] | None = None,
    of: str | Measure | None = None,
    seat: int | None = None,
    bot: str | None = None,
    n: int | None = None,
    **options: Any,
) -> Balance:
    """Find the number at which a measure meets a target, in at most `n` games. See docs/analysts/questions.md.

    - `change`: a house rule's key, or a data rule with `"?"` as its amount
    - `head_start`: in place of that, `"points"` or a holding to give to `seat`, which is the last by default
    - `of`, `seat`, `bot`: the measure, as in `compare`. By default the last seat's win rate
    - `target`: a number, or the name of a bot that `bot` is to equal. For a win rate, a fair share by default
    - `between`: the lowest and the highest value to try. By default the search finds its own range
    - `n`: by default 800, or 400 with a data rule or a variant
    - the other options of `compare`
    """
    has_variants = isinstance(change, Mapping) or bool(options.get("variants"))
    n = usual_games(has_variants) if n is None else count(n, FEWEST_GAMES)
    if isinstance(target, str):
        if bot is None:
            raise GameError(
                f"target is a number, or a bot's name. To make a bot equal {target!r}, name it with bot=.", "target"
            )
        if options.get("bots") is None:
            table = plan(game, players=options.get("players"), start=options.get("start")).players
            options["bots"] = [(bot, target)[place % 2] for place in range(len(table))]
    with Experiment(game, of, n // 4, options) as experiment:
        sample = experiment.sample
        adjustment = read_adjustment(sample, change, head_start, seat)
        if between is not None:
            adjustment.keep_between(between)
        run = _Run(experiment, adjustment, n, _position(game, options))
        names = list(dict.fromkeys(name for name, _ in read_bots(options.get("bots") or "greedy", sample.name)))
        is_shared = (of or "won") in OF_A_PLAYER
        if isinstance(adjustment, HeadStart) and bot is None and (is_shared or seat is not None or of == "score"):
            seat = adjustment.seat
        elif seat is None and target is None and len(names) == 2 and of not in OF_A_GAME and bot in (None, *names):
            bot, target = names[::-1] if bot == names[1] else names
        elif seat is None and bot is None and is_shared:
            seat = -1
        # With a head start, seat= says who gets it, so it may stand beside bot=.
        seat = None if isinstance(adjustment, HeadStart) and bot is not None else seat
        question = experiment.prepare([adjustment.side(step) for step in run.ladder[0]], seat, bot)
        if of is None:
            question = replace(question, of="won", is_rate=True)
        if seat == -1 and not question.called:
            question = replace(question, called="The last seat")
        return run.answer(_read_goal(question, target, len(sample.players), names))


def _position(game: str | Game, options: Mapping[str, Any]) -> Any:
    start = game if isinstance(game, Game) else options.get("start")
    return start.position() if start else options.get("position")


def _read_goal(question: Question, target: object, players: int, bots: Sequence[str]) -> Goal:
    if isinstance(target, str):
        read_whose(None, target, players, bots)
        if target == question.whose or question.of in OF_A_GAME:
            raise GameError(
                "The target must be another bot than bot=, and of= something that each player has.", "target"
            )
        return Goal(question, 0, rival=replace(question, whose=target))
    if target is None:
        if question.of not in ("won", "edge"):
            raise GameError(f"{question.subject} has no usual target. Give one, as target=.", "target")
        return Goal(question, 1 / players if question.of == "won" else 0, is_fair=True)
    number = Field(target, "target").number(-LARGEST, LARGEST)
    if question.is_rate and not 0 < number < 1:
        raise GameError(f"target: a rate lies between 0 and 1, such as 0.25 for 25%. This is {number:g}.", "target")
    return Goal(question, number)


class _Run:
    def __init__(self, experiment: Experiment, adjustment: Adjustment, games: int, position: Any) -> None:
        self._experiment = experiment
        self._adjustment = adjustment
        self._position = position
        self._left = games
        self._round = 4 * max(2, round(games / ROUNDS / 8))
        self._next_seed = 0
        self._steps: dict[str, int] = {}
        self._allowed: dict[int, bool] = {}
        self._endless: list[int] = []
        self._trial: Study | None = None
        self.ladder = adjustment.ladder(self._is_allowed)
        if sum(map(len, self.ladder)) < 2:
            raise GameError(f"The rules accept no other {adjustment.name} in this range, so there is nothing to find.")

    def answer(self, goal: Goal) -> Balance:
        return self._by_rescoring(goal) or self._by_search(goal)

    def _is_allowed(self, step: int) -> bool:
        adjustment = self._adjustment
        sample = self._experiment.sample
        if any((step - end) * (end - adjustment.origin) >= 0 for end in self._endless):
            return False
        if step not in self._allowed and isinstance(adjustment, HouseRule):
            try:
                game = new_game.new(
                    sample.name,
                    sample.players,
                    0,
                    position=self._position,
                    edition=sample.edition,
                    house_rules=Stored(adjustment.options(step)["house_rules"]),
                    variants=sample.rules.variants,
                )
                if game.over:
                    self._allowed[step] = False
            except GameError:
                self._allowed[step] = False
        return self._allowed.setdefault(step, adjustment.least <= step <= adjustment.most)

    def _seeds(self, how_many: int) -> range:
        self._next_seed += how_many
        return range(self._next_seed - how_many, self._next_seed)

    def _play(self, steps: Sequence[int], seeds: range, answer_from: Callable[[Study], Balance] | None) -> Study:
        sides = [self._adjustment.side(step) for step in steps]
        self._steps |= {side.name: step for side, step in zip(sides, steps, strict=True)}
        self._left -= len(seeds) * len(steps)
        return self._experiment.play(sides, seeds, answer_from)

    def _by_search(self, goal: Goal) -> Balance:
        adjustment = self._adjustment
        search = Search(adjustment.origin, self.ladder, self._left, goal.limits, self._is_allowed)
        if self._trial and self._trial.done.played and self._is_allowed(0):
            search.record(Probe(0), (goal.values(self._trial, "0") - goal.target).tolist())

        def record(into: Search, study: Study) -> Search:
            for probe in probes:
                values = goal.values(study, adjustment.side(probe.value).name)
                into.record(probe, (values[values.index >= seeds.start] - goal.target).tolist())
            return into

        def so_far(study: Study) -> Balance:
            copy = deepcopy(search, {id(self): self})
            return Balance(study, goal, adjustment, self._found(record(copy, study), study, goal, False))

        while (probes := search.next_round()) and (size := min(self._round, self._left // len(probes))):
            seeds = self._seeds(size)
            study = self._play([probe.value for probe in probes], seeds, so_far)
            probes = [probe for probe in probes if not self._is_endless(study, probe)]
            record(search, study)
            if self._experiment.stopped:
                break
        return Balance(study, goal, adjustment, self._found(search, study, goal, not self._experiment.stopped))

    def _is_endless(self, study: Study, probe: Probe) -> bool:
        """Where most games don't finish, the search goes no further out."""
        games = [game for _, games in study.played(self._adjustment.side(probe.value).name) for game in games]
        if probe.value != self._adjustment.origin and sum(game.finished for game in games) < len(games) / 2:
            self._endless.append(probe.value)
        return probe.value in self._endless

    def _found(self, search: Search, study: Study, goal: Goal, is_last: bool) -> SearchResult:
        levels = {}
        for step in sorted(search.samples):
            values = goal.values(study, self._adjustment.side(step).name)
            levels[step] = Level(len(values), goal.level(study, values))
        crossing = search.crossing(is_last)
        if crossing.estimate is not None and not self._is_allowed(estimate := round(crossing.estimate)):
            crossing = crossing._replace(estimate=min(levels, key=lambda step: abs(step - estimate)))
        others = search.other_crossings() if levels else []
        return SearchResult(
            crossing, levels, is_last, search.out_of_reach(is_last), others, endless=tuple(self._endless)
        )

    def _by_rescoring(self, goal: Goal) -> Balance | None:
        """None unless this is a head start in points, and a trial shows that it changes no move."""
        adjustment = self._adjustment
        sample = self._experiment.sample
        question = goal.question
        if not isinstance(adjustment, HeadStart) or adjustment.thing != POINTS or question.of != "won":
            return None
        seat = adjustment.seat % len(sample.players)
        if question.whose != seat or POINTS in sample.rules.counts(sample.state, seat):
            return None

        def so_far(study: Study, is_last: bool = False) -> Balance:
            result = self._rescored(Rescored(study, self._steps, seat), goal, is_last)
            return Balance(study, goal, adjustment, result)

        trial = self._seeds(self._round)
        study = self._trial = self._play([0], trial, None)
        if not (needs := Rescored(study, self._steps, seat).needs):
            return None
        # Both ways, and far enough to turn most results, so that a bot which plays to the score would show it.
        far = ceil(max(abs(needs[len(needs) // 2]) + pstdev(needs), 2))
        self._play([far], trial[::2], None)
        study = self._play([-far], trial[1::2], None)
        is_alike = all(study.unchanged("0", str(step)) for step in (far, -far))
        if not (is_alike and Rescored(study, self._steps, seat).is_won_by_points):
            return None
        # Near the answer, so that a rare reaction to the head start that the trial missed is still in the games.
        for size in (self._left // 4, self._left - self._left // 4):
            step = Rescored(study, self._steps, seat).crossing(goal.target).estimate or 0
            study = self._play([int(step)], self._seeds(size), so_far)
        return so_far(study, not self._experiment.stopped)

    def _rescored(self, games: Rescored, goal: Goal, is_last: bool) -> SearchResult:
        least = self._adjustment.least
        most = self._adjustment.most
        estimate, low, high = crossing = games.crossing(goal.target)
        assert estimate is not None
        beyond = 0
        if high <= least:
            beyond = ABOVE
        elif low >= most:
            beyond = BELOW
        estimate = min(max(int(estimate), least), most)
        marks = [int(step) for step in (0, low, estimate, high) if abs(step) < inf]
        reach = max(1, (max(marks) - min(marks)) // 2)
        steps = {min(max(step, least), most) for step in (min(marks) - reach, *marks, max(marks) + reach)}
        steps |= {least, most} if beyond else set()
        levels = {step: Level(len(games.needs), games.level(step)) for step in sorted(steps)}
        return SearchResult(crossing._replace(estimate=estimate), levels, is_last, beyond, is_rescored=True)
