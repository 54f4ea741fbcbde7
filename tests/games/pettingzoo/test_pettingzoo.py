import copy
import json
import os
import subprocess
import sys
from random import Random

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

import games
from games import Chance, Game, GameError, IllegalMove, bots
from games.pettingzoo import env
from games.pettingzoo.layout import Layout
from tests.games.auction import Auction, registered

# PettingZoo warns of a dict as an observation, which its own games with masks use too, and of the last, empty mask.
pytestmark = pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Action mask.*zeros")


def numbers(environment, seat):
    return b"".join(array.tobytes() for array in environment.observe(f"player_{seat}").values())


def walk(environment, moves, bot="random", seed=5):
    environment.reset(seed)
    player = bots.new(bot, seed)
    for _ in range(moves):
        if environment.game.over:
            return
        yield environment.game
        environment.step(environment.action(player.choose(environment.game)))


@pytest.fixture(scope="module")
def auction():
    with registered():
        return env("auction", 3)


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_pettingzoos_own_tests(name):
    api_test(env(name), num_cycles=300)
    seed_test(lambda: env(name), num_cycles=50)


@pytest.mark.medium
def test_a_game_of_ones_own_passes_them_to_its_end_and_when_cut_short(auction):
    api_test(auction)
    with registered():
        api_test(env("auction", 3, most_moves=10))


@pytest.mark.medium
@pytest.mark.parametrize("name", games.names())
def test_an_observation_changes_with_the_view_and_with_nothing_hidden(name):
    environment, shown = env(name), {}
    other, redealt = copy.copy(environment), 0
    for count, game in enumerate(walk(environment, 120, "greedy")):
        for seat in range(2):
            view = json.dumps([seat, game.view(seat)], sort_keys=True)
            assert shown.setdefault(environment.observe(f"player_{seat}")["observation"].tobytes(), view) == view
            if count % 20 == 0:
                state = game.rules.resample(game.state, seat, Chance(count))
                other.game = Game(game.spec, game.rules, game.players, state, Chance(count))
                redealt += game.rules.dump(state) != game.rules.dump(game.state)
                assert numbers(other, seat) == numbers(environment, seat)
    assert redealt or name not in ("navegador", "sea_battle")


@pytest.mark.medium
def test_a_sealed_bid_shows_to_its_bidder_alone(auction):
    seen = []
    for bid in ("bid 1", "bid 2"):
        auction.reset(1)
        for move in ("roll", bid):
            auction.step(auction.action(move))
        seen.append([numbers(auction, seat) for seat in range(3)])
    assert auction.agent_selection == "player_1"
    assert [one == two for one, two in zip(*seen, strict=True)] == [False, True, True]


def test_the_mask_is_the_legal_moves_and_the_columns_say_what_they_hold():
    environment = env("navegador")
    environment.reset(7)
    assert environment.game.position() == games.new("navegador", seed=7).position()
    held = dict(zip(environment.columns, environment.last()[0]["observation"], strict=True))
    assert [held[name] for name in ("players.1.cash", "players.0.workers", "explored has 'portugal'")] == [200, 3, 1]
    for game in walk(environment, 30):
        for seat, agent in enumerate(environment.agents):
            allowed = {environment.moves[n] for n in numpy.flatnonzero(environment.observe(agent)["action_mask"])}
            assert allowed == (set(game.moves()) if seat == game.to_move else set())


@pytest.mark.parametrize(
    ("winners", "rewards"), [([1], [-1, 1, -1]), ([0, 2], [1, -1, 1]), ([0, 1, 2], [0, 0, 0]), ([], [0, 0, 0])]
)
def test_rewards_come_at_the_end(auction, monkeypatch, winners, rewards):
    monkeypatch.setattr(Auction, "winners", lambda *_: winners)
    assert not any(any(auction.rewards.values()) for _ in walk(auction, 1000))
    got = {}
    for agent in auction.agent_iter():
        _, got[agent], terminated, truncated, _ = auction.last()
        assert terminated and not truncated
        auction.step(None)
    assert [got[agent] for agent in auction.possible_agents] == rewards
    with pytest.raises(GameError, match="Call reset"):
        auction.step(0)


def test_resets_after_a_seed_are_new_games_and_repeat(auction):
    def seeds():
        return [auction.reset(seed) or auction.game.seed for seed in (numpy.int64(4), None, None)]

    assert seeds() == seeds()
    assert len(set(seeds())) == 3


@pytest.mark.parametrize("action", [-1, 10**6, 0.5, None, "roll", numpy.array([0, 1])])
def test_a_bad_action_is_named_and_changes_nothing(auction, action):
    auction.reset(1)
    with pytest.raises(GameError, match="An action is a whole number from 0 to"):
        auction.step(action)
    with pytest.raises(IllegalMove, match="must roll now"):
        auction.step(auction.action("pay"))
    assert (auction.game.revision, auction.agent_selection) == (0, "player_0")


WORDS = st.sampled_from(["", "a", "b", "0", "a.b", "None", "a #2"])
LEAVES = st.none() | st.booleans() | st.sampled_from([0, 1, -1, 0.5, 2**24, 2**24 + 1, -(2**70)]) | WORDS
VIEWS = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner), max_leaves=5)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(VIEWS, min_size=8, max_size=20))
def test_different_views_never_give_the_same_numbers_whether_or_not_bots_met_them(views):
    layout = Layout([{"it": view} for view in views[:4]], 1)
    encoded = {json.dumps(view, sort_keys=True): layout.encode({"it": view}, 0, 64).tobytes() for view in views}
    assert len(set(encoded.values())) == len(encoded)


def test_order_repeats_and_look_alikes_are_kept_apart():
    views = [["a", "b"], ["b", "a"], ["a", "a"], ["a"], "a", {"a": 0}, {"a": None}, {}, [], [0], {"0": 0}, 1, True, "1"]
    for met in (views, Random(1).sample(views, 5), []):
        layout = Layout([{"it": view} for view in met], 1)
        assert len({layout.encode({"it": view}, 0, 3).tobytes() for view in views}) == len(views)
    with pytest.raises(GameError, match="needs 3 spare slots, and there are 2"):
        layout.encode({"it": ["a", "b"]}, 0, 2)


@pytest.mark.medium
def test_the_columns_are_the_same_in_another_process():
    code = "from games.pettingzoo import env; print(ascii(env('navegador').columns))"
    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "1"}, text=True)
    assert output.strip() == ascii(env("navegador").columns)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "games.pettingzoo")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match="pip install pettingzoo"):
        __import__("games.pettingzoo")
