"""Rules as data, built like a sentence."""

import pytest

import games
from games.core import registry
from games.core.data_rules import choices
from tests.widgets.shown import Page, text
from widgets import HouseRules
from widgets.lab.rule_form import MOST_RULES, RuleForm


def sentence(number=1, **words):
    return {f"rule {number} {key.strip('_')}": value for key, value in words.items()}


def built(game="navegador", players=3, **words):
    form = RuleForm(games.new(game, players).rules)
    form.add()
    form.edit(sentence(**words))
    return form


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        (
            {"on": "sell gold", "amount": "60", "for_each": "unit"},
            {"on": "sell gold", "pay": 60, "in": "cash", "for_each": "unit"},
        ),
        (
            {"time": "turn", "amount": " 10", "for_each": "ships", "beyond": "2"},
            {"when": "turn", "pay": 10, "in": "cash", "for_each": "ships", "beyond": 2},
        ),
        (
            {"time": "start", "verb": "gain", "amount": "3", "in_": "points", "seat": "-1"},
            {"when": "start", "gain": 3, "in": "points", "seat": -1},
        ),
        (
            {"on": "sell gold", "verb": "at_most", "amount": "2", "counts": "unit", "per": "game"},
            {"on": "sell gold", "at_most": 2, "of": "unit", "per": "game"},
        ),
        ({"time": "always", "amount": "4", "of": "ships", "seat": "0"}, {"of": "ships", "at_most": 4, "seat": 0}),
    ],
)
def test_a_sentence_gives_its_rule(words, rule):
    form = built(**words)
    assert form.data == [rule]
    assert games.new("navegador", 3, variants=form.data).variants == [rule]


def test_words_that_the_sentence_no_longer_has_are_left_out_and_come_back():
    form = built(on="sell gold", amount="60", for_each="unit", beyond="1")
    rule = form.data
    form.edit(sentence(time="start"))
    assert form.data == [{"when": "start", "pay": 60, "in": "cash"}]
    form.edit(sentence(time="move"))
    assert form.data == rule


def test_a_seat_that_a_smaller_table_lacks_becomes_the_last():
    form = built(players=5, time="start", seat="3")
    form.rules = games.new("navegador", 2).rules
    assert form.data[0]["seat"] == -1


@pytest.mark.medium
@pytest.mark.parametrize("name", [spec.name for spec in registry.specs()])
def test_every_option_gives_a_rule_that_the_game_takes(name):
    offered = choices(games.new(name).rules)
    sentences = [
        *({"on": on, "for_each": "unit"} for on in offered.moves),
        *({"on": on, "verb": "at_most", "counts": "unit"} for on in offered.moves),
        *({"time": "turn", "for_each": thing} for thing in offered.counted),
        *({"time": "always", "of": thing} for thing in offered.counted),
        *({"time": "start", "in_": thing} for thing in offered.given),
    ]
    rules = [built(name, 2, **words).data[0] for words in sentences]
    assert len({str(rule) for rule in rules}) == len(sentences)


def test_there_is_a_limit_to_the_rules():
    form = built()
    for _ in range(MOST_RULES):
        form.add()
    assert len(form.data) == MOST_RULES
    assert "disabled" in next(it for it in Page(form.draw()).elements if it.get("data-do") == "add_rule")


def test_house_rules_start_a_game_under_such_a_rule():
    editor = HouseRules("navegador", players=2)
    editor.act("add_rule")
    editor.act("edit", **sentence(time="start", verb="gain", amount="55", seat="-1"))
    assert "For the last seat only: at the start, gain 55" in text(editor.pane_body)
    for game in (editor.new_game(), eval(editor.code, {"games": games})):
        assert [player["cash"] for player in game.position()["players"]] == [200, 255]

    again = HouseRules(editor.new_game())
    assert again.variants == editor.variants == [{"when": "start", "gain": 55, "in": "cash", "seat": -1}]
    again.act("edit")
    editor.act("remove_rule", "rule 1")
    assert again.code == editor.code == 'games.new("navegador", players=2)'


def test_a_bad_amount_is_named_and_blames_no_other_field():
    editor = HouseRules("navegador")
    editor.act("add_rule")
    editor.act("edit", **{"setup.cash": "300"}, **sentence(amount="<i>x"))
    assert "The amount must be a whole number, not '<i>x'" in text(editor.pane_body)
    assert "<i>" not in editor.pane_body and "aria-invalid" not in editor.pane_body
    with pytest.raises(games.GameError, match="The amount"):
        editor.new_game()
    editor.act("reset")
    assert editor.variants == []
