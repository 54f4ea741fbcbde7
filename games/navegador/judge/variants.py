"""What the variants in force allow and add, as the parts of the judge ask for it in one decision."""

from collections.abc import Hashable, Sequence
from math import inf

from games.core.chance import Chance
from games.core.effects import Effects, remembered
from games.core.move import Move, listed
from games.core.rules import Rules
from games.core.wording import NO_LEDGER
from games.navegador.judge.outlook import Outlook
from games.navegador.judge.stakes import PURSE
from games.navegador.pieces import GOODS, REGIONS
from games.navegador.state import Action, State

HASTENING = frozenset({"recruit", "build", "launch", "sail", "explore"})
"""The verbs without which no game ends."""


class InForce:
    """`effects` is None where the variants only bar moves."""

    def __init__(self, rules: Rules[State], state: State, outlook: Outlook, effects: Effects[State] | None) -> None:
        self.rules, self._state, self._outlook, self._effects = rules, state, outlook, effects
        self._is_dragging = state.round > outlook.habits.dragging * outlook.habits.rounds
        self._added: dict[Hashable, float] = {}
        self._duties: dict[tuple[str, str], float] = {}
        self._market: State | None = None
        self._baseline: tuple[State | None, Action | None, float] = None, None, 0.0

    def moves(self, state: State) -> Sequence[Move]:
        """The game's own that are not barred."""
        moves, new = self.rules.moves(state), self.rules.new_moves
        return [move for move in moves if move not in new] if new else moves

    def after(self, state: State, move: Move) -> State:
        after = state.copy()
        self.rules.apply(after, move, Chance(state.round), NO_LEDGER)
        return after

    def added(self, state: State, move: Move) -> float:
        """In points. A move is weighed once for each step of its action, whatever else the bot tries before it."""
        if not self._effects or (self._is_dragging and move.verb in HASTENING):
            return 0.0
        key = move, state.action and state.action.busy_workers
        if key not in self._added:
            self._added[key] = self._weigh(self._effects, state, move)
        return self._added[key]

    def _weigh(self, effects: Effects[State], state: State, move: Move) -> float:
        """The moves of one position come in a row, and share what they are compared with."""
        position, action, baseline = self._baseline
        if position is not state or action is not state.action:
            baseline = effects.lead_after(state)
            self._baseline = state, state.action, baseline
        return effects.lead_after(state, move) - baseline

    def discovery(self, region: str) -> float:
        """What exploring a region would add, if the ships were on its border."""
        state = self._made_up("sailing")
        origin = next(it for it in REGIONS if it in state.explored and it in state.numbers.neighbours[region])
        fleet = [origin] * state.numbers.fleet[region].needed
        state.player.ships[origin] = max(len(fleet), state.player.ships.get(origin, 0))
        return self._if_allowed(state, listed("explore", region, *fleet))

    def founding(self, region: str) -> float:
        """What a colony in a region would add, if a ship were there."""
        state = self._made_up("colony")
        state.player.ships.setdefault(region, 1)
        state.player.workers = max(state.player.workers, state.numbers.colony_workers)
        state.player.cash += state.stacks[region][0]
        return self._if_allowed(state, listed("found", region))

    def _if_allowed(self, state: State, move: Move) -> float:
        return -inf if self.rules.refuse(state, move) else self.added(state, move)

    def duty(self, verb: str, good: str) -> float:
        """The cash that is lost on each unit, in selling or processing one more than now. Infinite if it is barred."""
        if (verb, good) not in self._duties:
            self._duties[verb, good] = self._duty(verb, good)
        return self._duties[verb, good]

    def _duty(self, verb: str, good: str) -> float:
        if self._market is None:
            self._market = self._made_up("market")
            for each in GOODS:
                self._market.player.colonies[each] += 1
                self._market.player.factories[each] += 1
        state = self._market
        units = (state.player.colonies if verb == "sell" else state.player.factories)[good]
        move = listed(verb, good, units)
        if self.rules.refuse(state, move):
            return inf
        added = self._weigh(self._effects, state, move) if self._effects else 0.0
        if self._effects and added and remembered(after := self.after(state, move)) != remembered(state):
            # What is paid only once is no part of a steady income, so the next sale is weighed.
            after.round, after.action = state.round + 1, Action("market")
            added = self._effects.of(after, move)
        return -added / self._outlook.coin / units

    def _made_up(self, action: str) -> State:
        """The player at the start of an action, with enough cash that a duty is paid in full."""
        state = self._state.copy()
        state.action = Action(action)
        state.player.rondel = "market1" if action == "market" else action
        state.player.cash = round(PURSE * self._outlook.usual.price)
        return state
