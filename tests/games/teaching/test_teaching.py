"""The teaching kit, as a teacher would use it."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import games
from games import GameError, bots

SAMPLE = Path(__file__).parents[2] / "samples" / "exercises-format-1.toml"


def trader(**options):
    return games.new("navegador", 2, seed=1, position={"players": [{"colonies": {"gold": 3}}]}, **options)


def verdict_after(exercise, *moves):
    game = exercise.start()
    game.play(*moves)
    return exercise.check(game)


def test_the_sample_file_opens_whole():
    first, second = games.exercises(SAMPLE)
    assert (first.id, first.title, first.hints) == (
        f"{SAMPLE.name}/market-day",
        "Market day",
        ["Sell.", "Sell it all."],
    )
    assert first.start().edition["market.step"] == 2
    assert verdict_after(first, *first.solution).feedback == "Três × 60."
    assert verdict_after(first, "go market2", "sell gold 1").feedback == "One batch only."
    assert games.exercise(f"{SAMPLE}/with-a-null").start().position() == second.start().position()
    assert games.prediction(SAMPLE).answer == 150
    assert [stop.say for stop in games.tour(SAMPLE).stops] == ["Ana has 200.", "Now she has 150."]


@pytest.mark.parametrize(
    ("check", "holds"),
    [
        ("me.cash >= 380", True),
        ("me.cash > 380", False),
        ("  ME.Cash≥380 ", True),
        ("prices.gold = 40", True),
        ("market.gold != 7", False),
        ("me.rondel = “Market1”", True),
        ("turn.traded has gold", True),
        ("players.1.cash < 200", False),
        ("me.ships.goa > 0", False),
        ("winners has 0", False),
    ],
)
def test_conditions(check, holds):
    exercise = games.Exercise(trader(), "Goal.", [check, "me.cash > 200"])
    assert verdict_after(exercise, "go market1", "sell gold 3").solved == holds


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"check": "me.csh >= 300"}, "Did you mean 'cash'?"),
        ({"check": "turn.tradde has gold"}, "Did you mean 'traded'?"),
        ({"check": "me.cash is big"}, "is not a condition"),
        ({"check": "me.cash >= lots"}, "'lots' is not a whole number"),
        ({"check": "me.ships.gao > 0"}, "No such thing as 'gao'"),
        ({"check": "explored = guine"}, "A list takes 'has'"),
        ({"check": []}, "needs 1 to 50"),
        ({"check": "me.cash >= 200"}, "solved before a move"),
        ({"solution": ["go market1", "sell gold 1"]}, "The solution doesn't reach the goal"),
        ({"solution": ["sell gold 3"]}, "solution: Can't play 'sell gold 3'"),
        ({"wrong": [{"moves": ["go market1", "sell gold 3"], "feedback": "No."}]}, "these moves reach the goal"),
        ({"wrong": [{"move": ["go ships"], "feedback": "No."}]}, "Did you mean 'moves'?"),
        ({"goal": " "}, "say in words"),
        ({"turns": 0}, "turns must be from 1"),
    ],
)
def test_a_broken_exercise_is_refused_with_its_cause(options, complaint):
    with pytest.raises(GameError) as refused:
        games.Exercise(trader(), **{"goal": "Earn 180.", "check": "me.cash >= 380"} | options)
    assert complaint in str(refused.value)


def test_a_try_ends_with_its_turns_and_says_what_is_missing():
    exercise = games.Exercise(trader(), "Earn 180.", "me.cash >= 380")
    assert verdict_after(exercise, "go market1", "sell gold 2") == games.Verdict(False, "Not there yet.")
    late = verdict_after(exercise, "go market1", "sell gold 2", "done")
    assert late.failed and late.feedback.endswith("Cash: you have 320, and need at least 380.")
    second_turn = ["go workers", "done", "go workers", "done", "go market1", "sell gold 3"]
    assert verdict_after(exercise, *second_turn).feedback == "That took too many turns."


def test_a_function_is_the_goal_and_may_give_feedback():
    def goal(game):
        me = game.position()["players"][0]
        return "Not the ships." if me["rondel"] == "ships" else me["workers"] == 4

    exercise = games.Exercise(trader(), "Hire one.", goal)
    assert verdict_after(exercise, "go workers", "recruit 1").solved
    assert verdict_after(exercise, "go ships") == games.Verdict(False, "Not the ships.", failed=True)
    with pytest.raises(GameError, match="A file can't hold a function"):
        exercise.to_toml()


@pytest.mark.parametrize("moves", [0, 1, 57, 202, 333])
def test_an_exercise_from_any_position_is_saved_and_read_back(moves, tmp_path):
    game = bots.play_out(games.new("navegador", ['Zé "x"', "李"], seed=5, house_rules={"rondel.free": 4}))
    game.goto(game.line()[moves])
    exercise = games.Exercise(game, "Get rich.", "me.cash >= 99999", hints=["Try\nhard."], parts=["market"])
    again = games.exercise(exercise.save(tmp_path / "rich.toml"))
    assert again.start().position() == game.position()
    assert (again.start().players, again.start().edition["rondel.free"]) == (game.players, 4)
    assert (again.hints, again.start_position.parts) == (["Try hard."], ("market",))


def test_playing_on_changes_neither_the_exercise_nor_its_game():
    game = trader()
    exercise = games.Exercise(game, "Earn 180.", "me.cash >= 380")
    game.play("go ships")
    exercise.start().play("go workers")
    assert exercise.start().position() == trader().position()


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format = 1", "format = 2", "newer Tabletop Lab"),
        ("hints =", "hnits =", "Did you mean 'hints'?"),
        ('game = "navegador"', 'game = "navigator"', "Did you mean 'navegador'?"),
        ("gold = 3", "gold = -3", "exercises.market-day: position.players[0].colonies.gold"),
        ('house_rules = { "market.step" = 2 }', 'house_rules = "other.toml"', "must be a table"),
    ],
)
def test_a_fault_in_a_file_is_named(old, new, complaint, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(SAMPLE.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(GameError) as refused:
        games.exercises(path)
    assert complaint in str(refused.value)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("navegador/burn-a-shop", "Did you mean 'burn-a-ship'?"),
        ("burn-a-ship", "as in 'navegador/burn-a-ship'"),
        (SAMPLE, "has 2 exercises"),
        ("missing.toml", "No such file"),
        (7, "must be text"),
    ],
)
def test_an_exercise_that_is_not_there_is_named(name, complaint):
    with pytest.raises(GameError) as refused:
        games.exercise(name)
    assert complaint in str(refused.value)


def test_a_prediction_takes_its_answer_from_the_engine():
    ask = {"question": "Gold is at {prices.gold}. And three?", "moves": ["go market1", "sell gold 3"]}
    prediction = games.Prediction(trader(), **ask, wrong={160: "One price for all."})
    assert (prediction.question, prediction.answer) == ("Gold is at 60. And three?", 180)
    assert prediction.check(" 180 ").solved
    assert prediction.check(160).feedback == "It is 180, not 160. One price for all."
    assert games.Prediction(trader(), **ask, ask="value prices.gold").answer == 40
    assert games.Prediction(trader(house_rules={"setup.market_row": 1}), **ask).answer == 210
    with pytest.raises(GameError, match="must be a whole number"):
        prediction.check("lots")
    with pytest.raises(GameError, match="180 is the right answer"):
        games.Prediction(trader(), **ask, wrong={180: "No."})


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("navegador/four-gold", "280 cruzados", "Yes, 280."),
        ("navegador/four-gold", "-280", "It is 280, not -280."),  # she earns it
        ("resource_hog/regrowth", "10 markers", "Yes, 10."),
        ("ships/old-ships", "4VP", "Yes, 4."),
        ("ships/old-ships", "-4", "Yes, 4."),
        ("ships/old-ships", "−4 points", "Yes, 4."),
        ("ships/old-ships", "-3", "It is 4, not 3."),
    ],
)
def test_a_guess_may_have_its_unit_and_a_loss_its_minus(name, typed, said):
    assert games.prediction(name).check(typed).feedback.startswith(said)


@pytest.mark.parametrize("typed", ["2 hundred", "2k", "4 x 70 cruzados", "280 or so", "cruzados", "28.5 cruzados"])
def test_a_guess_with_other_words_is_not_read_as_a_number(typed):
    with pytest.raises(GameError, match="must be a whole number"):
        games.prediction("navegador/four-gold").check(typed)


def test_a_minus_is_wrong_where_the_author_says_so():
    moves = ["go workers", "recruit 1"]
    prediction = games.Prediction(trader(), "What does it cost?", moves, "cost me.cash", wrong={-50: "No minus."})
    assert prediction.check("-50").feedback == "It is 50, not -50. No minus."


WORDS = [
    "me",
    "players",
    "0",
    "9",
    "cash",
    "ships",
    "goa",
    "turn",
    "toll",
    "explored",
    "card",
    "chance",
    "over",
    "",
    "²",
]


@pytest.mark.medium
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(".".join),
    st.sampled_from(["=", "!=", ">=", "<", "has", "lacks", "=>"]),
    st.sampled_from(["0", "-4", "none", "true", "guine"]) | st.text(max_size=5),
)
def test_any_condition_is_graded_or_refused_as_input(path, sign, value):
    try:
        exercise = games.Exercise(trader(), "Goal.", f"{path} {sign} {value}")
    except GameError:
        return
    assert isinstance(verdict_after(exercise, "go sailing", "explore guine portugal portugal"), games.Verdict)


def test_a_file_copied_with_its_markdown_fence_is_read(tmp_path):
    file = tmp_path / "copied.toml"
    file.write_text(f"\n```toml\n{SAMPLE.read_text(encoding='utf-8')}```\n", encoding="utf-8")
    assert games.prediction(file).answer == 50 + 100


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        (
            "a.toml",
            "```\ngame = “navegador\n```",
            "line 2, column 8). That line is 'game = “navegador'. Type straight",
        ),
        ("a.json", '{\n"game": navegador}', """That line is '"game": navegador}'."""),
        ("a.toml", 'game = "navegador"\nformat = [', "(at end of document)."),
    ],
)
def test_a_line_that_cannot_be_read_is_quoted(name, content, complaint, tmp_path):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(GameError) as raised:
        games.exercises(tmp_path / name)
    assert complaint in str(raised.value)


def test_why_is_said_as_it_stands_only_of_the_solution_unless_it_is_for_any_line():
    told = {"solution": ["go market1", "sell gold 3"], "why": "You earned {gain.me.cash} in {braces}."}
    other_line = ["go market1", "process sugar 1", "sell gold 3"]
    exercise = games.Exercise(trader(), "Earn 180.", "me.cash >= 380", **told)
    assert verdict_after(exercise, *exercise.solution).feedback == exercise.why == "You earned 180 in {braces}."
    assert verdict_after(exercise, *other_line).feedback == (
        "Your way works too. The author's is: Go to Market. Sell 3 gold. "
        "The author says of it: “You earned 180 in {braces}.”"
    )
    exercise = games.Exercise(trader(), "Earn 180.", "me.cash >= 380", **told, any_line=True)
    assert verdict_after(exercise, *other_line).feedback == "You earned 210 in {braces}."


def test_a_way_is_asked_for_and_survives_a_file(tmp_path):
    way = {"way": "moves.process = 0", "other_way": "You processed {moves.process} good.", "any_line": True}
    wrong = [{"moves": ["go ships", "launch 1"], "when": "cost.me.cash > 0", "feedback": "That cost {cost.me.cash}."}]
    made = games.Exercise(trader(), "Earn 180 by selling.", "me.cash >= 380", **way, why="{me.cash}!", wrong=wrong)
    exercise = games.exercise(made.save(tmp_path / "way.toml"))
    assert verdict_after(exercise, "go market2", "sell gold 3") == games.Verdict(True, "380!")
    other_way = verdict_after(exercise, "go market1", "process sugar 1", "sell gold 3")
    assert other_way == games.Verdict(False, "You processed 1 good.", failed=True)
    assert verdict_after(exercise, "go workers", "recruit 2").feedback == "That cost 150."


def test_only_the_learners_moves_since_the_start_are_counted():
    game = trader()
    game.play("go ships", "launch 1", "go ships", "launch 1")
    exercise = games.Exercise(game, "Launch twice.", "moves.launch = 2", turns=3)
    tried = exercise.start()
    tried.play("go market2", "done", "go buildings", "done", "go buildings")
    facts = exercise.facts(tried)
    assert [facts.value(f"moves.{words}") for words in ("go", "go_buildings", "done", "launch")] == [2, 1, 1, 0]
    with pytest.raises(GameError, match="Did you mean 'launch'"):
        games.Exercise(game, "Launch.", "moves.lunch = 2")


def test_a_list_is_compared_by_its_length():
    exercise = games.Exercise(trader(), "Explore.", "explored >= 2")
    before = len(exercise.start().position()["explored"])
    assert (before, verdict_after(exercise, "go sailing", "explore guine portugal portugal").solved) == (1, True)


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("full-fleet", "go privilege, privilege shipyards", "That money came from a privilege"),
        ("sell-on", "go privilege, scrap portugal, privilege churches", "The privilege paid 150"),
        (
            "two-short-hops",
            "go ships, scrap portugal, scrap portugal, launch 1, go workers, recruit 1, go buildings, build gold",
            "You paid 2 ships as toll",
        ),
        ("bargain-factories", "build spice, build sugar", "The spice factory cost 50 and the other 100"),
    ],
)
def test_a_line_that_misses_an_exercises_point_is_told_what_it_did(name, line, words):
    verdict = verdict_after(games.exercise(f"navegador/{name}"), *line.split(", "))
    assert verdict.failed and verdict.feedback.startswith(words)


@pytest.mark.parametrize(
    ("check", "missing"),
    [
        ("phase = 2", "Phase: it is 1, and must be 2."),
        ("explored has guine", "Explored: Guiné is missing."),
        ("explored has bahia", "Explored: one that the goal needs is missing."),
        ("me.rondel = ships", "Rondel: it is Workers, and the goal needs another."),
        ("players.1.cash < 200", "Rui's cash: it is 200, and must be less than 200."),
        ("cost.me.cash >= 100", "Cash: it has fallen by 50, and must have fallen by at least 100."),
        ("moves.go_ships >= 1", "Moves that begin with “go ships”: you made 0, and need at least 1."),
        ("winners has 0", "You have not won."),
        ("over = true", "The game is not over."),
        ("stacks.guine has 5", ""),  # face down
    ],
)
def test_a_failed_try_is_told_which_part_of_the_goal_is_not_met(check, missing):
    exercise = games.Exercise(games.new("navegador", 2, 1), "Explore Guiné, or so.", check)
    game = exercise.start()
    game.play("go workers", "recruit 1")
    assert exercise.check(game).feedback == f"Your turn is over, and the goal isn't met. {missing}".strip()


def test_each_commented_game_of_a_tour_is_its_callers_own():
    first = games.tour("navegador/first-game").commented()
    remark = first.comments()
    first.comment("Mine")
    first.redo()
    second = games.tour("navegador/first-game").commented()
    assert (second.comments(), second.history()) == (remark, [])
