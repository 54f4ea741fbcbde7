"""The quick cases of benchmarks/directions, on a few seeds."""

import pytest

from benchmarks.directions import CASES


@pytest.mark.slow
@pytest.mark.parametrize("case", [case for case in CASES if case.quick], ids=lambda case: f"{case.game}: {case.change}")
def test_the_bots_react_in_the_direction_that_any_economist_would_expect(case):
    assert case.verdict(case.compared({"n": 16, "workers": 1, "seed": 1})) == "right"
