"""Exercises on paper: the questions with room to write, and then the answers on pages of their own."""

from collections.abc import Iterator, Sequence
from itertools import count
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
    title: str
    tasks: list[Task]


def sections_of(address: str) -> list[Section]:
    """A game's course or a file; or, after a slash, one lesson or one question of it."""
    source, name = course.split(address) if "/" in address else (address, None)
    lessons = course.lessons(source)
    names = {key.partition("/")[2]: key for lesson in lessons for key in _ids(lesson)}
    if name is not None:
        whole = {lesson.id.partition("/")[2]: lesson for lesson in lessons}
        if found := matching(name, whole):
            lessons, name = [whole[found]], None
        elif not (found := matching(name, names)):
            raise GameError(unknown("lesson or exercise", name, [*whole, *names]))
        else:
            name = names[found]
    sections = [Section(lesson.title, list(tasks_of(lesson, name))) for lesson in lessons]
    if not any(section.tasks for section in sections):
        raise GameError(f"{address!r} has no exercises or predictions.")
    return [section for section in sections if section.tasks]


def _ids(lesson: course.Lesson) -> list[str]:
    return [*lesson.items["predictions"], *lesson.items["exercises"]]


def tasks_of(lesson: course.Lesson, only: str | None = None) -> Iterator[Task]:
    for key, item in lesson.items["predictions"].items():
        if only in (None, key):
            yield Prediction.read(lesson.game, key, item)
    for key, item in lesson.items["exercises"].items():
        if only in (None, key):
            yield Exercise.read(lesson.game, key, item)


def worksheet_page(sections: Sequence[Section], answers: bool = True) -> str:
    tasks = [task for section in sections for task in section.tasks]
    specs = [task.setting.game.spec for task in tasks]
    title = f"{listing(dict.fromkeys(spec.title for spec in specs))} worksheet"
    numbers = count(1)
    body: list[Content] = [
        tag.header(tag.h1(title), tag("p", "name", "Name"), tag("p", "name", "Date")),
        [
            [
                section.title and tag.h2(section.title),
                _reminders(section.tasks),
                [_question(next(numbers), task) for task in section.tasks],
            ]
            for section in sections
        ],
    ]
    key = None
    if answers:
        listed = tag.div([_answer(number, task) for number, task in enumerate(tasks, 1)])
        key = tag("section", "key", tag.h1(f"{title}: answers"), listed)
    return handout_html(
        title, body, [spec.credit for spec in specs], css=asset("app/export/worksheet.css"), appendix=key
    )


def _solved(task: Task) -> tuple[Game, list[str]]:
    """The game after the answer's moves, and those moves in words."""
    game, words = task.start(), []
    for move in task.solution if isinstance(task, Exercise) else task.moves:
        mover = "" if game.to_move == task.seat else f"{game.players[game.to_move or 0]}: "
        words.append(mover + game.describe(move))
        game.play(move)
    return game, words


def _reminders(tasks: Sequence[Task]) -> Content:
    """Paper can't say why a move is refused, so the rules that the answers turn on come first."""
    briefs: dict[str, str] = {}
    for task in tasks:
        game, _ = _solved(task)
        met = {entry.rule for step in game.history()[task.setting.game.node :] for entry in step.entries}
        briefs |= {rule.brief: rule.title for rule in game.rulebook.values() if rule.id in met and rule.brief}
    items = [tag.li(tag.i(f"{title}. "), brief) for brief, title in briefs.items()]
    return items and tag("div", "reminders", tag.b("Remember"), tag.ul(items))


def _holdings(game: Game, seat: int) -> str:
    units = game.rules.units
    held = [
        counted(n, units.get(name, f"{name}/{name}")) for name, n in game.rules.holdings(game.state, seat).items() if n
    ]
    return f" You have {listing(held)}." if held else ""


def _question(number: int, task: Task) -> Markup:
    game, is_exercise = task.start(), isinstance(task, Exercise)
    board = board_for(game, task.setting.parts, task.setting.point)
    board.withhold(None if isinstance(task, Exercise) else task.fact)
    scores = ", ".join(f"{name} {points}" for name, points in zip(game.players, game.scores(), strict=True))
    lines = [tag("p", "line", "Your moves"), tag("p", "line")] if is_exercise else tag("p", "line", "Your answer")
    return tag(
        "article",
        classes(whole=board.whole, tall=not board.whole and board.bounds.width < 1.5 * board.bounds.height),
        tag.h3(f"{number}. {task.title}"),
        tag.p(task.goal if isinstance(task, Exercise) else task.question),
        board.picture(task.seat),
        tag(
            "p",
            "aside",
            f"You are {game.players[task.seat]}.{_holdings(game, task.seat)}",
            is_exercise and f" Points: {scores}.",
        ),
        lines,
    )


def _answer(number: int, task: Task) -> Markup:
    game, moves = _solved(task)
    steps = game.history(task.seat)[task.setting.game.node :]
    sums = [entry.text for step in steps for entry in step.entries if "=" in entry.text]
    if isinstance(task, Exercise):
        answer = told(moves) or "No solution is given. Any moves that reach the goal are right."
        slips = [wrong.feedback for wrong in task.wrong]
    else:
        answer, slips = str(task.answer), [f"{wrong}: {feedback}" for wrong, feedback in task.wrong.items()]
        if task.fact.endswith("points"):
            lines = [line for line in game.score_sheet()[task.seat] if line.points]
            sums += [f"{it.source.capitalize()}: {it.sum and f'{it.sum} = '}{it.points}." for it in lines]
    return tag.article(
        tag.h3(f"{number}. {task.title}"),
        tag.p(tag.b(answer)),
        tag.p(task.why),
        tag("p", "aside", " ".join(sums)),
        slips and tag("p", "aside", tag.i("For usual mistakes: "), " ".join(slips)),
    )
