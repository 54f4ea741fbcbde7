"""One question of the what-if form, which the lab answers in the background."""

import re
import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from games import Game, GameError, lab
from games.lab.runs.plan import greedy_styles
from widgets import host
from widgets.boards.board import board_for
from widgets.lab import answer_card
from widgets.lab.answer_card import AnswerCard
from widgets.lab.change_form import RuleChange
from widgets.lab.questions import Call, PlainQuestion
from widgets.lab.starting_point import Start
from widgets.markup import Markup, tag
from widgets.scheduler import Task, Work
from widgets.surface import button
from widgets.table.storage import autosave_file

SECONDS_BETWEEN_LOOKS = 0.1
"""While a question waits for those before it."""


class QuestionRun:
    """A question and its answer so far. It keeps what was asked, so editing the form can't change the answer."""

    def __init__(
        self, question: PlainQuestion, start: Start, chosen: Mapping[str, str], change: RuleChange, call: Call
    ) -> None:
        self.call = call
        self.answer: lab.Answer | None = None
        self.is_over = False
        self.is_whole = False
        """Whether it ended with all its games played."""
        self.card = AnswerCard(
            question.title(start, chosen),
            start.words,
            start.rules_in_force(),
            change.sentences,
            call.code,
            "Waiting for the question before it.",
        )
        self._question = question
        self._start = start
        self._chosen = chosen
        board = board_for(start.game)
        self._bots = {name: board.name_bot(name) for name in greedy_styles(start.game.name)}
        self._stop = threading.Event()
        self._scheduler = host.current().scheduler
        self._task: Task[None] | None = None
        self._played = 0
        self._problem = ""

    def begin(
        self,
        after: list["QuestionRun"],
        workers: int | None,
        changed: Callable[[], None],
        guard: Callable[[], AbstractContextManager[None]],
    ) -> None:
        """Ask the lab once those in `after` are over. `changed` is called, on any thread, whenever there is news."""

        def work() -> Work[None]:
            while not self.is_stopped and not all(other.is_over for other in after):
                yield SECONDS_BETWEEN_LOOKS
            # The lab waits for its worker processes, so it can't go in slices.
            call = self._scheduler.in_thread(run)
            yield call
            call.result()

        def run() -> None:
            with guard():
                self._run(workers, changed)

        self._task = self._scheduler.start(work())

    def stop(self) -> None:
        self._stop.set()

    @property
    def is_stopped(self) -> bool:
        return self._stop.is_set()

    def wait(self, timeout: float | None) -> None:
        if self._task and not self._scheduler.wait_for(self._task.ended, timeout):
            raise TimeoutError(f"The bots were still playing after {timeout} seconds.")

    def example(self) -> tuple[Game, str]:
        """The first finished game of the side that the answer is about, with words for it."""
        if self.answer is None:
            raise GameError("No game has been played yet.")
        answer: Any = self.answer
        side, words = self._question.example(answer)
        rows = answer.results[(answer.results["side"] == side) & answer.results["finished"]]
        return lab.replay(rows.sort_values("game")), words

    def draw(self, number: int) -> Markup:
        progress = not self.is_over and tag.progress(value=self._played, max=self.call.games, aria_label="Games")
        controls = [
            not self.is_over and button("Stop", "stop", number, "push", off=self.is_stopped),
            self.is_over and self.answer is not None and button("Open an example game", "example", number, "push"),
            self._problem and tag("p", "bad", self._problem, role="status"),
        ]
        return self.card.draw(number, progress, controls)

    def _run(self, workers: int | None, changed: Callable[[], None]) -> None:
        def watch(answer: lab.Answer) -> None:
            self._show(answer)
            changed()

        try:
            if not self.is_stopped:
                self.card = replace(self.card, status="The bots are playing the first games.")
                changed()
                self._show(self.call.run(watch=watch, stop=self._stop, workers=workers), is_last=True)
                self.is_whole = not self.is_stopped
        except GameError as error:
            if self.answer or not self.is_stopped:
                self._problem = self._in_words(str(error))
        finally:
            self._end()
            changed()

    def _show(self, answer: Any, is_last: bool = False) -> None:
        question = self._question
        self._played = answer.results.groupby(["side", "game"]).ngroups
        verdict = question.verdict(answer)
        words = self._in_words(verdict)
        self.card = replace(
            self.card,
            status=f"{self._played:,} of {self.call.games:,} games so far.",
            verdict=words if is_last else f"So far: {words}",
            axis=question.axis(answer, self._start, self._chosen),
            bars=[bar._replace(label=self._in_words(bar.label)) for bar in question.bars(answer)],
            sentences=[self._in_words(sentence) for sentence in answer.sentences if sentence != verdict and is_last],
            rows=[[self._in_words(words) for words in row] for row in answer.rows()],
        )
        self.answer = answer

    def _end(self) -> None:
        if self.is_whole:
            self.card = replace(self.card, status=f"{self._played:,} games.")
        elif self.answer:
            status = f"Stopped after {self._played:,} games."
            note = "This code also plays the games that were stopped, so its figures will differ."
            self.card = replace(self.card, status=status, code_note=note)
        else:
            status = "Stopped before there was an answer." if self.is_stopped else "There is no answer."
            self.card = replace(self.card, status=status)
        if self.answer and autosave_file.is_on() and not self._start.has_secrets:
            try:
                answer_card.keep(self.card)
            except GameError as error:
                self._problem = f"{self._problem} This answer is not kept for another day. {error}".strip()
        self.is_over = True

    def _in_words(self, text: str) -> str:
        """With plain words for the bots."""
        plain = re.sub(r"(?<![\w“])greedy(:[\w-]+)?(?![\w'])", lambda it: self._bots.get(it[0], it[0]), text)
        return plain[:1].upper() + plain[1:]
