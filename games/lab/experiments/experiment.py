"""Playing several sides on the same seeds, in one round or in many, while the answer so far can be watched."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, permutations
from math import lcm
from typing import Any, Self, TypeVar

from games.core.game import Game
from games.core.house_rules import Stored, read_house_rules
from games.errors import GameError
from games.inputs.validation import Field
from games.lab.answer import Answer
from games.lab.experiments.quantities import kind_asked, kinds_of
from games.lab.experiments.question import FIRST_BOT, Question
from games.lab.experiments.sides import Side, check_house_rules
from games.lab.experiments.study import MIXED, Study, read_question
from games.lab.runs.plan import Bots, Measure, Plan, chosen_seed, greedy_styles, plan, read_bots, starting_game
from games.lab.runs.runner import Batch, Run, Runner
from games.lab.simulation import caveats, checked

A = TypeVar("A", bound=Answer)
FEWEST_FOR_A_STYLE = 5
MOST_ORDERS = 6


class Experiment:
    """Use it in a `with` block: call `prepare` once, and then `answer`, or `play` for each round.

    `options` are those of `simulate`, with `watch` and `stop`. Without `bots` among them, the seeds are shared among
    tables of each greedy style, if `n` seeds are enough for that. With `mixed`, the styles sit at one table instead.
    """

    def __init__(
        self, game: str | Game, of: str | Measure | None, n: int, options: Mapping[str, Any], mixed: bool = False
    ) -> None:
        shared = dict(options)
        self._watch = shared.pop("watch", None)
        if not (self._watch is None or callable(self._watch)):
            Field(self._watch, "watch").expected("a function, which is given the answer so far")
        self._is_seeded = shared.get("seed") is not None
        running = [shared.pop(option, None) for option in ("workers", "executor", "stop")]
        shared = checked(shared) | {"seed": chosen_seed(shared.get("seed"))}
        if callable(of):
            if shared.get("measure"):
                raise GameError("Give a function as of= or as measure=, not both.")
            shared["measure"] = of
        bots = shared.pop("bots", None)
        self._start = starting_game(game, shared.get("start"))
        self._typed: dict[str, Any] = {}
        if (house_rules := shared.get("house_rules")) is not None:
            variants = shared.get("variants", self._start.rules.variants if self._start else None)
            self._typed, shared["variants"] = read_house_rules(house_rules, variants)
            shared["house_rules"] = Stored(self._typed)  # checked in `prepare`, on all sides together
        self._game = game
        self._of = of
        self._n = n
        self._base = plan(game, "greedy" if bots is None else bots, **shared)
        self._shared = shared | {"players": list(self._base.players)}
        self.sample = self._base.sample()
        """A game such as every side starts from."""
        self.sample.play(*self._base.opening)
        self._is_mixed = mixed and bots is None
        self._tables: list[Bots] = self._default_tables() if bots is None else [bots]
        self.sides: list[Side] = []
        """As given to `prepare`, each with a name of its own, and then any others that have been played."""
        self._own: Any = None
        self._plans: dict[str, list[tuple[str, Plan]]] = {}
        self._kinds: tuple[str, ...] = ()
        self._things: tuple[str, ...] = ()
        self._done = Run([], [])
        self._runner = Runner(*running, quiet=self._watch is not None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._runner.__exit__(*error)

    @property
    def stopped(self) -> bool:
        """By the `stop` event or by Ctrl+C. After that, `play` adds no games."""
        return self._runner.stopped

    def prepare(self, sides: Sequence[Side], seat: int | None = None, bot: str | None = None) -> Question:
        """Check the sides and the question, so that a mistake is reported before the run and not after it."""
        self.sides = _told_apart(sides)
        if any(side.bot for side in sides):
            if not self._base.rotate:
                raise GameError("Bots are compared in every seat in turn, so rotate=False can't be used here.")
            self._own = FIRST_BOT
        elif any("moves" in side.options for side in sides):
            self._own = self.sample.to_move
        plans = [self._plans_of(side)[0][1] for side in self.sides]
        first_games = [each.sample() for each in plans]
        check_house_rules(self._typed, self.sides, first_games, self._start is not None)
        asked = kind_asked(self._of, plans)
        self._kinds = tuple(dict.fromkeys([*kinds_of(plans), *([asked] if asked else [])]))
        self._things = tuple(self.sample.rules.counts(self.sample.state, 0))
        batches = self.planned().done.batches
        measures = self._trial(batches[0]) if self._base.measure else {}
        of = next(iter(measures)) if callable(self._of) else self._of
        return read_question(batches, self._own, of, seat, bot, measures)

    def planned(self) -> Study:
        """A study of no games yet, which has every side at every table."""
        batches = self._batches(self.sides, self._shared_in_turn(range(len(self._tables))))
        return self._study(Run(batches, [[] for _ in batches]))

    def answer(self, answer_from: Callable[[Study], A]) -> A:
        """Play every side on all `n` seeds. The tables advance together, so an early answer has every style."""
        shares = self._shared_in_turn(range(self._n)) if self._is_mixed else self._shared_in_blocks()
        return answer_from(self._play(self.sides, shares, answer_from))

    def play(
        self, sides: Sequence[Side], numbers: Iterable[int], answer_from: Callable[[Study], Answer] | None = None
    ) -> Study:
        """One round: the seeds of these numbers, on each side. The study has the games of all rounds so far.

        A number means the same luck, style and seating in any round. `answer_from` makes the answer so far.
        """
        return self._play(sides, self._shared_in_turn(numbers), answer_from)

    def _play(
        self, sides: Sequence[Side], shares: Sequence[Sequence[int]], answer_from: Callable[[Study], Answer] | None
    ) -> Study:
        self.sides += [side for side in sides if side.name not in [known.name for known in self.sides]]

        def look(done: Run) -> str | None:
            if answer_from is None or not self._is_broad(study := self._study(done)):
                return None
            try:
                answer = answer_from(study)
            except GameError:
                return None  # Nothing can be compared yet. Any lasting fault is raised by the final answer.
            if self._watch:
                self._watch(answer)
            return answer.brief

        is_seen = self._watch or self._runner.shows_progress
        study = self._study(self._runner.play(self._batches(sides, shares), look if is_seen else None))
        self._done = study.done
        return study

    def _study(self, this_round: Run) -> Study:
        batches = [*self._done.batches, *this_round.batches]
        outcomes = self._done.outcomes + this_round.outcomes
        return Study(Run(batches, outcomes, this_round.is_running), [side.name for side in self.sides], self._own)

    def _is_broad(self, study: Study) -> bool:
        """Whether two styles have played on two sides, so that no answer is of one style alone."""
        sides = defaultdict(set)
        for batch, outcomes in study.played():
            if outcomes:
                sides[batch.labels["style"]].add(batch.labels["side"])
        needed = 1 if self._is_mixed else min(2, len(self._tables))
        return sum(len(played) >= min(2, len(self.sides)) for played in sides.values()) >= needed

    def _default_tables(self) -> list[Bots]:
        styles = greedy_styles(self.sample.name)
        if not self._is_mixed:
            return [*styles] if self._n >= FEWEST_FOR_A_STYLE * len(styles) else ["greedy"]
        if len(styles) < 2:
            raise GameError(f"{self.sample.spec.title} has only one style of greedy bot. Seat others with bots=.")
        # Each order of the styles is turned once round, which gives every style every seat.
        orders = [[styles[0], *others] for others in islice(permutations(styles[1:]), MOST_ORDERS)]
        seats = range(len(self._base.players))
        return [
            [order[(seat + turn) % len(order)] for seat in seats] for order in orders for turn in range(len(styles))
        ]

    def _plans_of(self, side: Side) -> list[tuple[str, Plan]]:
        """For each table, with its style."""
        if side.name not in self._plans:
            options = side.laid_over(self._shared, self.sample.spec, self._start)
            made = plan(self._game, self._tables[0], **options)
            self._plans[side.name] = [self._seated(made, table, side) for table in self._tables]
        return self._plans[side.name]

    def _seated(self, made: Plan, table: Bots, side: Side) -> tuple[str, Plan]:
        bots = read_bots(table, made.spec.name)
        made = replace(made, bots=tuple(bots * (len(made.players) // len(bots))), is_seeded=self._is_seeded)
        style = ", ".join(dict.fromkeys(name for name, _ in made.bots[self._own is FIRST_BOT :]))
        if side.bot:
            made = made.led_by(side.bot)
        return (MIXED, replace(made, rotate=self._own is FIRST_BOT)) if self._is_mixed else (style, made)

    def _shared_in_blocks(self) -> list[range]:
        """For each table, one run of seed numbers. People quote results by their seed, so this sharing must stay."""
        tables = len(self._tables)
        return [range(self._n * table // tables, self._n * (table + 1) // tables) for table in range(tables)]

    def _shared_in_turn(self, numbers: Iterable[int]) -> list[list[int]]:
        """For each table, its seed numbers. This serves rounds, where the number of seeds is not known beforehand."""
        tables = len(self._tables)
        # The order moves on by one after each cycle, or a style could always meet the compared bot in the same seat.
        cycle = lcm(tables, len(self._base.players))
        shares: list[list[int]] = [[] for _ in range(tables)]
        for number in numbers:
            shares[(number + number // cycle) % tables].append(number)
        return shares

    def _batches(self, sides: Sequence[Side], shares: Sequence[Sequence[int]]) -> list[Batch]:
        return [
            Batch(replace(made, kinds=self._kinds, things=self._things), share, {"side": side.name, "style": style})
            for place, share in enumerate(shares)
            for side in sides
            for style, made in [self._plans_of(side)[place]]
            if share
        ]

    def _trial(self, batch: Batch) -> Mapping[str, Sequence[Any]]:
        """One game shows what a measure gives."""
        done = self._runner.play([batch._replace(numbers=[0])])
        if not done.played:
            raise GameError(f"There is nothing to compare. {' '.join(caveats(done))}")
        measures = done.outcomes[0][0].measured or {}
        if callable(self._of) and not measures:
            limit = self._base.most_moves
            raise GameError(f"A trial game was unfinished after {limit:,} moves, so there is nothing to measure.")
        if callable(self._of) and len(measures) > 1:
            first = next(iter(measures))
            raise GameError(f"of= asks about one number. For several, give the function as measure=, and of={first!r}.")
        return measures


def _told_apart(sides: Sequence[Side]) -> list[Side]:
    names = [side.name for side in sides]
    return [
        side._replace(name=f"{side.name} ({place + 1})") if names.count(side.name) > 1 else side
        for place, side in enumerate(sides)
    ]
