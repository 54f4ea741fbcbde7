"""Changes to Resource Hog."""

from benchmarks.directions.case import Case

CASES: list[Case] = []
