"""An exercise on a small board, with hints and feedback."""

from typing import Any

import games
from games import Game, GameError
from games.inputs.files import PathLike
from widgets.boards.scene import Scene
from widgets.exercises.task_table import PACE, TaskTable, other_seats, task_head
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button
from widgets.surface.controls import present_button
from widgets.table.frame import LESSON_PANES


class Exercise(TaskTable):
    """`Exercise("navegador/burn-a-ship")`, `Exercise("mine.toml")`, or one of your own from a game:

    `Exercise(game, goal="Earn 300.", check=lambda game: ...)`, with the options of `games.Exercise`.
    """

    def __init__(self, exercise: PathLike | games.Exercise | Game, **options: Any) -> None:
        if isinstance(exercise, Game):
            if not {"goal", "check"} <= options.keys():
                raise GameError("An exercise made from a game needs goal= (in words) and check=.")
            exercise = games.Exercise(exercise, **options)
        elif options:
            raise GameError(f"{next(iter(options))}= is for an exercise made from a game. This one has its own.")
        self.exercise = exercise if isinstance(exercise, games.Exercise) else games.exercise(exercise)
        self._hints = 0
        place, game = self.exercise.setting, self.exercise.start()
        self._recall(self.exercise.progress_key)
        self._seating = other_seats(game, self.exercise.seat, self._reply)
        super().__init__(game, self._seating, parts=place.parts, point=place.point, panes=LESSON_PANES, pace=PACE)

    @property
    def verdict(self) -> games.Verdict:
        return self._now

    def picture(self) -> Markup:
        return self._captioned(self.exercise.title, self.exercise.goal)

    def __repr__(self) -> str:
        return repr(self.exercise)

    def _reply(self) -> str | None:
        return self.exercise.reply(self.game)

    def _changed(self) -> None:
        self._now = self.exercise.check(self.game)
        self._bot_loop.paused = self._finished
        if self._finished:
            self._keep(self.exercise.progress_key, self._now.solved)

    @property
    def _finished(self) -> bool:
        return self._now.solved or self._now.failed

    def _is_live(self) -> bool:
        return not self._finished and super()._is_live()

    def _may_move(self) -> bool:
        if self._finished:
            self._tell("This try is over. Click “Try again” for another.")
        return not self._finished and super()._may_move()

    def _listed_seats(self) -> list[int]:
        return list(range(len(self.game.players))) if self.exercise.turns > 1 else [self.exercise.seat]

    def _prompt(self, scene: Scene) -> Content:
        if not self._finished:
            return super()._prompt(scene)
        words = tag("b", "good", "✓ Solved") if self._now.solved else tag("b", "bad", "Not quite")
        return [tag("span", "words", words), present_button()]

    def _lead(self) -> Content:
        exercise, left = self.exercise, len(self.exercise.hints) - self._hints
        label = "Hint" if not self._hints and left else "Another hint" if left > 0 else "Show the solution"
        can_help = left > 0 or (left == 0 and exercise.solution)
        return task_head(
            "Exercise",
            exercise.title,
            exercise.goal,
            button(label, "hint", off=not can_help or self._now.solved),
            button("Try again", "again", css="main" if self._now.failed else "", off=self.game.node == self._start),
            done_with=self._done_with,
        )

    def _coach(self) -> Content:
        if self._now.solved:
            return self._verdict(True, "Solved.", self._now.feedback)
        hints = [tag.li(hint) for hint in self.exercise.hints[: self._hints]]
        if self._hints > len(self.exercise.hints):
            hints = [tag.li(tag.b("One solution: "), self.exercise.solution_in_words())]
        failed = self._now.failed and self._verdict(False, "Not quite.", self._now.feedback)
        return [failed, hints and tag("ul", "hints", hints)]

    def _actions(self) -> Content:
        return button("Undo", "undo", off=self._last_decision() is None)

    def _on_hint(self, event: Event) -> None:
        if self._hints < len(self.exercise.hints) + bool(self.exercise.solution):
            self._hints += 1
            self._keep_help(self.exercise.progress_key, "shown" if self._hints > len(self.exercise.hints) else "hinted")

    def _on_again(self, event: Event) -> None:
        self._begin(self.exercise.setting, self._seating)
