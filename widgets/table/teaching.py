"""A teacher's side of the table: comments on moves, and an exercise made from a position."""

from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path

import games
from games import Game, GameError
from games.core.record import Step
from games.teaching.conditions import Facts
from widgets.home import make_folder
from widgets.markup import Content, join, tag
from widgets.surface.controls import button, form, submit
from widgets.table import folder
from widgets.table.dialogs import Dialog

EXERCISES = Path("exercises")


def remark(game: Game, with_buttons: bool = False) -> Content:
    """The last comment up to here. A game that has any keeps room for them, so that the board stays still."""
    comments, line = game.comments(), game.line()
    if not comments and not with_buttons:
        return None
    here = line.index(game.node)
    said = [node for node in line[: here + 1] if node in comments]
    words = tag("p", "" if game.node in comments else "soft", said and comments[said[-1]])
    buttons = with_buttons and [
        comments and tag("span", "soft", f"{len(said)} of {len(comments)}"),
        button("Back", "remark", "back", off=not game.can_undo, repeats=True),
        button("Next", "remark", "forward", "main", off=not game.can_redo, repeats=True),
    ]
    return tag("div", "tl-remark", words, buttons, data_steps=True)


def next_stop(game: Game, forward: bool) -> int:
    """The nearest comment in one direction, or else that end of the game. With no comments, the next move."""
    comments, line = game.comments(), game.line()
    here = line.index(game.node)
    ahead = line[here + 1 :] if forward else line[:here][::-1]
    return next((node for node in ahead if node in comments or not comments), ahead[-1] if ahead else game.node)


def _turn_ahead(game: Game) -> list[Step]:
    """The rest of this turn as it was played, if the table has been wound back to here.

    It is empty if luck that was typed in made the turn go otherwise than it will in the exercise.
    """
    line = game.line()
    ahead = (game.step(node, secrets=True) for node in line[line.index(game.node) + 1 :][:200])
    steps = list(takewhile(lambda step: step.turn == game.turn, ahead))
    again = game.fork()
    for step in steps:
        again.play(step.move)
        replayed = again.step(again.node, secrets=True)
        if (replayed.entries, replayed.outcomes) != (step.entries, step.outcomes):
            return []
    return steps


def _solution(game: Game) -> list[str]:
    return [str(step.move) for step in _turn_ahead(game)]


def _gains(game: Game, moves: list[str]) -> list[str]:
    """Conditions that ask a learner to do at least as well as these moves."""
    seat, after = game.to_move or 0, game.fork()
    after.play(*moves)
    was, now = Facts(game, seat), Facts(after, seat)
    paths = [path for path in was.holdings() if path in now.holdings()]
    return [f"{path} >= {now.number(path)}" for path in paths if now.number(path) > was.number(path)]


def _example(game: Game) -> str:
    return Facts(game, game.to_move or 0).example()


def _field(label: str, name: str, value: str = "", example: str | None = None) -> Content:
    entry = tag.input(type="text", name=name, value=value, placeholder=example, data_first=name == "comment")
    return tag("label", "row", tag("span", "label", label), entry)


def dialog(game: Game, viewer: int | None) -> Dialog:
    comment = form(
        "comment",
        tag.h4("Comment on this position"),
        tag("div", "row", _field("Comment", "comment", game.comments().get(game.node, "")), submit("Keep")),
        tag("p", "soft", "Comments show above the board, and are saved with the game."),
        css="stack",
    )
    steps = _turn_ahead(game)
    how = (
        f"Its solution is what was played next: {', '.join(game.step(step.node, viewer).move for step in steps)}."
        if steps
        else "Tip: play the solution first and step back to here. What it gains is then filled in as the conditions."
    )
    conditions = "; ".join(_gains(game, _solution(game)))
    exercise = form(
        "exercise",
        tag.h4("Make an exercise from this position"),
        _field("Name", "name", example="my-exercise"),
        _field("Goal", "goal", example="What the learner should achieve"),
        _field("Conditions", "check", conditions, _example(game)),
        _field("Hint", "hint"),
        tag("p", "soft", how),
        tag("div", "row", submit("Save the exercise")),
        css="stack",
    )
    return Dialog("teach", "Teach from here", join(comment, not game.over and exercise))


def save_exercise(game: Game, typed: Mapping[str, str]) -> Path:
    path = folder.path_for(typed["name"], EXERCISES, ".toml")
    if path.exists():
        raise GameError(f"There is an exercise called “{path.stem}” already. Choose another name.")
    check = [condition for condition in typed["check"].split(";") if condition.strip()]
    if not check:
        raise GameError(f"Give at least one condition, such as {_example(game)}. Put a semicolon between two.")
    hints = [typed["hint"]] if typed["hint"].strip() else []
    exercise = games.Exercise(game, typed["goal"], check, title=path.stem, hints=hints, solution=_solution(game))
    make_folder(path)
    return exercise.save(path)


def saved_dialog(path: Path) -> Dialog:
    code = tag.pre(f"from widgets import Exercise\nExercise({path.resolve().as_posix()!r})")
    here = tag.p("To set it, put this in a cell of any notebook on this computer:")
    elsewhere = f"For another computer, copy the file into the notebook's folder, and write Exercise({path.name!r})."
    return Dialog("note", "The exercise is saved", join(here, code, tag("p", "soft", elsewhere)))
