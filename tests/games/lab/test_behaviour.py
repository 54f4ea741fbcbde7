"""Questions about moves, holdings, seats and styles, and rules given as data."""

import pytest

import games
from games import bots, lab
from tests.games.lab.race_game import ROLL, STEP, Always

LEAD = {"setup.lead": 100}


def compare(*sides, game="race", **options):
    return lab.compare(game, *sides, **{"n": 40, "seed": 1, "workers": 1, "bots": ROLL} | options)


class First(bots.Bot):
    def decide(self, seat):
        return seat.moves[0]


class Last(bots.Bot):
    def decide(self, seat):
        return seat.moves[-1]


def test_the_answer_says_how_the_moves_changed():
    # A player who steps four times may step only three times, and then rolls once.
    found = compare({"on": "step", "at_most": 3, "per": "game"}, bots=First(), of="step")
    assert (found.difference, found.clear) == (-1, True)
    assert "play “step” 25% less often (3.00 times each in a game, against 4.00)" in found.text
    assert "play “roll” 1.00 times each in a game (against never)" in found.text
    table = found.behaviour.set_index("kind")
    assert table.loc["step", ["a", "b", "change", "clear"]].tolist() == [4, 3, -0.25, True]
    assert "wait" not in table.index


def test_more_moves_in_a_longer_game_are_said_to_be_that():
    text = compare({"game.rounds": 12}, n=12).text
    assert "play “roll” 3.0 times as often" in text
    assert "The games are also longer: 24.0 turns, against 8.0." in text


def test_the_moves_are_those_of_the_player_that_is_asked_about():
    found = compare({"on": "step", "at_most": 3, "per": "game", "seat": 1}, bots=First(), seat=0)
    assert "No change in the moves of the first seat is clear" in found.text
    assert found.about("step").difference == -0.5
    assert "the second seat change: they play" in found.about("won", seat=1).text


def test_a_number_in_a_move_tells_how_much():
    options = {"game": "lesson_commons", "house_rules": {"game.rounds": 2}, "of": "units: fish", "n": 12}
    found = compare(Always("fish 2"), Always("fish 1"), bots=Always("fish 1"), **options)
    assert found.table.loc["all", ["a", "b"]].tolist() == [4, 2]
    assert found.about("times: fish").difference == 0
    assert "in amounts that total 50% less" in found.text


@pytest.mark.medium
def test_luck_alone_seldom_makes_a_change_of_moves_clear():
    class Shy(bots.Bot):
        """Plays as `random` does, with other luck."""

        def decide(self, seat):
            seat.rng.random()
            return seat.rng.choice(seat.moves)

    found = [compare("random", Shy(), n=16, seed=seed) for seed in range(10)]
    assert sum(each.behaviour.clear.any() for each in found) <= 1
    assert "No change in the moves of the compared bots is clear, among 3 kinds of move." in found[0].text


def test_a_holding_at_the_end():
    found = compare({"game.rounds": 2}, game="lesson_commons", bots=Always("fish 1"), of="count: fish", n=2)
    game = lab.replay(found.results[found.results.side == found.b], 0)
    held = [game.rules.counts(game.state, seat)["fish"] for seat in range(len(game.players))]
    assert found.table.loc["all", "b"] == sum(held) / len(held) > 0


def test_rules_as_data_are_a_side_named_by_their_sentences():
    found = compare([{"on": "step", "gain": 2}, {"when": "start", "gain": 10, "seat": -1}], bots=STEP, n=2)
    assert found.difference == 4 * 2 + 10 / 2
    assert found.b.startswith("“Each time you play “step”, gain 2 points” and “For the last seat only")
    assert compare({"on": "step", "gain": 2, "name": "a prize"}, n=2).b == "a prize"


def test_a_file_of_house_rules_may_hold_rules_as_data(tmp_path):
    file = tmp_path / "prize.toml"
    file.write_text('step.points = 5\n[[variants]]\non = "step"\ngain = 2\n')
    assert set(lab.simulate("race", STEP, 1, house_rules=file).score) == {4 * (5 + 2)}
    assert compare(file, bots=STEP, n=2).table.loc["all", ["a", "b"]].tolist() == [4 * 3, 4 * (5 + 2)]
    shared = compare({"on": "step", "gain": 1}, house_rules=file, bots=STEP, n=2)
    assert shared.table.loc["all", ["a", "b"]].tolist() == [4 * (5 + 2), 4 * (5 + 2 + 1)]


class Loan(games.Variant):
    """Once in a game you may borrow, for 5 points."""

    new_moves = ("borrow",)

    def refuse(self, state, move):
        if move == "wait" or (move == "borrow" and self.memory(state, self.to_move(state)).get("borrowed")):
            return "Not now."
        return None

    def after_move(self, state, played):
        if played.move == "borrow":
            self.memory(state, played.seat)["borrowed"] = True
            played.give("points", 5)


def test_a_variants_moves_and_memory_are_played_replayed_and_traced():
    found = compare(Loan, bots=[Last(), STEP], rotate=False, variants=NoWaiting, n=6)
    assert (found.about("borrow", seat=0).difference, found.about("loan", seat=0).difference) == (1, 5)
    rows = found.results[found.results.side == "loan"]
    assert list(rows.loan[:2]) == [5, 0]
    assert set(found.results[found.results.side != "loan"].loan) == {0}
    game = lab.replay(rows, 3)
    assert game.history()[0].move == "borrow"
    assert game.scores() == list(rows.query("game == 3").score)
    ends = found.futures.groupby("side")["mean"].last()
    assert ends["loan"] - ends["no change"] == pytest.approx(5 / 2)


class NoWaiting(games.Variant):
    def refuse(self, state, move):
        return "Not now." if move == "wait" else None


def test_games_that_go_on_from_a_position_keep_its_memory():
    game = games.new("race", seed=1, variants=Loan)
    game.play("borrow", "step")
    results = lab.simulate(game, Last(), 2, workers=1)
    assert set(results.loan) == {5}
    assert [step.seat for step in lab.replay(results).history() if step.move == "borrow"] == [1]


def test_a_source_that_no_game_had_is_zero():
    assert compare(Loan, of="loan", n=2).table.loc["all", "b"] == 0


def test_fairness_is_the_gap_between_the_best_and_the_worst_seat():
    found = compare(LEAD, None, of="fairness", players=3, n=100)
    assert found.table.loc[["all", "first seat", "third seat"], "a"].tolist() == [1, 1, 0]
    assert found.low <= -1 + 1e-9 < found.high < 0  # without the head start, the seats are equal
    assert found.text.startswith("The seats are fairer with no change than with setup.lead = 100.")
    assert compare(LEAD, of="fairness").text.startswith("The seats are less fair")
    assert found.plots()


def test_an_advantage_that_only_moves_to_another_seat_is_no_fairer():
    found = compare(LEAD, {"setup.lead": -100}, of="fairness")
    assert (found.difference, found.clear) == (0, False)
    assert "The win rate rises for the second seat, and falls for the first seat." in found.text


def test_which_style_gains():
    found = compare({"on": "step", "gain": 2}, by="style", bots=[STEP, ROLL])
    assert found.table.difference.to_dict() == {"roll": -8, "step": 8}
    assert "rises for step, and falls for roll" in found.text
    assert found.about("score").table.difference.to_dict() == {"roll": 0, "step": 8}


@pytest.mark.medium
@pytest.mark.parametrize("players", [2, 4])
def test_the_styles_meet_at_one_table_in_every_seat(players):
    styles = [name for name in bots.names("lesson_commons") if name.startswith("greedy")]
    options = {"bots": None, "players": players, "house_rules": {"game.rounds": 2}, "n": 2 * players * len(styles)}
    found = compare({"on": "fish", "pay": 1}, game="lesson_commons", by="style", **options)
    assert list(found.table.index) == sorted(styles)
    assert list(found.results.groupby(["bot", "seat"]).size()) == [4 * players] * (players * len(styles))


@pytest.mark.parametrize(
    ("side", "options", "message"),
    [
        (LEAD, {"of": "stp"}, "Did you mean 'step'?"),
        (LEAD, {"of": "units: step"}, "has no number of units"),
        (LEAD, {"of": "count: gold"}, "No thing to count 'gold'"),
        (LEAD, {"by": "style", "bots": None}, "only one style"),
        (LEAD, {"by": "style"}, "needs different bots"),
        (LEAD, {"by": "seat", "of": "turns"}, "the same for everyone"),
        (LEAD, {"of": "fairness", "seat": 0}, "leave out seat="),
        (LEAD, {"watch": True}, "watch must be a function"),
        (LEAD, {"stop": True}, "stop must be a threading.Event"),
        (LEAD, {"move_seconds": 0}, "move_seconds must be a number of seconds above 0"),
        (STEP, {"of": "fairness"}, "these sides are bots"),
        ({"on": "stop", "pay": 1}, {}, "No kind of move 'stop'"),
        ([LEAD, {"on": "step", "pay": 1}], {}, "A list is of moves, or of variants"),
    ],
)
def test_a_slip_is_named_before_the_run(side, options, message):
    with pytest.raises(games.GameError) as error:
        compare(side, n=10**6, **options)
    assert message in str(error.value)


def test_a_move_with_a_number_that_is_given_up_is_never_made():
    options = {"game": "lesson_commons", "house_rules": {"game.rounds": 2}, "of": "units: fish", "n": 12}
    found = compare(Always("fish 2"), Always("fish 0"), bots=Always("fish 1"), **options)
    assert "they never send boats (against" in found.text


@pytest.mark.medium
def test_a_new_move_that_is_never_made_leaves_the_games_as_they_were():
    class Forfeit(games.Variant):
        """You may give up 300 points."""

        new_moves = ("forfeit",)

        def after_move(self, state, played):
            if played.move == "forfeit":
                played.give("points", -300)

    assert "move for move alike" in lab.compare("navegador", Forfeit, n=2, seed=1, workers=1).text
