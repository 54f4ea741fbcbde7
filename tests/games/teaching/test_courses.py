"""In every game's course, each exercise works, teaches, and can't be clicked through."""

from random import Random

import pytest

import games
from games.core import registry

EXERCISES = [exercise for name in games.names() for exercise in games.exercises(name)]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)


def after(exercise, moves):
    game = exercise.start()
    game.play(*moves)
    return exercise.check(game)


@each_exercise
def test_the_solution_passes_and_no_part_of_it_does(exercise):
    assert after(exercise, exercise.solution).solved
    for length in range(len(exercise.solution)):
        verdict = after(exercise, exercise.solution[:length])
        assert not verdict.solved and not verdict.failed


@each_exercise
def test_each_wrong_try_gets_its_own_feedback(exercise):
    assert len(exercise.hints) >= 2 and exercise.why and exercise.wrong
    for wrong in exercise.wrong:
        verdict = after(exercise, wrong.moves)
        assert (verdict.solved, verdict.failed, verdict.feedback) == (False, True, wrong.feedback)


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_fewer_than_a_tenth_are_usually_solved_by_random_clicking(name):
    def luck(exercise):
        rng, solved = Random(1), 0
        for _ in range(30):
            game = exercise.start()
            while not ((verdict := exercise.check(game)).solved or verdict.failed):
                game.play(rng.choice(game.moves()))
            solved += verdict.solved
        return solved / 30

    exercises = games.exercises(name)
    easy = [exercise.id for exercise in exercises if luck(exercise) >= 0.5]
    assert len(easy) < len(exercises) / 10, easy


@pytest.mark.medium
@pytest.mark.parametrize(
    "section", [f"{name}/{drill}" for name in games.names() for drill in registry.spec(name).drills]
)
def test_practice_deals_fresh_legal_questions(section):
    dealt = [games.practice(section, seed) for seed in range(40)]
    assert len({prediction.answer for prediction in dealt}) >= 4
    assert games.practice(section, 3).question == dealt[3].question
    assert all(prediction.question.count("?") == 1 and "{" not in prediction.question for prediction in dealt)
