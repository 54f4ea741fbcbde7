"""How a variant's effects on a Ships position are counted in VP."""

from collections.abc import Hashable, Sequence

from games.core.chance import Chance
from games.core.move import Move
from games.core.rules import Rules
from games.core.valuation import Valuation
from games.ships import turns
from games.ships.judge.player_values import PlayerValues
from games.ships.state import Player, State

USUAL_GOODS = {"food": 4, "oil": 1, "metal": 1, "wine": 1, "cloth": 1}
USUAL = 8
"""The gold, navigation, free cubes and stock of a player in a later round. It is enough to pay an upkeep from."""
ROOM = 20
"""Spaces that are added to each store in a later round, so that the usual things and an income fit."""
LATER_COIN = 0.55
"""The share of later rounds in which one more gold pays for an action."""
ABLE_TO_PAY = 0.85
"""A player pays only what they have. Each further gold of an upkeep is this much less likely to be in the bank."""


class ShipsValuation(Valuation[State]):
    """Every seat's things are valued as the mover would value one more of them."""

    def __init__(self, rules: Rules[State], worth: PlayerValues, rounds_left: float) -> None:
        super().__init__(rules)
        self.rounds_left = rounds_left
        self.rivalry = worth.habits.spite
        self._seat = worth.state.seat
        self._stage = worth.stage
        self._weights = (
            worth.navigation(1),
            worth.industry(),
            worth.cubes(1),
            worth.space("warehouse"),
            worth.space("bank"),
            worth.habits.action * worth.stage.fade,
            worth.state.area,
        )

    def points(self, state: State) -> Sequence[float]:
        stage = self._stage
        found = [
            self._things(player) + player.gold * stage.point + min(player.gold, stage.purse) * stage.coin
            for player in state.players
        ]
        found[state.seat] += state.ready * self._weights[2]
        return found

    def later_points(self, state: State) -> Sequence[float]:
        coin = self._stage.point + LATER_COIN * self._stage.coin
        return [self._things(player) + coin * _felt(player.gold - USUAL) for player in state.players]

    def _things(self, player: Player) -> float:
        """All but gold."""
        counter, industry, cube, warehouse, bank, card, piece = self._weights
        stage = self._stage
        goods = player.goods
        worth = stage.goods
        return (
            sum(player.vp.values())
            + goods["food"] * worth["food"]
            + min(goods["food"], stage.foods_wanted) * (stage.wanted_food - worth["food"])
            + goods["oil"] * worth["oil"]
            + goods["metal"] * worth["metal"]
            + goods["wine"] * worth["wine"]
            + goods["cloth"] * worth["cloth"]
            + player.navigation * counter
            + player.free * stage.free_cube
            + (player.industry + player.spent_industry) * industry
            + (player.cubes + player.spent_cubes) * cube
            + player.warehouse * warehouse
            + player.bank * bank
            + len(player.ships) * stage.fade
            + (len(player.cards) + len(player.later)) * card
            + (len(player.trades) + len(player.cities)) * piece
        )

    def idle_move(self, state: State, chance: Chance) -> Move:
        state.player.cubes += state.ready
        state.ready = 0
        state.card_taken = False
        state.action = None
        if state.seat + 1 < len(state.players):
            state.seat += 1
        elif self.rounds_left:
            state.seat = 0
            state.round += 1
        else:
            state.over = True
        return turns.END

    def settle(self, state: State) -> None:
        for player in state.players:
            if player.bank <= state.numbers.size["bank"]:
                player.bank += state.numbers.size["bank"] + ROOM
                player.warehouse += ROOM
            player.gold = USUAL
            player.navigation = USUAL
            player.free = USUAL
            player.cubes = USUAL
            player.spent_cubes = 0
            player.goods = USUAL_GOODS.copy()

    def lasting(self, state: State) -> Hashable:
        player = state.players[self._seat]
        pieces = player.ships, player.trades, player.cities, len(player.cards), player.industry + player.spent_industry
        return state.age, state.area, player.bank, player.warehouse, pieces


def _felt(gold: int) -> float:
    """Of a change in a later round, the part that is expected to happen."""
    return gold if gold >= 0 else (ABLE_TO_PAY**-gold - 1) / (1 - ABLE_TO_PAY)
