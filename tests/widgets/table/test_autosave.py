import errno
import json
import os
import subprocess
import sys
import time
from base64 import b64encode
from pathlib import Path

import pytest

import games
from games import bots
from tests.widgets.shown import Page, text
from widgets import Demonstration, Table, home, my_box
from widgets.table.storage import autosave_file

ROOT = Path(__file__).parents[3]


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
    return sorted(autosave_file.folder().glob("*.json"))


def moves(game):
    return [str(step.move) for step in game.history()]


def resume(table):
    table.act("kept", offered(table)[0])
    return table


def offered(table):
    return Page(table.pane_coach).values("data-value")


def listed(table, do="kept"):
    table.act("dialog", "open")
    return [it["data-value"] for it in Page(table.pane_dialog).elements if it.get("data-do") == do]


def long_game(turns=10, **options):
    table = cell(**options)
    bots.play_out(table.game, turns=turns)
    return table


def name_of(table):
    return autosave_file.of(table.game).file.stem


def released(**changes):
    """An autosave of version 1 from the table of `cell` in play.ipynb, left in round 4."""
    data = json.loads((ROOT / "tests/samples/autosave-format-1.json").read_text(encoding="utf-8")) | changes
    file = autosave_file.folder() / f"62baf52779-e2cbc83686-{len(files()):016x}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(data), encoding="utf-8")
    return file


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
    assert "You left a game here today" in text(table.pane_coach) and "in round 2." in text(table.pane_coach)
    resume(table)
    assert table.game.position() == before.game.position()
    assert moves(table.game) == moves(before.game)
    assert "explorer bot" in text(table.pane_players)
    assert table.pane_coach == ""


@pytest.mark.medium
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
    assert [moves(games.load(file)) for file in autosave_file.folder().iterdir()] == [["go ships"]]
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


@pytest.mark.medium
def test_a_game_is_one_file_however_often_it_is_resumed_and_no_other_is_lost():
    first = long_game()
    played("go ships")
    [second] = {file.stem for file in files()} - {name_of(first)}
    for _ in range(25):
        table = cell(panes=["choices"])
        table.act("kept", second)
        table.act("move", table.game.moves()[-1])
    assert sorted(len(games.load(file).history()) for file in files()) == sorted([26, first.game.recorded])


def test_a_game_goes_on_in_its_file_after_save_and_open_after_new_game_and_on_a_second_table():
    table = played("go ships")
    table.act("save", name="ours")
    table = cell()
    table.act("open", "ours")
    table.act("move", "launch 1")
    table.act("new", name0="A", kind0="person", name1="B", kind1="person")
    table.act("previous")
    table.act("move", "go workers")
    again = Table(table.game)
    assert offered(again) == []
    again.act("move", "recruit 1")
    assert [moves(games.load(file)) for file in files()] == [["go ships", "launch 1", "go workers", "recruit 1"]]


def test_an_older_save_of_a_game_does_not_write_over_its_later_moves():
    table = played("go ships")
    table.act("save", name="ours")
    table.act("move", "launch 1")
    table.act("open", "ours")
    table.act("move", "launch 2")
    assert sorted(moves(games.load(file))[1] for file in files()) == ["launch 1", "launch 2"]


def test_two_tables_that_resume_one_game_keep_all_their_moves_and_a_look_back_makes_no_file():
    played("go ships")
    first, second = resume(cell()), resume(cell())
    first.act("move", "launch 1")
    second.act("step", "back")
    assert [moves(games.load(file)) for file in files()] == [["go ships", "launch 1"]]
    second.act("move", "go workers")
    first.act("move", "go colony")
    second.act("move", "recruit 1")
    kept = sorted(moves(games.load(file)) for file in files())
    assert kept == [["go ships", "launch 1", "go colony"], ["go workers", "recruit 1"]]


@pytest.mark.medium
def test_stray_moves_hide_neither_the_long_game_nor_the_latest_real_one():
    longest, latest = long_game(12), long_game(8)
    for _ in range(25):
        stray = played("go ships", panes=["choices"])
    assert offered(stray)[:2] == [name_of(latest), name_of(longest)]
    assert offered(cell()) == [name_of(latest), name_of(longest), name_of(stray)]
    assert len(listed(cell())) == 27
    bots.play_out(stray.game, turns=8)
    assert offered(stray) == []


@pytest.mark.medium
def test_a_kept_box_correction_does_not_hide_the_game():
    def with_box():
        return Table(games.new("navegador", 2, 1, house_rules=my_box("navegador")))

    table = long_game()
    home.change_box("navegador", {"regions.cabo.tokens": 1})
    with_box().act("move", "go ships")
    assert offered(with_box())[0] == name_of(table)
    assert offered(Table(games.new("navegador", 2, 1, house_rules={"setup.cash": 900}))) == []


@pytest.mark.medium
def test_a_file_dated_ahead_is_not_taken_for_the_latest(monkeypatch):
    ahead = time.time() + 3600
    touched = long_game(8)
    with monkeypatch.context() as patch:
        patch.setattr(autosave_file, "time", lambda: ahead)
        wrong_clock = long_game(8)
    latest = long_game(8)
    os.utime(autosave_file.of(touched.game).file, (ahead, ahead))
    assert offered(cell())[0] == name_of(latest)
    table = cell()
    assert listed(table) == [name_of(latest), name_of(touched), name_of(wrong_clock)]
    assert "at an unknown time" in text(table.pane_dialog)


def test_a_finished_game_that_was_wound_back_is_finished_until_another_move_is_made():
    def last_turn():
        return Table(games.new("navegador", 2, 1, position={"final_turns": 1}))

    table = last_turn()
    table.game.play("go ships", "done")
    table.act("seek", 0)
    assert offered(last_turn()) == []
    listed(table)
    assert "Finished, 2 moves in all" in text(table.pane_dialog)
    table.act("move", "go workers")
    assert "in round 1 on another branch of a finished game" in text(last_turn().pane_coach)


def test_the_offer_of_a_game_that_was_wound_back_says_how_far_it_had_got():
    long_game().act("seek", 0)
    assert "in round 1 (played up to round 6)." in text(cell().pane_coach)


def test_a_game_that_was_opened_at_another_table_is_offered_at_both(monkeypatch):
    name = name_of(played("go ships"))
    with monkeypatch.context() as patch:
        patch.setenv("JPY_SESSION_NAME", "other.ipynb")
        (table := cell()).act("kept", name)
        table.act("move", "launch 1")
        assert offered(cell()) == [name]
    assert offered(cell()) == [name]


def test_an_autosave_of_version_1_is_offered_and_goes_on_in_its_file(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "play.ipynb")
    file = released()
    before = games.load(file)
    table = cell()
    assert "in round 4." in text(table.pane_coach)
    resume(table)
    assert "Round 4" in text(table.pane_prompt) and table.game.scores() == before.scores()
    table.act("move", move := table.game.moves()[0])
    assert (files(), moves(games.load(file))) == ([file], [*moves(before), move])
    assert offered(cell()) == [file.stem]


def test_a_finished_and_wound_back_autosave_of_version_1_is_not_offered(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "play.ipynb")
    game = games.new("navegador", 2, 1, position={"final_turns": 1})
    game.play("go ships", "done")
    game.goto(0)
    released(**game.dump() | {"tags": {"autosave": "turn 1"}})
    assert offered(cell()) == []


@pytest.mark.medium
def test_open_lists_every_autosave_of_every_game_and_those_that_cannot_be_read():
    old = [released().stem for _ in range(40)]
    Table(games.new("ships", 2, 1), panes=["choices"]).game.comment("Mine.")
    (autosave_file.folder() / "cut.json").write_text('{"players": 3')
    table = cell()
    assert len(listed(table)) == 41 and set(old) < set(listed(table))
    assert len(listed(table, "ask_delete")) == 42
    assert "A file that can't be read, cut.json" in text(table.pane_dialog)
    table.act("kept", listed(table)[-1])
    assert table.game.name == "ships"


def test_a_game_is_deleted_only_after_a_question_and_only_as_it_was_then():
    other, table = played("go ships"), played("go workers")
    name = name_of(other)
    assert listed(table, "ask_delete") == [name]
    table.act("delete", name)
    table.act("ask_delete", name)
    assert "Delete this game?" in text(table.pane_dialog) and "Round 1, 1 move in all" in text(table.pane_dialog)
    other.act("move", "launch 1")
    table.act("delete", name)
    assert "was not deleted" in text(table.pane_dialog) and len(files()) == 2
    table.act("ask_delete", name)
    table.act("delete", name)
    assert ([file.stem for file in files()], offered(table)) == ([name_of(table)], [])
    other.act("move", "go colony")
    assert moves(games.load(autosave_file.file_named(name))) == ["go ships", "launch 1", "go colony"]


@pytest.mark.medium
def test_a_typed_game_and_one_played_on_the_board_alone_are_kept():
    cell().act("typed", transcript="game: navegador\nplayers: Zé, Bea\nZé: go ships, launch 1")
    played("go workers", panes=["prompt", "board"])
    assert sorted(moves(games.load(file)) for file in files()) == [["go ships", "launch 1"], ["go workers"]]


@pytest.mark.medium
def test_nothing_is_kept_of_a_demonstration_or_when_switched_off(monkeypatch):
    Demonstration("navegador/commented-game").act("remark", "forward")
    monkeypatch.setenv("TABLETOP_LAB_AUTOSAVE", "off")
    played("go ships")
    assert files() == []


@pytest.mark.medium
@pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills forked processes")
def test_a_killed_process_leaves_a_file_that_opens_with_at_most_one_move_missing():
    run = subprocess.run([sys.executable, "-m", "benchmarks.kills", "--kills=12"], cwd=ROOT, capture_output=True)
    assert run.stdout.startswith(b"12 kills: failed 0,"), run.stderr


@pytest.mark.medium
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


def test_the_offer_names_a_game_of_another_kind():
    Table(games.new("ships", 2, seed=1)).act("typed", transcript="game: navegador\nplayers: 2\ngo ships, launch 1")
    assert "You left a game of Navegador here" in text(Table(games.new("ships", 2, seed=1)).pane_coach)


def test_a_typed_transcript_stays_until_it_is_opened():
    table, typed = cell(), "game: navegador\nplayers: Zé, Bea\nZé: go ships, launch 1"
    table.act("draft", transcript=typed)
    table.act("dialog", "open")
    assert "Zé: go ships, launch 1" in table.pane_dialog
    table.act("typed", transcript=typed)
    table.act("dialog", "open")
    assert "launch 1" not in table.pane_dialog
