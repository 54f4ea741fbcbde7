"""What is particular to Navegador's course. tests/games/teaching/test_courses.py has what holds for every course."""

import pytest

import games
from games.teaching import course

EXERCISES = games.exercises("navegador")


def after(exercise, moves):
    game = exercise.start()
    game.play(*moves)
    return exercise.check(game)


def test_there_are_at_least_thirty_exercises_with_ids_of_their_own():
    tasks = [task for lesson in course.lessons("navegador") for task in lesson.tasks]
    assert len(EXERCISES) >= 30
    assert len(set(tasks)) == len(tasks)


@pytest.mark.parametrize(
    ("name", "other_line"),
    [
        ("four-hundred", ["sell spices 2", "process gold 3", "sell sugar 4"]),
        ("stormy-macau", ["explore macau goa malaca malaca", "sail mocambique malaca"]),
        (
            "two-short-hops",
            ["go privilege", "scrap portugal", "done", "go colony", "done", "go buildings", "build spice"],
        ),
    ],
)
def test_another_correct_line_passes_too(name, other_line):
    assert after(games.exercise(f"navegador/{name}"), other_line).solved


@pytest.mark.parametrize(
    ("name", "mistake", "words"),
    [
        ("every-row", ["go buildings", "build spice", "done"], "Emptying a row ends nothing"),
        ("one-more-turn", ["go workers", "recruit 1"], "there is a final round"),
        ("nothing-is-spent", ["go colony", "found guine", "done"], "spends neither workers nor ships"),
        ("split-the-fleet", ["sail guine angola 2"], "no need to move as one fleet"),
        ("cheap-is-good", ["process spice 2"], "A factory earns the factory column"),
        ("one-price-for-all", ["sell spice 3"], "all of it gets today's price"),
    ],
)
def test_the_mistakes_that_people_really_make_are_recognised(name, mistake, words):
    assert words in after(games.exercise(f"navegador/{name}"), mistake).feedback


def test_predictions_have_the_answers_worked_by_hand():
    assert {prediction.id.partition("/")[2]: prediction.answer for prediction in games.predictions("navegador")} == {
        "toll": 5 - 3,
        "late-hiring": 2 * 50 + 2 * 300,
        "reward": 70,
        "two-in-bahia": 50 + 80,
        "two-of-a-kind": 70 + 100,
        "four-gold": 4 * 70,
        "factory-income": 2 * 30,
        "orange-counts": 3 * 30,
        "after-the-cape": 400 - 50 - 200,
        "count-up": 4 + 2 + 1 + 3 + 2 + 8 + 3 + 14,
    }


def test_the_guided_game_has_the_learner_take_every_action():
    tour = games.tour("navegador/first-game")
    game = tour.start()
    game.play(*tour.moves)
    own = [step for step in game.history() if step.seat == 0]
    assert {step.move.verb for step in own} >= {
        "explore",
        "found",
        "sell",
        "process",
        "build",
        "recruit",
        "launch",
        "privilege",
        "navegador",
        "sail",
    }
    assert {step.number - 1 for step in own} <= {stop.after for stop in tour.stops}


def test_what_the_guide_says_of_prices_and_the_card_is_so():
    tour = games.tour("navegador/first-game")
    assert any("sugar is still at 50" in stop.say for stop in tour.stops)  # rows 4 and 3 both show 50
    game = tour.start()
    game.play(*tour.moves[: next(stop.after for stop in tour.stops if "the very next field" in stop.say)])
    assert (game.position()["players"][0]["rondel"], game.position()["card"]["marker"]) == ("ships", "market2")
    game = tour.start()
    game.play(*tour.moves, "go sailing", "explore angola guine guine")


def test_the_commented_game_runs_to_its_end():
    game = games.tour("navegador/commented-game").commented()
    last = game.line()[-1]
    game.goto(last)
    assert game.winners() == [3]
    assert game.comments()[last].startswith(f"Tomé wins with {game.scores()[3]}")
