"""Exercises on paper: the questions with room to write, and then the answers on pages of their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games import Exercise, Game, GameError, Prediction
from games.errors import unknown
from games.inputs.validation import matching
from games.teaching import course
from games.wording import counted, listing, told
from widgets.app.export.handout import handout_html
from widgets.boards.board import board_for
from widgets.markup import Content, Markup, asset, classes, tag

Task = Exercise | Prediction


class Section(NamedTuple):
    """The tasks that a worksheet takes from one lesson."""

    title: str
    tasks: list[Task]


def sections_of(address: str) -> list[Section]:
    """The tasks of a game's course or of a file. After a slash, the address may name one lesson or one task."""
    source, name = course.split(address) if "/" in address else (address, None)
    lessons = course.lessons(source)
    only_task = None
    if name is not None:
        lessons_by_name = {_short_name(lesson.id): lesson for lesson in lessons}
        task_ids = {_short_name(task): task for lesson in lessons for task in _task_ids(lesson)}
        if found := matching(name, lessons_by_name):
            lessons = [lessons_by_name[found]]
        elif found := matching(name, task_ids):
            only_task = task_ids[found]
        else:
            raise GameError(unknown("lesson or exercise", name, [*lessons_by_name, *task_ids]))
    sections = [Section(lesson.title, list(tasks_of(lesson, only_task))) for lesson in lessons]
    if not any(section.tasks for section in sections):
        raise GameError(f"{address!r} has no exercises or predictions.")
    return [section for section in sections if section.tasks]


def _short_name(full_id: str) -> str:
    """`market` for `navegador/market`."""
    return full_id.partition("/")[2]


def _task_ids(lesson: course.Lesson) -> list[str]:
    return [*lesson.items["predictions"], *lesson.items["exercises"]]


def tasks_of(lesson: course.Lesson, only: str | None = None) -> Iterator[Task]:
    """A lesson's predictions and then its exercises, or `only` the one with that id."""
    for key, item in lesson.items["predictions"].items():
        if only in (None, key):
            yield Prediction.read(lesson.game, key, item)
    for key, item in lesson.items["exercises"].items():
        if only in (None, key):
            yield Exercise.read(lesson.game, key, item)


def answer_moves(task: Task) -> tuple[str, ...]:
    """An exercise's solution, or the moves that a prediction asks about."""
    return tuple(task.solution if isinstance(task, Exercise) else task.moves)


def worksheet_page(sections: Sequence[Section], answers: bool = True) -> str:
    """The worksheet as a handout. With `answers`, the key follows the questions."""
    tasks = [task for section in sections for task in section.tasks]
    specs = [task.start_position.game.spec for task in tasks]
    title = f"{listing(dict.fromkeys(spec.title for spec in specs))} worksheet"
    body: list[Content] = [tag.header(tag.h1(title), tag("p", "name", "Name"), tag("p", "name", "Date"))]
    first_number = 1
    for section in sections:
        if section.title:
            body.append(tag.h2(section.title))
        body.append(_reminders(section.tasks))
        body += [_question(number, task) for number, task in enumerate(section.tasks, first_number)]
        first_number += len(section.tasks)
    key = None
    if answers:
        all_answers = tag.div([_answer(number, task) for number, task in enumerate(tasks, 1)])
        key = tag("section", "key", tag.h1(f"{title}: answers"), all_answers)
    credits = [spec.credit for spec in specs]
    return handout_html(title, body, credits, css=asset("app/export/worksheet.css"), appendix=key)


def _solved(task: Task) -> tuple[Game, list[str]]:
    """The game after the answer's moves, and those moves in words."""
    game = task.start()
    described = []
    for move in answer_moves(task):
        mover = "" if game.to_move == task.seat else f"{game.players[game.to_move or 0]}: "
        described.append(mover + game.describe(move))
        game.play(move)
    return game, described


def _reminders(tasks: Sequence[Task]) -> Content:
    """The rules that the answers use. They come first, because paper can't say why a move is refused."""
    titles: dict[str, str] = {}
    for task in tasks:
        game, _ = _solved(task)
        used = {entry.rule for step in game.history()[task.start_position.game.node :] for entry in step.entries}
        titles |= {rule.brief: rule.title for rule in game.rulebook.values() if rule.id in used and rule.brief}
    items = [tag.li(tag.i(f"{title}. "), brief) for brief, title in titles.items()]
    return items and tag("div", "reminders", tag.b("Remember"), tag.ul(items))


def _situation(game: Game, task: Task) -> str:
    """Who the reader is and what they have, in words."""
    sentences = [f"You are {game.players[task.seat]}."]
    holdings = game.rules.holdings(game.state, task.seat)
    units = game.rules.units
    if held := [counted(amount, units.get(name, f"{name}/{name}")) for name, amount in holdings.items() if amount]:
        sentences.append(f"You have {listing(held)}.")
    if isinstance(task, Exercise):
        scores = ", ".join(f"{name} {points}" for name, points in zip(game.players, game.scores(), strict=True))
        sentences.append(f"Points: {scores}.")
    return " ".join(sentences)


def _question(number: int, task: Task) -> Markup:
    game = task.start()
    board = board_for(game, task.start_position.parts, task.start_position.point)
    if isinstance(task, Exercise):
        question = task.goal
        lines = [tag("p", "line", "Your moves"), tag("p", "line")]
    else:
        question = task.question
        lines = [tag("p", "line", "Your answer")]
        board.withhold(task.fact)
    is_tall = not board.whole and board.bounds.width < 1.5 * board.bounds.height
    return tag(
        "article",
        classes(whole=board.whole, tall=is_tall),
        tag.h3(f"{number}. {task.title}"),
        tag.p(question),
        board.picture(task.seat),
        tag("p", "aside", _situation(game, task)),
        lines,
    )


def _answer(number: int, task: Task) -> Markup:
    game, moves = _solved(task)
    steps = game.history(task.seat)[task.start_position.game.node :]
    sums = [entry.text for step in steps for entry in step.entries if "=" in entry.text]
    if isinstance(task, Exercise):
        answer = told(moves) or "No solution is given. Any moves that reach the goal are right."
        mistakes = [wrong.feedback for wrong in task.wrong]
    else:
        answer = str(task.answer)
        mistakes = [f"{wrong}: {feedback}" for wrong, feedback in task.wrong.items()]
        if task.fact.endswith("points"):
            sums += _score_sums(game, task.seat)
    return tag.article(
        tag.h3(f"{number}. {task.title}"),
        tag.p(tag.b(answer)),
        tag.p(task.why),
        tag("p", "aside", " ".join(sums)),
        mistakes and tag("p", "aside", tag.i("For usual mistakes: "), " ".join(mistakes)),
    )


def _score_sums(game: Game, seat: int) -> Iterator[str]:
    """A sentence for each line of the score sheet that gives points."""
    for line in game.score_sheet()[seat]:
        if line.points:
            worked_out = f"{line.sum} = {line.points}" if line.sum else line.points
            yield f"{line.source.capitalize()}: {worked_out}."
