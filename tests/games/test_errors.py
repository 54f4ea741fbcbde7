"""An error carries the path of the field that it is about."""

import pickle

import pytest

import games


def refusal(**arguments):
    with pytest.raises(games.GameError) as caught:
        games.new("navegador", **{"players": 3, "seed": 1} | arguments)
    return caught.value


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ({"seed": "soon"}, "seed"),
        ({"players": 9}, "players"),
        ({"players": ["Ana", "Ana"]}, "players[1]"),
        ({"house_rules": {"workers.max": "many"}}, "workers.max"),
        ({"house_rules": {"Workers": {"MAX": "many"}}}, "workers.max"),
        ({"house_rules": {"workers.max": -1}}, "workers.max"),
        ({"house_rules": {"workers.most": 9}}, "workers.most"),
        ({"edition": {"workers": {"max": "many"}}}, "workers.max"),
        ({"position": {"players": [{}, {"cash": -5}]}}, "position.players[1].cash"),
        ({"variants": [{"on": "sail", "pay": 1}, {"on": "sail", "pay": "lots"}]}, "variants[1].pay"),
        ({"variants": ["no-such-variant"]}, "variants[0]"),
    ],
)
def test_a_refusal_has_the_path_of_its_field(arguments, path):
    error = refusal(**arguments)
    assert error.path == path
    assert pickle.loads(pickle.dumps(error)).path == path


def test_an_error_about_no_field_has_an_empty_path():
    with pytest.raises(games.GameError) as caught:
        games.new("navegador", 3, 1).play("fly")
    assert caught.value.path == ""
    assert not caught.value.is_about("")


def test_a_house_rule_without_effect_has_its_key():
    with pytest.raises(games.GameError, match="no effect") as caught:
        games.new("navegador", 3, 1, house_rules={"setup.cash": 5}, position={"players": [{"cash": 9}] * 3})
    assert pickle.loads(pickle.dumps(caught.value)).path == "setup.cash"


def test_two_numbers_that_disagree_are_both_named():
    error = refusal(house_rules={"setup.workers": 50})
    assert error.is_about("setup.workers") and error.is_about("setup") and error.is_about("workers.max")
    assert not error.is_about("setup.work")
    assert error.reworded({"setup.workers": "A", "workers.max": "B"}) == "A (50) can't be more than B (9)."


def test_a_form_puts_its_own_label_in_the_message():
    error = refusal(house_rules={"workers.max": "many"})
    assert error.reworded({"workers.max": "Most workers"}) == "Most workers must be a whole number, not 'many'."
    assert error.reworded({}) == str(error)
