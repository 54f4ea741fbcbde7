"""The heat map and the dealt fleets, against a count by brute force, and the bots and advice that rest on them."""

from collections import Counter
from itertools import product
from random import Random
from statistics import fmean

import pytest

import games
from games import bots, lab
from games.sea_battle import heat_map
from games.sea_battle.clues import clues
from tests.games.sea_battle.positions import RUIS_SQUARES, battle

SMALL = {"setup.grid": 4, "setup.fleet.battleship": 0, "setup.fleet.submarine": 0}


def lines(length):
    across = [{f"{row}{column + step}" for step in range(length)} for row in "ABCD" for column in range(1, 6 - length)]
    down = [{f"{row}{column}" for row in "ABCD"[top : top + length]} for top in range(5 - length) for column in "1234"]
    return across + down


def answers(fleet, shots, announce):
    """Worked out afresh, from the rules as they are told."""
    for number, square in enumerate(shots, 1):
        ship = next((ship for ship, squares in fleet.items() if square in squares), None)
        yield "miss" if ship is None else ship if announce and fleet[ship] <= set(shots[:number]) else "hit"


@pytest.mark.parametrize("announce", [False, True])
def test_the_heat_map_is_close_to_a_count_of_every_fleet(announce):
    pairs = [(long, short) for long, short in product(lines(3), lines(2)) if not long & short]
    errors = []
    for seed in range(12):
        game = games.new("sea_battle", house_rules=SMALL | {"fire.announce_sunk": announce})
        bots.play_out(game, "random", seed, turns=2 + seed)
        me = game.view()["players"][0]
        agreeing = [
            long | short
            for long, short in pairs
            if list(answers({"destroyer": long, "patrol": short}, me["shots"], announce)) == me["answers"]
        ]
        covered = Counter(square for fleet in agreeing for square in fleet)
        for square, chance in heat_map(game, 0).items():
            errors.append(abs(chance - covered[square] / len(agreeing)))
            assert chance > 0 or not covered[square]
    assert fmean(errors) < 0.04  # it is 0.03 on so crowded a grid, since the count lets untried squares be shared


def test_a_lone_ships_heat_is_exact():
    heat = heat_map(games.new("sea_battle", house_rules=SMALL | {"setup.fleet.patrol": 0}))
    assert (heat["A1"], heat["A2"], heat["B2"]) == (2 / 16, 3 / 16, 4 / 16)


@pytest.mark.medium
@pytest.mark.parametrize("announce", [False, True])
@pytest.mark.parametrize("sea", [{}, {"setup.grid": 5}, {"setup.grid": 6, "setup.fleet.carrier": 5}], ids=str)
def test_a_dealt_fleet_is_legal_and_gives_every_answer_again(sea, announce):
    house_rules, rng = sea | {"fire.announce_sunk": announce}, Random(1)
    game, differed = games.new("sea_battle", house_rules=house_rules), False
    while not game.over:
        position, seat = game.fork(seed=game.node).position(), game.to_move
        assert games.new("sea_battle", position=position, house_rules=house_rules).view(seat) == game.view(seat)
        differed |= position["players"] != game.position()["players"]
        game.play(rng.choice(game.moves()))
    assert differed


def test_a_preview_knows_a_sure_hit_a_sure_miss_and_a_long_shot():
    game = battle("A2", "B1", "D4", "D3", "C4", "E4")
    assert [game.preview(f"fire {square}").text for square in ("D5", "A1", "J10")] == [
        "+1 point",
        "no cost",
        "0 to +1 point",
    ]


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_a_bot_follows_up_its_hits(name):
    assert bots.new(name, seed=1).choose(battle("D4", "D3", "D5")) == "fire D6"


@pytest.mark.medium
def test_greedy_needs_far_fewer_shots_than_luck_and_hides_its_fleet_anew():
    ends = [bots.play_out(games.new("sea_battle"), ["greedy", "random"], seed).view() for seed in range(12)]
    assert fmean(len(end["players"][0]["shots"]) for end in ends) < 60
    assert len({str(end["players"][0]["fleet"]) for end in ends}) == 12


def test_a_hint_gives_the_chance_of_its_shot():
    hint = bots.hint(battle("D4", "D3", "C4", "E4"))
    assert hint.move == "fire D5"
    assert "in about 100% of the fleets" in hint.reason


def test_chances_follow_the_hunt():
    assert bots.chances(battle())[0] == pytest.approx(0.51, abs=0.03)
    assert bots.chances(battle(*RUIS_SQUARES[:9]))[0] > 0.9


def test_a_review_finds_the_shot_that_left_a_sure_hit_and_no_other():
    game = battle("D4", "D3", "C4", "E4")
    game.play("fire J10", "fire A1", "fire D5", "fire A2")
    (mistake,) = lab.review(game, "Ana").mistakes
    assert (mistake.played, mistake.better) == (("fire J10",), ("fire D5",))
    assert 90 < mistake.cost.mean <= 100
    assert mistake.cost_words.endswith("percentage points")


@pytest.mark.parametrize("name", ["follow-the-line", "a-sure-hit", "the-odd-hit", "the-last-square"])
def test_an_exercise_is_solved_by_reason_and_not_by_luck(name):
    exercise = games.exercise(f"sea_battle/{name}")
    heat = heat_map(exercise.start())
    best = {square for square, chance in heat.items() if chance == max(heat.values())}
    assert best == {move.split()[1] for move in exercise.solution[::2]}
    assert (max(heat.values()) == 1) == (name != "follow-the-line")


def test_ships_of_one_length_are_counted_as_if_one_by_one():
    fleet = {"setup.grid": 4, "setup.fleet.battleship": 0}  # 3, 3 and 2 squares
    for seed in range(4):
        game = bots.play_out(games.new("sea_battle", house_rules=fleet), "random", seed, turns=10)
        me = game.view()["players"][0]
        tried = set(me["shots"])
        hits = sorted(square for square, answer in zip(me["shots"], me["answers"], strict=True) if answer == "hit")
        agreeing = [
            ships
            for ships in product(lines(3), lines(3), lines(2))
            if sorted(square for ship in ships for square in ship & tried) == hits
        ]
        covered = Counter(square for ships in agreeing for ship in ships for square in ship)
        assert heat_map(game, 0) == {
            square: min(covered[square] / len(agreeing), 1) for square in game.state.navy.bit if square not in tried
        }


@pytest.mark.medium
def test_ten_ships_of_four_lengths_make_few_groups_to_count():
    lengths = dict(zip("abcdef", (2, 2, 1, 1, 1, 1), strict=True))  # beside the usual 4, 3, 3 and 2
    game = games.new("sea_battle", seed=1, house_rules={"setup.fleet": lengths})
    bots.play_out(game, "greedy", 1, turns=40)
    known = clues(game.state.navy, game.state.shots[0])
    assert known.fleets and len(known._groups) == 2 * 3 * 4 * 5  # none to all of each length, and not 2 ** 10
