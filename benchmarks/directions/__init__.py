"""Changes whose direction any economist could tell, and whether a default `lab.compare` finds it.

    python -m benchmarks.directions [--games navegador ships] [--only WORD] [-n 200] [--workers 1] [--seed 1]

It prints a Markdown table, and fails if any change comes out clear in the wrong direction.
"""

from benchmarks.directions import lessons, navegador, resource_hog, ships

CASES = [*navegador.CASES, *ships.CASES, *resource_hog.CASES, *lessons.CASES]
