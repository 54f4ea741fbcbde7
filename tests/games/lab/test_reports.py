"""Reports and tournaments."""

import pytest

import games
from games import bots, lab
from games.lab.stats import elo
from tests.games.lab.race_game import ROLL, STEP, WAIT, Always


class LateSpurt(games.Variant):
    """The second seat gains 10 as the third round ends."""

    def after_turn(self, state, played):
        state["points"][1] += 10 * (state["turn"] == 7)


def test_a_report_of_a_game_that_always_goes_one_way():
    found = lab.report("race", bots=STEP, n=30, house_rules={"setup.lead": 2}, variants=LateSpurt, workers=1)
    assert found.table.set_index("item").value.to_dict() == {
        "first seat": 0,
        "second seat": 1,
        "step": 0.5,
        "finished": 1,
        "turns": 8,
        "margin": 8,
        "lead_changes": 1,
    }
    assert "The seat matters: the first seat wins 0% and the second seat wins 100%" in found.text
    assert "may be true only of that bot" in found.text
    assert len(found.plots()) == 6


def test_a_fair_game_shows_no_seat_advantage_and_a_better_bot_shows():
    found = lab.report(lab.simulate("race", [ROLL, STEP], 400, seed=1, workers=1))
    assert "within noise of a fair share of 50%" in found.sentences[0]
    # Four dice beat 12 in 861 of 1296 rolls, and tie in 125.
    roll = found.table.set_index("item").loc["roll"]
    assert roll.low < (861 + 125 / 2) / 1296 < roll.high
    assert found.sentences[1].startswith("The bot matters")


def test_a_report_leaves_unfinished_games_out():
    with pytest.warns(lab.IncompleteWarning):
        results = lab.simulate("race", ["random", STEP], 30, seed=1, most_moves=9, workers=1)
    found, finished = lab.report(results), results[results.finished].game.nunique()
    assert len(found.games) == finished
    assert f"{30 - finished} more were unfinished" in found.text


def test_a_report_refuses_rows_that_would_mislead():
    both = lab.compare("race", {"setup.lead": 1}, bots=STEP, n=2, workers=1).results
    for rows, message in [(both, "several sides"), (both.query("side == 'no change' and seat == 0"), "every seat")]:
        with pytest.raises(games.GameError, match=message):
            lab.report(rows)


def test_winning_three_in_four_is_191_points_of_elo():
    rated, resampled = elo.rate([[(0, 1, 1.0)]] * 3000 + [[(0, 1, 0.0)]] * 1000, 2)
    assert list(rated) == pytest.approx([1500 + 191 / 2, 1500 - 191 / 2], abs=0.5)
    # The log-odds have a standard error of 1 ÷ √(4000 × 3/16), which is 6.3 points of Elo.
    assert (resampled[:, 0] - resampled[:, 1]).std() == pytest.approx(6.3, rel=0.15)


def test_a_tournament_orders_bots_and_says_which_gaps_are_noise():
    found = lab.tournament("race", {"dice": ROLL, "more dice": ROLL, "steps": STEP}, 300, seed=1, workers=1)
    assert found.table.index[-1] == "steps"
    assert list(found.table.games) == [200] * 3
    assert "steps" not in found.sentences[1]
    assert "within noise" in found.sentences[1]
    assert set(found.results.groupby(["bot", "seat"]).size()) == {100}
    assert ((found.table.low < found.table.rating) & (found.table.rating < found.table.high)).all()


class Raises(bots.Bot):
    def decide(self, seat):
        raise RuntimeError("out of ideas")


@pytest.mark.parametrize(
    ("bot", "reason"),
    [(Raises(), "the bot Raises raised RuntimeError: out of ideas"), (Always("fly"), "chose 'fly', which is not one")],
)
def test_a_bot_that_fails_forfeits_with_a_reason(bot, reason):
    found = lab.tournament("race", [bot, STEP, ROLL], 12, players=3, workers=1)
    assert found.table.loc[bot.name, ["wins", "forfeits"]].tolist() == [0, 12]
    assert list(found.table.wins) == [6, 6, 0]
    assert all(reason in each for each in found.forfeits.reason)
    assert reason in found.text
    assert lab.replay(found.results, 1).to_move == 1


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ([STEP], "needs at least 2 bots"),
        ([STEP, STEP], "Two bots are called 'step'"),
        ([STEP, WAIT], "No game finished"),
    ],
)
def test_a_tournament_that_cant_be_held(players, message):
    with pytest.raises(games.GameError, match=message):
        lab.tournament("race", players, 2, most_moves=30, workers=1)


def test_four_straight_wins_prove_nothing():
    found = lab.tournament("race", [STEP, ROLL], 4, house_rules={"step.points": 9}, workers=1)
    assert (list(found.table.wins), found.sentences[1]) == ([4, 0], "The gap is within noise between step and roll.")


def test_bots_that_keep_their_seats_are_not_rated_and_say_nothing_of_the_seats():
    with pytest.raises(games.GameError, match="rotate=False"):
        lab.tournament("race", [STEP, ROLL], rotate=False)
    assert "can't tell a good seat from a good bot" in lab.report("race", [STEP, ROLL], 4, rotate=False, workers=1).text


@pytest.mark.medium
def test_a_report_by_name_seats_every_style_in_every_seat():
    results = lab.report("navegador", n=12, seed=1, workers=1).results
    assert list(results.groupby(["bot", "seat"]).size()) == [3] * 8
    assert lab.replay(results, 5).scores() == list(results.query("game == 5").score)


def test_no_bot_forfeits_for_a_broken_variant_or_a_misspelt_taste():
    class Typo(games.Variant):
        def after_move(self, state, played):
            state.players[played.seat].money += 1

    class Once(games.Variant):
        def after_turn(self, state, played):
            self.done = True

    for players, variant, message in [
        (["greedy", "search"], Typo, "The variant 'typo' failed in after_move. AttributeError"),
        (["greedy", "random"], Once, "can't keep 'done' on itself"),
        (["random", bots.new("greedy", churchs=2)], None, "Did you mean 'churches'"),
    ]:
        with pytest.raises(games.GameError, match=message):
            lab.tournament("navegador", players, 2, variants=variant, workers=1)
