"""The Mac's launcher in a real shell, among mock Pythons. Of the one for Windows, only its form can be checked here."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs /bin/sh")

NEW = f'exec "{sys.executable}" "$@"'
OLD = f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 6); $2"'
STUB = 'echo "A dialog offers the developer tools." > "$0.was-run"; exit 1'


@pytest.fixture
def launch(tmp_path):
    folder = tmp_path / "Inês's games (2)"
    folder.mkdir()
    launcher = shutil.copy(PROJECT / "start-macos.command", folder)
    (folder / "start.py").write_text("import sys; print('started', sys.argv[1:]); sys.exit(7)")

    def launch(*places):
        """Each place is a folder on PATH, as its programs by name."""
        path = [tmp_path / f"bin {number}" for number in range(len(places))]
        for place, programs in zip(path, places, strict=True):
            place.mkdir()
            (place / "dirname").symlink_to(shutil.which("dirname"))
            for name, script in programs.items():
                (place / name).write_text(f"#!/bin/sh\n{script}\n")
                (place / name).chmod(0o755)
        environment = {"PATH": ":".join(map(str, path))}
        done = subprocess.run([launcher, "my class"], env=environment, cwd="/", capture_output=True, text=True)
        assert not done.stderr
        assert not list(tmp_path.rglob("*.was-run"))
        return done.returncode, done.stdout

    return launch


@posix
@pytest.mark.parametrize(
    "places",
    [
        [{"python3": NEW}],
        [{"python3": OLD, "python3.14": NEW}],
        [{"python3": STUB, "xcode-select": "exit 2"}, {"python3": NEW}],
        [{"python3": NEW, "xcode-select": "exit 0"}],
    ],
)
def test_the_first_python_that_will_do_runs_start_py(launch, places):
    assert launch(*places) == (7, "started ['my class']\n")


@posix
@pytest.mark.parametrize(
    ("programs", "problem"),
    [({}, "has none"), ({"python3": STUB, "xcode-select": "exit 2"}, "has none"), ({"python3": OLD}, "is older")],
)
def test_without_one_it_says_where_to_get_it(launch, programs, problem):
    status, said = launch(programs)
    assert status == 1
    assert f"{problem}.\nDownload it from https://www.python.org/downloads/" in said


@posix
def test_away_from_the_project_it_says_so(launch, tmp_path):
    next(tmp_path.rglob("start.py")).unlink()
    assert "only in the Tabletop Lab folder" in launch({"python3": NEW})[1]


def test_the_batch_file_has_the_line_ends_and_the_labels_that_cmd_needs():
    text = (PROJECT / "start-windows.bat").read_bytes().decode("ascii")
    assert text.count("\n") == text.count("\r\n") > 0
    assert set(re.findall(r"(?:goto |call :)(\w+)", text)) == set(re.findall(r"^:(\w+)", text, flags=re.M))
