import shutil
from pathlib import Path

import pytest

import games
from games.teaching import course
from tests.widgets.shown import Page, text, whole
from widgets import Coach, Demonstration, Examples, Exercise, Practice, Prediction, Progress, Table, home

SAMPLES = Path(__file__).parents[2] / "samples"


def quick(widget):
    widget.act("pace", 0)
    return widget


def click(widget, move):
    """Only what the widget offers, by one click or after narrowing the choice."""
    for choice in ["", *whole(widget).values("data-choice")]:
        if choice:
            widget.act("pick", choice)
        if move in whole(widget).values("data-move"):
            widget.act("move", move)
            return widget.wait()
    raise AssertionError(f"Nothing plays {move!r}.")


def own_moves(start, moves, seat):
    start.play(*moves)
    return [step.move for step in start.history()[-len(moves) :] if step.seat == seat]


@pytest.mark.medium
@pytest.mark.parametrize("exercise", games.exercises("navegador"), ids=lambda exercise: exercise.id)
def test_every_exercise_is_solved_by_clicking_and_counts_as_done(exercise):
    widget = quick(Exercise(exercise.id))
    for move in own_moves(exercise.start(), exercise.solution, exercise.seat):
        assert not home.completed()
        click(widget, move)
    assert exercise.why in text(widget.pane_coach)
    assert home.completed() == {exercise.id}
    assert not whole(widget).values("data-move")


def test_a_wrong_try_gets_feedback_and_one_click_starts_again():
    widget = Exercise("navegador/three-free")
    start = widget.game.position()
    click(widget, "go market1")
    assert "A stone never moves backwards" in text(widget.pane_coach)
    widget.act("move", "scrap portugal")
    assert len(widget.game.history()) == 1
    widget.act("again")
    assert (widget.game.position(), widget.pane_coach, home.completed()) == (start, "", set())


def test_hints_come_one_at_a_time_and_then_the_solution():
    widget = Exercise("navegador/three-free")
    first, second = widget.exercise.hints
    widget.act("hint")
    assert text(widget.pane_coach) == first
    widget.act("hint")
    assert text(widget.pane_coach) == first + second
    widget.act("hint")
    assert text(widget.pane_coach) == "One solution: Go to the nearer Market ahead. Sell 2 gold."


def test_a_teachers_function_is_the_goal_and_their_words_stay_text():
    goal = "<script>hire</script> & go"
    widget = Exercise(games.new("navegador", 2), goal=goal, check=lambda game: game.scores()[0] > 16, parts="rondel")
    assert goal in text(widget.pane_lead) and goal in text(widget.picture())
    click(widget, "go ships")
    click(widget, "launch 2")
    assert widget.verdict.solved
    assert not home.home().exists()


def test_a_fault_in_a_teachers_function_is_shown_and_raised():
    widget = Exercise(games.new("navegador", 2), goal="Go.", check=lambda game: game.history() and {}["cash"])
    with pytest.raises(KeyError):
        widget.act("move", "go ships")
    assert "KeyError" in text(widget.pane_error)


def test_an_exercise_is_made_from_the_table_without_code():
    table = Table(games.new("navegador", 2, seed=1, position={"players": [{"colonies": {"gold": 2}}]}))
    table.game.play("go market1", "sell gold 2", "done", "go ships")
    table.game.goto(0)
    table.act("dialog", "teach")
    suggested = next(field["value"] for field in Page(table.pane_dialog).elements if field.get("name") == "check")
    assert suggested == "me.cash >= 320"
    table.act("exercise", name="gold", goal="Earn 120.", check=suggested, hint="Sell.")
    assert f"Exercise({Path('exercises/gold.toml').resolve().as_posix()!r})" in text(table.pane_dialog)
    widget = Exercise("exercises/gold.toml")
    click(widget, "go market2")
    click(widget, "sell gold 2")
    assert widget.verdict.solved
    table.act("dialog", "teach")
    table.act("exercise", name="gold", goal="Other.", check=suggested, hint="")
    assert "already" in text(table.pane_dialog)
    assert table.exercise("Earn 120.", suggested).start().position() == table.game.position()


def test_a_prediction_keeps_its_answer_back_and_then_shows_the_sum():
    widget = Prediction("navegador/four-gold")
    assert "280" not in whole(widget).text and not whole(widget).values("data-move")
    widget.act("guess", guess="many")
    assert "must be a whole number" in text(widget.pane_coach) and not widget.pane_notice
    widget.act("guess", guess=" ")
    assert "Type a number first." in text(widget.pane_coach)
    widget.act("guess", guess="240")
    assert "It falls only after the whole batch" in text(widget.pane_coach)
    assert "Ana sells 4 gold at 70 = 280." in text(widget.pane_log)
    assert not home.completed()
    widget.act("again")
    assert "Type a number" not in text(widget.pane_coach)
    widget.act("guess", guess="280")
    assert home.completed() == {"navegador/four-gold"}


def test_a_sheet_hides_the_points_that_are_asked_for():
    widget = Prediction("navegador/count-up")
    assert "37" not in whole(widget).text and "2 × 7" not in whole(widget).text
    widget.act("guess", guess="37")
    assert "37 pts" in text(widget.pane_board)
    assert "churches 2 × (3 + 2 + 2♛) = 14" in text(widget.pane_coach)


def test_practice_goes_on_and_keeps_count():
    widget, questions = Practice("navegador/market", seed=1), set()
    for number in range(6):
        questions.add(widget.prediction.question)
        widget.act("guess", guess=str(widget.prediction.answer + number % 2))
        widget.act("again")
    assert len(questions) == 6
    assert "3 of 6 right" in text(widget.pane_lead)


@pytest.mark.medium
def test_every_worked_example_can_be_stepped_through_and_its_refusals_tried():
    seen = []
    for lesson in course.lessons("navegador"):
        if lesson.topics:
            widget = Examples(lesson.id)
            for number, example in enumerate(widget.examples):
                widget.act("example", number)
                for move in example["moves"]:
                    assert Page(widget.pane_coach).values("data-move") == [move]
                    widget.act("move", move)
                for move, rule in example.get("refused", {}).items():
                    assert move in Page(widget.pane_coach).values("data-why")
                    widget.act("why", move)
                    assert Page(widget.pane_notice).values("data-value") == [rule]
                seen.append(example["name"])
    assert len(seen) == len(set(seen)) == 59


def test_a_worked_examples_title_keeps_its_topic():
    assert "Exploring: not with one ship" in text(Examples("navegador/sailing").pane_lead)


def test_a_worked_example_does_not_send_the_learner_to_a_rondel_that_it_hides():
    widget = Examples("navegador/sailing")
    assert text(widget.pane_prompt) == "Follow the example with the buttons beside the board."
    widget.act("move", "go ships")
    assert "how many ships?" in text(widget.pane_prompt)


@pytest.mark.medium
def test_the_coach_points_the_way_and_explains_a_rule_only_once():
    widget, explained = quick(Coach("navegador/first-game")), []
    for move in own_moves(widget.tour.start(), widget.tour.moves, 0):
        assert "pointer" in Page(widget.pane_board).values("class")
        click(widget, move)
        explained += [text(widget.pane_coach).partition(".")[0]] if widget.pane_coach else []
    assert "New rule: Colonies sell" in explained
    assert len(explained) == len(set(explained))
    assert "You have tried every action" in text(widget.pane_lead)
    assert home.completed() == {"navegador/first-game"}


def test_a_learner_may_stray_from_the_tour_and_come_back():
    widget = quick(Coach("navegador/first-game"))
    for move in ("go sailing", "done"):
        click(widget, move)
    assert widget.game.turn == 3 and "You have left the tour" in text(widget.pane_lead)
    widget.act("rejoin")
    assert [step.move for step in widget.game.history()] == ["go sailing"]
    assert "Click Guiné" in text(widget.pane_lead)


@pytest.mark.medium
def test_keys_step_through_a_demonstration_by_its_comments():
    widget = Demonstration("navegador/commented-game")
    widget.act("key", "forward")
    assert widget.game.turn == 5 and "All four open with a factory" in text(widget.pane_lead)
    assert "is to move. Click Next" in text(widget.pane_prompt) and whole(widget).values("data-move")
    widget.act("step", "forward")
    widget.act("key", "back")
    assert widget.game.turn == 5 and not home.completed()
    widget.act("key", "last")
    assert widget.game.over and home.completed() == {"navegador/commented-game"}


def test_a_comment_typed_at_the_table_is_saved_for_a_demonstration():
    table = Table(games.new("navegador", 2, seed=1))
    table.game.play("go ships", "launch 1")
    table.act("comment", comment="Why <not> two?")
    table.game.play("go workers")
    shown = Demonstration(table.game.save("lesson.json"))
    shown.act("key", "forward")
    assert (len(shown.game.history()), text(shown.pane_lead).partition("1 of")[0]) == (2, "Why <not> two?")


def test_the_class_plays_one_turn_for_a_paused_bot():
    table = Table(games.new("navegador", 2, seed=1), bots={0: "greedy", 1: "greedy"}, pace=0, paused=True)
    table.act("lend")
    click(table, "go ships")
    click(table, "launch 2")
    assert table.game.to_move == 1 and not whole(table).values("data-move")


def test_progress_shows_what_is_done_and_what_comes_next():
    home.home().mkdir()
    shutil.copy(SAMPLES / "progress-format-1.json", home.home() / "progress.json")
    widget = Progress("navegador")
    links = [element for element in Page(widget.pane_body).elements if element["tag"] == "a"]
    assert [link.get("class") for link in links[:3]] == ["finished", "next", None]
    assert links[1]["href"] == "./navegador/02-rondel.ipynb"
    assert "Next: 1 of 5 done" in text(widget.pane_body)
    home.keep_try("navegador/toll", ["2"])
    widget.act("refresh")
    assert "Next: 2 of 5 done" in text(widget.pane_body)


@pytest.mark.parametrize(
    ("stored", "complaint"), [("{oops", "not valid JSON"), ('{"format": 3}', "newer Tabletop Lab")]
)
def test_progress_that_cannot_be_read_is_reported_and_left_alone(stored, complaint):
    home.home().mkdir()
    (home.home() / "progress.json").write_text(stored)
    widget = Exercise("navegador/cheap-hands")
    click(widget, "recruit 3")
    assert widget.verdict.solved
    assert complaint in text(widget.pane_coach) and complaint in text(Progress("navegador").pane_body)
    assert (home.home() / "progress.json").read_text() == stored
