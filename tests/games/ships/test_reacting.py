"""The greedy bot under variants. Each scene has a plain answer, which the variant must turn round."""

import pytest

import games
from games import bots

FED = {"goods": {"food": 1}}


def turn(*variants, moves=(), ana=FED, **position):
    """The moves of Ana's next action, or with `moves`, those that finish it."""
    position = {"players": [ana], "display": [], **position}
    game = games.new("ships", players=2, seed=1, position=position, variants=variants)
    game.play(*moves)
    bot, made = bots.new("greedy", seed=1), []
    while not made or game.state.action:
        made.append(bot.choose(game))
        game.play(made[-1])
    return made


class FineOnTheMove(games.Variant):
    def after_move(self, state, played):
        if played.move.verb == "city":
            played.give("points", -30)


class FineAtTheTurnsEnd(games.Variant):
    def after_turn(self, state, played):
        played.give("points", -2 * len(state.players[played.seat].cities))


class FineAsTheTurnBegins(games.Variant):
    def after_turn(self, state, played):
        state.player.vp["cities"] -= 2 * len(state.player.cities)


class FineOnEnding(games.Variant):
    def after_move(self, state, played):
        if played.move == "end":
            played.give("points", -2 * len(state.players[played.seat].cities))


class FineInTheScore(games.Variant):
    def extra_points(self, state, seat):
        return -30 * len(state.players[seat].cities)


class FineByDice(games.Variant):
    def after_move(self, state, played):
        if played.move.verb == "city":
            state.player.vp["cities"] -= played.chance.draw("fine", [0, 0, 0, 120])


class BarredAtTheLastStep(games.Variant):
    def refuse(self, state, move):
        return "No discs." if move.verb == "disc" else None


def test_without_a_variant_it_takes_a_rich_city():
    assert "warship 1" in turn()


@pytest.mark.parametrize(
    "variant",
    [
        FineOnTheMove,
        FineAtTheTurnsEnd,
        FineAsTheTurnBegins,
        FineOnEnding,
        FineInTheScore,
        FineByDice,
        BarredAtTheLastStep,
    ],
)
def test_it_shuns_a_city_in_whichever_hook_that_is_fined(variant):
    assert "warship 1" not in turn(variant)


def test_it_pays_a_fine_that_is_smaller_than_the_gain():
    assert "warship 1" in turn({"on": "city", "pay": 1, "in": "points"})


def test_it_does_not_begin_an_action_that_is_barred_at_its_end():
    assert turn(ana={})[0].verb == "place"
    assert turn({"on": "trade", "at_most": 0}, ana={})[0].verb != "place"


@pytest.mark.parametrize(
    ("prized", "scene"),
    [
        ("trade knossos wine", {}),
        ("take vikings", {"display": ["vikings", "currency"]}),
        ("sell food", {"ana": FED | {"cubes": 0}}),
        ("ship 1 warship", {"ana": {"merchants": [1], "warships": [1]}}),
        ("from area 2", {"ana": {"trades": ["tyre cloth"]}}),
    ],
)
def test_it_begins_an_action_for_a_prize_on_a_later_move(prized, scene):
    assert prized not in turn(**scene)
    assert prized in turn({"on": prized, "gain": 60, "in": "points"}, **scene)


def test_it_keeps_a_good_that_has_a_duty_and_sells_the_others():
    scene = {"moves": ["sell with cube"], "ana": {"goods": {"cloth": 1, "wine": 1}}}
    assert turn(**scene)[:3] == ["sell cloth", "sell wine", "done"]
    assert turn({"on": "sell cloth", "pay": 5, "in": "points"}, **scene)[:2] == ["sell wine", "done"]


def test_it_fetches_a_good_whose_sale_has_a_subsidy():
    scene = {"moves": ["place with cube", "merchant 1"], "ana": {"goods": {"food": 2}}}
    assert not turn(**scene)[0].endswith("wine")
    assert turn({"on": "sell wine", "gain": 6, "in": "points"}, **scene)[0].endswith("wine")


def test_it_removes_a_ship_whose_upkeep_is_dear():
    me = {"warships": [1], "merchants": [1]}
    upkeep = {"when": "turn", "pay": 5, "in": "points", "for_each": "warships"}
    assert turn(ana=me)[0].verb != "remove"
    assert turn(upkeep, ana=me) == ["remove with cube", "ship 1 warship"]


@pytest.mark.slow
def test_a_game_with_a_dear_upkeep_still_ends_by_its_ships():
    upkeep = {"when": "turn", "pay": 2, "in": "points", "for_each": "ships"}
    game = bots.play_out(games.new("ships", players=2, seed=0, variants=[upkeep]), seed=0)
    assert game.rules.ending(game.state) == "ships"


class PrizeForNavigation(games.Variant):
    def extra_points(self, state, seat):
        return 200 if state.players[seat].navigation >= 8 else 0


def test_it_works_towards_a_prize_that_takes_several_actions():
    assert turn(ana={})[0].verb == "place"
    assert turn(PrizeForNavigation, ana={})[0].verb == "navigation"


def test_it_can_weigh_variants_with_every_store_full():
    me = {"warehouse": 10, "goods": {"cloth": 10}, "bank": 10, "gold": 10}
    assert turn({"on": "sell cloth", "gain": 9, "in": "points"}, ana=me).count("sell cloth") == 10


class Whirlwind(games.Variant):
    """After one move in three, somebody gains or loses something."""

    def after_move(self, state, played):
        if played.chance.draw("whirlwind", [0, 0, 1]):
            thing = played.chance.draw("thing", list(self.counts(state, 0)))
            seat = played.chance.draw("seat", range(len(state.players)))
            played.give(thing, played.chance.draw("amount", [-3, -1, 1, 3]), seat)


@pytest.mark.slow
def test_it_plays_on_whatever_a_variant_gives_and_takes():
    game = games.new("ships", players=3, seed=0, variants=[Whirlwind], house_rules={"end.rounds": 4})
    assert bots.play_out(game, seed=0).over
