"""Where ships are worth having: by colonies for sale, and on the way to the unexplored."""

from functools import cached_property

from games.navegador import sailing, scoring
from games.navegador.judge.outlook import Outlook
from games.navegador.pieces import OVERSEAS
from games.navegador.state import State


class SeaChart:
    """The worth of a ship in each region. A move is worth the difference that it makes."""

    def __init__(self, state: State, outlook: Outlook) -> None:
        self._state, self._outlook = state, outlook
        self._onward: dict[str, float] = {}

    @cached_property
    def _bargains(self) -> dict[str, list[float]]:
        """What each face-up token would gain over its price, for as many as the workers could found at once."""
        state, outlook, numbers = self._state, self._outlook, self._state.numbers
        at_once = max(1, state.player.workers // max(1, numbers.colony_workers))
        found = {}
        for region in OVERSEAS:
            if region in state.explored and (stack := state.stacks[region]):
                worth, pull = outlook.colony(state, numbers.good[region]), outlook.habits.colony_pull * outlook.lasting
                found[region] = [max(0.0, worth - price * outlook.coin) * pull for price in stack[:at_once]]
        return found

    @cached_property
    def _frontier(self) -> dict[str, float]:
        """Each ship's share in the discoveries that are open now."""
        state, outlook, numbers = self._state, self._outlook, self._state.numbers
        worth = outlook.explorer(state.player) * outlook.habits.frontier_pull * outlook.lasting
        return {
            region: worth / max(2, numbers.fleet[region].needed)
            for region in OVERSEAS
            if region not in state.explored and not state.explored.isdisjoint(numbers.neighbours[region])
        }

    def berth(self, region: str, nth: int) -> float:
        """The worth of the player's first, second or later ship in a region."""
        if region not in self._onward:
            self._onward[region] = self._prospects(region)
        here = self._bargains.get(region, ())
        return self._onward[region] + (here[nth - 1] if nth <= len(here) else 0.0)

    def _prospects(self, origin: str) -> float:
        state = self._state
        borders = sailing.distances(state.numbers, state.explored, origin)
        fading = self._outlook.habits.patience ** (1 / sailing.sailing_range(state))
        discovery = colony = 0.0
        for region, share in self._frontier.items():
            if region in borders:
                discovery = max(discovery, share * fading ** (borders[region] - 1))
        for region, gains in self._bargains.items():
            if region in borders:
                colony = max(colony, gains[0] * fading ** borders[region] / 2)
        return float(discovery + colony)

    def sail(self, state: State, origin: str, region: str) -> float:
        ships = state.player.ships
        return self.berth(region, ships.get(region, 0) + 1) - self.berth(origin, ships[origin])

    def explore(self, state: State, region: str, *origins: str) -> float:
        outlook, player, stack = self._outlook, state.player, state.stacks[region]
        gain = outlook.explorer(player) + (stack[0] * outlook.coin if stack else 0.0)
        # Ships are there to be used, so a loss counts as the fleet's least useful ship.
        gain -= state.numbers.fleet[region].lost * outlook.ship(state.numbers.ships.most)
        gain -= sum(self.berth(origin, player.ships[origin]) for origin in origins) / 10
        dragging = state.round > 2 * outlook.habits.rounds
        if region == state.numbers.last_region and state.final_turns is None and not dragging:
            # Nobody should end a game that they are losing.
            totals = scoring.totals(state)
            if totals.pop(state.seat) + gain < max(totals):
                return -1.0
        return gain
