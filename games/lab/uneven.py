"""How a study was measured, where its sides did not all get the same seeds."""

from collections.abc import Iterator

from games.lab.question import Question
from games.lab.study import Study


def method(study: Study, question: Question, how: str) -> Iterator[str]:
    first, *rest = study.method(question, 0)
    yield f"Measured on {study.done.played:,} games{how}: {first.partition(': ')[2]}"
    yield from rest
