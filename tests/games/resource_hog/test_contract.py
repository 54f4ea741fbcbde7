"""The contract with the core, in random and in sensible play."""

from functools import partial

import pytest

from games import bots
from games.resource_hog import census
from games.testing import check_contract
from tests.games.resource_hog.positions import scene


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_play(players):
    assert check_contract("resource_hog", players, seed=players, positions=10, other_process=players == 2).over


@pytest.mark.medium
def test_warlords_under_a_quota():
    warlord = partial(bots.new, "greedy:warlord")
    game = check_contract("resource_hog", 2, seed=1, bot=warlord, variants="quota", positions=8)
    assert {"march", "buy", "walk"} <= {step.move.verb for step in game.history()}


def test_the_invariants_notice_a_broken_state():
    state = scene("peasants").state.copy()
    sound = census.invariants(state)
    assert False not in sound.values()
    state.areas["gull"].jobs += ("fish east",) * 3
    state.areas["gull"].woodland -= 1
    broken = {key for key, value in census.invariants(state).items() if value != sound[key]}
    assert broken == {"land", "queues match the fishers", "every job has its peasant and field"}
