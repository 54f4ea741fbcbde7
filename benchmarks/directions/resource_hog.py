"""Changes to Resource Hog."""

from typing import Any

from benchmarks.directions.case import LESS, MORE, Case
from games import Variant
from games.core.move import Move
from games.core.variant import Played

GAME = "resource_hog"


class RoadGrant(Variant):
    """Whoever begins a road gains 20 gold."""

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "build road":
            played.give("gold", 20)


class HuntingFee(Variant):
    """At the end of each year, every player pays 15 gold for each hunter."""

    def after_turn(self, state: Any, played: Played) -> None:
        if played.turn % (4 * self.rules.players) == 0:
            for seat in range(self.rules.players):
                played.give("gold", -15 * self.counts(state, seat)["hunters"], seat)


class NoHeads(Variant):
    """Nobody may begin a stone head."""

    def refuse(self, state: Any, move: Move) -> str | None:
        return "Nobody may begin a stone head." if move == "build head" else None


class Chivalry(Variant):
    """Each noble scores 10 points."""

    def extra_points(self, state: Any, seat: int) -> int:
        return 10 * self.counts(state, seat)["nobles"]


class DearLoan(Variant):
    """Once in a game you may borrow 50 gold. It costs you 20 points."""

    new_moves = ("borrow",)
    cost = 20

    def refuse(self, state: Any, move: Move) -> str | None:
        return "{who} has borrowed already." if move == "borrow" and self.memory(state, state.seat) else None

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "borrow":
            self.memory(state, played.seat)["borrowed"] = True
            played.give("gold", 50)

    def extra_points(self, state: Any, seat: int) -> int:
        return -self.cost if self.memory(state, seat) else 0


class CheapLoan(DearLoan):
    """Once in a game you may borrow 50 gold. It costs you 2 points."""

    cost = 2


HEAD_DUTY = {"on": "build head", "pay": 80}
CATTLE_UPKEEP = {"when": "turn", "pay": 2, "for_each": "cattle"}
SALES_DUTY = {"on": "sell", "pay": 2, "for_each": "unit"}
BIG_CATCH = {"work.fish_from_harbour": 9}

CASES = [
    Case(GAME, "a duty of 80 on each stone head", "data", HEAD_DUTY, "times: build head", LESS),
    Case(
        GAME, "an upkeep of 2 a turn for each of the cattle", "data", CATTLE_UPKEEP, "count: cattle", LESS, quick=True
    ),
    Case(GAME, "a duty of 2 on each good sold", "data", SALES_DUTY, "units: sell", LESS),
    Case(GAME, "20 for beginning a road", "after_move", RoadGrant, "count: roads", MORE, quick=True),
    Case(GAME, "15 a year for each hunter", "after_turn", HuntingFee, "times: work hunt", LESS),
    Case(GAME, "nobody may begin a stone head", "refuse", NoHeads, "units: buy salt_fish", LESS),
    Case(GAME, "10 points for each noble", "extra_points", Chivalry, "count: nobles", MORE),
    Case(GAME, "a loan costs 2 points, not 20", "new_moves", CheapLoan, "times: borrow", MORE, DearLoan),
    Case(GAME, "a harbour's fisher lands 9, not 5", "house rule", BIG_CATCH, "count: harbours", MORE),
]
