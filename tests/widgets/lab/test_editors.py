"""The forms for house rules and positions."""

from pathlib import Path

import pytest

import games
from games import bots, lab
from tests.games.auction import registered
from tests.widgets.shown import Page, text
from widgets import HouseRules, PositionEditor, WhatIf, form_values
from widgets.lab.answer import AnswerView


def type_in(editor, **fields):
    editor.act("edit", **{key.replace("__", "."): value for key, value in fields.items()})
    return text(editor.pane_body)


def run(editor):
    return eval(editor.code, {"games": games})


def test_a_house_rule_rewrites_its_card_and_the_line_of_python():
    editor = HouseRules("navegador", players=4)
    editor.act("section", "rondel")
    assert "up to 2 fields is free" in type_in(editor, rondel__free=" 2", **{"variant recovery": "on"})
    assert editor.code == 'games.new("navegador", players=4, house_rules={"rondel.free": 2}, variants=["recovery"])'
    assert (editor.house_rules, editor.variants) == ({"rondel.free": 2}, ["recovery"])
    assert run(editor).edition["rondel.free"] == editor.new_game().edition["rondel.free"] == 2
    editor.act("reset")
    assert editor.code == 'games.new("navegador", players=4)'


def test_a_number_that_only_a_variant_reads_waits_for_its_tick():
    editor = HouseRules("resource_hog")
    editor.act("edit", **{"quota.fishers": "2"})
    assert "Only the variant 'quota' reads it" in text(editor.pane_body)
    editor.act("edit", **{"quota.fishers": "2", "variant quota": "on"})
    assert (editor.house_rules, editor.variants) == ({"quota.fishers": 2}, ["quota"])


@pytest.mark.medium
@pytest.mark.parametrize("name", games.names())
def test_every_number_has_a_field_that_gives_it_back_and_shows_its_origin(name):
    editor, edition, shown = HouseRules(name), games.edition(name), {}
    for section in dict.fromkeys(key.split(".")[0] for key in edition):
        editor.act("section", section)
        shown |= {it["name"]: it.get("value") for it in Page(editor.pane_body).elements if it["tag"] == "input"}
        assert all(edition.origin(key) in editor.pane_body for key in edition if key.startswith(f"{section}."))
    editor.act("edit", **{key: shown[key] + " " for key in edition})
    assert editor.house_rules == {}


@pytest.mark.parametrize(
    ("key", "typed", "reason"),
    [
        ("rondel.free", "0", "rondel.free must be from 1 to 8, not 0."),
        ("rondel.free", "", "rondel.free must be a whole number, not ''."),
        ("setup.cash", "1.000", "1.000 could mean 1 or 1000"),
        ("workers.max", "2", "setup.workers (3) can't be more than workers.max (2)."),
        ("regions.guine.borders", "Bahia", "no way leads from Portugal to guine"),
        ("end.region", "<b>Tokyo</b>", "No region '<b>tokyo</b>'"),
    ],
)
def test_a_number_that_would_break_the_game_is_refused_with_the_reason(key, typed, reason):
    editor = HouseRules("navegador")
    assert reason in type_in(editor, **{key: typed})
    assert "games.new" not in editor.pane_body
    with pytest.raises(games.GameError, match="can't be used"):
        editor.new_game()
    type_in(editor, **{key: form_values.format_value(games.edition("navegador")[key], {})})
    assert editor.house_rules == {}


@pytest.mark.parametrize(
    ("typed", "model", "value"),
    [
        ("1 2; 6 3", [[1, 1]], [[1, 2], [6, 3]]),
        ("[[1, 2], [6, 3]]", [[1, 1]], [[1, 2], [6, 3]]),
        ("Farm 2, fish west: 1", {"farm": 0}, {"farm": 2, "fish west": 1}),
        ("farm, fish west", ["farm"], ["farm", "fish west"]),
        ("farm hunt", ["farm"], ["farm", "hunt"]),
    ],
)
def test_rows_and_names_of_several_words_can_be_typed(typed, model, value):
    assert form_values.parse_value(typed, model, {}) == value


def test_a_number_is_found_in_any_section():
    editor = HouseRules("navegador")
    editor.act("find", "CHURCH price")
    assert "buildings.church.prices" in Page(editor.pane_body).values("name")
    assert "setup.cash" not in Page(editor.pane_body).values("name")


def test_a_position_is_typed_and_given_back_as_only_what_changed():
    editor = PositionEditor("navegador", players=3)
    before = editor.pane_body
    assert "published" in before
    shown = type_in(editor, players__0__cash="450", players__0__ships="Guiné 2; rio de janeiro: 1", explored="Guiné")
    assert editor.position == {
        "explored": ["portugal", "guine"],
        "players": [{"cash": 450, "ships": {"guine": 2, "rio": 1}}, {}, {}],
    }
    assert "Ana 18, Rui 16" in shown  # one more ship, and one more 200
    assert Page(editor.pane_body).values("src") != Page(before).values("src")
    assert run(editor).position() == editor.new_game().position()
    assert "that makes 9 ships, and a player has 7" in type_in(editor, players__0__ships="portugal 5 guine 4")
    assert "each name once" in type_in(editor, players__0__ships="portugal")


@pytest.mark.medium
@pytest.mark.parametrize("name", games.names())
def test_a_game_in_the_middle_of_a_turn_comes_back_exactly(name):
    game = bots.play_out(games.new(name, ['<b>"Zé"</b>', "game"], seed=5), turns=20)
    game.play(bots.new("greedy", 1).choose(game))
    editor = PositionEditor(game)
    assert (run(editor).position(), run(editor).players) == (game.position(), game.players)
    assert '<b>"' not in editor.pane_body
    editor.act("edit", **{key: editor._usual_text(key) + " " for key in editor._fields})
    assert run(editor).position() == game.position()


def test_both_work_for_a_game_with_no_board():
    with registered():
        rules, position = HouseRules("auction"), PositionEditor("auction")
        type_in(rules, game__turns="3")
        type_in(position, players__1__gems="4")
        assert (rules.house_rules, run(position).scores()) == ({"game.turns": 3}, [0, 4])


@pytest.mark.medium
def test_an_answer_draws_itself_and_leaves_its_words_in_a_stored_notebook():
    answer = lab.tournament("navegador", {"<i>x</i>": "greedy", "y": "random"}, 2, workers=1)
    data, _ = answer._repr_mimebundle_()
    assert data["text/plain"] == answer.text
    assert "&lt;i&gt;x" in data["text/html"]
    view = AnswerView(answer)
    assert ("<i>" not in view.pane_body, Page(view.frame).values("data-chart")) == (True, list(view.chart_figures))


@pytest.mark.medium
def test_an_edition_with_other_cards_and_places_survives_both_forms_and_an_exercise_file(tmp_path):
    game = games.new("ships", 2, seed=1, edition=Path(__file__).parents[2] / "games/ships/other-edition.toml")
    exercise = games.Exercise(game, "Take some gold.", "me.gold >= 9").save(tmp_path / "mine.toml")
    for copy in (run(HouseRules(game)), run(PositionEditor(game)), games.exercise(exercise).start()):
        assert dict(copy.edition) == dict(game.edition) != dict(games.edition("ships"))


def test_a_seat_may_be_typed_as_its_player():
    editor = PositionEditor("resource_hog", players=2)
    type_in(editor, areas__crater__owner="Rui")
    assert editor.new_game().position()["areas"]["crater"]["owner"] == 1


def test_a_position_that_replaces_a_house_rule_leaves_it_out_of_its_code():
    editor = PositionEditor(games.new("navegador", 2, 1, house_rules={"setup.cash": 500}))
    editor.act("edit", **{"players.0.cash": "100", "players.1.cash": "900"})
    assert [player["cash"] for player in editor.new_game().position()["players"]] == [100, 900]
    assert "setup.cash" not in editor.code


def fields_at_fault(editor):
    return [it["name"] for it in Page(editor.pane_body).elements if it.get("aria-invalid")]


def test_an_error_stands_under_its_own_field_and_not_under_one_whose_key_it_contains():
    editor = HouseRules("navegador")
    editor.act("section", "explore")
    type_in(editor, explore__dangerous_with_few="atlantis")
    type_in(editor, explore__dangerous="goa")
    assert fields_at_fault(editor) == ["explore.dangerous_with_few"]


def test_an_error_inside_a_fact_of_a_position_stands_under_that_fact():
    editor = PositionEditor("navegador", players=3)
    type_in(editor, players__0__ships="portugal 9")
    shown = type_in(editor, players__0__cash="300")
    assert fields_at_fault(editor) == ["players.0.ships"]
    assert "players.0.ships.portugal must be from 0 to 7, not 9." in shown


@pytest.mark.parametrize("make", [HouseRules, WhatIf])
def test_every_form_finds_a_number_by_a_synonym_in_the_singular(make):
    form = make("navegador")
    form.act("find", "the cost of a church")
    assert "buildings.church.prices" in Page(form.pane_body).values("name")
    assert "setup.cash" not in Page(form.pane_body).values("name")


def test_other_numbers_that_an_error_names_get_their_labels_too():
    what_if = WhatIf("resource_hog")
    shown = type_in(what_if, game__years__short="1")
    assert "Set “Length of the game” to 'short' too, or change “Years in a standard game”." in shown
