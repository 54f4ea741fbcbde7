"""Comparisons and sweeps."""

import pytest
from bokeh.embed import json_item

import games
from games import lab
from tests.games.lab.race_game import ROLL, STEP, WAIT


def compare(*sides, game="race", **options):
    return lab.compare(game, *sides, **{"n": 40, "seed": 1, "workers": 1, "bots": ROLL} | options)


def test_pairing_finds_a_small_sure_difference_under_much_luck():
    # Four dice vary by 3.4 points, but both sides roll the same ones.
    found = compare({"setup.lead": 1}, of="score", seat=0)
    assert (found.difference, found.clear) == (1, True)
    assert 0.9 < found.low < 1 < found.high < 1.1
    assert (found.a, found.b) == ("no change", "setup.lead = 1")
    assert "The first seat's score" in found.text
    assert "40 pairs of games" in found.text
    assert "with roll in every seat" in found.text
    assert "move for move alike" in found.text


def test_other_questions_of_the_same_games():
    found = compare({"setup.lead": 100})
    assert found.difference == 50
    assert found.about("track", seat=-1).difference == found.about("turns").difference == 0
    assert found.about("lead", seat=1).difference == -100
    assert found.about("won", seat=0).table.loc["all", "b"] == 1
    assert found.about("winning_margin").table.loc["all", "b"] == pytest.approx(100, abs=3)


def test_a_difference_within_noise_says_so():
    found = compare({"unused.number": 2}, of="won", seat=0)
    assert not found.clear
    assert found.low < 0 < found.high
    assert "within noise: these games can't tell the two apart" in found.text


@pytest.mark.slow
def test_intervals_hold_the_true_difference_about_19_times_in_20():
    # Four steps give 12 points, and four dice 14 on average.
    found = [compare(STEP, ROLL, of="score", n=12, seed=seed) for seed in range(60)]
    assert sum(each.low <= 2 <= each.high for each in found) >= 53
    assert max(each.high - each.low for each in found) < 8


class Jackpot(games.Variant):
    def at_start(self, state, played):
        if played.seat == 0 and played.chance.draw("jackpot", range(20)) == 0:
            state["points"][0] += 40


@pytest.mark.medium
def test_a_rare_effect_gets_no_false_interval():
    found = [compare(Jackpot, of="score", seat=0, n=20, seed=seed) for seed in range(8)]
    assert all(each.low <= 2 <= each.high and not each.clear for each in found)
    never, seen = (next(each for each in found if bool(each.difference) == hit) for hit in (False, True))
    assert "It was the same in all 20 pairs of games. It may still differ in up to 17% of games" in never.text
    assert f"only {seen.difference / 2:.0f} of 20 pairs of games. That is too few for an interval" in seen.text


def test_a_sweep_gives_no_interval_of_no_width():
    table = lab.sweep("race", "unused.number", [1, 2], bots=STEP, n=20, workers=1).table
    assert (table.low < table.high).all()
    assert table.difference_low[1] < 0 < table.difference_high[1]


def test_a_stopped_run_has_a_wider_interval_than_a_finished_one_of_the_same_games():
    calls = iter(range(1 + 40))

    def impatient(game):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return game.scores()[0]

    stopped, finished = compare(STEP, ROLL, of=impatient), compare(STEP, ROLL, of=lambda game: game.scores()[0], n=20)
    assert stopped.difference == finished.difference
    assert stopped.high - stopped.low > 2 * (finished.high - finished.low)


def test_bots_are_compared_in_every_seat_against_the_same_rivals():
    found = compare(STEP, ROLL, players=3, n=6, bots=STEP)
    assert list(found.results.query("bot == 'roll'").seat) == [0, 1, 2, 0, 1, 2]
    assert found.table.loc["all", "a"] == pytest.approx(1 / 3)
    assert "No other style of bot was tried" in found.text


@pytest.mark.medium
def test_two_moves_and_their_futures():
    game = games.new("race", seed=1, house_rules={"step.points": 10})
    game.play("step", "step", "step")
    found = compare("wait", ["roll"], game=game, bots=STEP, n=200)
    assert found.text.startswith("Rui's final lead over the best rival")
    assert found.low < 3.5 - 10 < found.high
    lead = found.futures.set_index(["side", "turn"])["mean"]
    assert list(lead["“wait”"]) == [-10, 0, -10, 0, -10, 0]
    assert list(lead["“wait”"].index) == [3, 4, 5, 6, 7, 8]
    assert lead["“roll”", 8] == pytest.approx(found.difference)
    assert lab.replay(found.results.query("side == '“roll”'"), 5).history()[0].move == "roll"


def test_a_sides_rules_add_to_the_shared_ones():
    class Bonus(games.Variant):
        def after_move(self, state, played):
            state["points"][played.seat] += 1

    class Double(games.Variant):
        def after_move(self, state, played):
            state["points"][played.seat] += 2

    side = {"house_rules": {"step.points": 5}, "variants": Double}
    found = compare(side, bots=STEP, house_rules={"game.rounds": 10}, variants=Bonus, n=2)
    assert list(found.table.loc["all", ["a", "b"]]) == [10 * (3 + 1), 10 * (5 + 1 + 2)]
    assert found.b == "step.points = 5 and double"


def test_a_function_is_the_question():
    found = compare({"game.rounds": 6}, of=lambda game: len(game.history()), n=2)
    assert found.difference == 4


def test_a_pair_with_an_unfinished_game_is_left_out():
    found = compare(None, "random", bots=STEP, most_moves=9, of="turns")
    finished = found.results.query("side == 'random' and finished").game.nunique()
    assert 0 < finished == found.table.loc["all", "seeds"] < 40
    assert f"{40 - finished} of 80 games were unfinished" in found.text
    assert f"Of the unfinished, 0 had no change and {40 - finished} had random." in found.text
    longer = found.about("moves")
    assert (longer.low > 0, longer.clear, "not to be trusted" in longer.text) == (True, False, True)
    with pytest.raises(games.GameError, match=r"nothing to compare.*unfinished after 20 moves"):
        compare(STEP, WAIT, most_moves=20)


def test_an_interrupted_comparison_answers_from_its_whole_pairs():
    calls = iter(range(1 + 7))  # a trial game comes first

    def impatient(game):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return game.scores()[0]

    found = compare({"setup.lead": 2}, of=impatient)
    assert (found.table.loc["all", "seeds"], found.difference) == (3, 2)
    assert "Interrupted after 7 of 80 games" in found.text


@pytest.mark.slow
def test_tripling_church_prices_cuts_church_building_in_every_style():
    def churches(game):
        return sum(step.move == "build church" for step in game.history())

    tripled = {"buildings.church.prices": [3 * price for price in range(150, 501, 50)]}
    found = lab.compare("navegador", tripled, of=churches, players=4, n=32, seed=1)
    assert list(found.table.index) == ["all", "greedy", "greedy:explorer", "greedy:colonist", "greedy:industrialist"]
    assert list(found.table.seeds) == [32, 8, 8, 8, 8]
    assert found.high < 0
    assert (found.table.difference < 0).all()


def test_a_sweep_sets_each_value_against_the_editions_own():
    found = lab.sweep("race", "Step.Points", range(1, 6, 2), bots=STEP, n=8, workers=1)
    assert found.table[["value", "mean", "clear"]].values.tolist() == [[1, 4, True], [3, 12, False], [5, 20, True]]
    assert list(found.table.difference.fillna(0)) == [-8, 0, 8]
    assert "4.0 at 1, 12.0 at 3 and 20.0 at 5" in found.text
    assert not found.about("turns").table.clear.any()


def test_a_sweep_widens_its_intervals_for_asking_many_times():
    options = {"bots": "random", "n": 30, "seed": 1, "workers": 1}
    few, many = (lab.sweep("race", "step.points", values, **options).table for values in ([3, 9], [3, 9, 4, 5, 6]))
    assert few.difference[1] == many.difference[1]
    assert many.difference_low[1] < few.difference_low[1]


def test_names_stay_text_in_words_and_plots():
    name = "<b>$$x$$</b>"
    found = compare({"bot": STEP, "name": name}, ROLL)
    assert "<b>" not in found._repr_html_()
    plots = str(json_item(found.plot()))
    assert "'name': 'PlainText', 'id': '" in plots
    assert name in plots
    assert "TeX" not in plots


@pytest.mark.parametrize(
    ("sides", "options", "message"),
    [
        (["jump"], {}, "'jump' is not a bot (random, greedy, search), a variant (none yet) or a move"),
        ([{"step.point": 1}], {}, "Did you mean 'step.points'?"),
        ([{"bot": "random", "step.points": 1}], {}, "No key 'step.points'"),
        ([3], {}, "must be house rules, a variant, a move or a bot"),
        ([None], {"of": "trak", "n": 10**6}, "Did you mean 'track'?"),
        ([None], {"of": "won"}, "Whose win rate? Add seat="),
        ([None], {"seat": 2}, "seat must be from -2 to 1"),
        ([None], {"bot": "step"}, "No bot at the table called 'step'"),
        ([{"position": {"points": [0, 0]}}], {"of": lambda game: {"a": 1, "b": 2}}, "of= asks about one number"),
        ([None], {"of": lambda game: float("inf")}, "a finite number"),
        ([None], {"n": 1}, "n must be from 2"),
        ([None], {"bots": []}, "not 0"),
    ],
)
def test_a_slip_is_named_before_any_game_is_played(sides, options, message):
    with pytest.raises(games.GameError) as error:
        compare(*sides, **options)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("key", "values", "message"),
    [
        ("rondel.fre", [1, 2], "Did you mean 'rondel.free'?"),
        ("rondel.free", [2, 0], "rondel.free must be from 1 to 8, not 0"),
        ("rondel.free", [2, "2"], "2 is given twice"),
        ("rondel.free", 2, "values must be a list"),
    ],
)
def test_a_slip_in_a_sweep(key, values, message):
    with pytest.raises(games.GameError) as error:
        lab.sweep("navegador", key, values)
    assert message in str(error.value)


def test_a_yes_or_no_measure_is_a_rate_that_claims_little_from_no_change():
    found = compare({"setup.lead": 1}, of=lambda game: game.scores()[0] > 400, n=18)
    assert (found.low, found.high) == pytest.approx((-0.142, 0.142), abs=1e-3)  # 2.005 × √2 ÷ 20


def test_games_that_a_measure_skips_are_counted():
    found = compare({"setup.lead": 1}, of=lambda game: game.scores()[0] if game.seed % 2 else None)
    assert (found.table.loc["all", "seeds"], found.difference) == (20, 1)
    assert "no number for 40 games" in found.text


def test_a_sides_moves_follow_the_shared_ones_and_the_question_is_about_their_mover():
    found = compare("step", "roll", moves="step", bots=STEP, n=2)
    game = lab.replay(found.results.query("side == '“roll”'").iloc[0])
    assert [step.move for step in game.history()[:2]] == ["step", "roll"]
    assert found.text.startswith("The second seat's")
    with pytest.raises(games.GameError, match="several sides"):
        lab.replay(found.results, 1)


def test_both_sides_have_the_same_players_and_a_list_may_name_variants():
    with pytest.raises(games.GameError, match="it lists 3 players, and the game has 2"):
        lab.compare("navegador", {"position": {"players": [{}, {}, {}]}})
    assert compare(["recovery"], game="navegador", bots="random", n=2).b == "recovery"


def test_each_style_has_one_block_of_seeds_and_the_blocks_are_played_together():
    seeds_in_order = []

    def noted(game):
        seeds_in_order.append(game.seed)
        return 0

    found = lab.compare("lesson_ages", {"ship.price": 9}, players=2, n=15, seed=1, workers=1, measure=noted)
    numbers = found.results.groupby("style")["game"].agg(lambda games: sorted(set(games))).to_dict()
    assert numbers == {"greedy": [0, 1, 2, 3, 4], "greedy:early": [5, 6, 7, 8, 9], "greedy:late": [10, 11, 12, 13, 14]}
    first_seed = found.results["seed"].min()
    played = [seed - first_seed for seed in dict.fromkeys(seeds_in_order)]
    assert played[:6] == [0, 5, 10, 1, 6, 11]
