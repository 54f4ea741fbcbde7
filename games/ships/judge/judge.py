"""The judge itself: it takes the move that is worth most, and names the runners-up for a search."""

from collections.abc import Sequence
from functools import cached_property, partial
from math import inf
from pathlib import Path
from random import Random

from games.core.judge import Judge
from games.core.move import Move
from games.core.rules import Rules
from games.core.variant import overrides
from games.ships.judge import forecast
from games.ships.judge.move_values import Appraisal
from games.ships.judge.player_values import Worth
from games.ships.judge.scaling import habits_for
from games.ships.judge.stage_values import NO_PREMIUMS, Premiums, Taste, share_left, shared_taste
from games.ships.judge.styles import BALANCED, STYLES
from games.ships.judge.valuation import ShipsValuation
from games.ships.judge.variant_positions import GOALS, Standings
from games.ships.judge.variant_search import Lines, Trials
from games.ships.rules import Ships
from games.ships.state import State

SHORTLIST = {"": 4, "berth": 3, "space": 3, "card": 3, "upgrade": 2, "retrieve": 2}
"""How many moves of each step deserve a look ahead. At the other steps little is at stake."""
ALPHA = 4.0
"""A move that seems worse than the best by more VP than this is not looked at."""
PERIOD = 3
"""The rounds until the judge asks again what the variants make of goods, and which prizes they offer."""


class ShipsJudge(Judge[State]):
    styles = STYLES
    balanced = BALANCED
    forecast_weights = Path(__file__).with_name("forecast.toml")
    weighs_effects = True
    changes_state = False

    def __init__(self, rules: Rules[State], style: str | None) -> None:
        super().__init__(rules, style)
        assert isinstance(rules, Ships)
        self._numbers = rules.numbers
        self.habits = habits_for(rules.numbers)
        hooks = ("refuse", "after_move", "after_turn", "extra_points")
        self._is_varied = any(overrides(variant, hook) for variant in rules.variants for hook in hooks)
        self._turned_down: frozenset[Move] = frozenset()
        self._lines: Lines | None = None
        self._standings: Standings | None = None
        self._trials: dict[int, Trials] = {}
        self._goals: dict[tuple[int, int], Sequence[str]] = {}
        self._premiums: dict[tuple[int, int], Premiums] = {}

    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        whim = self.habits.whim
        random = rng.random
        best = moves[0]
        most = -inf
        for place, value in enumerate(self._values(state, moves)):
            move = moves[place]
            luck = whim * random()
            if move.args:
                value += luck
            if value > most:
                best = move
                most = value
        return best

    def decide(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        """A variant's move that was turned down before an action is not weighed again at each of its steps."""
        if not self.rules.variants:
            return self.choose(state, moves, rng)
        if state.action:
            moves = [move for move in moves if move not in self._turned_down]
        else:
            self._turned_down = self.rules.new_moves.intersection(moves)
        return super().decide(state, moves, rng)

    def shortlist(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        worth = dict(zip(moves, self._values(state, moves), strict=True))
        ranked = sorted(moves, key=worth.__getitem__, reverse=True)
        if state.action is None:
            # An action is looked at once, with the cube that suits it best.
            best = {(move.verb, move.verb == "play" and move): move for move in reversed(ranked)}
            ranked = [move for move in ranked if move in best.values()]
        most = SHORTLIST.get(state.action.step if state.action else "", 1)
        return [move for move in ranked[:most] if worth[move] >= worth[ranked[0]] - ALPHA]

    def share_left(self, state: State) -> float:
        return share_left(state)

    def features(self, state: State) -> list[dict[str, float]]:
        return forecast.features(state)

    def valuation(self, state: State) -> ShipsValuation:
        worth = Worth(state, self._plain_taste)
        return ShipsValuation(self.rules, worth, worth.outlook.rounds)

    def _taste(self, premiums: Premiums) -> Taste:
        return shared_taste(self._numbers, self.tastes, self.habits, premiums)

    @cached_property
    def _plain_taste(self) -> Taste:
        return self._taste(NO_PREMIUMS)

    def _values(self, state: State, moves: Sequence[Move]) -> list[float]:
        if not self._is_varied:
            return Appraisal(Worth(state, self._plain_taste)).of(moves)
        if not (state.action and self._lines and self._lines.go_on_to(state)):
            self._lines = self._new_lines(state, self._premiums_in(state))
        return self._lines.values(moves)

    def _premiums_in(self, state: State) -> Premiums:
        period = _period(state)
        if period not in self._premiums:
            self._premiums[period] = self._new_lines(state, NO_PREMIUMS).premiums()
        return self._premiums[period]

    def _new_lines(self, state: State, premiums: Premiums) -> Lines:
        worth_in = partial(Worth, taste=self._taste(premiums))
        if self._has_effects and not (self._standings and self._standings.turn == self.rules.turn(state)):
            self._standings = self._new_standings(worth_in(state))
        return Lines(self.rules, state, worth_in, self._standings, self._trials.setdefault(state.seat, {}))

    def _new_standings(self, worth: Worth) -> Standings:
        period = _period(worth.state)
        standings = Standings(self.rules, worth, self._goals.get(period, GOALS))
        self._goals.setdefault(period, list(standings.goals))
        return standings


def _period(state: State) -> tuple[int, int]:
    return state.seat, state.round // PERIOD
