"""Numbers and lists as people type them are read as they were meant, or refused with the cause."""

import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

import games
from games import lab
from games.inputs.decoding import decode, parse_text
from widgets import form_values
from widgets.app import simulate
from widgets.app.command import main

PRICES = "[400, 500, 600, 700, 800, 900, 1,100, 1,200]"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("\nsetup.cash = 1.000", "line 2: 1.000 could mean 1 or 1000"),
        ('{"setup": {"cash": 20.000}}', "20.000 could mean 20 or 20000"),
        ("setup.cash = 1,000", "write 1,000 without a comma, as 1000"),
        ('setup.cash = "1.000"', "1.000 could mean 1 or 1000"),
        (f"buildings.church.prices = {PRICES}", "Write 1100 for one, or 1, 100 for several"),
        ("buildings.church.prices = [\n400,\n1,000]", "line 3: 1,000 could be one number or several"),
    ],
)
def test_a_file_with_a_number_in_doubt_is_refused(text, complaint, tmp_path):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(games.GameError, match=complaint):
        games.new("navegador", house_rules=tmp_path / "rules.toml")


def test_what_is_not_in_doubt_is_read():
    text = 'a = [50,100,150]\nb = 0.125\nc = "1,000 or 1.000, [1,100, 2]"  # 1.000\nd = [[1,100], [2,200]]\ne = 1.0'
    assert parse_text(text, "mine.toml", "test") == {
        "a": [50, 100, 150],
        "b": 0.125,
        "c": "1,000 or 1.000, [1,100, 2]",
        "d": [[1, 100], [2, 200]],
        "e": 1,
    }


@pytest.mark.parametrize("typed", ["1,200", "1.200", "1 200", "1\u202f200", "1'200", " +1200 "])
def test_one_whole_number_may_have_a_mark_between_its_thousands(typed):
    for value in (typed, form_values.parse_value(typed, 200, {})):
        assert games.new("navegador", house_rules={"setup.cash": value}).edition["setup.cash"] == 1200


@pytest.mark.parametrize("typed", ["900 1,000 1 100", "900, 1,100", "900 1 000", "900,1,000", "900 1\u202f100"])
def test_a_forms_list_with_thousands_is_refused(typed):
    with pytest.raises(games.GameError, match="could be one number or several"):
        form_values.parse_value(typed, [50, 70], {})


@pytest.mark.parametrize("typed", ["50 100 150", "50,100,150", "50, 100, 150", "[50; 100; 150]"])
def test_a_forms_plain_list_is_read(typed):
    assert form_values.parse_value(typed, [50, 70], {}) == [50, 100, 150]


def test_a_decimal_comma_does_not_part_a_list():
    with pytest.raises(games.GameError, match=r"Write 0,5 with a point, as 0\.5"):
        form_values.parse_value("0,5 1,5", [0.25, 1.0], {})


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        (["setup.cash=1.000"], "1.000 could mean 1 or 1000"),
        ([f"buildings.church.prices={PRICES}"], "1,100 could be one number or several"),
        (["setup.cash=100", "setup.cash=300"], "--set setup.cash is given twice"),
    ],
)
def test_the_command_refuses_them_too(settings, complaint, capsys):
    assert main(["simulate", "navegador", *(word for setting in settings for word in ("--set", setting))]) == 2
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("words", ["Paid €5", "Inês", "d’Or “now”…", "Ångström ½"])
def test_a_short_text_is_decoded_as_it_was_written(words, encoding):
    text = f"rondel.free = 2 # {words}"
    assert decode(text.encode(encoding), "mine.toml", "test") == text


def test_simulated_games_have_their_own_luck_however_chance_is_spelt():
    def stacks(game):
        return str(game.copy().dump()["start"]["stacks"])

    position = {"Chance": {"seed": 5}, "final_turns": 1}
    results = lab.simulate("navegador", "random", 3, 1, position=position, workers=1, measure=stacks)
    assert results["stacks"].nunique() == 3
    with pytest.raises(games.GameError, match="'chance' is given twice"):
        games.new("navegador", position={"Chance": {"seed": 5}, "chance": {"seed": 6}})


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_saving_over_a_private_file_keeps_it_private(tmp_path):
    file = games.new("navegador").save(tmp_path / "game.json")
    file.chmod(0o600)
    games.new("ships").save(file)
    assert (stat.S_IMODE(file.stat().st_mode), games.load(file).name) == (0o600, "ships")


@pytest.mark.slow
def test_what_the_docs_print_can_be_redirected_on_windows():
    script = """
import games
from games import bots, lab
for name in games.names():
    game = games.new(name, seed=1)
    for _ in range(40):
        move = bots.new("greedy", seed=1).choose(game)
        print(game.preview(move), game.describe(move), game.why_not(game.rules.possible[-1]))
        game.play(move)
        print(*game.history()[-1].entries)
    print(bots.hint(game), game.score_sheet())
print(lab.compare("navegador", {"setup.cash": 0}, n=4, seed=1, of="score", workers=1))
"""
    run = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode("cp1252")


@pytest.mark.parametrize("text", ["50 · 70 · 100", "50/70/100", "50-70-100", "(50, 70, 100)", "50, 70 and 100."])
def test_a_list_in_a_form_may_have_the_usual_separators(text):
    assert form_values.parse_value(text, [1, 2], {}) == [50, 70, 100]


def test_a_minus_sign_and_a_name_with_and_are_no_separators():
    assert form_values.parse_value("1 -2, -3", [1, 2], {}) == [1, -2, -3]
    assert form_values.parse_value("Goa and Salt and Sea", ["goa"], {"salt": "Salt and Sea"}) == ["goa", "salt"]


def test_a_file_may_leave_out_quotes_and_brackets(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text("sailing.range = 1, 2, 4  # faster\nsailing.after_exploring = No\nworkers.price: 25")
    expected = {"sailing.range": [1, 2, 4], "sailing.after_exploring": False, "workers.price": 25}
    assert games.new("navegador", house_rules=file).edition.house_rules == expected


@pytest.mark.parametrize("text", ["a = 900, 1,100", 'a = """\nnote: this\n"""\nb = word'])
def test_marks_are_not_added_where_they_could_change_the_meaning(text):
    with pytest.raises(games.GameError):
        parse_text(text, "mine.toml", "test")


@pytest.mark.parametrize("text", ["1,2,4", "1 2 4", "[1, 2, 4]"])
def test_set_takes_a_list_with_or_without_brackets(text):
    options = SimpleNamespace(game="navegador", edition=None, settings=[("sailing.range", text)])
    assert simulate.house_rules(options, {}) == {"sailing.range": [1, 2, 4]}
