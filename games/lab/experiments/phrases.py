"""Words that the answers of `balance`, `rank` and `worth` share."""

from collections.abc import Iterator, Sequence

from games.lab.experiments.question import Question
from games.lab.experiments.study import Study
from games.wording import listing

MOST_NAMES = 6


def method(study: Study, question: Question, how: str) -> Iterator[str]:
    """As `Study.method`, where the sides did not all get the same number of seeds."""
    first, *rest = study.method(question, 0)
    yield f"Measured on {study.done.played:,} games{how}: {first.partition(': ')[2]}"
    yield from rest


def within_a_sentence(subject: str) -> str:
    """A player's name keeps its capital."""
    return f"t{subject[1:]}" if subject.startswith("The ") else subject


def some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES:
        return listing(names)
    return listing([*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} more"])
