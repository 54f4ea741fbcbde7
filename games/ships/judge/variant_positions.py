"""What the variants make of the position that an action leaves behind: prizes, upkeeps and incomes."""

from collections.abc import Iterable

from games.core.judge import SLIGHT
from games.core.rules import Rules
from games.core.variant import overrides
from games.core.variant_effects import Effects
from games.ships.judge.player_values import PlayerValues
from games.ships.judge.valuation import ShipsValuation
from games.ships.pieces import GOODS, Ship
from games.ships.state import State

GOALS = (
    *("free", "cubes", "gold", "navigation", "industry", *GOODS),
    *("warehouse", "bank", "cards", "merchant_ships", "warships", "cities", "trades"),
)
"""The counts for which a variant may offer a prize that takes several actions to reach."""
DISTANCES = (2, 4, 8, 16)
GOAL_SHARE = 0.5
"""The share of such a prize that counts on the way to it, since a rival or the game's end may come first."""
MOST_IMPATIENCE = 2.0
"""At this impatience a bot pays any upkeep for its ships, since a game without ships would never end."""


class PositionValues:
    """For the positions of one turn. Only the differences between them mean anything."""

    def __init__(self, rules: Rules[State], worth: PlayerValues, goals: Iterable[str]) -> None:
        """`goals` are those of `GOALS` to look at."""
        self._plain = rules.plain
        self._start = worth.state
        self.turn = rules.turn(worth.state)
        self.follows_moves = any(overrides(variant, "after_move") for variant in rules.variants)
        rounds = worth.stage.rounds
        habits = worth.habits
        self.effects = Effects(rules, ShipsValuation(rules, worth, rounds), self._start)
        life = habits.pace * habits.ship_life
        self._for_ships = Effects(rules, ShipsValuation(rules, worth, min(rounds, life)), self._start)
        """A ship doesn't last the game, so its upkeep counts for fewer rounds."""
        self._action = habits.action
        self._patience = max(0.0, 1 - worth.impatience() / MOST_IMPATIENCE)
        self._fleets: dict[tuple[Ship, ...], float] = {}
        steps = {thing: self._step_towards(thing) for thing in goals} if rounds >= 1 else {}
        self.goals = {thing: step for thing, step in steps.items() if step > 0}
        """What one more of each thing is worth as a step towards a prize."""

    def of(self, state: State) -> float:
        total = self._as_it_stands(state)
        if self.goals:
            counts = self._plain.counts(state, self._start.seat)
            total += sum([step * counts[thing] for thing, step in self.goals.items()])
        return total

    def _step_towards(self, thing: str) -> float:
        """Only what goes beyond a steady gain for each, since that is counted as it comes."""
        effects = self._for_ships
        start = self._start
        if effects.of_having(start, thing, DISTANCES[-1]) <= SLIGHT:
            return 0.0
        steady = max(0.0, effects.of_having(start, thing))
        best = max([effects.of_having(start, thing, more) / more for more in DISTANCES]) - steady
        return GOAL_SHARE * best if best > SLIGHT else 0.0

    def _as_it_stands(self, state: State) -> float:
        ships = state.player.ships
        first_ships = self._start.player.ships
        if ships == first_ships:
            return self.effects.lead_after(state)
        return self.effects.lead_after(_with_fleet(state, first_ships)) + self._fleet(ships)

    def _fleet(self, ships: tuple[Ship, ...]) -> float:
        """A ship that costs too much can be removed, for an action."""
        if ships not in self._fleets:
            effects = self._for_ships
            start = self._start
            added = effects.of_change(start, _with_fleet(start, ships))
            for_one_turn = added / (1 + effects.valuation.rounds_left)
            self._fleets[ships] = max(added, for_one_turn - self._action) * self._patience
        return self._fleets[ships]


def _with_fleet(state: State, ships: tuple[Ship, ...]) -> State:
    changed = state.copy()
    for ship in changed.player.ships:
        changed.track[ship.age] -= 1
    for ship in ships:
        changed.track[ship.age] += 1
    changed.player.ships = ships
    return changed
