"""Each exercise is searched for other lines, and each line is held to what the exercise says of it."""

import pytest

import games
from tests.games.teaching.feedback_claims import FAILED, SOLVED
from tests.games.teaching.line_search import search

EXERCISES = [exercise for name in games.names() for exercise in games.exercises(name)]
COMPUTED = ("Your turn is over", "Your turns are used up", "The game is over", "That took too many turns")
QUICK, LONG = 120, {"navegador": 10_000, "sea_battle": 10_000, "ships": 3000, "resource_hog": 1200}


def is_true_of(exercise, line):
    game, name = exercise.id.split("/")
    said = line.verdict.feedback
    if "{" in said:
        return False
    if line.verdict.solved:
        return SOLVED[game][name](line)
    if said.startswith(COMPUTED):
        return line.game.over or line.game.turn >= exercise.start().turn + exercise.turns
    for words, claim in FAILED[game].items():
        if said.startswith(words):
            return claim(line)
    return any(said == wrong.feedback and line.was(wrong.moves) for wrong in exercise.wrong)


def untruths(exercise, found):
    told = [f"{line}: {line.verdict.feedback}" for line in found.lines if not is_true_of(exercise, line)]
    return told + [f"{line}: solves it, but is stopped as a mistake" for line in found.stopped_too_soon]


def test_every_course_and_exercise_has_its_claims():
    ids = {exercise.id for exercise in EXERCISES}
    assert ids == {f"{game}/{name}" for game, claims in SOLVED.items() for name in claims}


@pytest.mark.medium
@pytest.mark.parametrize("exercise", [each for each in EXERCISES if each.way], ids=lambda exercise: exercise.id)
def test_feedback_is_true_of_the_nearest_lines_where_the_goal_asks_for_a_way(exercise):
    assert untruths(exercise, search(exercise, QUICK)) == []


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
def test_feedback_is_true_of_every_line_searched(exercise):
    game = exercise.id.partition("/")[0]
    found = search(exercise, LONG[game])
    assert untruths(exercise, found) == []
    assert any(line.verdict.solved for line in found.lines)
    assert found.complete or game in ("ships", "resource_hog")


@pytest.mark.parametrize(
    ("name", "fault", "line"),
    [
        ("full-fleet", {"way": ()}, "go privilege, privilege shipyards: You paid 200"),
        ("sell-on", {"way": ()}, "go privilege, scrap portugal, privilege churches: With nine workers"),
    ],
)
def test_the_search_finds_a_line_that_misses_the_point(name, fault, line):
    exercise = games.exercise(f"navegador/{name}")
    vars(exercise).update(fault)
    [found] = untruths(exercise, search(exercise, QUICK))
    assert found.startswith(line)


def test_the_search_finds_feedback_that_is_given_too_widely():
    exercise = games.exercise("navegador/bargain-factories")
    exercise.wrong[0] = exercise.wrong[0]._replace(when=exercise.wrong[0].when[:1])
    [found] = untruths(exercise, search(exercise, QUICK))
    assert found.startswith("build spice, build sugar: That one cost 100")


def test_the_search_finds_a_solution_that_is_stopped_as_a_mistake():
    game = games.new("navegador", 2, seed=1)
    exercise = games.Exercise(game, "Hire.", "me.workers = 4", wrong=[{"moves": ["go workers"], "feedback": "No."}])
    assert [line.moves for line in search(exercise, QUICK).stopped_too_soon] == [["go workers", "recruit 1"]]


@pytest.mark.slow
def test_selling_first_makes_at_most_430_as_its_feedback_says():
    game = games.exercise("navegador/pump-and-dump").start()
    game.play("go market1", "sell gold 4")
    found = search(games.Exercise(game, "Earn.", "me.cash >= 999", turns=3), 2000)
    assert found.complete and max(line["me.cash"] for line in found.lines) == 430
