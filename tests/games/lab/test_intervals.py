"""Intervals against textbook values, and against how often they hold the truth."""

from random import Random

import pytest

from games.lab.experiments.study import across_styles
from games.lab.stats import intervals
from games.lab.stats.intervals import Estimate


def test_students_interval():
    # The standard error of 1 to 5 is √0.5, and t for 4 degrees of freedom is 2.776.
    assert intervals.mean([1, 2, 3, 4, 5])[:3] == pytest.approx((3, 1.037, 4.963), abs=1e-3)
    assert intervals.mean([7]).sign == 0


def test_wilsons_interval():
    assert intervals.rate([1] * 20)[:3] == pytest.approx((1, 20 / (20 + 1.96**2), 1), abs=1e-3)
    assert intervals.rate([0, 1] * 50)[:3] == pytest.approx((0.5, 0.404, 0.596), abs=1e-3)


def test_no_changed_result_is_no_proof_of_no_difference():
    assert intervals.rate_difference([0] * 18)[1:3] == pytest.approx((-0.139, 0.139), abs=1e-3)  # 1.96 × √2 ÷ 20


@pytest.mark.parametrize(("gained", "lost"), [(0.02, 0.0), (0.2, 0.2), (0.3, 0.05)])
def test_a_difference_of_rates_holds_the_truth_19_times_in_20(gained, lost):
    rng, held = Random(1), 0
    for _ in range(1000):
        found = intervals.rate_difference(rng.choices([1, -1, 0], [gained, lost, 1 - gained - lost], k=50))
        held += found.low <= gained - lost <= found.high
    assert held >= 930


@pytest.mark.parametrize("n", [20, 100])
@pytest.mark.parametrize("share", [0.05, 0.95])
@pytest.mark.parametrize("interval", [intervals.difference, intervals.mean])
def test_where_nearly_all_games_are_alike_an_interval_holds_the_truth_or_there_is_none(interval, share, n):
    rng = Random(1)
    found = [interval([40 * (rng.random() < share) for _ in range(n)]) for _ in range(300)]
    assert sum(each.low <= 40 * share <= each.high for each in found) >= 282
    assert all(each.low < each.high for each in found)


def test_an_effect_in_a_fair_share_of_the_games_is_still_found():
    assert intervals.difference([40] * 10 + [0] * 90).sign == 1


def test_three_pairs_that_agree_are_no_verdict():
    assert intervals.difference([1, 1, 1]).sign == 0  # a coin does that one time in four


def test_stopping_when_it_looks_clear_gives_no_more_false_verdicts():
    rng, naive, guarded = Random(1), 0, 0
    for _ in range(200):
        gaps, looks = [rng.gauss(0, 1) for _ in range(60)], range(4, 61, 4)
        naive += any(intervals.student(gaps[:n]).sign for n in looks)
        guarded += any(intervals.difference(gaps[:n], intervals.allowed(0.05, n, n == 60)).sign for n in looks)
    assert guarded <= 14 < 35 < naive


def about(mean, error=1):
    return Estimate(mean, mean - 2 * error, mean + 2 * error, error)


@pytest.mark.parametrize(
    ("overall", "a", "b", "words"),
    [
        (5, 5, 5, "It holds for each of the 2 bot styles."),
        (10, 5, 15, "It holds for each of the 2 bot styles, though its size differs."),
        (0, 5, -5, "It depends on the style of play: up for a; down for b."),
        (3, 11, -5, "It depends on the style of play: up for a; down for b."),
        (0.5, 1, 0, "The 2 bot styles agree, within noise."),
        (2.5, 3.5, 1.5, "All 2 bot styles point the same way, and it is clear for 1 taken alone."),
        (4, 9, -1, "It doesn't show in every bot style: not for b."),
    ],
)
def test_whether_an_answer_holds_across_styles(overall, a, b, words):
    assert across_styles(about(overall), {"a": about(a), "b": about(b)}) == words
