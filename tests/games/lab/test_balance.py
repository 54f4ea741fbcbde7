"""Finding the number that meets a target, in a race whose answers are known by hand.

Four dice less four dice are symmetric about 0, so a lead of 5 is made good by exactly 5. Four dice average 14.
"""

import threading

import pytest
from bokeh.embed import json_item

import games
from games import bots, lab
from tests.games.lab.race_game import ROLL, STEP, WAIT


def balance(*change, game="race", **options):
    return lab.balance(game, *change, **{"seed": 1, "workers": 1, "bots": ROLL, "n": 400} | options)


class Anxious(bots.Bot):
    """Steps while ahead, so a head start changes its moves."""

    def decide(self, seat):
        totals = [sum(score.values()) for score in seat.rules.scores(seat.sample().state)]
        return "step" if totals[seat.number] > totals[1 - seat.number] else "roll"


class Dawdler(bots.Bot):
    """Never ends its turn once a step is worth more than 5."""

    def decide(self, seat):
        return "wait" if seat.rules.step > 5 else "step"


@pytest.mark.medium
def test_a_head_start_makes_good_the_first_seats_lead():
    found = balance(head_start="points", house_rules={"setup.lead": 5})
    assert (found.verdict, found.value) == ("found", pytest.approx(5, abs=1))
    assert 2 <= found.low < 5 < found.high <= 8
    assert found.text.startswith(f"A head start of {found.value} points for the last seat brings its win rate to 50%")
    assert found.games == 400
    game = games.new("race", **found.options)
    assert [sum(score.values()) for score in game.rules.scores(game.state)] == [0, found.value]
    assert [json_item(plot) for plot in found.plots().values()]


def test_a_seat_that_is_ahead_gets_a_handicap():
    found = balance(head_start="points", seat=0, house_rules={"setup.lead": 5})
    assert -8 <= found.low < -5 < found.high <= -2
    assert f"A handicap of {-found.value} points for the first seat" in found.text


def test_fair_seats_need_nothing_and_a_tie_is_a_shared_win():
    found = balance(head_start="points", bots=STEP, players=4)
    assert (found.verdict, found.value, found.low, found.high) == ("not needed", 0, -1, 1)
    assert list(found.table.set_index("value")["mean"][[-1, 0, 1]]) == [0, 0.25, 1]
    assert "no clear need for a head start" in found.text
    assert f"In {found.games - found.table.seeds[0]} games played again" in found.text


@pytest.mark.medium
def test_games_are_not_scored_again_where_bots_play_to_the_score():
    found = balance(head_start="points", bots=Anxious(), house_rules={"setup.lead": 12})
    assert "scored again" not in found.text
    assert found.verdict == "found"
    assert found.low < 12 < found.high


@pytest.mark.medium
def test_a_house_rule_meets_a_length():
    exact = balance("game.rounds", of="turns", target=30, n=800)
    assert (exact.verdict, exact.value, exact.low, exact.high) == ("found", 15, 14, 16)
    assert exact.options == {"house_rules": {"game.rounds": 15}}
    assert exact.games < 800
    between = balance("game.rounds", of="turns", target=30.5, n=800)
    assert (between.value, between.low, between.high) == (15, 15, 16)
    assert "No value meets it exactly" in between.text


@pytest.mark.medium
def test_a_price_makes_two_bots_equal():
    # A die gives 3.5, so against steps of 1 it must cost 2.5.
    found = balance({"on": "roll", "pay": "?"}, bots=[STEP, ROLL], house_rules={"step.points": 1})
    assert (found.low, found.high) == (2, 3)
    assert "step level with roll" in found.text
    assert found.options == {"variants": [{"on": "roll", "pay": found.value}]}


@pytest.mark.medium
@pytest.mark.parametrize("change", [{"change": "unused.number"}, {"head_start": "points", "between": (0, 10)}])
def test_a_target_out_of_reach(change):
    found = balance(house_rules={"setup.lead": 30}, **change)
    assert (found.verdict, found.value, found.options) == ("out of reach", None, {})
    assert found.text.startswith("No ")


@pytest.mark.medium
def test_of_two_crossings_the_nearer_is_given_and_the_other_named():
    def hump(game):
        return 100 - (game.edition["unused.number"] - 12) ** 2

    found = balance("unused.number", of=hump, target=75, between=(0, 24), n=800)
    assert (found.value, found.low, found.high) == (7, 6, 8)
    assert "also passed between 12 and 18" in found.text


def test_the_search_turns_back_where_games_never_end():
    found = balance("step.points", bots=Dawdler(), of="score", target=100, most_moves=20)
    assert found.value is None
    assert "most games did not finish" in found.text
    with pytest.raises(games.GameError, match="No game gave a result"):
        balance(head_start="points", bots=WAIT, most_moves=5, n=100)


@pytest.mark.parametrize("change", [{"change": "setup.lead"}, {"head_start": "points"}])
def test_a_stopped_run_keeps_its_games_and_does_not_call_a_change_needless(change):
    stop, seen = threading.Event(), []
    found = balance(**change, watch=lambda answer: (seen.append(answer), stop.set()), stop=stop)
    assert isinstance(seen[0], lab.Balance)
    assert seen[0].games <= found.games < 400
    assert found.verdict == "unclear"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Name one number"),
        ({"change": "setup.lead", "head_start": "points"}, "Name one number"),
        ({"change": "setup.led"}, "setup.lead"),
        ({"change": {"on": "roll", "pay": 3}}, 'Write "\\?"'),
        ({"change": {"on": "fly", "pay": "?"}}, "kind of move"),
        ({"head_start": "gold"}, "holding"),
        ({"head_start": "points", "target": 25}, "between 0 and 1"),
        ({"head_start": "points", "between": (5, 1)}, "lower number first"),
        ({"change": "game.rounds", "of": "turns"}, "no usual target"),
        ({"change": "game.rounds", "target": "roll"}, "name it with bot="),
    ],
)
def test_slips_are_named(options, cause):
    with pytest.raises(games.GameError, match=cause):
        balance(**options)
