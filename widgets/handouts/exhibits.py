"""What each kind of widget becomes in a handout. This runs in the notebook's kernel, after its last cell."""

import json
from collections.abc import Sequence
from pathlib import Path

import ipywidgets

import games
from games.core.teaching.course import Lesson
from games.core.teaching.setting import Setting
from games.core.teaching.tour import Tour
from widgets.handouts.album import Album
from widgets.handouts.replay import PANES, SMALL, replay
from widgets.handouts.worksheet import tasks_of
from widgets.lab.house_rules import HouseRules
from widgets.lab.what_if import WhatIf
from widgets.lessons.coach import Coach
from widgets.lessons.examples import Examples, setting_of, title_of
from widgets.lessons.exercise import Exercise
from widgets.lessons.lesson_board import task_head
from widgets.lessons.prediction import Prediction
from widgets.markup import Content, Markup, join, tag
from widgets.reference.lookup import OurNumbers, Rulebook, RuleCard
from widgets.surface import Surface
from widgets.surface.page import Page
from widgets.table.showing import Showing

NEEDS_KERNEL = tag("p", "aside", "This part works only in the notebook itself.")
NOT_PLAYED = tag("p", "aside", "This board can't be played on. Work out your moves, and write them down.")
NOT_CLICKED = tag("p", "aside", "Where the coach says what to click, use the button Next. It makes the move for you.")


def record(models: Sequence[str], answers: bool, has_plots: bool, path: str) -> None:
    """Write the markup of each of these widgets, and the scripts that bring them to life."""
    album = Album()
    album.has_charts = has_plots
    find = ipywidgets.widget_serialization["from_json"]
    places = {model: join(exhibit(album, find(f"IPY_MODEL_{model}", None), answers)) for model in models}
    Path(path).write_text(json.dumps({"places": places, "scripts": album.scripts()}), encoding="utf-8")


def exhibit(album: Album, widget: object, answers: bool) -> Content:
    match widget:
        case Exercise():
            return _exercise(album, widget.exercise, answers)
        case Prediction():
            return _prediction(album, widget.prediction, answers)
        case Coach():
            return [NOT_CLICKED, _tour(album, widget.tour)]
        case Examples():
            return _examples(album, widget, answers)
        case Showing():
            return _table(album, widget)
        case Surface() if widget.chart_figures or isinstance(widget, RuleCard | Rulebook | OurNumbers):
            panes = {"body": [album.cut(Markup(widget.pane_body))]}
            frame, still = Markup(widget.frame), widget.picture()
            return album.add(still, frame, panes, figures=widget.chart_figures, data=widget.chart_data)
        case Surface() if type(widget).picture is not Page.picture and not isinstance(widget, HouseRules | WhatIf):
            return tag("div", "tl", widget.picture())
        case ipywidgets.Box():
            return [exhibit(album, child, answers) for child in widget.children]
    return NEEDS_KERNEL


def _table(album: Album, table: Showing) -> Content:
    """An onlooker's view, unless the table was made for one seat."""
    table.act("pace", 0)
    table.wait(None)
    shown = PANES & table.panes | ({"timeline"} if "board" in table.panes else set())
    if shown == {"charts"} and not table.game.can_undo:
        return None
    return replay(album, table.game, table.seat, parts=table.parts, shown=shown)


def _position(
    album: Album, place: Setting, seat: int, moves: Sequence[str] = (), withheld: str | None = None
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
    return replay(album, game, seat, parts=place.parts, points=points, shown=SMALL, since=since, withheld=withheld)


def _folded(summary: str, *content: Content) -> Markup:
    return tag("details", "", tag("summary", "", summary), content)


def _task(kind: str, title: str, words: str, *content: Content) -> Markup:
    return tag("section", "task", tag("div", "tl", task_head(kind, title, words)), content)


def _exercise(album: Album, exercise: games.Exercise, answers: bool) -> Markup:
    place, seat = exercise.setting, exercise.seat
    given = exercise.hints if answers else ()  # the last hint often is the solution
    hints = [_folded(f"Hint {number}", tag("p", "", hint)) for number, hint in enumerate(given, 1)]
    solution = None
    if answers and exercise.solution:
        solution = _folded("A solution", _position(album, place, seat, exercise.solution), tag("p", "", exercise.why))
    return _task("Exercise", exercise.title, exercise.goal, NOT_PLAYED, _position(album, place, seat), hints, solution)


def _prediction(album: Album, prediction: games.Prediction, answers: bool) -> Markup:
    place, seat = prediction.setting, prediction.seat
    board = _position(album, place, seat, withheld=prediction.fact)
    answer = None
    if answers:
        said = tag("p", "", tag("b", "", f"{prediction.answer}. "), prediction.why)
        answer = _folded("The answer", said, prediction.moves and _position(album, place, seat, prediction.moves))
    return _task("Predict", prediction.title, prediction.question, board, answer)


def _tour(album: Album, tour: Tour) -> Markup:
    game = tour.commented()
    points = {game.node + stop.after: stop.point for stop in tour.stops}
    return replay(album, game, game.to_move, parts=tour.setting.parts, points=points, shown=SMALL, since=game.node)


def _examples(album: Album, examples: Examples, answers: bool) -> Content:
    folded, withheld = [], [] if answers else _solutions(examples.lesson)
    for example in examples.examples:
        if tuple(example["moves"]) not in withheld:
            place = setting_of(examples.lesson, example)
            board = _position(album, place, place.game.to_move or 0, example["moves"])
            folded.append(_folded(title_of(example), board))
    return folded and _task("Worked examples", "", "", folded)


def _solutions(lesson: Lesson) -> list[tuple[str, ...]]:
    """A worked example with the same moves would give one of the lesson's tasks away."""
    return [tuple(task.solution if isinstance(task, games.Exercise) else task.moves) for task in tasks_of(lesson)]
