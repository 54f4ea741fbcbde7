"""The table, the boards, the exercises and the rule cards run with no threads and no compiled packages."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PRELUDE = "import json; from tests.widgets.without_compiled_code import restrict, use_the_widgets; restrict()"


def run_restricted(code):
    return subprocess.run([sys.executable, "-c", f"{PRELUDE}; {code}"], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.medium
def test_every_game_can_be_played_and_learned():
    done = run_restricted("print(json.dumps(use_the_widgets()))")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout.splitlines()[-1])
    all_is_well = {"errors": [], "drawn": True, "plotted": True, "solved": True}
    assert found == dict.fromkeys(["navegador", "ships", "resource_hog", "sea_battle"], all_is_well)


@pytest.mark.parametrize(
    ("code", "refusal"),
    [
        ("import numpy", "numpy is not pure Python"),
        ("import rpds", "rpds.rpds is not pure Python"),  # which jsonschema brings, and no list here names
        ("import threading; threading.Thread().start()", "can't start new thread"),
    ],
)
def test_compiled_packages_and_threads_really_are_refused(code, refusal):
    assert refusal in run_restricted(code).stderr
