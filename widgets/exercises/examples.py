"""A lesson's worked examples, each a live position to step through or to play on."""

import games
from games.inputs.validation import Json
from games.teaching import course
from games.teaching.start_position import StartPosition
from widgets.boards.scene import Scene
from widgets.exercises.task_table import TaskTable, task_head
from widgets.markup import Content, Markup, classes, tag
from widgets.surface import Event, button
from widgets.surface.controls import present_button, select


class Examples(TaskTable):
    """`Examples("navegador/market")` shows the worked examples of that lesson, one at a time."""

    def __init__(self, lesson: str) -> None:
        self.lesson = course.lesson(lesson)
        self.examples = course.examples(self.lesson)
        if not self.examples:
            raise games.GameError(f"The lesson {lesson!r} has no worked examples.")
        self._number = 0
        place = setting_of(self.lesson, self._example)
        super().__init__(place.start(), parts=place.parts, panes=["prompt", "board", "players", "log"])

    def picture(self) -> Markup:
        return self._captioned("Worked examples", "; ".join(map(title_of, self.examples)) + ".")

    def __repr__(self) -> str:
        return f"<Examples {self.lesson.id}>"

    @property
    def _example(self) -> Json:
        return self.examples[self._number]

    def _changed(self) -> None:
        """The end of a game needs no score sheet over the board here: the example gives the scores."""

    def _lead(self) -> Content:
        titles = {str(number): f"{number + 1}. {title_of(example)}" for number, example in enumerate(self.examples)}
        choose = len(titles) > 1 and select("example", titles, str(self._number), "Choose an example", do="example")
        kind = f"Worked example {self._number + 1} of {len(titles)}" if choose else "Worked example"
        return task_head(kind, title_of(self._example), "", choose, button("Start again", "example", self._number))

    def _prompt(self, scene: Scene) -> Content:
        """The board's own prompt may send the learner to a part that the lesson doesn't show."""
        played = self._played()
        if self.game.over or played != self._example["moves"][: len(played)]:
            return super()._prompt(scene)
        has_buttons = self._example["moves"] or self._example.get("refused")
        words = "Follow the example with the buttons beside the board." if has_buttons else "Look the position over."
        return [tag("span", "words soft", words), present_button()]

    def _coach(self) -> Content:
        moves, played = self._example["moves"], self._played()
        if played != moves[: len(played)]:
            return tag("p", "soft", "You have left the example. Play on as you like, or start it again.")
        if len(played) < len(moves):
            words = f"Move {len(played) + 1} of {len(moves)}: {self.game.describe(moves[len(played)])}"
            return tag("button", "main wrap", words, type="button", data_move=moves[len(played)], data_next=True)
        refused = [
            tag("button", "wrap", f"Why not: {self.game.describe(move)}?", type="button", data_why=move)
            for move in self._example.get("refused", {})
        ]
        more = self._number + 1 < len(self.examples)
        onward = button("Next example", "example", self._number + 1, classes(main=not refused))
        scores = "scores" in self._example and tag.p(self._scores())
        last = self._number > 0 and tag("p", "soft", "That was the last example.")
        return [scores, refused, onward if more else last]

    def _scores(self) -> str:
        players, points = self.game.players, self.game.scores()
        return "Points: " + ", ".join(f"{name} {score}" for name, score in zip(players, points, strict=True)) + "."

    def _on_example(self, event: Event) -> None:
        self._number = int(event.value)
        self._begin(setting_of(self.lesson, self._example))


def setting_of(lesson: course.Lesson, example: Json) -> StartPosition:
    house_rules = example.get("house_rules")
    game = games.new(lesson.game, example["players"], seed=1, position=example["position"], house_rules=house_rules)
    return StartPosition(game, lesson.parts or None)


def title_of(example: Json) -> str:
    """A name is its topic, a colon and the rest, which often makes no sense alone."""
    title: str = example["name"]
    return title[0].upper() + title[1:]
