"""start.py with real venv and pip, on a project so small that it installs without an index."""

import ast
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import start

BACKEND = """\
import pathlib, time, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    with open("installs.txt", "a") as installs:
        installs.write("x")
    while pathlib.Path("hold").exists():
        time.sleep(0.05)
    name, info = "tabletop_lab-1-py3-none-any.whl", "tabletop_lab-1.dist-info"
    needs = "Requires-Dist: absent\\n" if "absent" in pathlib.Path("pyproject.toml").read_text() else ""
    with zipfile.ZipFile(pathlib.Path(wheel_directory, name), "w") as wheel:
        wheel.writestr("echo.py", "import sys\\ndef main(): print('lab', sys.argv[1:])")
        wheel.writestr("pytest.py", "import sys\\nprint('pytest', sys.argv[1:])\\nsys.exit(5)")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\\nName: tabletop-lab\\nVersion: 1\\n{needs}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{info}/entry_points.txt", "[console_scripts]\\ntabletop-lab = echo:main\\n")
        wheel.writestr(f"{info}/RECORD", "")
    return name
"""

PYPROJECT = """\
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "tabletop-lab"
version = "1"
dependencies = {}
"""


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        self.environment |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "NO_PROXY": "*", "no_proxy": "*"}
        self.environment["PYTHONIOENCODING"] = "cp1252"  # as for redirected output on Windows
        folder.mkdir()
        shutil.copy(start.__file__, folder)
        (folder / "backend.py").write_text(BACKEND)
        self.depend_on()

    def depend_on(self, *names):
        (self.folder / "pyproject.toml").write_text(PYPROJECT.format(list(names)))

    def launch(self, *arguments):
        command = [sys.executable, self.folder / "start.py", *arguments]
        return subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="cp1252"
        )

    def start(self, *arguments, status=0):
        process = self.launch(*arguments)
        output, _ = process.communicate(timeout=300)
        assert process.returncode == status, output
        assert "Traceback" not in output
        return output

    @property
    def installs(self):
        log = self.folder / "installs.txt"
        return len(log.read_text()) if log.exists() else 0


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "gry w Łodzi")


@pytest.mark.slow
def test_it_installs_once_and_again_only_for_the_tests_a_new_dependency_or_a_move(project):
    assert "the first time only" in project.start()
    assert project.start("my class", "--port=1") == "lab ['my class', '--port=1']\n"
    assert project.installs == 1

    assert "'--dist=loadscope', '-k', 'a b']" in project.start("test", "-k", "a b", status=5)
    assert project.start("test", status=5) == "pytest ['--numprocesses=auto', '--maxprocesses=4', '--dist=loadscope']\n"
    assert project.start() == "lab []\n"
    assert project.installs == 2

    project.depend_on("pip")
    assert "dependencies have changed" in project.start()
    assert project.installs == 3

    project.folder = project.folder.rename(project.folder.with_name("elsewhere"))
    assert "has moved" in project.start()
    assert project.start() == "lab []\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C can't be sent to a single process on Windows")
def test_it_recovers_from_an_interrupted_install_and_then_needs_no_network(project):
    (project.folder / "hold").touch()
    first = project.launch()
    try:
        while not project.installs and first.poll() is None:
            time.sleep(0.05)
        assert "another window" in project.start(status=1)
        first.send_signal(signal.SIGINT)
        output, _ = first.communicate(timeout=60)
    finally:
        (project.folder / "hold").unlink()
    assert first.returncode == 130
    assert output.endswith("Run the same command again to finish setting up.\n")

    output = project.start()
    assert "did not finish" in output
    assert output.endswith("lab []\n")

    project.depend_on("absent")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        project.environment |= {"PIP_NO_INDEX": "0", "PIP_INDEX_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        output = project.start()
    assert "Check the internet connection" in output
    assert output.endswith("already installed.\nlab []\n")


@pytest.mark.slow
def test_an_environment_whose_python_is_gone_is_made_again(project):
    (project.folder / ".venv").mkdir()
    (project.folder / ".venv" / "pyvenv.cfg").write_text("home = gone\n")
    output = project.start()
    assert "doesn't work" in output
    assert output.endswith("lab []\n")


def test_a_folder_with_an_accent_is_found_in_any_code_page(tmp_path, monkeypatch):
    root = tmp_path / "Inês"
    note = root / ".venv/Lib/site-packages/_editable_impl_tabletop_lab.pth"
    note.parent.mkdir(parents=True)
    note.write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start, "VENV", root / ".venv")
    start.write_project_path_in_ascii()
    assert (note.parent / note.read_text(encoding="ascii").strip()).samefile(root)


def test_a_folder_that_is_no_environment_is_left_alone(project):
    notes = project.folder / ".venv" / "notes.txt"
    notes.parent.mkdir()
    notes.touch()
    assert "Move or delete it" in project.start(status=1)
    assert notes.exists()


def test_help_installs_nothing(project):
    assert "python3 start.py test" in project.start("--help")
    assert not (project.folder / ".venv").exists()


@pytest.mark.parametrize(
    ("pretence", "advice"),
    [
        ("sys.version_info = (3, 10, 14)", "needs Python 3.11 or later"),
        ("sys.modules['ensurepip'] = None", f"apt install python3.{sys.version_info.minor}-venv"),
    ],
)
def test_a_python_that_will_not_do_is_told_what_to_install(project, pretence, advice):
    script = str(project.folder / "start.py")
    code = f"import pkgutil, runpy, sys; {pretence}; runpy.run_path({script!r}, run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 1
    assert advice in result.stderr


def test_an_old_python_can_parse_the_file_that_turns_it_away():
    assert ast.parse(Path(start.__file__).read_bytes(), feature_version=(3, 6)).body
