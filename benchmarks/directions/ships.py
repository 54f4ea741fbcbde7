"""Changes to Ships."""

from benchmarks.directions.case import Case

CASES: list[Case] = []
