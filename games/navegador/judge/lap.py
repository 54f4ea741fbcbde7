"""Choosing a field on the rondel, by trying this turn's action and the best one that could follow it."""

from random import Random

from games.core.move import listed
from games.navegador import rondel
from games.navegador.judge.appraisal import Appraisal
from games.navegador.pieces import ACTION
from games.navegador.state import Action, State

WHIM = 0.2
"""The points by which chance may tip a close choice, so that bots of one style don't all play alike."""
OPENING_WHIM, OPENING_ROUNDS = 4.0, 4
"""More at first. Every game starts from the same position, and one scripted opening would decide which seat wins."""


class Lap:
    """The fields ahead of the player to move."""

    def __init__(self, state: State, appraisal: Appraisal) -> None:
        self._state, self._appraisal, self._outlook = state, appraisal, appraisal.outlook
        self._tried: dict[object, tuple[float, State]] = {}

    def gain(self, action: str) -> float:
        """What an action would gain now."""
        return self._attempt(self._state, action)[0]

    def best_field(self, fields: list[str], rng: Random) -> str:
        state, outlook = self._state, self._outlook
        tolls = {field: rondel.toll(state, field) for field in fields}
        free = {field: self._attempt(state, ACTION[field]) for field, toll in tolls.items() if not toll}
        if not free:  # a variant bars them all
            return min(tolls, key=tolls.__getitem__)
        options = free | self._worth_a_toll(tolls, max(gain for gain, _ in free.values()))
        values, whim = {}, (OPENING_WHIM if state.round <= OPENING_ROUNDS else WHIM) * outlook.lasting
        for field, (gain, after) in options.items():
            values[field] = gain + whim * rng.random()
            if effects := self._appraisal.effects:
                values[field] += effects.of(state, listed("go", field))
            if state.final_turns is None:
                values[field] += self._follow_up(after, field) - self._haste(state.player.rondel, field)
        return max(values, key=values.__getitem__)

    def _worth_a_toll(self, tolls: dict[str, int], free_gain: float) -> dict[str, tuple[float, State]]:
        """Until the last turn, only the first field that costs anything is considered, and it must be well worth it."""
        state, outlook = self._state, self._outlook
        ships, reluctance = state.player.fleet, outlook.habits.reluctance * outlook.lasting
        most = min(ships, state.numbers.toll) if state.final_turns is None else ships
        found = {}
        for field, toll in tolls.items():
            if 0 < toll <= most and self.gain(ACTION[field]) > free_gain + toll * outlook.ship(ships) + reluctance:
                gain, after = self._appraisal.attempt(state, Action(ACTION[field], toll=toll))
                found[field] = gain - reluctance, after
        return found

    def _follow_up(self, state: State, start: str) -> float:
        numbers = state.numbers
        return self._outlook.habits.next_turn * max(
            self._attempt(state, ACTION[field])[0] - self._haste(start, field)
            for field, steps in numbers.distance[start].items()
            if steps <= numbers.free_fields
        )

    def _haste(self, start: str | None, field: str) -> float:
        return self._outlook.habits.haste * self._state.numbers.distance[start][field] if start else 0.0

    def _attempt(self, state: State, action: str) -> tuple[float, State]:
        """Sailing and trade are tried once for the whole lap. The rest depend on the cash and workers at hand."""
        if action in ("sailing", "market"):
            state = self._state
        player = state.player
        key = (action, player.workers, 0 if action == "privilege" else player.cash)
        if key not in self._tried:
            self._tried[key] = self._appraisal.attempt(state, Action(action))
        return self._tried[key]
