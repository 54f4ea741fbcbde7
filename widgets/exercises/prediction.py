"""Guess the number, then see the moves played and their sum."""

import secrets
from typing import Any

import games
from games import Game, GameError
from games.inputs.files import PathLike
from widgets.exercises.task_table import TaskTable, task_head
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button
from widgets.surface.controls import form, present_button, submit


class Prediction(TaskTable):
    """`Prediction("navegador/four-gold")`, or one of your own from a game:

    `Prediction(game, question="What will this pay?", moves=[...])`, with the options of `games.Prediction`.
    """

    _kind = "Predict"

    def __init__(self, prediction: PathLike | games.Prediction | Game, **options: Any) -> None:
        if isinstance(prediction, Game):
            if not {"question", "moves"} <= options.keys():
                raise GameError("A prediction made from a game needs question= and moves=.")
            prediction = games.Prediction(prediction, **options)
        elif options:
            raise GameError(f"{next(iter(options))}= is for a prediction made from a game. This one has its own.")
        self.prediction = prediction if isinstance(prediction, games.Prediction) else games.prediction(prediction)
        self.verdict: games.Verdict | None = None
        self._problem = ""
        self._recall(self.prediction.progress_key)
        place = self.prediction.setting
        super().__init__(place.start(), parts=place.parts, point=place.point, panes=["board", "log"])

    def picture(self) -> Markup:
        return self._captioned(self.prediction.title, self.prediction.question)

    def __repr__(self) -> str:
        return repr(self.prediction)

    def _changed(self) -> None:
        self._board.withhold(None if self.verdict is not None else self.prediction.fact)

    def _may_move(self) -> bool:
        self._tell("There is nothing to click here. Type your answer beside the board.")
        return False

    def _on_say(self, event: Event) -> None:
        self._may_move()

    def _lead(self) -> Content:
        asked = self.prediction
        return task_head(self._kind, asked.title, asked.question, present_button(), done_with=self._done_with)

    def _coach(self) -> Content:
        if self.verdict is None:
            entry = tag.input(
                type="text",
                name="guess",
                inputmode="numeric",
                size=7,
                aria_label="Your answer",
                data_next=True,
            )
            problem = bool(self._problem) and tag("p", "bad", self._problem, role="alert")
            return form("guess", tag("label", "row", "Your answer", entry), submit("Check"), problem, css="row guess")
        return self._verdict(
            self.verdict.solved, "", self.verdict.feedback, self._sums(), tag("div", "row", self._onward())
        )

    def _sums(self) -> Content:
        """The log shows the sum of a move, and the score sheet that of a score."""
        if not self.prediction.fact.endswith("points"):
            return None
        lines = self.game.score_sheet()[self.prediction.seat]
        sums = [tag.li(f"{line.source} {line.sum} = {line.points}") for line in lines if line.points]
        return tag("ul", "sums", sums)

    def _onward(self) -> Content:
        return button("Try again", "again")

    def _on_guess(self, event: Event) -> None:
        if self.verdict is None:
            guess = event.form["guess"]
            try:
                self.verdict, self._problem = self.prediction.check(guess), ""
            except GameError as error:
                self._problem = str(error) if guess.strip() else "Type a number first."
                return
            self._keep(self.prediction.progress_key, self.verdict.solved, guess)
            if not self.verdict.solved:
                self._keep_help(self.prediction.progress_key, "shown")
            self._count(self.verdict)
            self._changed()
            self.game.play(*self.prediction.moves)

    def _count(self, verdict: games.Verdict) -> None:
        """An answer has been given."""

    def _on_again(self, event: Event) -> None:
        self.verdict = None
        self._begin(self.prediction.setting)


class Practice(Prediction):
    """Endless fresh predictions on one rule section: `Practice("navegador/market")`.

    The first is always the same, so that a stored notebook stays true. With a seed, the rest are too.
    """

    _kind = "Practise"

    def __init__(self, section: str, seed: int | None = None) -> None:
        self._section, self._asked, self._right = section, 0, 0
        first = games.practice(section, seed or 0)
        self._seed = secrets.randbelow(10**9) if seed is None else seed
        super().__init__(first)

    def __repr__(self) -> str:
        return f"<Practice {self._section}>"

    def _lead(self) -> Content:
        tally = f"{self._right} of {self._asked} right" if self._asked else "As many as you like"
        return task_head(self._kind, tally, self.prediction.question, present_button())

    def _onward(self) -> Content:
        return tag("button", "main", "Next question", type="button", data_do="again", data_next=True)

    def _count(self, verdict: games.Verdict) -> None:
        self._asked, self._right = self._asked + 1, self._right + verdict.solved

    def _on_again(self, event: Event) -> None:
        asked = self.prediction.question, self.prediction.answer
        for _ in range(10):  # a section with few questions may deal the same one twice
            self._seed += 1
            self.prediction = games.practice(self._section, self._seed)
            if (self.prediction.question, self.prediction.answer) != asked:
                break
        super()._on_again(event)
