"""Changes to Navegador."""

from statistics import fmean
from typing import Any

from benchmarks.directions.case import LESS, MORE, Case
from games import Game, Variant
from games.core.move import Move
from games.core.variant import Played

GAME = "navegador"


class RoyalAudience(Variant):
    """Whoever ends a turn on Privilege gains 300."""

    def after_turn(self, state: Any, played: Played) -> None:
        if state.players[played.seat].rondel == "privilege":
            played.give("cash", 300)


class AudienceOnArrival(Variant):
    """Whoever goes to Privilege gains 300."""

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "go privilege":
            played.give("cash", 300)


class GoldEmbargo(Variant):
    """Gold may not be sold."""

    def refuse(self, state: Any, move: Move) -> str | None:
        return "Gold may not be sold." if move.startswith("sell gold") else None


class PiousPrize(Variant):
    """Each church scores 5 points more."""

    def extra_points(self, state: Any, seat: int) -> int:
        return 5 * self.counts(state, seat)["churches"]


class DearLoan(Variant):
    """Once in a game you may borrow 200. It costs you 12 points."""

    new_moves = ("borrow",)
    cost = 12

    def refuse(self, state: Any, move: Move) -> str | None:
        return "{who} has borrowed already." if move == "borrow" and self.memory(state, state.seat) else None

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "borrow":
            self.memory(state, played.seat)["borrowed"] = True
            played.give("cash", 200)

    def extra_points(self, state: Any, seat: int) -> int:
        return -self.cost if self.memory(state, seat) else 0


class CheapLoan(DearLoan):
    """Once in a game you may borrow 200. It costs you 2 points."""

    cost = 2


def mean_fleet(game: Game) -> float:
    """Over the whole game. The last fleet says little, since spare cash buys ships for their points."""
    fleets = []
    for node in range(0, game.node, 20):
        game.goto(node)
        fleets += [player.fleet for player in game.state.players]
    return fmean(fleets)


GOLD_DUTY = {"on": "sell gold", "pay": 60, "for_each": "unit"}
SHIP_UPKEEP = {"when": "turn", "pay": 10, "for_each": "ships", "beyond": 2}

CASES = [
    Case(GAME, "a duty of 60 on each gold sold", "data", GOLD_DUTY, "units: sell gold", LESS, quick=True),
    Case(GAME, "an upkeep of 10 for each ship beyond two", "data", SHIP_UPKEEP, mean_fleet, LESS, quick=True),
    Case(GAME, "300 for going to Privilege", "after_move", AudienceOnArrival, "times: go privilege", MORE),
    Case(GAME, "300 for ending a turn on Privilege", "after_turn", RoyalAudience, "times: go privilege", MORE),
    Case(GAME, "gold may not be sold", "refuse", GoldEmbargo, "count: gold_colonies", LESS),
    Case(GAME, "5 points more for each church", "extra_points", PiousPrize, "count: churches", MORE),
    Case(GAME, "a loan costs 2 points, not 12", "new_moves", CheapLoan, "times: borrow", MORE, DearLoan),
    Case(GAME, "a worker costs 150, not 50", "house rule", {"workers.price": 150}, "units: recruit", LESS),
]
