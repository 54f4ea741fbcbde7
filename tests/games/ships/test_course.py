"""What is particular to Ships' course. tests/games/teaching/test_courses.py has what holds for every course."""

import json

import pytest

import games
from games.ships.pieces import ACTIONS
from games.teaching import course

EXERCISES = games.exercises("ships")


def played(exercise, moves):
    game = exercise.start()
    game.play(*moves)
    return game


def after(exercise, moves):
    return exercise.check(played(exercise, moves))


def rest_of_the_turn(game):
    """Every position that the player to move can still reach, as a game that must not be kept."""
    seat, seen = game.to_move, set()

    def walk():
        if (position := json.dumps(game.position())) not in seen:
            seen.add(position)
            yield game
            for move in game.moves() if game.to_move == seat else []:
                game.play(move)
                yield from walk()
                game.undo()

    return walk()


def test_there_are_at_least_25_exercises_and_several_need_a_free_cube():
    tasks = [task for lesson in course.lessons("ships") for task in lesson.tasks]
    assert len(EXERCISES) >= 25 and len(set(tasks)) == len(tasks)
    assert sum(any(move.endswith("with free") for move in exercise.solution) for exercise in EXERCISES) >= 6


@pytest.mark.parametrize(
    ("name", "other_line"),
    [
        ("four-actions", "navigation with free, gold with free, navigation with cube, gold with cube"),
        ("gone-for-good", "gold with free, navigation with cube, retrieve with cube, from boxes, end"),
        ("stepping-stone", "place with cube, warship 1, city miletus 1, disc bank, place with cube, "
                           "merchant 1, trade syracuse food"),
    ],
)  # fmt: skip
def test_another_correct_line_passes_too(name, other_line):
    assert after(games.exercise(f"ships/{name}"), other_line.split(", ")).solved


@pytest.mark.parametrize(
    ("name", "mistake", "words"),
    [
        ("four-actions", ["navigation with cube", "navigation with cube", "end"], "ended your turn too soon"),
        ("gone-for-good", ["gold with free", "retrieve with free"], "Retrieve won't fetch it"),
        ("clean-escape", ["place with cube", "merchant 4", "trade rome wine"], "your own old ships too"),
        ("iron-pays", ["place with cube", "merchant 2", "trade tyre cloth", "pay 1 metal"], "each metal scores"),
    ],
)
def test_a_mistake_is_recognised_in_other_forms_than_the_listed_one(name, mistake, words):
    assert words in after(games.exercise(f"ships/{name}"), mistake).feedback


def test_in_the_choice_of_a_last_piece_only_the_best_passes():
    exercise = games.exercise("ships/cube-or-disc")
    assert max(game.scores()[0] for game in rest_of_the_turn(exercise.start())) == 146 + 8 * 7 + 6 * 2 + 5 // 2 == 216


def test_the_last_puzzle_is_won_by_one_point():
    exercise = games.exercise("ships/last-word")
    assert played(exercise, exercise.solution).scores() == [175 + 7, 120 + 2 * 6 + 6 * 7 + 3 * 3]


def test_predictions_have_the_answers_worked_by_hand():
    assert {prediction.id.partition("/")[2]: prediction.answer for prediction in games.predictions("ships")} == {
        "back-in-stock": 7 + 1,
        "saved-and-new": 3 - 1 + 1,
        "everybodys-ships": 5 - 3,
        "old-ships": 2 + 1 + 1,
        "count-the-area": 5 * 3 + 2,
        "count-up": 100 + 4 * 7 + 2 * 2 + (3 + 4 + 3) // 2,
    }


def test_the_guided_game_has_the_learner_take_every_action():
    tour = games.tour("ships/first-game")
    game = tour.start()
    game.play(*tour.moves)
    own = [step for step in game.history() if step.seat == 0]
    assert {step.move.verb for step in own} >= {*ACTIONS, "merchant", "warship"}
    assert {step.number - 1 for step in own} <= {stop.after for stop in tour.stops}


def test_the_commented_game_runs_to_its_end():
    game = games.tour("ships/commented-game").commented()
    last = game.line()[-1]
    game.goto(last)
    (winner,) = game.winners()
    assert game.comments()[last].startswith(f"{game.players[winner]} wins with {game.scores()[winner]}")
