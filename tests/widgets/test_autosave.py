import errno
import json
import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import pytest

import games
from tests.widgets.reading import Page, text
from widgets import Demonstration, Table
from widgets.table import autosave

ROOT = Path(__file__).parents[2]


def cell(seed=1, **options):
    """What running the notebook's cell gives, in this kernel or the next."""
    return Table(games.new("navegador", 2, seed), **{"pace": 0} | options)


def played(*moves, **options):
    table = cell(**options)
    for move in moves:
        table.act("move", move)
    table.wait()
    return table


def files():
    return sorted(autosave.folder().glob("*.json"))


def moves(game):
    return [str(step.move) for step in game.history()]


def resume(table):
    [name] = Page(table.pane_coach).values("data-value")
    table.act("kept", name)


def test_each_move_undo_and_comment_is_on_the_disk_when_the_click_returns():
    table = played("go ships")
    [file] = files()
    assert moves(games.load(file)) == ["go ships"]
    table.game.play("launch 1")
    table.game.comment("Cheap.")
    table.game.undo()
    kept = games.load(file)
    assert (moves(kept), kept.can_redo, list(kept.comments().values())) == (["go ships"], True, ["Cheap."])


@pytest.mark.parametrize("seed", [1, None])
def test_the_same_cell_offers_its_game_with_its_bots(seed):
    before = played("go workers", "recruit 1", seed=seed, bots={1: "greedy:explorer"})
    table = cell(seed, bots={1: "greedy:explorer"})
    assert "You left a game here today" in text(table.pane_coach) and "turn 3" in text(table.pane_coach)
    resume(table)
    assert table.game.position() == before.game.position()
    assert moves(table.game) == moves(before.game)
    assert "explorer bot" in text(table.pane_players)
    assert table.pane_coach == ""


def test_a_game_begun_with_new_game_is_offered_by_the_cell_that_made_its_table():
    first = cell()
    first.act("new", name0="Zé", kind0="person", name1="Bea", kind1="person", name2="Ivo", kind2="person")
    first.act("move", "go ships")
    table = cell()
    resume(table)
    assert (table.game.players, moves(table.game)) == (["Zé", "Bea", "Ivo"], ["go ships"])


def test_a_bot_that_moves_first_neither_removes_the_offer_nor_hides_the_game():
    first = played(bots={0: "greedy"})
    first.act("move", "go workers")
    played(bots={0: "greedy"})
    table = played(bots={0: "greedy"})
    resume(table)
    assert moves(table.game) == moves(first.game)


def test_another_notebook_another_lesson_and_a_finished_game_are_not_offered(monkeypatch):
    played("go ships", parts=["rondel"])
    assert cell(parts=["rondel"]).pane_coach != ""
    assert cell(parts=["market"]).pane_coach == cell(seed=2, parts=["rondel"]).pane_coach == cell().pane_coach == ""
    monkeypatch.setenv("JPY_SESSION_NAME", "other.ipynb")
    assert cell(parts=["rondel"]).pane_coach == ""

    def last_turn():
        return Table(games.new("navegador", 2, 1, position={"final_turns": 1}))

    table = last_turn()
    table.game.play("go ships")
    assert last_turn().pane_coach != ""
    table.game.play("done")
    assert last_turn().pane_coach == ""


def test_a_game_that_was_not_resumed_can_still_be_opened():
    played("go ships")
    table = played("go workers")
    assert table.pane_coach == ""
    table.act("dialog", "open")
    kept = [it["data-value"] for it in Page(table.pane_dialog).elements if it.get("data-do") == "kept"]
    found = []
    for name in kept:
        table.act("kept", name)
        found += moves(table.game)
    assert sorted(found) == ["go ships", "go workers"]


def test_two_tables_never_write_to_one_file_even_with_one_resumed_from_the_other():
    first, second = played("go ships"), cell()
    resume(second)
    first.act("move", "launch 1")
    second.act("move", "launch 2")
    assert sorted(moves(games.load(file))[1] for file in files()) == ["launch 1", "launch 2"]


@pytest.mark.parametrize(
    ("step", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS), ("replace", errno.EACCES)]
)
def test_a_full_disk_or_a_read_only_folder_is_told_and_the_old_file_stays_whole(monkeypatch, step, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    table = played("go ships")
    with monkeypatch.context() as patch:
        patch.setattr(os, step, fail)
        table.act("move", "launch 1")
    assert "not being kept" in text(table.pane_coach) and os.strerror(code) in text(table.pane_coach)
    assert [moves(games.load(file)) for file in autosave.folder().iterdir()] == [["go ships"]]
    table.act("move", "go workers")
    assert table.pane_coach == ""
    assert moves(games.load(files()[0])) == ["go ships", "launch 1", "go workers"]


def test_a_folder_that_cannot_be_made_is_told_and_play_goes_on(tmp_path):
    (tmp_path / "home").write_text("a file")
    table = played("go ships", "launch 1")
    assert "Can't make the folder" in text(table.pane_coach)
    assert len(table.game.history()) == 2


def test_a_damaged_file_is_passed_over():
    played("go ships")
    [good] = files()
    good.with_stem(good.stem[:-1] + "x").write_text('{"players": 3')
    table = cell()
    resume(table)
    assert moves(table.game) == ["go ships"]


def test_a_table_keeps_only_its_newest_games(monkeypatch):
    monkeypatch.setattr(autosave, "KEPT_FOR_A_TABLE", 2)
    played("go buildings", parts=["rondel"])
    for age, field in enumerate(["ships", "workers", "colony"]):
        before = set(files())
        played(f"go {field}")
        os.utime((set(files()) - before).pop(), (1e9 + age, 1e9 + age))
    assert sorted(moves(games.load(file))[0] for file in files()) == ["go buildings", "go colony", "go workers"]


def test_nothing_is_kept_of_a_demonstration_or_when_switched_off(monkeypatch):
    Demonstration("navegador/commented-game").act("remark", "forward")
    monkeypatch.setenv("TABLETOP_LAB_AUTOSAVE", "off")
    played("go ships")
    assert files() == []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills forked processes")
def test_a_killed_process_leaves_a_file_that_opens_with_at_most_one_move_missing():
    run = subprocess.run([sys.executable, "-m", "benchmarks.kills", "--kills=12"], cwd=ROOT, capture_output=True)
    assert run.stdout.startswith(b"12 kills: failed 0,"), run.stderr


def test_a_transcript_can_be_typed_in_and_a_fault_in_it_loses_nothing():
    table = cell()
    table.act("dialog", "open")
    table.act("typed", transcript="game: navegador\nplayers: Zé, Bea\nZé: go buildings, build church")
    assert "line 3" in text(table.pane_dialog) and table.game.players == ["Ana", "Rui"]
    table.act("typed", transcript="game: navegador\nplayers: Zé, Bea\nZé: go ships, launch 1")
    assert (table.game.players, moves(table.game)) == (["Zé", "Bea"], ["go ships", "launch 1"])


def test_a_table_says_when_an_opened_game_leaves_its_bots_behind():
    table = Table(games.new("navegador", 2, seed=1), bots={1: "greedy"}, paused=True)
    table.act("typed", transcript="game: navegador\nplayers: Zé, Bea")
    assert "People play every seat now" in table.pane_notice


def test_a_save_that_people_played_opens_with_no_word_about_bots():
    table = Table(games.new("navegador", 2, seed=1), bots={1: "greedy"}, paused=True)
    saved = json.dumps(games.new("navegador", ["Zé", "Bea"], seed=1).dump())
    table.act("upload", b64encode(saved.encode()).decode(), name="ours.json")
    assert (table.game.players, "bots" in table.pane_notice) == (["Zé", "Bea"], False)
