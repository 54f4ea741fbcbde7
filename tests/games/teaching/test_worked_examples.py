"""Every game's worked examples, from its course/examples.json.

An example starts from a `position` and plays its `moves`. Then it may name facts to `expect` (by their paths, as an
exercise does), the `scores` (null for any score), the `winners`, and the rule that forbids each `refused` move.
"""

import json

import pytest

import games
from games.core import registry
from games.teaching import course
from games.teaching.conditions import Facts

CLAIMS = {"expect", "scores", "winners", "refused"}
SET_UP = {"name", "players", "house_rules", "position", "moves"}


def examples_of(name):
    return json.loads((registry.spec(name).course / "examples.json").read_text(encoding="utf-8"))


EXAMPLES = {f"{name}: {example['name']}": (name, example) for name in games.names() for example in examples_of(name)}


def check(name, example):
    assert set(example) <= SET_UP | CLAIMS
    assert any(example.get(claim) for claim in CLAIMS), "The example claims nothing."
    house_rules = example.get("house_rules")
    game = games.new(name, example["players"], seed=1, position=example["position"], house_rules=house_rules)
    for move in example["moves"]:
        assert move in game.moves()
        game.play(move)

    facts = Facts(game, seat=0)
    expected = example.get("expect", {})
    assert {path: facts.value(path) for path in expected} == expected
    if "scores" in example:
        for score, wanted in zip(game.scores(), example["scores"], strict=True):
            assert wanted in (None, score)
    if "winners" in example:
        assert game.winners() == example["winners"]

    position = game.position()
    for move, rule in example.get("refused", {}).items():
        assert game.why_not(move).rule == rule
        with pytest.raises(games.IllegalMove):
            game.play(move)
    assert game.position() == position


@pytest.mark.parametrize("title", EXAMPLES)
def test_a_worked_example_comes_out_as_it_says(title):
    check(*EXAMPLES[title])


@pytest.mark.parametrize("name", games.names())
def test_every_worked_example_is_in_one_lesson(name):
    shown = [example for lesson in course.lessons(name) for example in course.examples(lesson)]
    assert shown == examples_of(name)


@pytest.mark.parametrize(
    "mistake",
    [
        {"expect": {"me.cash": 201}},
        {"scores": [None, 17]},
        {"winners": [1]},
        {"refused": {"done": "rondel.toll"}},
        {"expected": {"me.cash": 200}},
        {"expect": {}},
    ],
    ids=str,
)
def test_an_example_with_a_mistake_fails(mistake):
    example = {"players": 2, "position": {}, "moves": [], "expect": {"me.cash": 200}}
    check("navegador", example)
    with pytest.raises(AssertionError):
        check("navegador", example | mistake)
