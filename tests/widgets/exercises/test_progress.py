"""Progress tells unaided work from hinted and from shown, in a learner's own file and in a class's."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.widgets.shown import Page, text
from widgets import Exercise, Prediction, Progress, home, host
from widgets.classroom.record.roster import Roster
from widgets.classroom.record.store import Store
from widgets.classroom.tries import Grade, StudentRecord, class_progress, grades

SAMPLES = Path(__file__).parents[2] / "samples"
EXERCISE, PREDICTION = "navegador/three-free", "navegador/four-gold"


@pytest.fixture
def in_class(tmp_path):
    """The student of the version-1 sample who joined last."""
    file = shutil.copy(SAMPLES / "class-schema-1.sqlite", tmp_path / "class.sqlite")
    with closing(sqlite3.connect(file)) as old, old:
        [(student,)] = old.execute("SELECT max(id) FROM students")
        old.execute("DELETE FROM tries")
        old.execute("INSERT INTO tries VALUES (?, 'navegador/full-fleet', ?, 1)", (student, BY_PRIVILEGE))
    Store(file, create=True).close()
    with host.using(host.Host(home=tmp_path / "student", record=StudentRecord(file, student))) as own:
        yield own.record


BY_PRIVILEGE = json.dumps(["go privilege", "privilege shipyards"])


@pytest.fixture(params=["alone", "in a class"])
def help_with(request):
    if request.param == "in a class":
        request.getfixturevalue("in_class")
    return lambda task: home.record().completed().get(task)


def solve(widget):
    for move in widget.exercise.solution:
        widget.act("move", move)
    assert widget.verdict.solved


def hint(widget, times):
    for _ in range(times):
        widget.act("hint")


def use_sample(version):
    home.home().mkdir(exist_ok=True)
    return shutil.copy(SAMPLES / f"progress-format-{version}.json", home.home() / "progress.json")


@pytest.mark.parametrize(("hints", "help"), [(0, "unaided"), (1, "hinted"), (2, "hinted"), (3, "shown")])
@pytest.mark.parametrize("then", ["at once", "try again", "a new widget"])
def test_help_counts_however_the_exercise_is_begun_again(help_with, hints, help, then):
    widget = Exercise(EXERCISE)
    hint(widget, hints)
    assert help_with(EXERCISE) is None
    if then == "try again":
        widget.act("move", "go market1")
        widget.act("again")
    elif then == "a new widget":
        widget = Exercise(EXERCISE)
    solve(widget)
    assert help_with(EXERCISE) == help
    assert (
        Page(widget.pane_lead).values("data-help") == Page(Exercise(EXERCISE).pane_lead).values("data-help") == [help]
    )


def test_help_in_one_widget_counts_in_another_that_was_open_already(help_with):
    one, other = Exercise(EXERCISE), Exercise(EXERCISE)
    hint(one, 3)
    hint(other, 1)
    solve(other)
    assert help_with(EXERCISE) == "shown"


@pytest.mark.parametrize(("first", "second", "help"), [(0, 3, "unaided"), (3, 0, "shown")])
def test_only_the_first_solving_counts(help_with, first, second, help):
    for hints in (first, second):
        widget = Exercise(EXERCISE)
        hint(widget, hints)
        solve(widget)
    assert help_with(EXERCISE) == help


@pytest.mark.parametrize(
    ("guesses", "help"), [(["280"], "unaided"), (["lots", "280"], "unaided"), (["1", "280"], "shown")]
)
@pytest.mark.parametrize("anew", [False, True])
def test_a_prediction_whose_answer_was_told_counts_as_shown(help_with, guesses, help, anew):
    widget = Prediction(PREDICTION)
    for guess in guesses:
        widget.act("guess", guess=guess)
        widget = Prediction(PREDICTION) if anew else widget
        widget.act("again")
    assert help_with(PREDICTION) == help
    assert Page(Prediction(PREDICTION).pane_lead).values("data-help") == [help]


def test_a_hint_that_could_not_be_kept_still_counts():
    file = Path(use_sample(1))
    widget, kept = Exercise("navegador/cheap-hands"), file.read_text()
    file.write_text("{oops")
    hint(widget, 1)
    file.write_text(kept)
    solve(widget)
    assert home.record().completed()["navegador/cheap-hands"] == "hinted"


def test_format_1_is_kept_whole_and_written_as_format_2():
    file = Path(use_sample(1))
    assert "Done, help not recorded" in text(Exercise(EXERCISE).pane_lead)
    hint(Exercise("navegador/burn-a-ship"), 1)
    assert json.loads(file.read_text()) == {
        "format": 2,
        "done": {"navegador/first-game": "unknown", "navegador/three-free": "unknown"},
        "helped": {"navegador/burn-a-ship": "hinted"},
    }


def test_format_2_shows_in_the_course_and_in_a_reopened_lesson():
    use_sample(2)
    assert "3 of 5 done (1 with a hint, 1 after seeing the answer)" in text(Progress("navegador").pane_body)
    assert "Done, without help" in text(Exercise("navegador/first-field").pane_lead)
    widget = Exercise("navegador/burn-a-ship")
    assert "Done" not in text(widget.pane_lead)
    solve(widget)
    assert "Done, after seeing the answer" in text(widget.pane_lead)


def test_the_teacher_reads_tries_and_help(in_class):
    widget = Exercise(EXERCISE)
    hint(widget, 3)
    solve(widget)
    hint(Exercise("navegador/burn-a-ship"), 1)
    with closing(Store(in_class.file)) as store:
        name = next(student.name for student in Roster(store).students() if student.id == in_class.student)
    rows = class_progress(in_class.file).query("student == @name", local_dict={"name": name}).set_index("task")
    told = rows[["tries", "solved", "help"]].T.to_dict("list")
    assert told[EXERCISE] == [1, True, "shown"]
    assert told["navegador/burn-a-ship"] == [0, False, "hinted"]
    assert told[PREDICTION] == [0, False, ""]


def test_an_answer_in_a_file_of_version_1_keeps_its_grade_and_a_new_one_must_meet_the_point(in_class):
    home.keep_try("navegador/sell-on", ["go privilege", "scrap portugal", "privilege churches"])
    with closing(Store(in_class.file)) as store:
        assert grades(store, in_class.student) == {
            "navegador/full-fleet": Grade(1, True, "unknown"),
            "navegador/sell-on": Grade(1, False, "unaided"),
        }


WRITER = """
import sys
from widgets import home
print(flush=True)
input()
for number in range(25):
    home.keep_try(f"{sys.argv[1]}/{number}", [])
    home.change_box("navegador", {f"{sys.argv[1]}.{number}": number})
"""


@pytest.mark.medium
def test_kernels_that_write_at_once_lose_nothing():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": SAMPLES.parent.parent}
    kernels = [subprocess.Popen([sys.executable, "-c", WRITER, name], **pipes) for name in "abc"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    assert [kernel.returncode for kernel in kernels] == [0, 0, 0]
    assert len(home.completed()) == len(home.my_box("navegador")) == 3 * 25


def own_exercise(folder, check, hint="Go there."):
    folder.mkdir(exist_ok=True)
    lines = ['game = "navegador"', "[exercises.one]", 'goal = "Do it."', f'check = "{check}"', f'hints = ["{hint}"]']
    (folder / "mine.toml").write_text("\n".join(lines), encoding="utf-8")
    return Exercise(folder / "mine.toml")


def is_done(widget):
    return "✓ Done" in widget.pane_lead


def test_two_files_of_one_name_have_their_own_marks(tmp_path):
    first = own_exercise(tmp_path / "ana", "me.workers >= 4")
    first.act("move", "go workers")
    first.act("move", "recruit 1")
    assert not is_done(own_exercise(tmp_path / "rui", "me.ships >= 3"))
    assert is_done(own_exercise(tmp_path / "moved", "me.workers >= 4", hint="A better hint."))


def test_a_mark_that_the_release_kept_for_a_users_exercise_still_shows(tmp_path):
    home.keep_try("mine.toml/one", [])
    assert is_done(own_exercise(tmp_path / "ana", "me.workers >= 4"))


@pytest.mark.parametrize("emptied", [b"", b"\xef\xbb\xbf\r\n"])
def test_an_emptied_file_starts_afresh(emptied):
    home.home().mkdir(parents=True, exist_ok=True)
    for name in ("progress.json", "navegador-box.json"):
        (home.home() / name).write_bytes(emptied)
    home.keep_try("navegador/toll", [])
    assert (home.completed(), home.my_box("navegador")) == ({"navegador/toll"}, {})
