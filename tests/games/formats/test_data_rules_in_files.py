"""Rules that are given as data, in transcripts, files of house rules and exercises."""

import pytest

import games
from games import GameError

TOLL = {"on": "go workers", "pay": 30}
HEAD = "game: navegador\nplayers: 2\n"


def cash(game):
    return game.position()["players"][0]["cash"]


class Credit(games.Variant):
    """You may take a credit of 200."""

    new_moves = ("credit 200",)

    def after_move(self, state, played):
        if played.move == "credit 200":
            played.give("cash", 200)


def test_a_transcript_keeps_rules_and_new_moves_in_their_order():
    variants = [{"when": "start", "gain": 7}, Credit, TOLL, {"on": "credit", "pay": 1, "seat": 0}]
    game = games.new("navegador", 2, 1, variants=variants)
    game.play("credit 200", "go workers", "recruit 1")
    text = games.to_transcript(game)
    again = games.from_transcript(text)
    assert "position:" not in text
    assert cash(again) == 200 + 7 + 200 - 1 - 30 - 50
    assert (again.variants, again.position(), games.to_transcript(again)) == (game.variants, game.position(), text)


@pytest.mark.parametrize(
    "typed",
    [
        "variants: on = go workers, pay = 30",
        "Extra rule: on = “go workers”; pay = 30.",
        "variants: { on = 'go workers', pay = 30 }",
        'variants: [{"on": "go workers", "pay": 30}]',
        'variants: recovery and {"on": "go workers", "pay": 30}',
        "variants:\n- recovery\n- on = go workers, pay = 30",
    ],
)
def test_a_rule_as_it_is_typed_into_a_transcript(typed):
    assert cash(games.from_transcript(f"{HEAD}{typed}\ngo workers")) == 200 - 30


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("on = go workers, pay = 1,200", "line 3: Can't read '200' in a rule"),
        ("on = go workers, pay = 1, on = go ships", "'on' is given twice"),
        ("on = go wrokers, pay = 1", "line 3: .*No kind of move 'go wrokers'"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_line(typed, error):
    with pytest.raises(GameError, match=error):
        games.from_transcript(f"{HEAD}variants: {typed}")


@pytest.fixture
def club(tmp_path):
    file = tmp_path / "club.toml"
    file.write_text('setup.cash = 300\n\n[[variants]]\non = "go workers"\npay = 30\n', encoding="utf-8")
    return file


def test_a_file_of_house_rules_may_hold_rules(club):
    game = games.new("navegador", 2, 1, house_rules=club, variants="recovery")
    game.play("go workers")
    assert (cash(game), game.variants) == (300 - 30, ["recovery", TOLL | {"in": "cash"}])


def test_an_exercise_keeps_its_rules_and_gives_a_head_start_once(tmp_path):
    game = games.new("navegador", 2, 1, variants=[TOLL, {"when": "start", "gain": 7}, Credit])
    made = games.Exercise(game, "Borrow, and pay the toll.", "me.cash = 377", solution=["credit 200", "go workers"])
    exercise = games.exercise(made.save(tmp_path / "toll.toml"))
    attempt = exercise.start()
    assert cash(attempt) == 207
    attempt.play("credit 200", "go workers")
    assert exercise.check(attempt).solved


def test_a_typed_exercise_may_hold_a_rule(tmp_path):
    lines = ['game = "navegador"', "[predictions.toll]", 'question = "What does it cost?"', 'moves = ["go workers"]']
    lines += ['ask = "cost me.cash"', 'variants = [{ on = "go workers", pay = 30 }]']
    (file := tmp_path / "mine.toml").write_text("\n".join(lines), encoding="utf-8")
    assert games.prediction(file).answer == 30
