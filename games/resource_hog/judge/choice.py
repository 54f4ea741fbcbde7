"""The judge itself: it hands each step to the part that knows it, and takes the first wish that is legal."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from games.core.judge import Judge
from games.core.move import Move, listed
from games.resource_hog import feeding, kitchen, plan
from games.resource_hog.judge import labouring, prospects, reasons
from games.resource_hog.judge.campaigning import Campaign
from games.resource_hog.judge.styles import BALANCED, STYLES
from games.resource_hog.judge.trading import Trader
from games.resource_hog.state import Area, State
from games.resource_hog.variants import Quota

HEAD = listed("build", "head")


class ResourceHogJudge(Judge[State]):
    styles = STYLES
    balanced = BALANCED
    forecast_weights = Path(__file__).with_name("forecast.toml")
    preludes = frozenset({"sell", "buy", "send", "to"})

    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        """`done` and `peace` are listed last, so they are what it does when it has no wish."""
        for move in self._wishes(state, moves, rng):
            if move in moves:
                return move
        return moves[-1]

    def shortlist(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        """Only the bold choices. Each job is too small a thing for a look ahead to tell from luck."""
        if state.step in ("challenge", "join"):
            return moves
        if state.step == "nobles":
            gains = Campaign(state, self.tastes._replace(conquest=1)).marches(moves)
            best = {move.args[1]: move for move in sorted(gains, key=gains.__getitem__) if gains[move] > 0}
            marches = sorted(best.values(), key=gains.__getitem__)[-2:]
            return [*marches, *(move for move in moves if move.verb == "fight")]
        if state.step == "peasants" and HEAD in moves:
            return [HEAD] if state.open.goods["salt_fish"] >= state.numbers.costs["head"].goods["salt_fish"] else []
        return []

    def reason(self, state: State, move: Move) -> str:
        return reasons.reason(self.rules, state, move)

    def tidied(self, plan: Sequence[Move]) -> Sequence[Move]:
        """It drafts an area anew after each move, so now and then it fills a job and then rests an older hand there."""
        kept, opened = list[Move](), 0
        for move in plan:
            if move.verb == "rest" and (filled := listed("work", *move.args)) in kept[opened:]:
                del kept[kept.index(filled, opened)]
            else:
                kept.append(move)
                opened = len(kept) if move.verb == "at" else opened
        return kept

    def share_left(self, state: State) -> float:
        return prospects.share_left(state)

    def features(self, state: State) -> list[dict[str, float]]:
        return prospects.features(state)

    def _wishes(self, state: State, moves: Sequence[Move], rng: Random) -> Iterable[Move]:
        if state.step == "peasants":
            if Quota in self.rules.variants:
                return labouring.wishes(state, self.tastes._replace(fishers=state.numbers.quota))
            return labouring.wishes(state, self.tastes)
        if state.step == "trade":
            return Trader(state, self.tastes).wishes(moves)
        if state.step == "food":
            return _butchering(state)
        campaign = Campaign(state, self.tastes)
        if state.step == "nobles":
            return [campaign.command(moves, rng)]
        if state.step in ("challenge", "join"):
            return filter(campaign.would_fight, moves)
        if state.step == "kill":
            scores = self.rules.scores(state)
            return [max(moves, key=lambda move: sum(scores[move.args[0]].values()))]
        areas = {move: state.areas[move.args[0]] for move in moves}
        if state.step == "lose":
            return [min(moves, key=lambda move: campaign.post(areas[move], areas[move].nobles[state.seat], 1))]
        return [max(moves, key=lambda move: (areas[move].owner == state.seat, areas[move].owner is None, rng.random()))]


def _butchering(state: State) -> Iterator[Move]:
    """Otherwise the default plan does well enough."""
    for area in sorted(state.realm(state.seat), key=lambda area: area is not state.open):
        if area.goods["cattle"] and not feeding.is_closed(area) and _meat_would_help(state, area):
            yield listed("slaughter") if area is state.open else listed("at", area.id)


def _meat_would_help(state: State, area: Area) -> bool:
    """A herd is given up only in the last year. Before that, a few are killed if that ends the hunger."""
    numbers, fed = state.numbers, plan.menu(state, area)[1]
    last_year, unfed = state.year == numbers.years, kitchen.unfed_peasants(area)
    if fed.proper == unfed:
        return False
    fuller = area.copy()
    fuller.goods["meat"] += numbers.meat_per_cattle * (
        area.goods["cattle"] if last_year else min(area.goods["cattle"], 2)
    )
    proper = plan.menu(state, fuller)[1].proper
    return proper > fed.proper if last_year else proper == unfed
