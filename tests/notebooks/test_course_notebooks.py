"""What the committed notebooks must hold. nbval runs them; these tests read them."""

import json
import re

import pytest

import games
from games.core.notebooks import NOTEBOOKS, notebooks_in
from games.teaching import course
from widgets.exercises.examples import start_of

PATHS = list(notebooks_in(NOTEBOOKS))
NO_MOVE_SHOWS = {
    "navegador": {"setup.player", "setup.board", "score.assets", "score.sheet", "score.king"},
    "sea_battle": {"setup.grid"},
    "ships": {"setup.edition", "setup.player", "setup.food", "setup.cards"},
    "resource_hog": {"land.edition"},
}
"""For each course: these hold of a position and not of a move, so no ledger entry or refusal cites them."""
LESSONS = [lesson for name in NO_MOVE_SHOWS for lesson in course.lessons(name)]
each_course = pytest.mark.parametrize("name", NO_MOVE_SHOWS)


def cells(path, kind):
    return [cell for cell in json.loads(path.read_text(encoding="utf-8"))["cells"] if cell["cell_type"] == kind]


def source(path, kind="code"):
    return "\n".join("".join(cell["source"]) for cell in cells(path, kind))


def shown(widget, code):
    return re.findall(rf'\b{widget}\("([^"]+)"\)', code)


def rules_met(code):
    """The rules behind each move that these widgets have a learner make, or try and be refused."""
    lines = [(each.start(), each.solution, each.seat) for each in map(games.exercise, shown("Exercise", code))]
    lines += [(each.start(), each.moves, 0) for each in map(games.tour, shown("Coach", code))]
    met = set()
    lessons = map(course.lesson, shown("Examples", code))
    for lesson, example in ((each, example) for each in lessons for example in course.examples(each)):
        game = start_of(lesson, example).start()
        lines.append((game.fork(), example["moves"], None))
        game.play(*example["moves"])
        met |= {game.why_not(move).rule for move in example.get("refused", {})}
    for game, moves, seat in lines:
        before = len(game.history())
        game.play(*moves)
        met |= {entry.rule for step in game.history()[before:] if seat in (None, step.seat) for entry in step.entries}
    return met


def course_code(name, without=""):
    lessons = [lesson for lesson in course.lessons(name) if lesson.id != f"{name}/{without}"]
    return "\n".join(source(NOTEBOOKS / lesson.notebook) for lesson in lessons)


@each_course
def test_every_rule_has_its_card_in_a_lesson(name):
    cards = {
        rule
        for ids in re.findall(r"RuleCard\(([^)]*)\)", course_code(name))
        for rule in re.findall(r'"(\w+\.\w+)"', ids)
    }
    assert cards == set(games.rulebook(name))


@pytest.mark.medium
@each_course
def test_every_rule_that_a_move_can_show_is_met_in_one(name):
    assert rules_met(course_code(name)) == set(games.rulebook(name)) - NO_MOVE_SHOWS[name]


@pytest.mark.medium
@pytest.mark.parametrize(
    ("name", "lesson", "rules"),
    [("navegador", "colonies", {"colony.ship", "colony.workers"}), ("ships", "the-end", {"area.seven", "end.tie"})],
)
def test_leaving_a_lesson_out_leaves_its_rules_unmet(name, lesson, rules):
    assert not rules & rules_met(course_code(name, without=lesson))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_a_lessons_notebook_has_all_its_tasks_and_examples(lesson):
    code = source(NOTEBOOKS / lesson.notebook)
    assert sorted(shown("(?:Exercise|Prediction|Coach|Demonstration)", code)) == sorted(lesson.tasks)
    assert shown("Examples", code) == ([lesson.id] if lesson.topics else [])


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
def test_a_notebook_is_small_opens_on_a_question_and_shows_its_boards(path):
    assert path.stat().st_size < 250_000
    assert "?" in cells(path, "markdown")[0]["source"][0]
    for cell in cells(path, "code"):
        assert cell["execution_count"], "nbval doesn't compare a cell that was never run"
        for output in cell["outputs"]:
            data = {kind: "".join(lines) for kind, lines in output.get("data", {}).items()}
            if re.match(
                "<(Table|Exercise|Prediction|Practice|Examples|Coach|Demonstration)", data.get("text/plain", "")
            ):
                assert '<img src="data:image/svg+xml;base64,' in data["text/html"]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = source(path, "markdown")
    headings = {"#" + heading.replace(" ", "-") for heading in re.findall(r"^#+ (.*)$", prose, flags=re.M)}
    for target in re.findall(r"\]\(([^)]+)\)", prose):
        assert target in headings or (path.parent / target).is_file(), target
