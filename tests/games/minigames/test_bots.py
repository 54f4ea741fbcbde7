"""The lessons' bots play the rules in force. Short games and single decisions, whose right answers are plain."""

import pytest

import games
from games import bots

DUTY = {"on": "sell", "pay": 60, "for_each": "unit"}
FINE = {"on": "fish", "pay": 2, "for_each": "unit", "beyond": 2}


def each_style(name):
    return pytest.mark.parametrize("bot", bots.styles(f"lesson_{name}"))


def choices(game, bot="greedy"):
    return {bots.new(bot, seed).choose(game) for seed in range(4)}


class LateDuty(games.Variant):
    """Sales are noted, and 60 for each gold is due in the last round."""

    def after_move(self, state, played):
        memory = self.memory(state, played.seat)
        if played.move == "sell":
            memory["gold"] = memory.get("gold", 0) + self.counts(state, played.seat)["colonies"]
        if played.turn > 14:
            played.give("cash", -60 * memory.pop("gold", 0))


@each_style("market")
@pytest.mark.parametrize("duty", [DUTY, LateDuty], ids=["at once", "at the end"])
def test_nobody_sells_at_a_loss(bot, duty):
    """At 55, two gold bring 110 and cost 120, while two factories earn 70. At 80 they bring 40 against 20."""
    rich = [{"cash": 2000}] * 2
    assert choices(games.new("lesson_market", 2, position={"row": 6, "players": rich}), bot) == {"sell"}
    for row, best in ((6, "process"), (1, "sell")):
        game = games.new("lesson_market", 2, variants=[duty], position={"row": row, "players": rich})
        assert choices(game, bot) == {best}


def test_with_a_duty_on_gold_they_sell_less():
    def gold_sold(seed, variants):
        game, sold = games.new("lesson_market", 2, seed, variants=variants), 0
        bot = bots.new("greedy", seed)
        while not game.over:
            move = bot.choose(game)
            sold += game.position()["players"][game.to_move]["colonies"] * (move == "sell")
            game.play(move)
        return sold

    assert max(gold_sold(seed, [DUTY]) for seed in range(2)) < min(gold_sold(seed, []) for seed in range(2))


@each_style("market")
def test_nobody_buys_what_costs_more_to_keep_than_it_can_earn(bot):
    upkeep = [{"when": "turn", "pay": 90, "for_each": kind, "beyond": 2} for kind in ("colonies", "factories")]
    position = {"step": 1, "players": [{"cash": 900}]}
    assert "keep" not in choices(games.new("lesson_market", 2, position=position), bot)
    assert choices(games.new("lesson_market", 2, variants=upkeep, position=position), bot) == {"keep"}


@each_style("market")
def test_nobody_spends_everything_to_escape_an_upkeep(bot):
    """All 130 would go on the upkeep anyway, and so would every later income."""
    upkeep = [{"when": "turn", "pay": 200, "for_each": kind} for kind in ("colonies", "factories")]
    game = games.new("lesson_market", 2, variants=upkeep, position={"step": 1, "players": [{"cash": 130}]})
    assert choices(game, bot) == {"keep"}


def test_a_prize_that_takes_two_purchases_is_seen_from_the_first():
    class Guild(games.Variant):
        def extra_points(self, state, seat):
            return 1000 * (self.counts(state, seat)["factories"] >= 4)

    position = {"turn": 11, "step": 1, "players": [{"cash": 900}]}
    dear = {"buy.price": 300}
    assert choices(games.new("lesson_market", 2, house_rules=dear, position=position)) == {"keep"}
    assert choices(games.new("lesson_market", 2, house_rules=dear, variants=Guild, position=position)) == {
        "buy factory"
    }


@each_style("commons")
def test_a_fine_saves_the_sea(bot):
    """Two boats a year is what the sea can bear: 20 fish each, and a share of 10 of those that are left."""
    assert bots.play_out(games.new("lesson_commons", 2, variants=[FINE]), bot).scores() == [30, 30]


@pytest.mark.parametrize(("loss", "boats"), [(3, "fish 4"), (9, "fish 2")])
def test_a_risk_counts_for_its_mean(loss, boats):
    """Two more fish against one chance in three of the loss."""

    class Storm(games.Variant):
        def after_move(self, state, played):
            if played.move.args[0] > 2 and played.chance.draw("storm", [1, 2, 3]) == 1:
                played.give("points", -loss)

    assert choices(games.new("lesson_commons", 2, variants=Storm, position={"turn": 19}), "greedy:hog") == {boats}


def test_a_fine_that_begins_later_changes_nothing_yet():
    class LateFine(games.Variant):
        def after_move(self, state, played):
            if played.turn > 10:
                played.give("fish", -2 * max(0, played.move.args[0] - 2))

    assert choices(games.new("lesson_commons", 2, variants=LateFine), "greedy:hog") == {"fish 4"}
    assert choices(games.new("lesson_commons", 2, variants=LateFine, position={"turn": 11}), "greedy:hog") == {"fish 2"}


@pytest.mark.medium
@each_style("ages")
@pytest.mark.parametrize("move", ["follow", "pioneer"])
def test_nobody_builds_a_ship_whose_fine_is_more_than_it_could_earn(bot, move):
    position = {"age": 6, "players": [{"ships": [4]}, {"ships": [5, 6] if move == "follow" else [6, 6]}]}
    other = {"on": "pioneer" if move == "follow" else "follow", "at_most": 0, "per": "game"}
    assert choices(games.new("lesson_ages", 2, variants=[other], position=position), bot) <= {move, "wait"}
    assert move in choices(games.new("lesson_ages", 2, variants=[other], position=position), bot)
    game = games.new("lesson_ages", 2, variants=[other, {"on": move, "pay": 80}], position=position)
    assert choices(game, bot) == {"wait"}


def test_a_royalty_that_rivals_will_pay_counts_for_the_pioneer():
    class Patent(games.Variant):
        def after_move(self, state, played):
            if played.move == "pioneer":
                self.memory(state)["owner"] = played.seat
            elif played.move == "follow" and "owner" in self.memory(state):
                played.give("points", 8, self.memory(state)["owner"])

    position = {"players": [{"ships": [2, 2]}]}
    assert choices(games.new("lesson_ages", 4, position=position)) == {"wait"}
    assert choices(games.new("lesson_ages", 4, variants=Patent, position=position)) == {"pioneer"}


@pytest.mark.parametrize(("cost", "is_taken"), [(4, True), (6, False)])
def test_a_new_move_is_made_only_if_it_pays(cost, is_taken):
    class Hatchery(games.Variant):
        new_moves = ("hatch",)

        def after_move(self, state, played):
            if played.move == "hatch":
                played.give("fish", 5)
                played.give("points", -cost)

    assert (choices(games.new("lesson_commons", 2, variants=Hatchery)) == {"hatch"}) == is_taken


@pytest.mark.medium
@pytest.mark.parametrize("name", ["lesson_market", "lesson_ages", "lesson_commons", "sea_battle"])
def test_a_variant_with_no_effect_changes_no_move(name):
    class Idle(games.Variant):
        def after_move(self, state, played):
            self.memory(state)["last"] = str(played.move)

    plain, varied = (bots.play_out(games.new(name, 2, 3, variants=given), turns=10) for given in ([], [Idle]))
    assert varied.rules.plain.dump(varied.state) == plain.rules.dump(plain.state)


@pytest.mark.medium
@pytest.mark.parametrize(("toll", "goes_fishing"), [(4, True), (40, False)])
def test_a_toll_for_the_first_trip_is_paid_if_all_trips_together_earn_it_back(toll, goes_fishing):
    class Licence(games.Variant):
        def after_move(self, state, played):
            if played.move != "fish 0" and not self.memory(state, played.seat):
                self.memory(state, played.seat)["paid"] = True
                played.give("points", -toll)

    game = bots.play_out(games.new("lesson_commons", players=4, seed=1, variants=[Licence]))
    fishers = {step.seat for step in game.history() if step.move != "fish 0"}
    assert fishers == ({0, 1, 2, 3} if goes_fishing else set())
