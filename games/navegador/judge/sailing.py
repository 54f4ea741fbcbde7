"""Where ships are worth having: by colonies for sale, and on the way to the unexplored."""

from functools import lru_cache
from math import inf
from operator import add

from games.navegador import sailing, scoring
from games.navegador.judge.values import Values
from games.navegador.judge.variant_effects import VariantEffects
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

    def __init__(self, state: State, values: Values, variants: VariantEffects | None) -> None:
        self._values = values
        self._variants = variants
        fading = values.habits.patience ** (1 / sailing.sailing_range(state))
        self._routes = routes(state.numbers, state.explored, fading)
        self._explorer = values.explorer(state.players[state.seat])
        self._bargains = self._find_bargains(state, variants)
        self._frontier = self._find_frontier(state, variants)
        self._onward: dict[str, float] = {}

    def _find_bargains(self, state: State, variants: VariantEffects | None) -> dict[str, list[float]]:
        """What each face-up token would gain over its price, for as many as the workers could found at once."""
        values = self._values
        numbers = state.numbers
        at_once = state.players[state.seat].workers // (numbers.colony_workers or 1) or 1
        coin = values.coin
        pull = values.habits.colony_pull * values.lasting
        found: dict[str, list[float]] = {}
        worths: dict[str, float] = {}
        for region in self._routes.open:
            if stack := state.stacks[region]:
                if (good := numbers.good[region]) not in worths:
                    worths[good] = values.colony(state, good, variants.duty("sell", good) if variants else 0.0)
                worth = worths[good] + variants.founding(region) if variants else worths[good]
                if worth > stack[0] * coin:
                    found[region] = gains = []
                    for price in stack[:at_once]:
                        if worth > price * coin:
                            gains.append((worth - price * coin) * pull)
        return found

    def _find_frontier(self, state: State, variants: VariantEffects | None) -> dict[str, float]:
        """Each ship's share in the discoveries that are open now."""
        values = self._values
        found = {}
        explorer = self._explorer
        for region in self._routes.frontier:
            worth = max(0.0, explorer + variants.discovery(region)) if variants else explorer
            needed = state.numbers.fleet[region].needed
            found[region] = worth * values.habits.frontier_pull * values.lasting / (needed if needed > 2 else 2)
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
        values = self._values
        player = state.players[state.seat]
        stack = state.stacks[region]
        gain = self._explorer + (stack[0] * values.coin if stack else 0.0)
        gain -= state.numbers.fleet[region].lost * values.lost_ship()
        berths = 0.0
        for origin in origins:
            berths += self.berth(origin, player.ships[origin])
        gain -= berths / 10
        if region == state.numbers.last_region and self._would_lose(state, region, gain):
            return -inf
        return gain

    def _would_lose(self, state: State, region: str, gain: float) -> bool:
        """Nobody should end a game that they are losing, unless it drags on."""
        if state.final_turns is not None or state.round > 2 * self._values.habits.rounds:
            return False
        totals = scoring.totals(state)
        if self._variants:
            totals = list(map(add, totals, self._variants.rules.extra_points(state)))
            gain += self._variants.discovery(region)
        return totals.pop(state.seat) + gain < max(totals)
