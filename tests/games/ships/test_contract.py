"""Ships keeps the contract, has no dead end, and answers bad input only with a GameError."""

import re
from contextlib import suppress
from functools import partial
from random import Random

import pytest

import games
from games import bots, ships
from games.ships.steps import STEPS
from games.testing import check_contract
from games.wording import NO_LEDGER

GREEDY = partial(bots.new, "greedy")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_bots(players):
    game = check_contract(
        "ships", players, seed=players, bot=GREEDY, positions=20 if players == 2 else 5, other_process=players == 2
    )
    assert game.rules.ending(game.state) == "ships"
    assert game.over


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_play(players):
    game = check_contract("ships", players, seed=players, most_moves=500, positions=8, other_process=players == 4)
    assert len(game.history()) == 500


def random_states(players, seed, house_rules=None):
    """Each state is the same object, changed."""
    rules = games.new("ships", players, house_rules=house_rules).rules
    rng, chance = Random(seed), games.Chance(seed)
    state = rules.setup(chance)
    while not state.over:
        moves = rules.moves(state)
        assert moves, rules.dump(state)
        yield rules, state
        rules.apply(state, rng.choice(moves), chance, NO_LEDGER)


@pytest.mark.medium
def test_random_games_meet_every_step_and_no_dead_end():
    steps = {state.action.step for seed in range(45) for _, state in random_states(2 + seed % 3, seed) if state.action}
    assert steps == STEPS.keys()


def test_no_dead_end_when_everything_is_scarce():
    scarce = {f"pool.{item}": 1 for item in ("oil", "metal", "wine", "cloth", "industry")}
    scarce |= {"pool.food": 2, "setup.cubes": 3, "setup.stock": 3, "setup.ships": 1, "end.ships": 1, "end.rounds": 60}
    scarce |= {"store.warehouse": 2, "store.warehouse_open": 1, "store.bank": 3}
    for seed in range(9):
        for number, (rules, state) in enumerate(random_states(2 + seed % 3, seed, scarce)):
            if number % 40 == 0:
                assert all(rules.conserved(state)[key] is True for key in ("track", "map", "pool", "within limits"))


def mid_action_positions():
    found = {}
    for seed in range(6):
        for rules, state in random_states(2, seed):
            if state.action:
                found.setdefault(
                    (state.action.name, state.action.step, state.action.card and state.action.card.kind),
                    rules.dump(state),
                )
    return list(found.values())


@pytest.mark.medium
def test_every_kind_of_action_under_way_can_be_typed_in_and_a_garbled_one_is_refused_or_playable():
    rules, rng, positions = games.new("ships", 2).rules, Random(1), mid_action_positions()
    for position in positions:
        assert rules.dump(rules.load(position)) == position
    accepted = 0
    for _ in range(1500):
        position, other = rng.choice(positions), rng.choice(positions)["action"]
        changes = {key: rng.choice([other[key]] * 6 + [None, -1, "x", []]) for key in rng.sample(sorted(other), 2)}
        try:
            state = rules.load(position | {"action": position["action"] | changes})
        except games.GameError:
            continue
        accepted += 1
        while state.action:
            rules.apply(state, rng.choice(rules.moves(state)), games.Chance(1), games.Ledger())
        assert rules.conserved(state)["within limits"]
    assert 100 < accepted < 1400


@pytest.mark.medium
def test_jumbled_words_are_unreadable_or_refused_in_a_sentence():
    rng, refused = Random(1), 0
    for position in mid_action_positions():
        game = games.new("ships", 2, position=position)
        moves = game.rules.all_moves()
        for _ in range(60):
            words = rng.choice([*game.moves(), rng.choice(moves)]).split()
            words[rng.randrange(len(words))] = rng.choice(rng.choice(moves).split())
            with suppress(games.UnreadableMove):
                assert game.describe(" ".join(words))
                if refusal := game.why_not(" ".join(words)):
                    assert refusal.rule in game.rulebook
                    assert refusal.reason.endswith(".")
                    refused += 1
    assert refused > 100


def test_every_rule_that_the_source_cites_is_in_the_rulebook():
    rulebook, source = games.rulebook("ships"), "".join(path.read_text("utf-8") for path in ships.FOLDER.glob("*.py"))
    cited = set(re.findall(r'(?:Note|ledger\.add|Step)\(\s*"(\w+\.\w+)"', source))
    assert len(cited) > 30
    assert cited <= set(rulebook)
