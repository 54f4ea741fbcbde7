"""Choosing a field on the rondel, by trying this turn's action and the best one that could follow it."""

from functools import lru_cache
from math import inf
from random import Random

from games.core.move import Move, listed
from games.navegador import turns
from games.navegador.judge.appraisal import Appraisal
from games.navegador.judge.variants import InForce
from games.navegador.numbers import Numbers
from games.navegador.pieces import ACTION
from games.navegador.state import Action, State

WHIM = 0.2
"""The points by which chance may tip a close choice, so that bots of one style don't all play alike."""
OPENING_WHIM, OPENING_ROUNDS = 4.0, 4
"""More at first. Every game starts from the same position, and one scripted opening would decide which seat wins."""
ONCE_A_LAP = ("sailing", "market")
"""These are tried once for the whole lap. The other actions depend on the cash and workers at hand."""


class Lap:
    """The fields ahead of the player to move."""

    def __init__(self, state: State, appraisal: Appraisal) -> None:
        self._state, self._appraisal, self._outlook = state, appraisal, appraisal.outlook
        self._varied = appraisal.varied
        self._tried: dict[object, tuple[float, State]] = {}

    def voyage(self) -> float:
        """What the Navegador card's sailing action would gain."""
        if varied := self._varied:
            return varied.added(self._state, turns.USE_CARD) + self._entered(varied, turns.USE_CARD)[0]
        return self._attempt(self._state, "sailing")[0]

    def best_field(self, fields: list[str], rng: Random) -> str:
        state, outlook = self._state, self._outlook
        all_tolls = state.numbers.tolls[state.player.rondel]
        tolls = {field: all_tolls[field] for field in fields}
        free = {field: self._visit(field) for field, toll in tolls.items() if not toll}
        if not free:  # a variant bars them all
            return min(tolls, key=tolls.__getitem__)
        options = free | self._worth_a_toll(tolls, max([gain for gain, _ in free.values()]))
        values, whim = {}, (OPENING_WHIM if state.round <= OPENING_ROUNDS else WHIM) * outlook.lasting
        start, haste = state.player.rondel, outlook.habits.haste
        for field, (gain, after) in options.items():
            values[field] = gain + whim * rng.random()
            if state.final_turns is None:
                steps = state.numbers.distance[start][field] if start else 0
                values[field] += self._follow_up(after, field) - haste * steps
        return max(values, key=values.__getitem__)

    def _visit(self, field: str, toll: int = 0) -> tuple[float, State]:
        """What going to a field would gain, and the position afterwards."""
        if varied := self._varied:
            gain, after = self._entered(varied, listed("go", field))
            return gain + self._entry(field), after
        if toll:
            return self._appraisal.attempt(self._state, Action(ACTION[field], toll=toll))
        return self._attempt(self._state, ACTION[field])

    def _entered(self, varied: InForce, move: Move) -> tuple[float, State]:
        """A variant may take cash on the way in, or bar moves by the field, so the move is really made."""
        state = varied.after(self._state, move)
        if state.action is None:
            return 0.0, state
        action = state.action.name
        is_usual = not state.action.toll and not state.action.by_card
        found = self._appraisal.attempt(state, state.action)
        if is_usual:
            self._tried.setdefault(_key(self._state, action), found)
        return found

    def _entry(self, field: str) -> float:
        """What the variants add for going to a field."""
        return self._varied.added(self._state, listed("go", field)) if self._varied else 0.0

    def _worth_a_toll(self, tolls: dict[str, int], free_gain: float) -> dict[str, tuple[float, State]]:
        """Until the last turn, only the first field that costs anything is considered, and it must be well worth it."""
        state, outlook = self._state, self._outlook
        ships, reluctance = state.player.fleet, outlook.habits.reluctance * outlook.lasting
        most = min(ships, state.numbers.toll) if state.final_turns is None else ships
        found = {}
        for field, toll in tolls.items():
            if 0 < toll <= most:
                untolled = self._attempt(state, ACTION[field], False)[0] + self._entry(field)
                if untolled > free_gain + toll * outlook.ship(ships) + reluctance:
                    gain, after = self._visit(field, toll)
                    found[field] = gain - reluctance, after
        return found

    def _follow_up(self, state: State, start: str) -> float:
        habits, best = self._outlook.habits, -inf
        for field, steps in _free_fields(state.numbers, start):
            gain = self._attempt(state, ACTION[field], False)[0] - habits.haste * steps
            if self._varied:
                gain += self._entry(field)
            if gain > best:
                best = gain
        return habits.next_turn * best

    def _attempt(self, state: State, action: str, wants_position: bool = True) -> tuple[float, State]:
        if action in ONCE_A_LAP:
            state = self._state
        key = _key(state, action)
        if key not in self._tried:
            self._tried[key] = self._appraisal.attempt(state, Action(action), wants_position)
        return self._tried[key]


def _key(state: State, action: str) -> object:
    player = state.players[state.seat]
    return action, player.workers, 0 if action == "privilege" else player.cash


@lru_cache(maxsize=1024)
def _free_fields(numbers: Numbers, start: str) -> list[tuple[str, int]]:
    return [(field, steps) for field, steps in numbers.distance[start].items() if steps <= numbers.free_fields]
