"""Long work as a generator, so that its caller can do other things in between, or give it up.

The work yields wherever it may be interrupted, and returns its result. An interruption never changes the result.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Sliced = Generator[None, None, T]


def finish(work: Sliced[T]) -> T:
    """Do all of the work at once, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
