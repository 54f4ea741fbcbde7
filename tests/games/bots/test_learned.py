"""The bots of games that have no judge. benchmarks/unjudged.py measures their strength over many games."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

import games
from games import bots, lab
from games.bots.learned.features import FeatureExtractor, find_fixed_lists
from games.bots.learned.habits import TargetNumber
from games.bots.learned.opponent_model import updated_opponent_model
from games.bots.learned.regression import regress
from games.bots.learned.self_play import learn
from games.core import registry
from games.core.slices import finish
from tests.games.bots import unjudged_games
from tests.games.bots.unjudged_games import BID_SCRIPTS, BidPrize, PerfectNim, share_won


@pytest.fixture(autouse=True)
def registered_games():
    with unjudged_games.registered():
        yield


def test_a_regression_finds_the_true_weights_and_leaves_out_noise():
    rng = Random(1)
    a, b, noise = ([rng.gauss(0, 1) for _ in range(400)] for _ in range(3))
    like_a = [x + y / 2 for x, y in zip(a, b, strict=True)]
    target = [3 * x - 2 * y + rng.gauss(0, 0.1) for x, y in zip(a, like_a, strict=True)]
    found = finish(regress({"noise": noise, "a": a, "like a": like_a}, target, most=3, least_t=4))
    assert found == pytest.approx({"a": 3, "like a": -2}, abs=0.05)


def test_a_view_is_read_from_the_seat_s_own_side():
    views = [{"coins": [5, 2], "pile": [7, 1, 4]}, {"coins": [5, 2], "pile": [7, 1]}]
    facts = FeatureExtractor(2, finish(find_fixed_lists(views))).features(views[1], seat=1, turn=9)
    expected = {".coins.0": 2, ".coins.1": 5, ".coins.lead": -3, ".pile.sum": 8, ".pile.length": 2}
    assert {name: facts[name] for name in expected} == expected


@pytest.mark.medium
def test_greedy_clearly_beats_random_at_sealed_bids():
    assert fmean(share_won("bids", "greedy", "random", seed) for seed in range(40)) > 0.75


@pytest.mark.medium
def test_a_sealed_bid_and_the_order_of_the_deck_change_nothing():
    twins = [games.new("bids", 2, 1, position={"prize": 7, "deck": deck}) for deck in ([1, 9, 13], [13, 9, 1])]
    for game, bid in zip(twins, ("bid 1", "bid 13"), strict=True):
        game.play(bid)
    for seed in range(3):
        for make in (lambda: bots.GreedyBot(seed), lambda: bots.SearchBot(seed, 60)):  # noqa: B023
            assert make().choose(twins[0]) == make().choose(twins[1])
    assert bots.hint(twins[0], budget=60) == bots.hint(twins[1], budget=60)
    assert bots.chances(twins[0]) == bots.chances(twins[1])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "prize"), [("bids", ".prize"), ("offers", ".lot")])
@pytest.mark.parametrize("number", [0, 1])
def test_a_rival_s_habit_is_found_from_either_seat_and_forgotten_in_a_new_game(name, prize, number):
    game, rng, opponents = games.new(name, 2, 3, house_rules={"game.cards": 7}), Random(1), None
    while game.turn <= 12:
        if game.to_move == number:
            opponents = finish(updated_opponent_model(bots.Seat.to_move(game, rng), opponents))
            opponents.own_move = rng.choice(game.moves())
        game.play(opponents.own_move if game.to_move == number else BidPrize(1).choose(game))
    assert opponents.beliefs[1 - number][TargetNumber(prize, 1)] > 0.8
    game.goto(number)
    opponents = finish(updated_opponent_model(bots.Seat.to_move(game, rng), opponents))
    assert opponents.beliefs[1 - number][TargetNumber(prize, 1)] < 0.1


@pytest.mark.medium
def test_what_search_remembers_tells_it_nothing_of_a_sealed_bid():
    choices = []
    for last in (0, -1):
        game, bot = games.new("bids", 2, 1, house_rules={"game.cards": 7}), bots.SearchBot(1, 60)
        for _ in range(2):
            game.play(BidPrize(0).choose(game))
            game.play(bot.choose(game))
        game.play(game.moves()[last])
        choices.append([bot.choose(game) for _ in range(4)])
    assert choices[0] == choices[1]


@pytest.mark.medium
def test_search_wins_nim_against_perfect_play_from_a_won_position():
    assert [share_won("nim", "search", PerfectNim, seed) for seed in (0, 2, 4)] == [1, 1, 1]


def test_hints_chances_and_reviews_see_who_can_force_a_win():
    game = games.new("nim", position={"heaps": [0, 2, 3]})
    assert bots.hint(game).move == "take 3 1"
    game.play("take 3 3")
    assert bots.chances(game)[1] > 0.9
    mistake = lab.review(bots.play_out(game), 0).mistakes[0]
    assert (mistake.played, mistake.better, mistake.cost_words) == (("take 3 3",), ("take 3 1",), "2 points")


def test_in_a_game_without_points_a_hint_speaks_of_none():
    game = games.new("noughts", position={"turn": 5, "board": ["X", "X", "", "O", "O", "", "", "", ""]})
    hint = bots.hint(game)
    assert hint.move == "mark 3"
    assert "percentage points better" in hint.reason


@pytest.mark.slow
def test_where_the_fewest_points_win_it_takes_few():
    class Golf(unjudged_games.Pig):
        def winners(self, state):
            return [seat for seat, points in enumerate(state["banked"]) if points == min(state["banked"])]

    registry.remove("pig")
    games.register("pig", Golf, rulebook={"turn.move": "Move."}, edition={"game": {"goal": 20}})
    assert fmean(share_won("pig", "greedy", "random", seed) for seed in range(20)) > 0.8


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["random", *BID_SCRIPTS])
@pytest.mark.parametrize(("name", "cards", "count"), [("bids", 13, 4), ("offers", 7, 8)])
def test_search_beats_each_simple_way_to_bid(name, cards, count, rival):
    rules, rival = {"game.cards": cards}, BID_SCRIPTS.get(rival, rival)
    assert fmean(share_won(name, "search", rival, seed, house_rules=rules) for seed in range(count)) > 0.5


@pytest.mark.slow
def test_it_learns_a_variant():
    class Turned(games.Variant):
        """Whoever takes the last loses 2 points, and so the game."""

        def after_move(self, state, played):
            if not any(state["heaps"]):
                played.give("points", -2)

    position = {"heaps": [0, 0, 4]}
    assert bots.new("greedy", 1).choose(games.new("nim", position=position)) == "take 3 4"
    assert bots.new("greedy", 1).choose(games.new("nim", position=position, variants=Turned)) == "take 3 3"
    fee = {"on": "roll", "pay": 6}
    for variants, move in (([], "roll"), ([fee], "hold")):
        game = games.new("pig", 2, position={"pot": 4}, variants=variants)
        assert {bots.new("greedy", seed).choose(game) for seed in range(5)} == {move}


@pytest.mark.slow
def test_another_process_learns_the_same():
    code = (
        "import games; from tests.games.bots import unjudged_games; from games.bots.learned.self_play import learn\n"
        "with unjudged_games.registered(): print(learn(games.new('bids', 2).rules).policy.weights)"
    )
    env, project = os.environ | {"PYTHONHASHSEED": "7"}, Path(games.__file__).parents[1]
    said = subprocess.run(
        [sys.executable, "-c", code], cwd=project, env=env, capture_output=True, text=True, check=True
    )
    assert said.stdout.strip() == str(learn(games.new("bids", 2).rules).policy.weights)


@pytest.mark.slow
def test_in_the_lab_practice_does_not_count_as_a_move_s_time():
    """Practice at this game takes well over half a second, and a move a thousandth of one."""
    played = lab.simulate("bids", "greedy", n=2, seed=1, house_rules={"game.cards": 12}, move_seconds=0.5, workers=1)
    assert played.finished.all()
