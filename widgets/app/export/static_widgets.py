"""What each kind of widget becomes in a handout. This runs in the notebook's kernel, after its last cell."""

import json
from collections.abc import Sequence
from pathlib import Path

import ipywidgets

import games
from games.teaching.course import Lesson
from games.teaching.start_position import StartPosition
from games.teaching.tour import Tour
from widgets.app.export.recording import Recording
from widgets.app.export.replay import PANES, SMALL, replay
from widgets.app.export.worksheet import tasks_of
from widgets.exercises.coach import Coach
from widgets.exercises.examples import Examples, start_of, title_of
from widgets.exercises.exercise import Exercise
from widgets.exercises.prediction import Prediction
from widgets.exercises.tasks import task_heading
from widgets.lab.house_rules_editor import HouseRules
from widgets.lab.what_if import WhatIf
from widgets.markup import Content, Markup, join, tag
from widgets.pages.outputs import NOTEBOOK_ONLY_NOTE
from widgets.reference.our_numbers import OurNumbers
from widgets.reference.rulebook import Rulebook, RuleCard
from widgets.surface import Surface
from widgets.surface.single_pane import SinglePane
from widgets.table.widget import TableWidget

NOT_PLAYED = tag("p", "aside", "This board can't be played on. Work out your moves, and write them down.")
NOT_CLICKED = tag("p", "aside", "Where the coach says what to click, use the button Next. It makes the move for you.")


def record(models: Sequence[str], answers: bool, has_plots: bool, path: str) -> None:
    """Write the markup of each of these widgets, and the scripts that bring them to life."""
    recording = Recording()
    recording.has_charts = has_plots
    find = ipywidgets.widget_serialization["from_json"]
    places = {model: join(static_widget(recording, find(f"IPY_MODEL_{model}", None), answers)) for model in models}
    Path(path).write_text(json.dumps({"widgets": places, "scripts": recording.scripts()}), encoding="utf-8")


def static_widget(recording: Recording, widget: object, answers: bool) -> Content:
    match widget:
        case Exercise():
            return _exercise(recording, widget.exercise, answers)
        case Prediction():
            return _prediction(recording, widget.prediction, answers)
        case Coach():
            return [NOT_CLICKED, _tour(recording, widget.tour)]
        case Examples():
            return _examples(recording, widget, answers)
        case TableWidget():
            return _table(recording, widget)
        case Surface() if widget.chart_figures or isinstance(widget, RuleCard | Rulebook | OurNumbers):
            panes = {"body": [recording.cut(Markup(widget.pane_body))]}
            frame, still = Markup(widget.frame), widget.picture()
            return recording.add(still, frame, panes, figures=widget.chart_figures, data=widget.chart_data)
        case Surface() if type(widget).picture is not SinglePane.picture and not isinstance(
            widget, HouseRules | WhatIf
        ):
            return tag("div", "tl", widget.picture())
        case ipywidgets.Box():
            return [static_widget(recording, child, answers) for child in widget.children]
    return NOTEBOOK_ONLY_NOTE


def _table(recording: Recording, table: TableWidget) -> Content:
    """An onlooker's view, unless the table was made for one seat."""
    table.session.bot_loop.pace = 0
    table.wait(None)
    shown = PANES & table.panes | ({"timeline"} if "board" in table.panes else set())
    if shown == {"charts"} and not table.game.can_undo:
        return None
    return replay(recording, table.game, table.seat, parts=table.parts, shown=shown)


def _position(
    recording: Recording, place: StartPosition, seat: int, moves: Sequence[str] = (), withheld: str | None = None
) -> Markup:
    game = place.start()
    since = game.node
    for node in game.comments():  # those of the game that a task was made from may tell its answer
        game.goto(node)
        game.comment("")
    game.goto(since)
    game.play(*moves)
    game.goto(since)
    points = {since: place.point}
    return replay(recording, game, seat, parts=place.parts, points=points, shown=SMALL, since=since, withheld=withheld)


def _folded(summary: str, *content: Content) -> Markup:
    return tag.details(tag.summary(summary), content)


def _task(kind: str, title: str, words: str, *content: Content) -> Markup:
    return tag("section", "task", tag("div", "tl", task_heading(kind, title, words)), content)


def _exercise(recording: Recording, exercise: games.Exercise, answers: bool) -> Markup:
    place, seat = exercise.setting, exercise.seat
    given = exercise.hints if answers else ()  # the last hint often is the solution
    hints = [_folded(f"Hint {number}", tag.p(hint)) for number, hint in enumerate(given, 1)]
    solution = None
    if answers and exercise.solution:
        solution = _folded("A solution", _position(recording, place, seat, exercise.solution), tag.p(exercise.why))
    return _task(
        "Exercise", exercise.title, exercise.goal, NOT_PLAYED, _position(recording, place, seat), hints, solution
    )


def _prediction(recording: Recording, prediction: games.Prediction, answers: bool) -> Markup:
    place, seat = prediction.setting, prediction.seat
    board = _position(recording, place, seat, withheld=prediction.fact)
    answer = None
    if answers:
        said = tag.p(tag.b(f"{prediction.answer}. "), prediction.why)
        answer = _folded("The answer", said, prediction.moves and _position(recording, place, seat, prediction.moves))
    return _task("Predict", prediction.title, prediction.question, board, answer)


def _tour(recording: Recording, tour: Tour) -> Markup:
    game = tour.commented()
    points = {game.node + stop.after: stop.point for stop in tour.stops}
    return replay(recording, game, game.to_move, parts=tour.setting.parts, points=points, shown=SMALL, since=game.node)


def _examples(recording: Recording, examples: Examples, answers: bool) -> Content:
    folded, withheld = [], [] if answers else _solutions(examples.lesson)
    for example in examples.examples:
        if tuple(example["moves"]) not in withheld:
            place = start_of(examples.lesson, example)
            board = _position(recording, place, place.game.to_move or 0, example["moves"])
            folded.append(_folded(title_of(example), board))
    return folded and _task("Worked examples", "", "", folded)


def _solutions(lesson: Lesson) -> list[tuple[str, ...]]:
    """A worked example with the same moves would give one of the lesson's tasks away."""
    return [tuple(task.solution if isinstance(task, games.Exercise) else task.moves) for task in tasks_of(lesson)]
