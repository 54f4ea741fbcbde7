"""An exercise grades the position reached, so any correct line passes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from games.core.errors import GameError, quote
from games.core.fields import Field, Json
from games.core.files import PathLike, write_text
from games.core.game import Game, checked_game
from games.core.teaching import setting
from games.core.teaching.facts import Condition, Facts, read_conditions
from games.core.teaching.setting import Setting, play, prose, words

Goal = Callable[[Game], object]
FORMAT = 1


@dataclass(frozen=True)
class Verdict:
    solved: bool
    feedback: str
    failed: bool = False
    """Whether this try is over without success. While neither is true, the learner plays on."""

    def __bool__(self) -> bool:
        return self.solved


class WrongTry(NamedTuple):
    """It is recognised by the position that its moves reach, or by the conditions `when` if it has them."""

    moves: tuple[str, ...]
    feedback: str
    when: tuple[Condition, ...]
    reaches: Json


class Exercise:
    """An exercise from the position that a game is in.

    - `goal`: in plain words
    - `check`: conditions such as `"me.cash >= 400"`, or a function of the game that returns whether the goal is met.
      It may return a sentence instead, to end the try with that feedback.
    - `turns`: how many turns may be played, those of the other seats included
    - `solution`: move texts, with those of the other seats, which answer the learner in the same way
    - `wrong`: the usual wrong tries, each a dict of `moves`, `feedback` and perhaps `when`
    - `why`: what to say once it is solved
    """

    def __init__(
        self,
        game: Game,
        goal: str,
        check: str | Sequence[str] | Goal,
        *,
        title: str = "",
        turns: int = 1,
        hints: Sequence[str] = (),
        solution: Sequence[str] = (),
        wrong: Sequence[Mapping[str, Any]] = (),
        why: str = "",
        parts: Sequence[str] | None = None,
        point: Sequence[str] = (),
        id: str = "",
    ) -> None:
        checked_game(game)
        if game.to_move is None:
            raise GameError("This game is over, so there is nothing left to do in it. Go back some moves first.")
        self.id, self.seat = id, game.to_move
        self.title, self.goal, self.why = (prose(Field(*f)) for f in ((title, "title"), (goal, "goal"), (why, "why")))
        if not self.goal:
            raise GameError("goal: say in words what the learner should achieve.")
        self.turns = Field(turns, "turns").whole(1, 1000)
        self.hints = list(words(Field(hints, "hints")))
        shown = None if parts is None else words(Field(parts, "parts"))
        self.setting = Setting(game.fork(), shown, words(Field(point, "point")))
        facts = Facts(game, self.seat)
        self._goal = check if callable(check) else read_conditions(Field(check, "check"), facts)
        self.wrong = [self._read_wrong_try(field, facts) for field in Field(wrong, "wrong").items(most=100)]
        self.solution = list(play(self.start(), Field(solution, "solution")))
        self._verify()

    @classmethod
    def read(cls, game: str, name: str, data: Field) -> "Exercise":
        own = ("title", "turns", "hints", "solution", "wrong", "why")
        return setting.read_task(cls, game, name, data, ("goal", "check"), own)

    def start(self) -> Game:
        """A fresh game at the exercise's position."""
        return self.setting.start()

    def check(self, game: Game) -> Verdict:
        start = self.setting.game
        if not isinstance(game, Game) or (game.name, len(game.players)) != (start.name, len(start.players)):
            raise GameError(f"This exercise checks a game from its own start(), not {quote(game)}.")
        facts, last_turn = Facts(game, self.seat), start.turn + self.turns - 1
        played_in = game.step(game.node).turn if game.can_undo else game.turn - 1
        met = self._goal(game) if callable(self._goal) else all(each.holds(facts) for each in self._goal)
        if isinstance(met, str):
            return Verdict(False, met, failed=True)
        if met and played_in <= last_turn:
            return Verdict(True, self.why or "That does it.")
        if feedback := self._known_mistake(game, facts):
            return Verdict(False, feedback, failed=True)
        if not game.over and game.turn <= last_turn:
            return Verdict(False, "Not there yet.")
        names, conditions = dict(game.rules.names), () if callable(self._goal) else self._goal
        gaps = filter(None, (condition.shortfall(facts, names) for condition in conditions))
        ended = (
            "The game is over" if game.over else "Your turn is over" if self.turns == 1 else "Your turns are used up"
        )
        verdict = "That took too many turns." if met else f"{ended}, and the goal isn't met."
        return Verdict(False, " ".join([verdict, *gaps]), failed=True)

    def _known_mistake(self, game: Game, facts: Facts) -> str | None:
        if not self.wrong:
            return None
        passed = [game.rules.dump(node.state) for node in game._here.path()[-200:]]
        for wrong in self.wrong:
            if wrong.reaches in passed or (wrong.when and all(condition.holds(facts) for condition in wrong.when)):
                return wrong.feedback
        return None

    def _read_wrong_try(self, data: Field, start: Facts) -> WrongTry:
        fields, game = data.table(["moves", "feedback"], optional=["when"]), self.start()
        moves, when = play(game, fields["moves"]), read_conditions(fields["when"], start) if "when" in fields else ()
        if not all(condition.holds(Facts(game, self.seat)) for condition in when):
            data.fail("its own moves don't meet its 'when'.")
        return WrongTry(moves, prose(fields["feedback"]), when, game.rules.dump(game.state))

    def _verify(self) -> None:
        """A teacher hears of a broken exercise before a class does."""
        game = self.start()
        verdict = self.check(game)
        if verdict.solved or verdict.failed:
            raise GameError(f"The exercise is {'solved' if verdict else 'lost'} before a move is made.")
        for move in self.solution:
            game.play(move)
            if (verdict := self.check(game)).failed:
                break
        if self.solution and not verdict.solved:
            raise GameError(f"The solution doesn't reach the goal. After {move!r}: {verdict.feedback}")
        for index, wrong in enumerate(self.wrong):
            game = self.start()
            game.play(*wrong.moves)
            if (verdict := self.check(game)).feedback != wrong.feedback:
                problem = "these moves reach the goal." if verdict else f"it gets other feedback: {verdict.feedback}"
                raise GameError(f"wrong[{index}]: {problem}")

    def to_toml(self, name: str = "my-exercise") -> str:
        """The text of an exercise file. Unlike the rest of `games`, this needs a package: tomli-w."""
        import tomli_w

        if callable(self._goal):
            raise GameError("A file holds no code. To save this exercise, give its check as conditions.")
        wrong = [
            {"moves": list(each.moves), "feedback": each.feedback}
            | ({"when": [*map(str, each.when)]} if each.when else {})
            for each in self.wrong
        ]
        told = {"title": self.title, "goal": self.goal, "check": [*map(str, self._goal)], "turns": self.turns}
        told |= {"hints": self.hints, "solution": self.solution, "why": self.why, "wrong": wrong}
        data = {key: value for key, value in told.items() if value} | self.setting.dump()
        return tomli_w.dumps({"format": FORMAT, "game": self.setting.game.name, "exercises": {name: data}})

    def save(self, path: PathLike) -> Path:
        return write_text(path, self.to_toml(Path(str(path)).stem), "exercise")

    def __repr__(self) -> str:
        return f"<Exercise {self.id or self.title or quote(self.goal)}>"
