"""Choosing a field on the rondel, by trying this turn's action and the next one's."""

from collections.abc import Sequence
from random import Random

from games.core.move import Move, listed
from games.core.rules import Judge, Rules
from games.navegador import card, rondel, turns
from games.navegador.judge.appraisal import Appraisal
from games.navegador.judge.outlook import Outlook, Yardsticks
from games.navegador.judge.styles import BALANCED, STYLES, Habits
from games.navegador.numbers import Numbers
from games.navegador.pieces import ACTION
from games.navegador.state import Action, State


class NavegadorJudge(Judge[State]):
    styles = tuple(STYLES)
    habits = Habits()

    def __init__(self, rules: Rules[State], style: str | None) -> None:
        super().__init__(rules, style)
        self._usual = Yardsticks(Numbers(rules.edition, rules.players))

    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        style = STYLES[self.style] if self.style else BALANCED
        appraisal = Appraisal(state, Outlook(state, self._usual, style, self.habits))
        if state.action:
            return appraisal.best(state)[1]
        lap = _Lap(state, appraisal)
        field = lap.best_field(rng)
        if turns.USE_CARD in moves:
            last_chance = card.expires(state, field) or state.final_turns is not None
            if lap.gain(state, "sailing") > (0 if last_chance else self.habits.card):
                return turns.USE_CARD
        return listed("go", field)


class _Lap:
    def __init__(self, state: State, appraisal: Appraisal) -> None:
        self.state, self.appraisal, self.outlook = state, appraisal, appraisal.outlook
        self._known: dict[object, float] = {}

    def best_field(self, rng: Random) -> str:
        state, habits = self.state, self.outlook.habits
        values: dict[str, float] = {}
        for field in state.numbers.fields:
            toll = rondel.toll(state, field)
            if toll > min(state.player.fleet, state.numbers.toll * (1 if state.final_turns is None else 5)):
                continue
            after, gain = self.attempt(state, ACTION[field], toll)
            if toll:
                gain -= habits.toll * self.outlook.lasting
                if values and gain < max(values.values()) / 2:
                    continue
            values[field] = gain + 0.2 * rng.random() * self.outlook.lasting
            if state.final_turns is None:
                values[field] += habits.next_turn * self.follow_up(after, field)
                if state.player.rondel:
                    values[field] -= habits.haste * state.numbers.distance[state.player.rondel][field]
        return max(values, key=values.__getitem__)

    def follow_up(self, state: State, start: str) -> float:
        return max(
            self.gain(state, ACTION[field]) - self.outlook.habits.haste * steps
            for field, steps in state.numbers.distance[start].items()
            if steps <= state.numbers.free_fields
        )

    def gain(self, state: State, action: str) -> float:
        player = state.player
        key = action if action in ("sailing", "market") else (action, player.cash, player.workers)
        if key not in self._known:
            self._known[key] = self.attempt(state, action, 0)[1]
        return self._known[key]

    def attempt(self, state: State, action: str, toll: int) -> tuple[State, float]:
        trial = state.copy()
        trial.action = Action(action, toll=toll)
        return trial, self.appraisal.play_action(trial)
