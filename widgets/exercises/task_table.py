"""What the lessons' boards share: starting afresh, answering from a script, and keeping progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games import Game, GameError, bots
from games.teaching.start_position import StartPosition
from widgets import home
from widgets.home import Help
from widgets.markup import Content, Markup, join, tag
from widgets.table.playing import Playing
from widgets.table.table_bots import Seating, TableBots

PACE = 0.7
DONE: dict[Help, str] = {
    "unaided": "without help",
    "hinted": "with a hint",
    "shown": "after seeing the answer",
    "unknown": "help not recorded",
}


class Scripted(bots.Bot):
    """Plays what a script says while that is legal, and greedily otherwise."""

    name = "lesson"

    def __init__(self, script: Callable[[], str | None]) -> None:
        super().__init__(seed=0)
        self._script, self._greedy = script, bots.GreedyBot()

    def decide(self, seat: bots.Seat) -> str:
        move = self._script()
        return move if move is not None and move in seat.moves else self._greedy.decide(seat)


class TaskTable(Playing):
    has_screen = False
    _unkept = ""
    _help: Help = "unaided"
    """The most that this widget has given."""
    _done_with: Help | None = None
    """How its task was first done, by the learner's record."""

    def _begin(self, setting: StartPosition, seating: Seating | None = None) -> None:
        """Put a lesson's position on the board, in place of what is there."""
        self._parts, self._point = setting.parts, setting.point
        self._lay(TableBots(setting.start(), seating or {}, self._bot_loop.pace, self._showing_faults))

    def _laid(self) -> None:
        self._start, self._log.since = self.game.node, len(self.game.history())

    def _played(self) -> list[str]:
        """The moves since the lesson's position."""
        return [step.move for step in self.game.history()[self._log.since :]]

    def _roles(self) -> dict[int, str]:
        return dict.fromkeys(self._people(), "you") if len(self._people()) == 1 else {}

    def _keep(self, task: str, solved: bool = True, guess: str | None = None) -> None:
        answer = [guess] if guess else [step.move for step in self.game.history()]
        with self._keeping():
            if task:
                home.keep_try(task, answer, solved, self._help)
                self._done_with = home.done_with(home.record().completed(), task)

    def _keep_help(self, task: str, help: Help) -> None:
        """It is kept as soon as it is seen, so that it counts after a restart too."""
        self._help = home.most_help(self._help, help)
        with self._keeping():
            if task:
                home.record().add_help(task, help)

    def _recall(self, task: str) -> None:
        with self._keeping():
            self._done_with = home.done_with(home.record().completed(), task) if task else None

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        """Progress that can't be kept is worth a word, but doesn't stop the lesson."""
        try:
            self._unkept = ""
            yield
        except GameError as error:
            self._unkept = f"Your progress was not kept. {error}"

    def _verdict(self, good: bool, headline: str, words: str, *more: Content) -> Markup:
        said = tag.p(tag.b(headline), " ", words)
        unkept = self._unkept and tag("p", "bad", self._unkept)
        return tag("div", f"verdict {'right' if good else 'wrong'}", said, unkept, more)

    def _captioned(self, title: str, words: str) -> Markup:
        """A stored picture, with what the live widget says above the board."""
        return join(tag.p(title and [tag.b(title + "."), " "], words), super().picture())


def task_head(kind: str, title: str, words: str, *controls: Content, done_with: Help | None = None) -> Markup:
    done = done_with and [" ", tag("span", f"done {done_with}", f"✓ Done, {DONE[done_with]}", data_help=done_with)]
    head = tag.h3(tag("span", "kind", kind), title, done)
    return tag("div", "tl-task", tag.div(head, tag.p(words)), tag("div", "row", controls))


def other_seats(game: Game, seat: int, script: Callable[[], str | None]) -> Seating:
    return {other: Scripted(script) for other in range(len(game.players)) if other != seat}
