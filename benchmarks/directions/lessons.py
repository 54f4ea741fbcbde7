"""Changes to the lessons' games and Sea Battle."""

from typing import Any

from benchmarks.directions.case import LESS, MORE, Case
from games import Variant
from games.core.move import Move
from games.core.variant import Played

MARKET, AGES, COMMONS, BATTLE = "lesson_market", "lesson_ages", "lesson_commons", "sea_battle"


class GoldDuty(Variant):
    """A seller pays 60 for each gold sold."""

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "sell":
            played.give("cash", -60 * self.counts(state, played.seat)["colonies"])


class FactoryUpkeep(Variant):
    """At the end of your turn, pay 50 for each factory."""

    def after_turn(self, state: Any, played: Played) -> None:
        played.give("cash", -50 * self.counts(state, played.seat)["factories"])


class GreatEstate(Variant):
    """Whoever has 5 colonies or more scores 400."""

    def extra_points(self, state: Any, seat: int) -> int:
        return 400 if self.counts(state, seat)["colonies"] >= 5 else 0


class ResearchGrant(Variant):
    """Whoever ends a turn by pioneering gains 8 points."""

    def after_turn(self, state: Any, played: Played) -> None:
        if played.move == "pioneer":
            played.give("points", 8)


class OneInvention(Variant):
    """Each player may pioneer only once."""

    def refuse(self, state: Any, move: Move) -> str | None:
        has_pioneered = self.memory(state, self.to_move(state))
        return "{who} has pioneered already." if move == "pioneer" and has_pioneered else None

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "pioneer":
            self.memory(state, played.seat)["pioneered"] = True


class DearHatchery(Variant):
    """Once in a game you may buy 5 fish from a hatchery. It costs you 8 points."""

    new_moves = ("hatch",)
    cost = 8

    def refuse(self, state: Any, move: Move) -> str | None:
        return "{who} has bought already." if move == "hatch" and self.memory(state, self.to_move(state)) else None

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "hatch":
            self.memory(state, played.seat)["bought"] = True
            played.give("fish", 5)

    def extra_points(self, state: Any, seat: int) -> int:
        return -self.cost if self.memory(state, seat) else 0


class CheapHatchery(DearHatchery):
    """Once in a game you may buy 5 fish from a hatchery. It costs you 2 points."""

    cost = 2


class CornerPrize(Variant):
    """A hit on J10 scores 5 points more."""

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "fire J10" and state.shots[played.seat]["J10"] != "miss":
            played.give("points", 5)


FINE = {"on": "fish", "pay": 2, "for_each": "unit", "beyond": 2}
CENTRE_FEE = {"on": "fire E5", "pay": 1}

CASES = [
    Case(MARKET, "a duty of 60 on each gold sold", "after_move", GoldDuty, "times: sell", LESS),
    Case(MARKET, "an upkeep of 50 for each factory", "after_turn", FactoryUpkeep, "count: factories", LESS, quick=True),
    Case(MARKET, "400 for owning five colonies", "extra_points", GreatEstate, "count: colonies", MORE),
    Case(MARKET, "a building costs 200, not 120", "house rule", {"buy.price": 200}, "times: buy", LESS),
    Case(AGES, "a grant of 8 for pioneering", "after_turn", ResearchGrant, "times: pioneer", MORE),
    Case(AGES, "each may pioneer only once", "refuse", OneInvention, "times: pioneer", LESS),
    Case(AGES, "old ships lose 5 and 10", "house rule", {"age.obsolete": [0, 0, 5, 10]}, "times: follow", MORE),
    Case(COMMONS, "a fine of 2 for each boat beyond two", "data", FINE, "times: fish 4", LESS, quick=True),
    Case(COMMONS, "5 fish cost 2 points, not 8", "new_moves", CheapHatchery, "times: hatch", MORE, DearHatchery),
    Case(BATTLE, "5 points for a hit on J10", "after_move", CornerPrize, "times: fire J10", MORE),
    Case(BATTLE, "a shot at E5 costs 1 point", "data", CENTRE_FEE, "times: fire E5", LESS),
]
