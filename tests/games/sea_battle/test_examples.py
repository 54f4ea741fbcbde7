"""The lesson's worked examples: each plays its moves, and says under which rule some others are refused."""

import json

import pytest

import games
from games.sea_battle import FOLDER

EXAMPLES = json.loads((FOLDER / "course" / "examples.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_example(example):
    game = games.new("sea_battle", seed=1, position=example["position"], house_rules=example.get("house_rules"))
    game.play(*example["moves"])
    assert example["refused"]
    assert {move: game.why_not(move).rule for move in example["refused"]} == example["refused"]
