"""Bots weigh a variant by running it. The sums are worked out by hand, at prices that the test sets."""

from random import Random

import pytest

import games
from games import bots, lab
from games.core.forecast import Forecast
from games.core.judge import Judge
from games.core.move import Move
from games.core.variant_effects import Effects
from games.navegador.judge import NavegadorJudge
from games.navegador.judge.valuation import NavegadorValuation
from tests.games.navegador.positions import ATLANTIC

ROUNDS = 10


class CashOnly(NavegadorValuation):
    """A Cruzado is a point, and ten rounds are left."""

    def __init__(self, rules, state):
        vars(self).update(vars(NavegadorJudge(rules, None).valuation(state)), rounds_left=ROUNDS)

    def points(self, state):
        return [player.cash for player in state.players]

    later_points = points


def start(variants, *moves, ana=None, **position):
    game = games.new("navegador", 3, seed=1, variants=variants, position={"players": [ana or {}], **position})
    game.play(*moves)
    return game


def added(game, *moves):
    effects = Effects(game.rules, CashOnly(game.rules, game.state), game.state)
    before = game.position()
    found = effects.of(game.state, *(game.rules.parse(game.state, move)[0] for move in moves))
    assert game.position() == before
    return found


def greedy(game):
    return bots.new("greedy", seed=1).choose(game)


class OnArrival(games.Variant):
    def after_move(self, state, played):
        if played.move == "go privilege":
            played.give("cash", 300)


class OnStanding(games.Variant):
    def after_turn(self, state, played):
        if state.players[played.seat].rondel == "privilege":
            played.give("cash", 300)


class UpkeepOnTheRondel(games.Variant):
    def after_move(self, state, played):
        if played.move.verb == "go":
            played.give("cash", -10 * state.players[played.seat].fleet)


class UpkeepEachRound(games.Variant):
    def after_turn(self, state, played):
        for player in state.players if state.seat == 0 else ():
            player.cash -= min(player.cash, 10 * player.fleet)


UPKEEP = {"when": "turn", "pay": 10, "for_each": "ships"}


@pytest.mark.parametrize("variant", [OnArrival, OnStanding, {"on": "go privilege", "gain": 300}])
def test_a_gift_for_a_field_counts_once_in_whichever_hook_it_is_written(variant):
    game = start(variant)
    assert added(game, "go privilege") - added(game, "go ships") == 300


@pytest.mark.parametrize(("variant", "turns"), [(UPKEEP, ROUNDS + 1), (UpkeepOnTheRondel, 10), (UpkeepEachRound, 10)])
def test_an_upkeep_counts_in_each_round_to_come(variant, turns):
    assert added(start(variant, "go ships"), "launch 1") == -10 * turns


def test_an_upkeep_is_not_free_for_a_player_who_spends_the_last_coin():
    # With 50 in hand, 20 are due tonight. After the purchase nothing can be paid tonight, but 10 more in each round.
    assert added(start(UPKEEP, "go ships", ana={"cash": 50}), "launch 1") == 20 - 10 * ROUNDS


def test_interest_counts_only_while_the_cash_is_in_hand():
    class Interest(games.Variant):
        def after_turn(self, state, played):
            played.give("cash", state.players[played.seat].cash // 10)

    assert added(start(Interest, "go ships"), "launch 1") == -5


def test_a_prize_that_is_paid_once_is_not_recurring():
    class ThirdShip(games.Variant):
        def after_turn(self, state, played):
            if state.players[played.seat].fleet >= 3 and not self.memory(state, played.seat):
                self.memory(state, played.seat)["paid"] = True
                played.give("cash", 70)

    assert added(start(ThirdShip, "go ships"), "launch 1") == 70


def test_what_rivals_lose_counts_towards_the_lead():
    class Levy(games.Variant):
        def after_move(self, state, played):
            if played.move.verb == "launch":
                played.give("cash", -40, seat=1)

    assert added(start(Levy, "go ships"), "launch 1") == 40 / 2


def test_a_die_counts_at_its_mean():
    class Lottery(games.Variant):
        def after_move(self, state, played):
            if played.move.verb == "launch":
                played.give("cash", 60 * (played.chance.draw("lot", range(1, 7)) == 6))

    assert added(start(Lottery, "go ships"), "launch 1") == 10


def test_extra_points_count_once():
    class Admiral(games.Variant):
        def extra_points(self, state, seat):
            return 4 * state.players[seat].fleet

    assert added(start(Admiral, "go ships"), "launch 2") == 8


def test_a_line_of_moves_is_summed_and_one_with_a_barred_move_is_worthless():
    rules = [{"on": "go ships", "pay": 20}, {"on": "launch", "gain": 5}, {"on": "launch 2", "at_most": 0}]
    game = start(rules)
    assert added(game, "go ships", "launch 1") - added(game, "go colony") == -15
    assert added(game, "go ships", "launch 2") == float("-inf")


def test_the_forecast_counts_an_income_beyond_its_horizon():
    def lead(variants):
        game = start(variants, ana={"churches": 3})
        return Forecast.of(game.spec, game.rules).lead(game.state, 0)

    # Ana has two churches more than the others, in a game of some thirty rounds.
    assert 50 < lead({"when": "turn", "gain": 1, "in": "points", "for_each": "churches"}) - lead(()) < 80


# Choices


def test_a_duty_on_selling_a_good_puts_the_bot_off_its_colonies():
    def founded(variants):
        stacks = {"guine": [60], "bahia": [60]}
        ana = {"ships": {"guine": 1, "bahia": 1}}
        return greedy(start(variants, "go colony", ana=ana, explored=ATLANTIC, stacks=stacks))

    assert founded(()) == "found guine"
    assert founded({"on": "sell gold", "pay": 40, "for_each": "unit"}) == "found bahia"
    assert founded({"on": "sell gold", "at_most": 0}) == "found bahia"


@pytest.mark.parametrize("rule", [{"on": "build", "pay": 30, "in": "points"}, {"on": "build", "at_most": 0}], ids=str)
def test_the_choice_of_a_field_sees_what_happens_to_its_action(rule):
    scene = {"ana": {"rondel": "ships", "cash": 900, "workers": 9, "ships": {}}, "round": 9}
    assert greedy(start((), **scene)) == "go buildings"
    assert greedy(start(rule, **scene)) != "go buildings"


def test_it_works_towards_a_prize_that_is_three_buildings_away():
    class Dockmaster(games.Variant):
        def extra_points(self, state, seat):
            return 45 * (state.players[seat].shipyards >= 4)

    scene = {"ana": {"cash": 400, "workers": 4}, "buildings": {"shipyard": 3}}
    assert greedy(start((), "go buildings", **scene)) != "build shipyard"
    assert greedy(start(Dockmaster, "go buildings", **scene)) == "build shipyard"


# New moves


def loan(points=0, interest=0, due_later=0):
    class PricedLoan(games.Variant):
        new_moves = ("borrow",)

        def refuse(self, state, move):
            return move == "borrow" and bool(self.memory(state, self.to_move(state))) and "Only once."

        def after_move(self, state, played):
            if played.move == "borrow":
                self.memory(state, played.seat)["due"] = played.turn + 12 * self.rules.players
                played.give(self.rules.money, 200)

        def after_turn(self, state, played):
            if memory := self.memory(state, played.seat):
                played.give(self.rules.money, -interest - due_later * (played.turn == memory["due"]))

        def extra_points(self, state, seat):
            return -points if self.memory(state, seat) else 0

    return PricedLoan


@pytest.mark.parametrize(
    ("terms", "is_taken"),
    [
        ({"points": 1}, True),
        ({"points": 30}, False),
        ({"interest": 1}, True),
        ({"interest": 40}, False),
        ({"due_later": 100}, True),
        ({"due_later": 800}, False),
    ],
    ids=str,
)
def test_a_cheap_loan_is_taken_and_a_dear_one_is_not(terms, is_taken):
    assert (greedy(start(loan(**terms))) == "borrow") == is_taken


@pytest.mark.parametrize(("points", "is_taken"), [(0, True), (30, False)])
def test_search_and_hints_do_the_same(points, is_taken):
    game = start(loan(points), final_turns=2)
    assert ("borrow" in bots.hint(game, budget=40).plan) == is_taken
    assert (
        "borrow" in [step.move for step in bots.play_out(game, bots.new("search", 1, budget=40), turns=1).history()]
    ) == is_taken


def test_a_hint_says_what_a_new_move_gains():
    # On the last turn 200 Cruzados are one point, and the gift is four more.
    hint = bots.hint(start(loan(-4), final_turns=1), budget=1)
    assert hint.reason.endswith("“Borrow” takes no turn, and seems to bring about 5 points more than it costs.")


def test_where_turns_are_weighed_in_another_unit_a_variants_points_are_still_called_points():
    hint = bots.hint(games.new("sea_battle", seed=1, variants=loan(195)), budget=1)
    assert "about 5 points more than it costs" in hint.reason


def test_it_does_not_sell_for_nothing():
    duty = {"on": "sell gold", "pay": 60, "for_each": "unit"}
    game = bots.play_out(start(duty, "go market1", ana={"colonies": {"gold": 3}}), turns=1)
    assert "sell" not in [step.move.verb for step in game.history()]


@pytest.mark.slow
def test_a_review_finds_a_dear_loan():
    game = start(loan(30), "borrow", "go market1", "process gold 1", "done", final_turns=3)
    (mistake,) = lab.review(game, 0).mistakes
    assert "borrow" not in mistake.better
    assert 27 < mistake.cost.mean < 36


def test_a_bot_does_not_borrow_and_repay_by_turns():
    class Bank(games.Variant):
        new_moves = ("borrow", "repay")

        def refuse(self, state, move):
            return move == "repay" and state.player.cash < 600 and "Too poor."

        def after_move(self, state, played):
            if sign := {"borrow": 1, "repay": -1}.get(played.move):
                played.give("cash", 600 * sign)
                played.give("points", -13 * sign)

    game = bots.play_out(start(Bank, ana={"cash": 0}), turns=1)
    assert [step.move for step in game.history() if not step.move.args][:2] in (["borrow"], ["borrow", "done"])


# A judge that knows nothing of variants


class Habitual(Judge):
    def choose(self, state, moves, rng):
        assert all(move.verb == "go" for move in moves)
        return moves[0]


@pytest.mark.parametrize(
    ("variants", "choice"),
    [
        ({"on": "go colony", "pay": 1, "in": "points"}, "go sailing"),
        ({"on": "go sailing", "pay": 1, "in": "points"}, "go workers"),
        ([{"on": "go colony", "gain": 1, "in": "points"}, OnStanding], "go privilege"),
        (loan(0), "borrow"),
        (loan(5), "go sailing"),
    ],
)
def test_a_judge_that_knows_nothing_of_variants_is_corrected_by_them(variants, choice):
    game = start(variants)
    assert Habitual(game.rules, None).decide(game.rules.copy(game.state), game.moves(), Random(0)) == Move(choice)
