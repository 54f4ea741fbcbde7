"""Writing a learner's tries at one task into their progress."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games import GameError
from widgets import home
from widgets.markup import Content, tag
from widgets.progress_record import Help


class TaskRecord:
    """A task with an empty key is not recorded. If progress can't be kept, the task goes on and `warning` says so."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._help: Help = "unaided"
        """The most that this widget has given."""
        self._problem = ""
        self.done_with: Help | None = None
        """The help with which the task was first done, or None if it is not done."""
        if key:
            with self._noting_problems():
                self._read()

    def add_try(self, answer: Sequence[str], solved: bool = True) -> None:
        """`answer` is all the moves of the game, or the number that was guessed."""
        if self._key:
            with self._noting_problems():
                home.keep_try(self._key, answer, solved, self._help)
                self._read()

    def add_help(self, help: Help) -> None:
        """Help is kept as soon as it is seen, so that it counts after a restart too."""
        self._help = home.most_help(self._help, help)
        if self._key:
            with self._noting_problems():
                home.record().add_help(self._key, help)

    def warning(self) -> Content:
        return self._problem and tag("p", "bad", f"Your progress was not kept. {self._problem}")

    def _read(self) -> None:
        self.done_with = home.done_with(home.record().completed(), self._key)

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        self._problem = ""
        try:
            yield
        except GameError as error:
            self._problem = str(error)
