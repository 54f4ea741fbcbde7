"""Changes to Ships."""

from typing import Any

from benchmarks.directions.case import LESS, MORE, Case
from games import Variant
from games.core.move import Move
from games.core.variant import Played

GAME = "ships"


class WarshipUpkeep(Variant):
    """At the end of each turn, a player pays 1 gold for each of their warships."""

    def after_turn(self, state: Any, played: Played) -> None:
        played.give("gold", -self.counts(state, played.seat)["warships"])


class WineSubsidy(Variant):
    """Each wine that is sold earns 3 points."""

    def after_move(self, state: Any, played: Played) -> None:
        played.give("points", 3 * played.full_moves.count("sell wine"))


class NavalTreaty(Variant):
    """A player with a warship on the track may not launch another."""

    def refuse(self, state: Any, move: Move) -> str | None:
        has_one = move.verb == "warship" and self.counts(state, state.seat)["warships"]
        return "{who} has a warship already." if has_one else None


class IndustryPrize(Variant):
    """Each industry counter in stock scores 8 points."""

    def extra_points(self, state: Any, seat: int) -> int:
        return 8 * self.counts(state, seat)["industry"]


class DearPilot(Variant):
    """Once in a turn you may hire a pilot, who gives you a free cube. It costs you 6 points."""

    new_moves = ("hire",)
    cost = 6

    def refuse(self, state: Any, move: Move) -> str | None:
        has_hired = move == "hire" and self.memory(state, state.seat).get("turn") == self.rules.turn(state)
        return "{who} has hired a pilot in this turn." if has_hired else None

    def after_move(self, state: Any, played: Played) -> None:
        if played.move == "hire":
            self.memory(state, played.seat)["turn"] = played.turn
            played.give("free", 1)
            played.give("points", -self.cost)


class CheapPilot(DearPilot):
    """Once in a turn you may hire a pilot, who gives you a free cube. It costs you 1 point."""

    cost = 1


CARD_TAX = {"on": "take", "pay": 2}
CLOTH_DUTY = {"on": "sell cloth", "pay": 2, "in": "points"}

CASES = [
    Case(GAME, "a tax of 2 gold on each card", "data", CARD_TAX, "times: take", LESS, quick=True),
    Case(GAME, "a duty of 2 points on each cloth sold", "data", CLOTH_DUTY, "times: sell cloth", LESS),
    Case(GAME, "3 points for each wine sold", "after_move", WineSubsidy, "times: sell wine", MORE),
    Case(GAME, "an upkeep of 1 gold for each warship", "after_turn", WarshipUpkeep, "times: warship", LESS, quick=True),
    Case(GAME, "one warship at a time", "refuse", NavalTreaty, "times: warship", LESS),
    Case(GAME, "8 points for each industry counter in stock", "extra_points", IndustryPrize, "count: industry", MORE),
    Case(GAME, "a free cube costs 1 point, not 6", "new_moves", CheapPilot, "times: hire", MORE, DearPilot),
    Case(GAME, "a warship eats 2 food, not 1", "house rule", {"yields.warship_food": 2}, "times: warship", LESS),
]
