"""Changes to the lessons' games and Sea Battle."""

from benchmarks.directions.case import Case

CASES: list[Case] = []
