"""What is particular to Resource Hog's course. tests/games/teaching/test_courses.py has what holds for every course."""

import pytest

import games
from games.resource_hog import DRILLS
from games.resource_hog.odds import prospect
from games.resource_hog.outlook import outlooks
from games.teaching import course


def verdict(name, moves):
    exercise = games.exercise(f"resource_hog/{name}")
    game = exercise.start()
    game.play(*moves.split(", "))
    return exercise.check(game)


def test_there_are_at_least_20_exercises_and_several_in_each_section():
    counts = [len(lesson.items["exercises"]) for lesson in course.lessons("resource_hog")[1:8]]
    assert sum(counts) >= 20 and min(counts) >= 3


@pytest.mark.parametrize(
    ("name", "other_line"),
    [
        ("land-grab", "march gull hazelwood, march ashwood crater, done"),
        ("cold-hearth", "rest farm, work clear, done, done"),
        ("cream", "sell salt_fish 2, sell cheese 2"),
        ("relief", "send grain 2 to ashwood, send salt_fish 4 to ashwood, send grain 2 to ashwood"),
    ],
)
def test_another_correct_line_passes_too(name, other_line):
    assert verdict(name, other_line).solved


@pytest.mark.parametrize(
    ("name", "mistake", "words"),
    [
        ("strays", "work hunt, done", "without a herder run away"),
        ("leave-nine", "work fish west 3, done", "West Sea fell below 9"),
        ("in-force", "march gull crater, march gull crater, march birchwood crater, fight crater 1", "A manor takes"),
    ],
)
def test_a_mistake_is_recognised_in_other_forms_than_the_listed_one(name, mistake, words):
    assert words in verdict(name, mistake).feedback


def test_the_odds_quoted_for_the_siege_are_those_of_its_position():
    exercise = games.exercise("resource_hog/in-force")
    game, percents = exercise.start(), []
    for march in exercise.solution[:5]:
        game.play(march)
        percents.append(round(100 * prospect(game.state, games.Move("fight", "crater", 1)).odds.attacker))
    assert "Two nobles had {}%, three {}%, four {}% and five {}%".format(*percents[1:]) in exercise.why
    game.play("fight crater 1")
    assert game.state.nobles(0) == 5 - 4


def test_predictions_have_the_answers_worked_by_hand():
    score = games.edition("resource_hog")["score"]
    assert {each.id.partition("/")[2]: each.answer for each in games.predictions("resource_hog")} == {
        "count-up": 3 * score["head"] + 2 * score["area"] + 47 // score["gold_per_point"] + 10 * score["peasant"],
        "harvest": 5 + 5 + 4 + 2,
        "regrowth": 8 + 2,
        "firewood": 3,
        "births": (1 + 8) // 4,
    }


@pytest.mark.parametrize("section", DRILLS)
def test_practice_varies_and_is_always_legal(section):
    dealt = [games.practice(f"resource_hog/{section}", seed) for seed in range(30)]
    assert len({each.answer for each in dealt}) >= 4 and len({each.question for each in dealt}) >= 15


def test_the_guided_year_uses_every_token_and_meets_a_warning():
    tour = games.tour("resource_hog/first-year")
    game, warned = tour.start(), False
    for move in tour.moves:
        game.play(move)
        warned = warned or (move == "build head" and outlooks(game.state)["gull"].hungry > 0)
    own = [step for step in game.history() if step.seat == 0]
    assert {step.move.verb for step in own} >= {"march", "buy", "build", "rest", "work"}
    assert {step.number - 1 for step in own} <= {stop.after for stop in tour.stops}
    assert warned and (game.state.year, game.state.heads(0)) == (2, 1)


def test_the_commented_game_ends_as_its_last_remark_says():
    tour = games.tour("resource_hog/commented-game")
    game = tour.start()
    game.play(*tour.moves)
    (ana, rui), (winner,) = game.scores(), game.winners()
    assert tour.stops[-1].say.startswith(f"{game.players[winner]} wins with {rui} to {ana}.")
