"""The judge itself: it takes the move that is worth most, and names the runners-up for a search."""

from collections.abc import Sequence
from math import inf
from pathlib import Path
from random import Random

from games.core.judge import Judge
from games.core.move import Move
from games.ships.judge import prospects
from games.ships.judge.appraisal import Appraisal
from games.ships.judge.outlook import share_left
from games.ships.judge.styles import BALANCED, STYLES, Habits
from games.ships.judge.worth import Worth
from games.ships.state import State

SHORTLIST = {"": 4, "berth": 3, "space": 3, "card": 3, "upgrade": 2, "retrieve": 2}
"""How many moves of each step deserve a look ahead. At the other steps little is at stake."""
DOUBT = 4.0
"""A move that seems worse than the best by more VP than this is not looked at."""


class ShipsJudge(Judge[State]):
    styles = STYLES
    balanced = BALANCED
    forecast_weights = Path(__file__).with_name("forecast.toml")
    habits = Habits()

    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        whim, random = self.habits.whim, rng.random
        best, most = moves[0], -inf
        for move, value in zip(moves, self._appraisal(state).of(moves), strict=True):
            luck = whim * random()
            if move.args:
                value += luck
            if value > most:
                best, most = move, value
        return best

    def shortlist(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        worth = dict(zip(moves, self._appraisal(state).of(moves), strict=True))
        ranked = sorted(moves, key=worth.__getitem__, reverse=True)
        if state.action is None:
            # An action is looked at once, with the cube that suits it best.
            best = {(move.verb, move.verb == "play" and move): move for move in reversed(ranked)}
            ranked = [move for move in ranked if move in best.values()]
        most = SHORTLIST.get(state.action.step if state.action else "", 1)
        return [move for move in ranked[:most] if worth[move] >= worth[ranked[0]] - DOUBT]

    def share_left(self, state: State) -> float:
        return share_left(state)

    def features(self, state: State) -> list[dict[str, float]]:
        return prospects.features(state)

    def _appraisal(self, state: State) -> Appraisal:
        return Appraisal(Worth(state, self.tastes, self.habits))
