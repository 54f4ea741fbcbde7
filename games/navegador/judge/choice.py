"""The judge itself: the card, then a field, then the best moves of its action."""

from collections.abc import Sequence
from random import Random

from games.core.move import Move, listed
from games.core.rules import Judge
from games.navegador import card, turns
from games.navegador.judge.appraisal import Appraisal
from games.navegador.judge.lap import Lap
from games.navegador.judge.outlook import Outlook
from games.navegador.judge.styles import BALANCED, STYLES, Habits
from games.navegador.state import State


class NavegadorJudge(Judge[State]):
    styles = STYLES.keys()
    habits = Habits()

    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        style = STYLES[self.style] if self.style else BALANCED
        appraisal = Appraisal(state, Outlook(state, style, self.habits))
        if state.action:
            return appraisal.best(state, state.action)[1]
        lap = Lap(state, appraisal)
        voyage = lap.gain("sailing") if turns.USE_CARD in moves else 0.0
        if voyage > self.habits.card:
            return turns.USE_CARD
        field = lap.best_field(rng)
        last_chance = state.final_turns is not None or card.expires(state, field)
        return turns.USE_CARD if voyage > 0 and last_chance else listed("go", field)
