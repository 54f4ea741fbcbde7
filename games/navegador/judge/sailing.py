"""Where ships are worth having: by colonies for sale, and on the way to the unexplored."""

from functools import lru_cache
from math import inf
from operator import add

from games.navegador import sailing, scoring
from games.navegador.judge.values import Outlook
from games.navegador.judge.variant_effects import InForce
from games.navegador.numbers import Numbers
from games.navegador.pieces import OVERSEAS
from games.navegador.state import State


class Routes:
    """What is fixed once the explored regions and the ships' range are known."""

    def __init__(self, numbers: Numbers, explored: frozenset[str], fading: float) -> None:
        self.open = [region for region in OVERSEAS if region in explored]
        self.frontier = [
            region
            for region in OVERSEAS
            if region not in explored and not explored.isdisjoint(numbers.neighbours[region])
        ]
        self.pulls: dict[str, dict[str, float]] = {}
        """By origin and region: what is left of the region's pull. A discovery is made from its border."""
        for origin in numbers.neighbours:
            borders = sailing.distances(numbers, explored, origin)
            self.pulls[origin] = dict.fromkeys(OVERSEAS, 0.0) | {
                region: fading**away / 2 if region in explored else fading ** (away - 1)
                for region, away in borders.items()
            }


routes = lru_cache(maxsize=1024)(Routes)


class SeaChart:
    """The worth of a ship in each region. A move is worth the difference that it makes."""

    def __init__(self, state: State, outlook: Outlook, varied: InForce | None) -> None:
        self._outlook = outlook
        self._varied = varied
        fading = outlook.habits.patience ** (1 / sailing.sailing_range(state))
        self._routes = routes(state.numbers, state.explored, fading)
        self._explorer = outlook.explorer(state.players[state.seat])
        self._bargains = self._find_bargains(state, varied)
        self._frontier = self._find_frontier(state, varied)
        self._onward: dict[str, float] = {}

    def _find_bargains(self, state: State, varied: InForce | None) -> dict[str, list[float]]:
        """What each face-up token would gain over its price, for as many as the workers could found at once."""
        outlook = self._outlook
        numbers = state.numbers
        at_once = state.players[state.seat].workers // (numbers.colony_workers or 1) or 1
        coin = outlook.coin
        pull = outlook.habits.colony_pull * outlook.lasting
        found: dict[str, list[float]] = {}
        worths: dict[str, float] = {}
        for region in self._routes.open:
            if stack := state.stacks[region]:
                if (good := numbers.good[region]) not in worths:
                    worths[good] = outlook.colony(state, good, varied.duty("sell", good) if varied else 0.0)
                worth = worths[good] + varied.founding(region) if varied else worths[good]
                if worth > stack[0] * coin:
                    found[region] = gains = []
                    for price in stack[:at_once]:
                        if worth > price * coin:
                            gains.append((worth - price * coin) * pull)
        return found

    def _find_frontier(self, state: State, varied: InForce | None) -> dict[str, float]:
        """Each ship's share in the discoveries that are open now."""
        outlook = self._outlook
        found = {}
        explorer = self._explorer
        for region in self._routes.frontier:
            worth = max(0.0, explorer + varied.discovery(region)) if varied else explorer
            needed = state.numbers.fleet[region].needed
            found[region] = worth * outlook.habits.frontier_pull * outlook.lasting / (needed if needed > 2 else 2)
        return found

    def berth(self, region: str, nth: int) -> float:
        """The worth of the player's first, second or later ship in a region."""
        onward = self._onward.get(region)
        if onward is None:
            pulls = self._routes.pulls[region]
            discovery = 0.0
            colony = 0.0
            for other, share in self._frontier.items():
                if (pull := share * pulls[other]) > discovery:
                    discovery = pull
            for other, gains in self._bargains.items():
                if (pull := gains[0] * pulls[other]) > colony:
                    colony = pull
            onward = self._onward[region] = discovery + colony
        here = self._bargains.get(region)
        return onward + here[nth - 1] if here and nth <= len(here) else onward

    def explore(self, state: State, region: str, *origins: str) -> float:
        outlook = self._outlook
        player = state.players[state.seat]
        stack = state.stacks[region]
        gain = self._explorer + (stack[0] * outlook.coin if stack else 0.0)
        gain -= state.numbers.fleet[region].lost * outlook.lost_ship()
        berths = 0.0
        for origin in origins:
            berths += self.berth(origin, player.ships[origin])
        gain -= berths / 10
        if region == state.numbers.last_region and self._would_lose(state, region, gain):
            return -inf
        return gain

    def _would_lose(self, state: State, region: str, gain: float) -> bool:
        """Nobody should end a game that they are losing, unless it drags on."""
        if state.final_turns is not None or state.round > 2 * self._outlook.habits.rounds:
            return False
        totals = scoring.totals(state)
        if self._varied:
            totals = list(map(add, totals, self._varied.rules.extra_points(state)))
            gain += self._varied.discovery(region)
        return totals.pop(state.seat) + gain < max(totals)
