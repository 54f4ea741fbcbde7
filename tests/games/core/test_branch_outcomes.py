"""Luck that was typed in is not drawn again in another branch."""

import pytest

import games

EXPLORE = ("go sailing", "explore guine portugal portugal")


def reopened(game, tmp_path):
    game.save(tmp_path / "game.json")
    return games.load(tmp_path / "game.json")


@pytest.mark.parametrize("seed", range(4))
def test_a_typed_stack_is_the_same_whoever_explores_it(seed, tmp_path):
    game = games.new("navegador", 2, seed=seed)
    game.play(*EXPLORE, outcomes={"tokens": [50, 60, 70]})
    game.goto(0)
    for each in (game.copy(), reopened(game, tmp_path)):
        each.play("go workers", "done", *EXPLORE)
        assert each.position()["stacks"]["guine"] == [50, 60, 70]
        assert each.position()["players"][1]["cash"] == 200 + 50
        assert reopened(each, tmp_path).position() == each.position()
        assert games.from_transcript(games.to_transcript(each)).position() == each.position()


@pytest.mark.parametrize("seed", range(4))
def test_another_stack_does_not_get_the_typed_tokens(seed):
    position = {"explored": ["angola"], "players": [{"ships": {"angola": 4}}]}
    house_rules = {"regions.guine.tokens": 2}
    game = games.new("navegador", 2, seed=seed, position=position, house_rules=house_rules)
    stacks = game.position()["stacks"]
    game.play("go sailing", "explore cabo angola angola", outcomes={"tokens": stacks["mocambique"]})
    game.undo()
    game.play("explore guine angola angola")
    assert game.position()["stacks"]["guine"] == stacks["guine"]


@pytest.mark.parametrize("token", ["trade 0", "trade 1", "nobles 0", "nobles 1"])
def test_a_typed_draw_is_the_same_after_other_moves(token, tmp_path):
    game = games.new("resource_hog", 2, seed=1, position={"step": "peasants", "to_move": 0})
    game.play("done", outcomes={"token": [token]})
    game.undo()
    game.play("work farm", "done")
    assert f"{game.position()['step']} {game.to_move}" == token
    assert reopened(game, tmp_path).position() == game.position()


def test_a_saved_branch_keeps_the_seeds_luck(tmp_path):
    game = games.new("navegador", 2, seed=0)
    stack = game.position()["stacks"]["guine"]
    assert stack != [50, 60, 70]
    game.play(*EXPLORE, outcomes={"tokens": [50, 60, 70]})
    game.goto(0)
    game.play("go workers", "done", *EXPLORE, outcomes={})
    assert reopened(game, tmp_path).position()["stacks"]["guine"] == stack
