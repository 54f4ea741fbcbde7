"""Navegador keeps the contract. Random play hardly leaves phase I, so bots play the long games."""

from functools import partial

import pytest

from games import bots
from games.testing import check_contract

GREEDY = partial(bots.new, "greedy")
TOURNAMENT = {"sailing.after_exploring": False}


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_bots(players):
    game = check_contract("navegador", players, seed=players + 1, bot=GREEDY, positions=13 if players == 4 else 6)
    assert game.over
    assert game.position()["phase"] > 1


@pytest.mark.medium
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_random_play(players):
    game = check_contract("navegador", players, seed=10 + players, most_moves=300, positions=2)
    assert len(game.history()) == 300


@pytest.mark.medium
@pytest.mark.parametrize(("players", "bot"), [(3, GREEDY), (4, None)], ids=["bots", "random"])
def test_the_tournament_reading(players, bot):
    game = check_contract("navegador", players, seed=1, bot=bot, house_rules=TOURNAMENT, most_moves=300, positions=5)
    assert "explore" in {step.move.verb for step in game.history()}
