"""What a host must supply if it keeps a learner's progress somewhere else than in their home folder."""

from collections.abc import Sequence
from typing import Literal, Protocol

Help = Literal["unaided", "hinted", "shown", "unknown"]
"""The most help that a learner had with a task before solving it. Records of version 1 did not say: "unknown"."""


class Record(Protocol):
    """Where a learner's progress is kept."""

    def completed(self) -> dict[str, Help]:
        """The exercises, predictions and tours that are done, by id, with the help that each was first done with."""

    def add_try(self, task: str, answer: Sequence[str], solved: bool, help: Help) -> None:
        """A finished try, with all the game's moves or the number that was guessed."""

    def add_help(self, task: str, help: Help) -> None:
        """The learner is about to see a hint or the answer."""
