"""Outside games, each test in a new Python, since plug-ins are loaded once."""

import json
import os
import subprocess
import sys

import pytest

import games
from tests.pyproject import PROJECT

pytestmark = pytest.mark.medium

OURS = games.names()
COUNTING = """
import games

class Counting(games.Rules):
    def setup(self, chance):
        return {"turn": 1}

    def to_move(self, state):
        return None if state["turn"] > 4 else state["turn"] % 2

    def all_moves(self):
        return [games.Move("count")]

    def refuse(self, state, move):
        return games.Note("turn.count", "The game is over.") if state["turn"] > 4 else None

    def apply(self, state, move, chance, ledger):
        state["turn"] += 1

    def scores(self, state):
        return [{"counted": 7}, {"counted": 3}]

def add(name, **more):
    games.register(name, Counting, rulebook={"turn.count": "Count."}, **more)
"""
NAMES = "import games; print(games.names())"
COMMAND = "import sys; from widgets.app.command import main; sys.exit(main())"


class Computer:
    """A folder to work in, and one of installed packages."""

    def __init__(self, folder):
        self.folder = folder
        self.packages = folder / "packages"
        self.packages.mkdir()

    def install(self, name, code):
        file = self.packages / f"{name.replace('.', '/')}.py"
        file.parent.mkdir(exist_ok=True)
        file.write_text(COUNTING + code)
        about = self.packages / f"{name}_game-1.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Name: {name}-game\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[tabletop_lab.games]\n{name} = {name}\n")

    def python(self, code, *words):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(PROJECT), str(self.packages)])}
        command = [sys.executable, "-P", "-c", code, *words]
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=200)


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def listed(*more):
    return f"{sorted([*OURS, *more])}\n"


def test_an_installed_game_is_found_when_it_is_needed_and_not_before(computer):
    computer.install("counting", "add('counting')")
    done = computer.python(
        "import sys, games; games.new('ships').moves()\n"
        "assert not {'counting', 'importlib.metadata'} & set(sys.modules)\n"
        "print(games.new('counting').scores())"
    )
    assert (done.stdout, done.stderr) == ("[7, 3]\n", "")


def test_a_plugin_may_be_imported_first_and_may_ask_for_the_games_as_it_loads(computer):
    computer.install("first", "games.names(); add('first')")
    computer.install("second", "games.names(); add('second')")
    done = computer.python(f"import second; {NAMES}")
    assert (done.stdout, done.stderr) == (listed("first", "second"), "")


BROKEN = {
    "crashes": ("add('half'); 1 / 0", "ZeroDivisionError: division by zero (", "crashes.py, line 25)"),
    "exits": ("raise SystemExit('bye')", "SystemExit: bye"),
    "misspelt": ("def (", "SyntaxError", "misspelt.py, line 25"),
    "empty": ("", "registers no game"),
    "thief": ("add('Navegador')", "Tabletop Lab already has a game named 'navegador'"),
    "twin": ("add('good')", "'good' already has a game named 'good'"),
    "edition": ("add('numbered', edition='absent.toml')", "absent.toml"),
    "course": ("add('taught', course='absent')", "There is no folder"),
    "lesson": ("add('taught', course='bad')", "01.toml"),
    "folder": ("add('lab', notebooks='bad')", "already has a folder of notebooks named 'lab'"),
    "climbs": ("add('../up', notebooks='bad')", "can't name a folder"),
}


def test_each_broken_plugin_is_named_and_left_out_and_the_other_games_work(computer):
    computer.install("good", "add('good')")
    (computer.folder / "bad").mkdir()
    (computer.folder / "bad/01.toml").write_text("game = ")
    for name, (code, *_) in BROKEN.items():
        computer.install(name, code)
    done = computer.python(f"{NAMES}; print(type(games.new('navegador').rules).__name__)")
    assert done.stdout == listed("good") + "Navegador\n"
    lines = done.stderr.splitlines()
    assert len(lines) == len(BROKEN)
    for line, (name, (_, *causes)) in zip(lines, sorted(BROKEN.items()), strict=True):
        assert line.startswith(f"Can't load the plug-in '{name}' of the package '{name}-game'.")
        assert [cause for cause in causes if cause not in line] == []


def test_a_plugin_that_is_imported_by_hand_cannot_replace_a_game_but_a_notebook_can(computer):
    computer.install("counting", "add('counting')")
    (computer.packages / "thief.py").write_text(COUNTING + "add('ships')")
    assert "Tabletop Lab already has a game named 'ships'" in computer.python("import thief").stderr
    done = computer.python(COUNTING + "add('counting', title='Mine'); games.names()\nprint(games.new('counting'))")
    assert ("Mine" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize("shared", ["namespace", "package"])
def test_plugins_that_share_a_package_cannot_replace_each_others_games(computer, shared):
    computer.install("club.first", "add('dice', title='First')")
    computer.install("club.second", "add('extra'); add('dice', title='Second')")
    if shared == "package":
        (computer.packages / "club/__init__.py").touch()
    done = computer.python(f"{NAMES}; print(games.new('dice').spec.title)")
    assert done.stdout == listed("dice") + "First\n"
    assert done.stderr.startswith("Can't load the plug-in 'club.second'")
    assert "already has a game named 'dice'" in done.stderr


def test_a_plugin_in_a_namespace_owns_only_its_own_games(computer):
    computer.install("club.broken", "import club.good; 1 / 0")
    computer.install("club.good", "add('dice')")
    (computer.packages / "club/thief.py").write_text(COUNTING + "add('dice')")
    done = computer.python(f"{NAMES}; import club.thief")
    assert done.stdout == listed("dice")
    assert "'club.good' already has a game named 'dice'" in done.stderr


def test_a_relative_path_is_found_beside_the_file_or_here_and_stays_found_in_another_folder(computer):
    computer.install("counting", "add('near', edition='near.toml'); add('here', edition='here.toml')")
    (computer.packages / "near.toml").write_text("[turn]\nmost = 4")
    (computer.folder / "here.toml").write_text("[turn]\nmost = 5")
    done = computer.python(
        "import os, counting, games; os.chdir('..')\n"
        "print([games.edition(name)['turn.most'] for name in ('near', 'here')])"
    )
    assert (done.stdout, done.stderr) == ("[4, 5]\n", "")


def test_a_loaded_file_that_registers_no_game_is_named(computer):
    (computer.folder / "idle.py").write_text(COUNTING + "if __name__ == '__main__': add('mine')")
    (computer.folder / "mine.py").write_text(COUNTING + "add('mine')")
    assert "No game was registered by 'idle.py'." in computer.python(COMMAND, "--load", "idle.py", "--help").stderr
    assert computer.python(COMMAND, "--load", "idle.py", "mine.py", "--help").stderr == ""


def test_a_broken_board_or_scenario_is_named_and_the_desk_keeps_the_other_games(computer):
    computer.install("counting", "add('counting', board='counting:Bord', scenarios='absent')")
    done = computer.python(
        "import games; from widgets.classroom.scenario import scenarios\n"
        "assert {'market', 'navegador', 'counting'} <= scenarios().keys() == scenarios().keys()\n"
        "games.new('counting').spec.board_class()"
    )
    assert done.stderr.count("Can't load the scenarios of Counting. ModuleNotFoundError") == 1
    assert "GameError: The board of Counting, 'counting:Bord', can't be imported." in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        "--load mine/one.py mine/two.py simulate two",
        "--load=mine/one.py simulate two --load mine/two.py",
    ],
)
def test_load_makes_a_file_known_to_simulate(computer, words):
    (computer.folder / "mine").mkdir()
    (computer.folder / "mine/one.py").write_text(COUNTING + "add('one')")
    (computer.folder / "mine/two.py").write_text("import one\none.add('two')")
    done = computer.python(COMMAND, *words.split(), "--games=2", "--bots=random", "--workers=1")
    assert [row.split(",")[4] for row in done.stdout.splitlines()] == ["score", "7", "3", "7", "3"]


def test_workers_know_the_loaded_games_and_do_not_repeat_a_complaint(computer):
    computer.install("crashes", "1 / 0")
    # Rules that ask for another game, as a minigame's do, need it to be registered where they run.
    asking = "Counting.scores = lambda self, state: [{'games': len(games.names())}] * 2\nadd('mine')"
    (computer.folder / "mine.py").write_text(COUNTING + asking)
    done = computer.python(COMMAND, "--load", "mine.py", "simulate", "mine", "-n2", "--bots=random", "--workers=2")
    assert [row.split(",")[4] for row in done.stdout.splitlines()[1:]] == [str(len(OURS) + 1)] * 4
    assert done.stderr.count("Can't load the plug-in 'crashes'") == 1


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("absent.py", None, "There is no such file."),
        ("packages", None, "It is a folder."),
        ("rules.toml", "", "must end in .py"),
        ("random.py", "", "Python already has another module named 'random'"),
        ("mine.py", "import games\nundefined", "NameError: name 'undefined' is not defined"),
        ("mine.py", COUNTING + "add('ships')", "Tabletop Lab already has a game named 'ships'"),
    ],
    ids=["absent", "folder", "not python", "name taken", "crashes", "game taken"],
)
def test_a_file_that_cannot_be_loaded_stops_the_command(computer, name, code, cause):
    if code is not None:
        (computer.folder / name).write_text(code)
    done = computer.python(COMMAND, "--load", name, "--no-browser", "no such folder")
    assert done.returncode == 2
    assert done.stderr.startswith(f"Error: Can't load the file '{name}'.")
    assert cause in done.stderr


def test_a_save_or_a_transcript_of_a_game_that_is_not_installed_says_so(tmp_path):
    game = games.new("ships", seed=1)
    (tmp_path / "save.json").write_text(json.dumps(game.dump() | {"game": "shops"}))
    with pytest.raises(games.GameError, match=r"save\.json.*'shops'.*not installed here.*--load"):
        games.load(tmp_path / "save.json")
    with pytest.raises(games.GameError, match=r"'orchard'.*not installed here"):
        games.from_transcript(games.to_transcript(game).replace("game: ships", "game: orchard"))
