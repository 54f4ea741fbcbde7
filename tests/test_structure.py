"""The imports of games/ and widgets/ keep to the layers in docs/architecture.md. Those inside functions count too.

The layers are the rows of the first table under the heading "Layers", the lowest at the top. A row's first cell has
paths in backticks. A module belongs to the longest path that holds it, and may import only from that path and from
earlier rows. So two paths of one row may not import each other.
"""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath

import pytest

ROOT = Path(__file__).parents[1]
GAMES = ["navegador", "ships", "resource_hog", "sea_battle"]
MAY_KNOW_ANY_GAME = ["games/minigames", "widgets/boards/minigames", "widgets/classroom/debriefs"]


def read_layers(markdown):
    """The row number of each path in the table."""
    table = re.search(r"^#+ Layers\n(?:(?![|#]).*\n)*((?:\|.*\n)+)", markdown, flags=re.MULTILINE)
    assert table, 'There is no table under a heading "Layers".'
    rows = table[1].splitlines()[2:]
    first_cells = [row.split("|")[1] for row in rows]
    return {path: row for row, cell in enumerate(first_cells) for path in re.findall(r"`([^`]+?)/?`", cell)}


def module_name(file):
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def read_imports(sources):
    """For each file, the other files of `sources` that it imports."""
    files = {module_name(file): file for file in sources}
    imports = {file: set() for file in sources}
    for file, source in sources.items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                imports[file] |= {files[alias.name] for alias in node.names if alias.name in files}
            elif isinstance(node, ast.ImportFrom):
                parents = PurePosixPath(file).parts[: -node.level] if node.level else ()
                package = ".".join(filter(None, [*parents, node.module]))
                found = (files.get(f"{package}.{alias.name}", files.get(package)) for alias in node.names)
                imports[file] |= set(filter(None, found))
    return imports


def is_inside(file, *paths):
    return any(PurePosixPath(file).is_relative_to(path) for path in paths)


def layer_faults(imports, layers):
    """A sentence for each file that is in no layer, and for each import that is not from a lower one."""
    homes = {file: max((path for path in layers if is_inside(file, path)), key=len, default=None) for file in imports}
    faults = [f"{file} is in no layer" for file, home in homes.items() if home is None]
    for file, others in imports.items():
        for other in sorted(others):
            home = homes[file]
            other_home = homes[other]
            if home and other_home and home != other_home and layers[other_home] >= layers[home]:
                faults.append(f"{file} imports {other}, which is not below it")
    return faults


def game_faults(imports):
    """A sentence for each import of one game, or of its board, by code that is meant for every game."""
    faults = []
    for game in GAMES:
        own = [f"games/{game}", f"widgets/boards/{game}", f"widgets/{game}"]
        for file, others in imports.items():
            if not is_inside(file, *own, *MAY_KNOW_ANY_GAME):
                faults += [f"{file} imports {other}" for other in sorted(others) if is_inside(other, *own)]
    return faults


def check_no_circle(imports):
    TopologicalSorter(imports).prepare()


@pytest.fixture(scope="module")
def layers():
    return read_layers((ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def imports():
    files = [file for package in ("games", "widgets") for file in (ROOT / package).rglob("*.py")]
    return read_imports({file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8") for file in files})


def test_every_file_is_in_a_layer_and_imports_only_from_below(imports, layers):
    assert layer_faults(imports, layers) == []


def test_every_path_in_the_table_exists_and_none_takes_in_a_whole_package(layers):
    assert [path for path in layers if not (ROOT / path).exists()] == []
    assert not layers.keys() & {"games", "widgets"}


def test_code_for_every_game_imports_no_particular_game(imports):
    assert game_faults(imports) == []


def test_no_imports_run_in_a_circle(imports):
    check_no_circle(imports)


# The checks themselves


@pytest.mark.parametrize(
    ("file", "source", "other"),
    [
        ("games/core/wrong.py", "import widgets.markup", "widgets/markup.py"),
        ("games/core/wrong.py", "from games import Game", "games/__init__.py"),
        ("games/ships/wrong.py", "from games.navegador import state", "games/navegador/state.py"),
        ("widgets/boards/wrong.py", "def draw():\n    from widgets.table import Table", "widgets/table/__init__.py"),
        ("widgets/table/wrong.py", "from ..lab.what_if import WhatIf", "widgets/lab/what_if.py"),
    ],
)
def test_a_wrong_import_is_caught(layers, file, source, other):
    found = read_imports({file: source, other: ""})
    assert layer_faults(found, layers) == [f"{file} imports {other}, which is not below it"]


def test_a_package_that_is_in_no_layer_is_caught(layers):
    found = read_imports({"widgets/extras/__init__.py": ""})
    assert layer_faults(found, layers) == ["widgets/extras/__init__.py is in no layer"]


def test_a_table_that_imports_one_game_is_caught():
    found = read_imports({"widgets/table/wrong.py": "import games.ships", "games/ships/__init__.py": ""})
    assert game_faults(found) == ["widgets/table/wrong.py imports games/ships/__init__.py"]


def test_a_circle_is_caught():
    found = read_imports({"games/a.py": "import games.b", "games/b.py": "from games import a"})
    with pytest.raises(CycleError):
        check_no_circle(found)
