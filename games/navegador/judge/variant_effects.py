"""What the variants in force allow and add, as the parts of the judge ask for it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from games.core.chance import Chance
from games.core.move import Move, listed
from games.core.rules import Rules
from games.core.variant import VariantError
from games.core.variant_effects import Effects, remembered
from games.navegador import holdings, turns
from games.navegador.judge.valuation import PURSE
from games.navegador.judge.values import Values
from games.navegador.pieces import GOODS, REGIONS
from games.navegador.state import Action, State
from games.wording import NO_LEDGER

HASTENING = frozenset({"recruit", "build", "launch", "sail", "explore"})
"""The verbs without which no game ends."""
LASTING = ("explorers", *holdings.BUILDINGS, *holdings.COLONIES)
STEPS = 3
"""How many buildings, colonies or discoveries away a prize is still seen."""


@dataclass
class Notes:
    """What one seat has found out about the variants. It is kept for a few rounds, to save time."""

    prospects: dict[Move, float] = field(default_factory=dict)
    """What they would add to the sales, colonies and discoveries of later turns."""
    goals: dict[tuple[str, int], float] = field(default_factory=dict)
    """By a thing and how many the player has: what each of the next few would bring on average."""
    harmless: set[tuple[Move, int]] = field(default_factory=set)
    """The moves that they added nothing to, each with how many the player had of what it brings."""


class VariantEffects:
    """`effects` is None where the variants only bar moves."""

    def __init__(
        self,
        rules: Rules[State],
        state: State,
        values: Values,
        effects: Effects[State] | None,
        notes: Notes,
    ) -> None:
        self.rules = rules
        self._state = state
        self._values = values
        self._effects = effects
        self._is_dragging = state.round > values.habits.dragging * values.habits.rounds
        self._prospects = notes.prospects
        self._goals = notes.goals
        self._harmless = notes.harmless
        self.is_planning = False
        """While a field is chosen, an action is only estimated. Its moves are weighed afresh when they are made."""
        self._added: dict[Hashable, float] = {}
        self._counts = holdings.counts(state, state.seat)
        self._made: dict[str, State] = {}
        self._baselines: dict[Hashable, tuple[float, State, Action | None]] = {}

    def acts(self, state: State) -> tuple[Sequence[Move], bool]:
        """The moves of the action in progress that are not barred, and whether `done` is allowed besides."""
        moves = self.rules.moves(state)
        new = self.rules.new_moves
        return [move for move in moves if move.args and move not in new], turns.DONE in moves

    def after(self, state: State, move: Move) -> State:
        after = state.copy()
        self.rules.apply(after, move, Chance(state.round), NO_LEDGER)
        return after

    def weighed(self, state: State, moves: Sequence[Move], gains: list[float], is_thorough: bool) -> list[float]:
        """The gains of an action's moves, with what the variants add to those that could be the best."""
        if not self._effects or not moves:
            return gains
        if not is_thorough:
            return self._best_weighed(state, moves, gains)
        if moves[0].verb in ("recruit", "launch"):
            return self._rising_weighed(state, moves, gains)
        settled: set[object] = set()
        for place, move in enumerate(moves):
            # Of the many ways to sail, one is passed over if others from its origin and to its goal came to nothing.
            ends = {("from", move.args[0]), ("to", move.args[1])} if move.verb == "sail" else {move}
            if not ends <= settled:
                added = self.added(state, move)
                gains[place] += added
                if not added:
                    settled |= ends
        return gains

    def _best_weighed(self, state: State, moves: Sequence[Move], gains: list[float]) -> list[float]:
        """From the best down, until none of the rest is ahead. A subsidy for a poor move is missed."""
        best: dict[object, float] = {}
        for place in sorted(range(len(moves)), key=gains.__getitem__, reverse=True):
            move = moves[place]
            choice = (move.verb, move.args[0]) if move.verb in ("sail", "explore") else None
            if choice not in best or gains[place] > best[choice]:
                gains[place] += self.added(state, move)
                best[choice] = max(gains[place], best.get(choice, 0.0))
        return gains

    def _rising_weighed(self, state: State, moves: Sequence[Move], gains: list[float]) -> list[float]:
        """One more and one more, until the gain has fallen twice in a row."""
        for place, move in enumerate(moves):
            if place >= 3 and gains[place - 1] < gains[place - 2] < gains[place - 3]:
                gains[place] = -inf
            else:
                gains[place] += self.added(state, move)
        return gains

    def added(self, state: State, move: Move, is_made_now: bool = False) -> float:
        """In points. A step towards a prize that is a few steps away gets its share of the prize."""
        if not self._effects or (self._is_dragging and move.verb in HASTENING):
            return 0.0
        added = self._at_once(self._effects, state, move, is_made_now)
        if move.verb not in ("build", "found", "explore"):
            return added
        share = self._goal(self._effects, _brought(state, move)) * self._values.habits.prize * self._values.lasting
        return added + max(0.0, share - max(0.0, added))

    def _goal(self, effects: Effects[State], thing: str) -> float:
        counts = self._counts
        state = effects.state
        if (thing, counts[thing]) not in self._goals:
            if self._is_more_rewarded:
                self._goals[thing, counts[thing]] = effects.of_having(state, thing, STEPS) / STEPS
            else:
                self._goals.update({(each, counts[each]): 0.0 for each in LASTING})
        return self._goals[thing, counts[thing]]

    @cached_property
    def _is_more_rewarded(self) -> bool:
        """Most variants give nothing for having more, which one try with more of everything shows."""
        assert self._effects
        state = self._effects.state
        richer = state.copy()
        for thing in LASTING:
            holdings.give(richer, state.seat, thing, STEPS)
        return bool(round(self._effects.of_change(state, richer), 9))

    def _at_once(self, effects: Effects[State], state: State, move: Move, is_made_now: bool) -> float:
        """A move is weighed once for each step of its action, whatever else the bot tries before it."""
        key: Hashable = move, state.action and state.action.busy_workers
        if move.verb == "sail":
            ships = state.player.ships
            key = move, ships[move.args[0]], ships.get(move.args[1])
        elif move.verb == "explore":
            key = move.args[0], len(move.args)
        if key not in self._added:
            case = move, _owned(state, move)
            if self.is_planning and not is_made_now and case in self._harmless:
                return 0.0
            self._added[key] = added = self._weigh(effects, state, move)
            if added:
                self._harmless.discard(case)
            else:
                self._harmless.add(case)
        return self._added[key]

    def _weigh(self, effects: Effects[State], state: State, move: Move) -> float:
        """The moves of a position share what they are compared with. It is kept, so that its id stays its own."""
        habits = self._values.habits
        rounds_kept = {"launch": habits.ship_kept, "scrap": habits.ship_kept, "recruit": habits.worker_kept}
        kept = rounds_kept.get(move.verb, inf)
        held = min(1.0, kept / (self._values.rounds_left or 1))
        key = id(state), id(state.action), held
        if key not in self._baselines:
            self._baselines[key] = effects.lead_after(state, held=held), state, state.action
        return round(effects.lead_after(state, move, held=held) - self._baselines[key][0], 9)

    def discovery(self, region: str) -> float:
        """What exploring a region would add, if the ships were on its border."""
        numbers = self._state.numbers
        explored = self._state.explored
        origin = next(it for it in REGIONS if it in explored and it in numbers.neighbours[region])
        move = listed("explore", region, *[origin] * numbers.fleet[region].needed)
        if move not in self._prospects:
            state = self._state.copy()
            _begin(state, "sailing", self._values)
            state.player.ships[origin] = max(numbers.fleet[region].needed, state.player.ships.get(origin, 0))
            self._prospects[move] = self._if_allowed(state, move)
        return 0.0 if self._is_dragging else self._prospects[move]

    def founding(self, region: str) -> float:
        """What a colony in a region would add, if a ship were there."""
        if (move := listed("found", region)) not in self._prospects:
            self._prospects[move] = self._if_allowed(self._made_up("colony"), move)
        return self._prospects[move]

    def duty(self, verb: str, good: str) -> float:
        """The cash that is lost on each unit, in selling or processing one more than now. Infinite if it is barred."""
        player = self._state.player
        units = 1 + (player.colonies if verb == "sell" else player.factories)[good]
        if (move := listed(verb, good, units)) not in self._prospects:
            self._prospects[move] = -self._steady_trade(move) / self._values.coin / units
        return self._prospects[move]

    def _steady_trade(self, move: Move) -> float:
        state = self._made_up("market")
        added = self._if_allowed(state, move)
        if self._effects and 0 < abs(added) < inf and remembered(after := self.after(state, move)) != remembered(state):
            # What is paid only once is no part of a steady income, so the next trade is weighed.
            after.round = state.round + 1
            after.action = Action("market")
            return self._effects.of(after, move)
        return added

    def _if_allowed(self, state: State, move: Move) -> float:
        if self._is_barred(state, move):
            return -inf
        return self._weigh(self._effects, state, move) if self._effects else 0.0

    def _is_barred(self, state: State, move: Move) -> bool:
        """A variant may fail on a position that was made up. If it is at fault, real play will say so."""
        try:
            return bool(self.rules.refuse(state, move)) and not self.rules.plain.refuse(state, move)
        except VariantError:
            return False

    def _made_up(self, action: str) -> State:
        """The player at the start of an action, with what it takes to make each of its moves."""
        if action not in self._made:
            self._made[action] = state = self._state.copy()
            _begin(state, action, self._values)
            player = state.player
            if action == "market":
                for good in GOODS:
                    player.colonies[good] += 1
                    player.factories[good] += 1
            else:
                player.workers = max(player.workers, state.numbers.colony_workers)
                player.ships = {
                    region: 1 for region in REGIONS if region in state.explored and state.stacks.get(region)
                }
        return self._made[action]


def _brought(state: State, move: Move) -> str:
    """The count that a move raises, for building, founding and exploring."""
    if move.verb == "explore":
        return "explorers"
    if move.verb == "found":
        return f"{state.numbers.good[move.args[0]]}_colonies"
    return {"shipyard": "shipyards", "church": "churches"}.get(move.args[0], f"{move.args[0]}_factories")


def _owned(state: State, move: Move) -> int:
    """How many the player has of what a move brings."""
    player = state.players[state.seat]
    verb = move.verb
    if verb == "build":
        return {"shipyard": player.shipyards, "church": player.churches}.get(move.args[0], player.count("factories"))
    if verb in ("recruit", "launch"):
        return player.workers if verb == "recruit" else player.fleet
    if verb == "privilege":
        return sum(player.privileges.values())
    if verb == "found":
        return player.count("colonies")
    return player.explorers if verb == "explore" else 0


def _begin(state: State, action: str, values: Values) -> None:
    """With enough cash to pay a duty in full."""
    state.action = Action(action)
    state.player.rondel = "market1" if action == "market" else action
    state.player.cash = round(PURSE * values.usual.price)
