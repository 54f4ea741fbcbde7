"""Set up Tabletop Lab in a folder of its own (.venv), and start it.

python3 start.py                open the first notebook in JupyterLab
python3 start.py test [ARGS]    run the tests; ARGS go to pytest
python3 start.py [ARGS]         any other ARGS go to the tabletop-lab command, such as: simulate ships -o ships.csv
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# An old Python must be able to parse this file in order to get here, so it uses no syntax newer than 3.6.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Tabletop Lab needs Python 3.11 or later, and this is Python {sys.version.split()[0]}.\n"
        "Get a newer one from https://www.python.org/downloads/ and start again."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
COMMAND = PROGRAMS / ("tabletop-lab.exe" if sys.platform == "win32" else "tabletop-lab")
RECORD = VENV / "start.json"  # what is installed, or UNFINISHED while that is changing
LOCK = VENV / "start.lock"
LOG = VENV / "start.log"
# A process for each core. A notebook's cells, like a module's tests, must stay in one.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadscope")

UNFINISHED = {"unfinished": True}
PIP_BEGINS_TO_WRITE = "Installing collected packages"
NETWORK_ERRORS = r"NewConnectionError|ConnectionError|NameResolutionError|ProxyError|Timeout|timed out|SSLError"


class SetupError(Exception):
    """Something that the user can put right."""


def install_settings() -> dict[str, Any]:
    """Everything that calls for a new install when it changes."""
    import tomllib

    try:
        settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise SetupError(f"start.py needs the project's pyproject.toml beside it, and can't read it: {error}") from None
    return {
        key: settings["project"].get(key) for key in ("version", "dependencies", "optional-dependencies", "scripts")
    }


def read_record() -> dict[str, Any] | None:
    """None if start.py has never worked on this environment."""
    try:
        return dict(json.loads(RECORD.read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        return UNFINISHED


def write_record(record: dict[str, Any] | None) -> None:
    if record is None:
        RECORD.unlink()
    else:
        RECORD.write_text(json.dumps(record, indent=2), encoding="utf-8")


def has_packages(requirements: list[str]) -> bool:
    """Whether the environment's Python runs and finds these packages."""
    names = [re.split(r"[^\w.-]", requirement)[0] for requirement in requirements if ";" not in requirement]
    check = f"import tomllib, importlib.metadata as m; list(map(m.version, {names}))"  # tomllib came with 3.11
    try:
        return subprocess.run([PYTHON, "-I", "-c", check], capture_output=True).returncode == 0
    except OSError:
        return False


def reason_to_rebuild(record: dict[str, Any] | None) -> str | None:
    if record is None:
        # Somebody else's environment is added to if it works, and whatever isn't an environment is never emptied.
        if has_packages(["pip"]):
            return None
        if (VENV / "pyvenv.cfg").exists() and not has_packages([]):
            return "The environment in .venv doesn't work, so it is being made again."
        if any(path != LOCK for path in VENV.iterdir()):
            raise SetupError(f"{VENV} is not a Python environment with pip. Move or delete it, and start again.")
        return "Setting up Tabletop Lab. This needs the internet and a few minutes, the first time only."
    if "folder" not in record:
        return "The last set-up did not finish, so it is being done again."
    if record["folder"] != str(ROOT):
        return "The project has moved, so its environment is being made again."
    if not COMMAND.exists() or not has_packages(["pip", *record["recipe"]["dependencies"]]):
        return "The environment in .venv doesn't work, so it is being made again."
    return None


@contextmanager
def setup_lock() -> Iterator[None]:
    """A second start would take a running install for an interrupted one, and delete it."""
    VENV.mkdir(exist_ok=True)
    with LOCK.open("w") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise SetupError("Tabletop Lab is being set up in another window. Let that one finish.") from None
        yield


def read_log() -> str:
    return LOG.read_text(encoding="utf-8", errors="replace")


def progress() -> str:
    log = read_log()
    unpacking = re.search(f"{PIP_BEGINS_TO_WRITE}: (.*)", log)
    if unpacking:
        return f"unpacking {unpacking[1].count(',') + 1} packages"
    packages = re.findall(r"^Collecting ([\w.-]+)", log, re.MULTILINE)
    return f"fetching package {len(packages)}, {packages[-1]}" if packages else "working"


def run_step(title: str, command: list[str]) -> bool:
    """Run a command with its output in the log, and show its progress."""
    terminal = sys.stdout.isatty()
    started = time.monotonic()
    print(f"{title} ...", flush=True)
    with LOG.open("wb") as log:
        process = subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=clean_environment()
        )
    try:
        while True:
            try:
                return process.wait(0.5 if terminal else 10) == 0
            except subprocess.TimeoutExpired:
                line = f"  {time.monotonic() - started:.0f} s: {progress()}"
                print(f"{line:70.70}", end="\r" if terminal else "\n", flush=True)
    finally:
        process.kill()
        process.wait()
        if terminal:
            print("\r" + " " * 70, end="\r", flush=True)


def failure(summary: str) -> SetupError:
    last_lines = "\n".join(f"  {line[:200]}" for line in read_log().strip().splitlines()[-6:])
    return SetupError(f"{last_lines}\n\n{summary}\nThe whole log is in {LOG}")


def make_environment() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        raise SetupError(
            "This Python comes without its venv and ensurepip modules. On Debian or Ubuntu, add them with:\n"
            f"  sudo apt install python3.{sys.version_info.minor}-venv"
        )
    if Path(sys.prefix).resolve() == VENV.resolve():
        raise SetupError("The environment can't be made again by its own Python. Type 'deactivate', and start again.")
    write_record(UNFINISHED)
    for path in VENV.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path not in (RECORD, LOCK):
            path.unlink()
    if not run_step("Making a Python environment in .venv", [sys.executable, "-m", "venv", str(VENV)]):
        raise failure("The environment could not be made.")


def write_project_path_in_ascii() -> None:
    """pip notes the project's folder in UTF-8, but Python 3.11 on Windows reads that note in the local code page."""
    if not str(ROOT).isascii():
        for pattern in ("Lib/site-packages", "lib/*/site-packages"):
            for note in VENV.glob(f"{pattern}/*tabletop_lab.pth"):
                note.write_text(os.path.relpath(ROOT, note.parent) + "\n", encoding="ascii")


def install(wanted: dict[str, Any]) -> None:
    before = read_record()
    write_record(UNFINISHED)
    pip = [str(PYTHON), "-u", "-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--retries=2"]
    title = (
        "Installing JupyterLab, the games and the test tools"
        if wanted["tests"]
        else "Installing JupyterLab and the games"
    )
    installed = False
    try:
        installed = run_step(title, [*pip, "--editable", ".[test]" if wanted["tests"] else "."])
    finally:
        # If pip stopped while still downloading, what worked before still works.
        if not installed and PIP_BEGINS_TO_WRITE not in read_log():
            write_record(before)
    if installed:
        write_project_path_in_ascii()
        write_record(wanted)
    elif re.search(NETWORK_ERRORS, read_log()):
        raise failure("The packages could not be downloaded. Check the internet connection, and start again.")
    else:
        raise failure("The install failed.")


def prepare(tests: bool) -> None:
    wanted = {"folder": str(ROOT), "recipe": install_settings(), "tests": tests}
    with setup_lock():
        record = read_record()
        reason = reason_to_rebuild(record)
        if reason:
            print(reason, flush=True)
            make_environment()
            install(wanted)
        elif record is None or (tests and not record["tests"]):
            install(wanted)
        elif record["recipe"] != wanted["recipe"]:
            print("The project's dependencies have changed.", flush=True)
            try:
                install(wanted)
            except SetupError as error:
                if tests or read_record() != record:
                    raise
                # A class without internet is better served by yesterday's packages than by an error.
                print(f"{error}\nGoing on with the packages that are already installed.", file=sys.stderr)


def clean_environment() -> dict[str, str]:
    """As if .venv were activated, and without the settings that would mix another Python's packages into it."""
    foreign = ("PYTHONHOME", "PYTHONPATH", "PIP_PREFIX", "PIP_TARGET")
    kept = {name: value for name, value in os.environ.items() if name not in foreign}
    return kept | {"PATH": f"{PROGRAMS}{os.pathsep}{kept.get('PATH', '')}", "VIRTUAL_ENV": str(VENV), "PIP_USER": "0"}


def run_in_venv(command: list[str]) -> int:
    sys.stdout.flush()
    if os.name == "posix":
        os.execve(command[0], command, clean_environment())
    # Windows has no true exec. Ctrl+C reaches the child too, so leave it to the child and wait.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=clean_environment())


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__, flush=True)
        return subprocess.call([COMMAND, "--help"]) if has_packages(["tabletop-lab"]) else 0
    tests = arguments[:1] == ["test"]
    try:
        prepare(tests)
        if tests:
            os.chdir(ROOT)
            return run_in_venv([str(PYTHON), "-m", "pytest", *IN_PARALLEL, *arguments[1:]])
        return run_in_venv([str(COMMAND), *arguments])
    except SetupError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"Tabletop Lab could not be set up in {VENV}: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to finish setting up.", file=sys.stderr)
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
