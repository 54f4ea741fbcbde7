"""Many games as a table."""

import pickle
from itertools import combinations

import pandas
import pytest

import games
from games import bots, lab
from tests.games.lab.race_game import ROLL, STEP, WAIT


def race(*players, n=4, **options):
    return lab.simulate("race", list(players), n, seed=1, workers=1, **options)


def test_a_row_for_each_game_and_seat():
    results = race(STEP, STEP, n=2, house_rules={"setup.lead": 1})
    assert list(results.columns) == [
        "game",
        "seed",
        "seat",
        "bot",
        "score",
        "won",
        "moves",
        "turns",
        "ending",
        "finished",
        "track",
    ]
    assert results.drop(columns="seed").values.tolist() == [
        [game, seat, "step", 13 - seat, 1.0 - seat, 8, 8, "finished", True, 13 - seat]
        for game in (0, 1)
        for seat in (0, 1)
    ]
    assert results.seed.nunique() == 2


@pytest.mark.medium
def test_a_long_run_has_every_row_once():
    results = race(STEP, STEP, n=1100, measure=lambda game: 1.5 if game.seed % 2 else None)
    assert list(results.index) == list(2 * results.game + results.seat) == list(range(2200))
    assert results.measure.sum() == 1650


def test_a_shared_win_is_split():
    assert set(race(STEP, STEP, STEP, STEP).won) == {0.25}


def test_bots_take_each_seat_in_turn_unless_told_not_to():
    assert list(race(ROLL, STEP, STEP).query("bot == 'roll'").seat) == [0, 1, 2, 0]
    assert list(race(ROLL, STEP, STEP, rotate=False).query("bot == 'roll'").seat) == [0, 0, 0, 0]
    assert list(lab.simulate("race", {"mine": ROLL, "yours": ROLL}, 1).bot) == ["mine", "yours"]


def test_a_seed_repeats_a_run_and_a_longer_run_extends_it():
    short, long = race(ROLL, ROLL, n=5), race(ROLL, ROLL, n=10)
    assert short.equals(long.head(10))
    assert list(short.score) != list(lab.simulate("race", ROLL, 5, seed=2, workers=1).score)


def test_a_game_at_the_move_limit_is_no_result():
    with pytest.warns(lab.IncompleteWarning, match="4 of 4 games were unfinished after 50 moves"):
        results = race(STEP, WAIT, most_moves=50)
    assert results.won.isna().all()
    assert (set(results.ending), set(results.finished), set(results.moves)) == ({"unfinished"}, {False}, {50})
    assert race(STEP, STEP, most_moves=8).finished.all()


def test_a_bot_remembers_nothing_from_one_game_to_the_next():
    class Tiring(bots.Bot):
        made = 0

        def decide(self, seat):
            self.made += 1
            return "step" if self.made <= 4 else "wait"

    assert race(Tiring(), STEP).finished.all()


def test_an_interrupted_run_keeps_what_is_done():
    seen = []

    def impatient(game):
        seen.append(game)
        if len(seen) == 4:
            raise KeyboardInterrupt
        return 0

    with pytest.warns(lab.IncompleteWarning, match="Interrupted after 3 of 100 games"):
        results = race(ROLL, ROLL, n=100, measure=impatient)
    assert list(results.score) == list(race(ROLL, ROLL, n=3).score)


def test_measures_become_columns():
    def rolls(game):
        return [sum(step.move == "roll" and step.seat == seat for step in game.history()) for seat in (0, 1)]

    assert list(race(ROLL, STEP, n=2, measure=rolls).rolls) == [4, 0, 0, 4]
    results = race(STEP, STEP, n=1, measure=lambda game: {"total": sum(game.scores()), "first": game.players[0]})
    assert results[["total", "first"]].values.tolist() == [[24, "Ana"]] * 2
    results = race(STEP, STEP, n=1, measure=lambda game: {"track": -1})
    assert results[["track", "measured_track"]].values.tolist() == [[12, -1]] * 2


def test_games_go_on_from_a_start_with_what_is_hidden_dealt_afresh():
    game = games.new("navegador", ["Eva", "Max"], seed=1)
    game.play("go sailing", "explore guine portugal portugal", "done")
    results = lab.simulate(
        "navegador", n=3, seed=1, start=game, moves="go ships", house_rules={"score.ship": 2}, workers=1
    )
    starts = []
    for number in range(3):
        opened = lab.replay(results, number)
        assert (opened.players, opened.history()[0].move, opened.edition["score.ship"]) == (
            ["Eva", "Max"],
            "go ships",
            2,
        )
        opened.goto(0)
        assert opened.view(1) == game.view(1)
        starts.append(str(opened.position()["stacks"]))
    assert len({*starts, str(game.position()["stacks"])}) == 4
    assert len(game.history()) == 3


def test_a_complete_position_doesnt_give_every_game_the_same_dice():
    assert race(ROLL, ROLL, n=10, position=games.new("race", seed=1).position()).score.nunique() > 3


@pytest.mark.medium
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_any_game_opens_again_as_the_bots_would_play_it_by_hand(bot):
    results = lab.simulate("navegador", [bot] * 3, 2, seed=1, variants="recovery", workers=1)
    row = results[results.game == 1]
    game, seed = lab.replay(row), int(row.seed.iloc[0])
    assert (game.scores(), len(game.history()), game.turn) == (list(row.score), row.moves.iloc[0], row.turns.iloc[0])
    assert game.winners() == list(row[row.won == 1].seat)
    by_hand = bots.play_out(games.new("navegador", 3, seed, variants="recovery"), bot, seed)
    assert by_hand.position() == game.position()


def test_results_are_stored_without_code_and_then_say_that_they_cant_be_replayed():
    results = race(ROLL, STEP)
    stored = pickle.dumps(results)
    assert b"Always" not in stored
    for lost in (pickle.loads(stored), pandas.concat([results, race(STEP, STEP)]), results.score.sum()):
        with pytest.raises(games.GameError, match="lost its games"):
            lab.replay(lost)
    with pytest.raises(games.GameError, match="no game 9"):
        lab.replay(results, 9)


def test_joined_runs_are_never_taken_for_one_run():
    runs = [race(ROLL, STEP, n=1) for _ in range(12)]
    for pair in combinations(runs, 2):
        with pytest.raises(games.GameError, match="lost its games"):
            lab.replay(pandas.concat(pair))


class Broken(bots.Bot):
    def decide(self, seat):
        return seat.view["cash"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": ["greedy"] * 3, "players": 2}, "bots lists 3 for a game of 2 players"),
        ({"bots": "gredy"}, "Did you mean 'greedy'?"),
        ({"bots": "greedy:explorer"}, "can't play race"),
        ({"bots": Broken()}, "Game 0 stopped. On turn 1, the bot Broken raised KeyError: 'cash'"),
        ({"n": 0}, "n must be from 1"),
        ({"workers": 0}, "workers must be from 1"),
        ({"house_rule": {}}, "No option 'house_rule'. Did you mean 'house_rules'?"),
        ({"house_rules": {"step.point": 1}}, "Did you mean 'step.points'?"),
        ({"executor": 2}, "executor must be a concurrent.futures executor"),
        ({"measure": "score"}, "measure must be a function"),
        ({"measure": lambda game: [1, 2, 3]}, "one for each of the 2 seats"),
        ({"measure": lambda game: 1 / 0}, "The measure failed on game 0. ZeroDivisionError"),
        ({"moves": "jump"}, "No move 'jump'"),
        ({"position": {"turn": 99}}, "That game is over"),
        ({"start": games.new("navegador")}, "start= is a game of navegador"),
    ],
)
def test_a_slip_is_named(options, message):
    with pytest.raises(games.GameError) as error:
        lab.simulate("race", **{"bots": STEP, "n": 1, "workers": 1} | options)
    assert message in str(error.value)


def test_rows_that_no_longer_name_their_game_are_refused():
    results = race(ROLL, STEP)
    assert max(lab.replay(results.loc[results.score.idxmax()]).scores()) == results.score.max()
    for rows, message in [
        (results.assign(game=results.game + 1), "as they were"),
        (results.set_index("game"), "reset_index"),
    ]:
        with pytest.raises(games.GameError, match=message):
            lab.replay(rows)
