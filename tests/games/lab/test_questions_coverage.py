"""The search of `balance` and the race of `rank` on made-up results, whose truth is known."""

import pytest

from benchmarks.questions import CURVES, FIELDS, raced, searched

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["win rate, smooth", "win rate, a step from 35% to 80%", "score, falling"])
def test_the_interval_is_closed_and_holds_the_crossing(name):
    found = [searched(CURVES[name], seed)[0].crossing(is_last=True) for seed in range(30)]
    assert sum(low < CURVES[name].crossings[0] < high and high - low < 30 for _, low, high in found) >= 26


def test_a_measure_that_is_on_target_everywhere_seldom_asks_for_a_change():
    found = [searched(CURVES["win rate, flat on the target"], seed)[0].crossing(is_last=True) for seed in range(60)]
    assert sum(not low < 0 < high for _, low, high in found) <= 6


def test_equal_sides_are_seldom_told_apart():
    assert sum(len(raced(FIELDS["8 equal scores"], seed)[0].contenders) < 8 for seed in range(100)) <= 8


def test_two_close_sides_among_far_ones_are_told_apart():
    found = [raced(FIELDS["8 scores, two close and six far"], seed)[0].contenders for seed in range(50)]
    assert found.count(["0"]) >= 40
