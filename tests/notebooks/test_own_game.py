"""The game that notebooks/your-own-game.ipynb writes in its cells, and the defaults that keep it short."""

import json

import pytest

import games
from games import bots
from games.core import registry
from games.core.notebooks import NOTEBOOKS
from tests.widgets.shown import text, whole
from widgets import Table

CELLS = json.loads((NOTEBOOKS / "your-own-game.ipynb").read_text(encoding="utf-8"))["cells"]
CODE = ["".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code"]
RULES = "\n".join(CODE[:2])


@pytest.fixture
def cells():
    names = {"__name__": "__main__"}
    exec(RULES, names)
    yield names
    registry.remove("rock_pools")


def test_it_takes_no_more_lines_than_the_page_says():
    assert len(RULES.splitlines()) <= 50


@pytest.mark.medium
def test_it_is_played_undone_saved_and_finished(cells, tmp_path):
    pools = [[1] * 5, [2] * 5, [9, 3, None, 3, -5], [4] * 5, [9, 1, 1, 1, 1]]
    table = Table(games.new("rock_pools", position={"pools": pools}), bots={1: "greedy"}, pace=0)
    assert whole(table).values("data-move") == ["take 3 1", "take 3 2", "take 3 4", "take 3 5"]
    table.act("move", "take 3 1")
    table.wait()
    assert table.game.scores() == [9, 9]
    table.act("undo")
    assert "93·3-5" in text(table.pane_board)
    game = games.load(table.game.save(tmp_path / "pools.json"))
    assert game.why_not("take 1 1").reason == "Ana must keep to the crab's row."
    assert bots.play_out(game, ["search", "random"]).winners() == [0]


def test_its_board_plays_each_legal_move(cells):
    exec(next(code for code in CODE if "class Beach" in code).rpartition("\n")[0], cells)
    table = Table(games.new("rock_pools", seed=1), panes=["prompt", "board"])
    assert whole(table).values("data-move") == table.game.moves()


@pytest.mark.medium
def test_the_contract_finds_the_fault_that_the_page_suggests(cells):
    exec("import random\n" + RULES.replace('chance.draw("pool", finds)', "random.choice(finds)"), cells)
    with pytest.raises(AssertionError, match="another process plays another game"):
        games.check_contract("rock_pools", positions=1)


SLIPS = [
    (
        "        row, column = state[",
        "        state = self.copy(state)\n        row, column = state[",
        "no move changed",
    ),
    ('Note("turn.take", "That pool is empty.")', '"Empty."', "refuse gives 'Empty.', not a Note"),
    ('{"bucket": points} for', "points for", r"scores gives \[0, 0\], not a dict for each seat"),
    ('draw("pool", finds)', 'draw("pool", 6)', r"list of options, such as range\(1, 7\), not 6"),
    (", found=found", "", "needs 'found'. Give it by name"),
    ('Move("take", row, column)', 'f"take {row} {column}"', "all_moves lists 'take 1 1' as plain text"),
    ("    def setup", "    seats = 2\n\n    def setup", r"RockPools.seats must be a range, .* not 2"),
]


@pytest.mark.parametrize(("right", "wrong", "complaint"), SLIPS, ids=[slip[2][:16] for slip in SLIPS])
def test_a_first_author_is_told_what_is_wrong(cells, right, wrong, complaint):
    assert RULES.count(right) == 1
    with pytest.raises((AssertionError, TypeError, games.GameError), match=complaint):
        exec(RULES.replace(right, wrong) + "\ngames.check_contract('rock_pools', most_moves=9, positions=1)", cells)


def test_mistakes_are_named(cells):
    with pytest.raises(games.GameError, match=r"position\.turn must be a number, not 'x'"):
        games.new("rock_pools", position={"turn": "x"})
    with pytest.raises(games.GameError, match="Half still needs all_moves, apply, refuse, scores and to_move"):
        games.register("half", type("Half", (games.Rules,), {"setup": lambda self, chance: {}}), rulebook={})
    games.register("rock_pools", cells["RockPools"], edition=cells["edition"], rulebook={"walk": "Walk."})
    with pytest.raises(games.GameError, match=r"as in 'turn\.walk'"):
        games.rulebook("rock_pools")
