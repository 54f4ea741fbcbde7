"""A number to be guessed before moves are played. The engine supplies the answer."""

from collections.abc import Mapping, Sequence

from games.core.errors import GameError
from games.core.fields import LARGEST, Field
from games.core.game import Game, checked_game
from games.core.teaching import setting
from games.core.teaching.exercise import Verdict
from games.core.teaching.facts import Facts
from games.core.teaching.setting import Setting, play, prose, words
from games.core.wording import fold

MEASURES = ("gain", "cost", "value")


class Prediction:
    """A question about what `moves` will do to the position that a game is in.

    `ask` is `gain`, `cost` or `value` and then a fact, as in `"gain me.cash"`. `wrong` maps a usual wrong number to
    its feedback.
    """

    def __init__(
        self,
        game: Game,
        question: str,
        moves: Sequence[str],
        ask: str = "gain me.cash",
        *,
        title: str = "",
        wrong: Mapping[int, str] | Mapping[str, str] | None = None,
        why: str = "",
        parts: Sequence[str] | None = None,
        point: Sequence[str] = (),
        id: str = "",
    ) -> None:
        checked_game(game)
        self.id = self.progress_key = id
        self.seat = game.to_move or 0
        self.title, self.why = prose(Field(title, "title")), prose(Field(why, "why"))
        shown = None if parts is None else words(Field(parts, "parts"))
        self.setting = Setting(game.fork(), shown, words(Field(point, "point")))
        measure, _, self.fact = fold(Field(ask, "ask").text()).partition(" ")
        measure = Field(measure, "ask").one_of(MEASURES, "measure")
        played = self.start()
        self.moves = list(play(played, Field(moves, "moves")))
        before, after = Facts(game, self.seat), Facts(played, self.seat)
        with setting.blamed_on("ask"):
            self.answer = after.number(self.fact)
            if measure != "value":
                self.answer = (self.answer - before.number(self.fact)) * (1 if measure == "gain" else -1)
        self.question = before.fill(prose(Field(question, "question")))
        if wrong is not None and not isinstance(wrong, Mapping):
            Field(wrong, "wrong").expected("a table of numbers and their feedback")
        self.wrong = {
            Field(number, "wrong").whole(-LARGEST): prose(Field(feedback, f"wrong.{number}"))
            for number, feedback in (wrong or {}).items()
        }
        if self.answer in self.wrong:
            raise GameError(f"wrong: {self.answer} is the right answer.")

    @classmethod
    def read(cls, game: str, name: str, data: Field) -> "Prediction":
        return setting.read_task(cls, game, name, data, ("question", "moves"), ("ask", "title", "wrong", "why"))

    def start(self) -> Game:
        return self.setting.start()

    def check(self, guess: int | str) -> Verdict:
        typed = guess.replace("−", "-") if isinstance(guess, str) else guess
        number = Field(typed, "Your answer").whole(-LARGEST)
        if number == self.answer:
            return Verdict(True, f"Yes, {self.answer}. {self.why}".strip())
        return Verdict(False, f"It is {self.answer}, not {number}. {self.wrong.get(number, self.why)}".strip(), True)

    def __repr__(self) -> str:
        return f"<Prediction {self.id or self.question}>"
