"""The lab for someone who writes no Python: a game, a change, a question, and Run."""

import threading
from collections.abc import Mapping
from typing import Any

import traitlets

from games import Game, GameError, lab
from games.core import registry
from games.core.chance import read_seed
from games.core.notebooks import first_game
from games.inputs.validation import Field
from widgets import host
from widgets.lab import answer_card
from widgets.lab.example import ExampleTable, table_to_try
from widgets.lab.question_form import QuestionForm
from widgets.lab.question_run import QuestionRun
from widgets.markup import Content, Markup, join, tag
from widgets.surface import Event, button, pane
from widgets.surface.container import Container
from widgets.surface.controls import present_button

KEPT_AT_A_TIME = 10


class WhatIf(Container):
    """`WhatIf()` or `WhatIf("ships", players=4)`, or `WhatIf(game)` for a game's own rules and its position.

    - `seat`: whose secrets a question about the position may show. Without it, nobody's
    - `seed`, `workers`: as in `lab.compare`
    """

    pane_answers = traitlets.Unicode().tag(sync=True)
    pane_kept = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        game: str | Game | None = None,
        players: int | None = None,
        *,
        seat: int | None = None,
        seed: int = 1,
        workers: int | None = None,
    ) -> None:
        if not host.current().has_files:
            raise GameError("The what-if lab is not part of a class's lessons, since it would slow everyone's games.")
        if game is None:
            game = first_game()
        elif not isinstance(game, Game):
            game = registry.spec(Field(game, "game").text()).name
        self._form = QuestionForm(game, players, seat)
        self._seed = read_seed(Field(seed, "seed"))
        self._workers = None if workers is None else Field(workers, "workers").whole(1, 100_000)
        self._lock = threading.RLock()
        self._runs: dict[int, QuestionRun] = {}
        """By number, in the order in which they were last asked."""
        self._examples: dict[int, ExampleTable] = {}
        self._kept = answer_card.kept_files()
        self._kept_shown = 0
        self._problem = ""
        super().__init__()
        right = tag("div", "stack", pane("answers", "stack"), pane("kept", "stack"))
        self._set_frame(tag("div", "tl-page", present_button(), tag("div", "tl-what-if", pane("body"), right)))
        self._repaint()

    @property
    def answers(self) -> list[lab.Answer]:
        """What the lab has answered here, the newest first. One that is still running is the answer so far."""
        with self._lock:
            return [it.answer for it in reversed(self._runs.values()) if it.answer is not None]

    @property
    def code(self) -> str:
        """The Python that asks what the form now asks."""
        return self._form.new_run(self._seed).call.code

    def wait(self, timeout: float | None = None) -> None:
        """Return once every question has been answered or stopped."""
        for run in list(self._runs.values()):
            run.wait(timeout)

    def ask_about(self, game: Game, seat: int | None = None) -> None:
        """Ask from now on about this game, as it stands now. The answers stay."""
        with self._lock:
            self._form.ask_about(game, seat)
            self._repaint()

    def close(self) -> None:
        if hasattr(self, "_runs"):
            with self._lock:
                for run in self._runs.values():
                    run.stop()
                super().close()

    def picture(self) -> Markup:
        return tag.p(tag.em("The what-if form appears when the notebook runs."))

    # Clicks

    def _dispatch(self, do: str, event: Event) -> None:
        with self._lock:
            self._problem = ""
            super()._dispatch(do, event)
            with self._showing_faults():
                self._repaint()

    def _refuse(self, error: GameError) -> None:
        self._problem = str(error)

    def _on_edit(self, event: Event) -> None:
        self._form.edit(event.form)

    def _on_find(self, event: Event) -> None:
        self._form.change.search.query = event.value

    def _on_add_rule(self, event: Event) -> None:
        self._form.change.rules.add()

    def _on_remove_rule(self, event: Event) -> None:
        self._form.change.rules.remove(event.value)

    def _on_reset(self, event: Event) -> None:
        self._form.clear_change()

    def _on_play(self, event: Event) -> None:
        self.show_guest(table_to_try(self._form.new_game()))

    def _on_run(self, event: Event) -> None:
        if event.form:
            self._form.edit(event.form)
        run = self._form.new_run(self._seed)
        for number, earlier in self._runs.items():
            is_under_way = not earlier.is_over and not earlier.is_stopped
            if earlier.call == run.call and (earlier.is_whole or is_under_way):
                self._runs[number] = self._runs.pop(number)
                raise GameError(
                    "You have asked this already. Its answer is now at the top. Play more games for a more exact one."
                )
        run.begin(list(self._runs.values()), self._workers, self._show_answers, self._showing_faults)
        self._runs[len(self._runs) + 1] = run

    def _on_stop(self, event: Event) -> None:
        self._runs[self._number(event)].stop()

    def _on_example(self, event: Event) -> None:
        number = self._number(event)
        if number not in self._examples:
            run = self._runs[number]
            self._examples[number] = ExampleTable(*run.example(), run.card)
        self.show_guest(self._examples[number])

    def _on_earlier(self, event: Event) -> None:
        self._kept_shown += KEPT_AT_A_TIME
        self._paint(answers=self._answers(), kept=self._earlier())

    def _number(self, event: Event) -> int:
        return Field(event.value, "The answer").whole(1, len(self._runs))

    # Drawing

    def _repaint(self) -> None:
        kept = {} if self._paints else {"kept": self._earlier()}
        self._paint(body=self._form.draw(self._problem), answers=self._answers(), **kept)

    def _show_answers(self) -> None:
        """Repaint only the answers, so that the form doesn't change while someone is typing."""
        with self._lock:
            if self.comm is not None:
                self._paint(answers=self._answers())

    def _answers(self) -> Content:
        advice = "The answer will appear here. Bots play many games, and each game makes the answer more exact."
        cards = [run.draw(number) for number, run in reversed(self._runs.items())]
        return cards or (not self._kept_shown and tag("p", "soft empty", advice))

    def _earlier(self) -> Content:
        shown = self._kept[: self._kept_shown]
        left = len(self._kept) - self._kept_shown
        label = "Show more earlier answers" if shown else "Show earlier answers"
        more = left > 0 and button(f"{label} ({left})", "earlier", css="link")
        return [[answer_card.draw_kept(file) for file in shown], more and tag.p(more, data_key="more")]

    def _paint(self, stamp: Mapping[str, Any] | None = None, /, **panes: Content) -> None:
        """Without `hold_sync`, which is not thread-safe. The page repaints only when the stamp comes, which is last."""
        with self._lock:
            for name, content in panes.items():
                setattr(self, f"pane_{name}", join(content))
            self._paints += 1
            self.stamp = {"paint": self._paints, "heard": self._heard}
