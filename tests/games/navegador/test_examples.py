"""The worked examples: each starts from a position, plays its moves and says what must follow."""

import json

import pytest

import games
from games.navegador import FOLDER

EXAMPLES = json.loads((FOLDER / "course" / "examples.json").read_text(encoding="utf-8"))


def assert_matches(actual, expected, key=""):
    if key == "players":
        for player, wanted in zip(actual, expected, strict=False):
            assert_matches(player, wanted)
    elif isinstance(expected, dict) and key != "ships":
        for name, wanted in expected.items():
            assert_matches(actual[name], wanted, name)
    else:
        assert actual == expected, key


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_worked_example(example):
    game = games.new("navegador", players=example["players"], seed=1, position=example["position"])
    for move in example["moves"]:
        assert move in game.moves()
        game.play(move)
    position = game.position()
    assert_matches(position, example["expect"])
    for seat, score in enumerate(example.get("scores", [])):
        assert score in (None, game.scores()[seat])
    if "winners" in example:
        assert game.winners() == example["winners"]
    for move, rule in example.get("refused", {}).items():
        assert game.why_not(move).rule == rule
        with pytest.raises(games.IllegalMove):
            game.play(move)
    assert game.position() == position
