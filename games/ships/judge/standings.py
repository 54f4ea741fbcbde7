"""What the variants make of the position that an action leaves behind: prizes, upkeeps and incomes."""

from games.core.effects import Effects
from games.core.rules import Rules
from games.core.variant import overrides
from games.ships.judge.stakes import ShipsStakes
from games.ships.judge.worth import Worth
from games.ships.pieces import Ship
from games.ships.state import State

MOST_IMPATIENCE = 2.0
"""At this impatience a bot pays any upkeep for its ships, since a game without ships would never end."""


class Standings:
    """For the positions of one turn. Only the differences between them mean anything."""

    def __init__(self, rules: Rules[State], worth: Worth) -> None:
        self._start, self.turn = worth.state, rules.turn(worth.state)
        self.follows_moves = any(overrides(variant, "after_move") for variant in rules.variants)
        rounds, habits = worth.outlook.rounds, worth.habits
        self.effects = Effects(rules, ShipsStakes(rules, worth, rounds), self._start)
        life = habits.pace * (len(worth.numbers.obsolete) - 2)
        self._for_ships = Effects(rules, ShipsStakes(rules, worth, min(rounds, life)), self._start)
        """A ship doesn't last the game, so its upkeep counts for fewer rounds."""
        self._removal = habits.action
        self._patience = max(0.0, 1 - worth.impatience() / MOST_IMPATIENCE)
        self._fleets: dict[tuple[Ship, ...], float] = {}

    def of(self, state: State) -> float:
        ships, first_ships = state.player.ships, self._start.player.ships
        if ships == first_ships:
            return self.effects.lead_after(state)
        return self.effects.lead_after(_with_fleet(state, first_ships)) + self._fleet(ships)

    def _fleet(self, ships: tuple[Ship, ...]) -> float:
        """A ship that costs too much can be removed, for an action."""
        if ships not in self._fleets:
            effects, start = self._for_ships, self._start
            added = effects.of_change(start, _with_fleet(start, ships))
            for_one_turn = added / (1 + effects.stakes.rounds_left)
            self._fleets[ships] = max(added, for_one_turn - self._removal) * self._patience
        return self._fleets[ships]


def _with_fleet(state: State, ships: tuple[Ship, ...]) -> State:
    changed = state.copy()
    for ship in changed.player.ships:
        changed.track[ship.age] -= 1
    for ship in ships:
        changed.track[ship.age] += 1
    changed.player.ships = ships
    return changed
