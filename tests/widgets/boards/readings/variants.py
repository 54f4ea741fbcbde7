"""Variants whose effects a board's own sums would miss."""

import games


class Tithe(games.Variant):
    """Every move costs 10, and a voyage a die's worth more."""

    game = "navegador"

    def after_move(self, state, played):
        player = state.players[played.seat]
        storm = played.chance.draw("storm", [0, 10, 20]) if played.move.verb == "sail" else 0
        player.cash -= min(player.cash, 10 + storm)


class Prizes(games.Variant):
    """A trade earns a VP, and a card or a sale a navigation."""

    game = "ships"

    def after_move(self, state, played):
        player = state.players[played.seat]
        player.vp["cards"] += played.move.verb == "trade"
        player.navigation += played.move.verb in ("take", "done")


class Mice(games.Variant):
    """After each turn a grain is lost at home, and each lot costs a gold."""

    game = "resource_hog"

    def after_move(self, state, played):
        player = state.players[played.seat]
        player.gold -= played.move.verb == "amount" and player.gold > 0

    def after_turn(self, state, played):
        goods = state.home(played.seat).goods
        goods["grain"] -= goods["grain"] > 0


class Subsidy(games.Variant):
    """Every move brings 5."""

    game = "lesson_market"

    def after_move(self, state, played):
        state.real.players[played.seat].cash += 5


class Grant(games.Variant):
    """A new ship brings a point."""

    game = "lesson_ages"

    def after_move(self, state, played):
        state.real.players[played.seat].vp["start"] += played.move != "wait"
