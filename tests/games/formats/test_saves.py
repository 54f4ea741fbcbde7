"""Saving and loading."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import games
from games.navegador import Navegador

SAMPLE = Path(__file__).parents[2] / "samples" / "save-format-1.json"


@pytest.fixture
def edited(tmp_path):
    def edit(change):
        data = json.loads(SAMPLE.read_text(encoding="utf-8"))
        change(data)
        (tmp_path / "edited.json").write_text(json.dumps(data), encoding="utf-8")
        return tmp_path / "edited.json"

    return edit


@pytest.mark.filterwarnings("error")
def test_a_save_of_the_first_format_opens_mid_turn_with_its_branches_and_house_rules():
    game = games.load(SAMPLE)
    assert (game.players, game.to_move, game.tags) == (["Ana", "Rui", "Inês"], 2, {"lesson": "first voyage"})
    assert game.edition.house_rules == {"setup.cash": 300, "rondel.free": 2}
    assert [(branch.move, branch.current) for branch in game.branches()] == [
        ("go sailing", True),
        ("go workers", False),
    ]
    assert game.history()[1].comment == "Guiné first"
    assert [player["cash"] for player in game.position()["players"][1:]] == [150, 330]
    assert game.why_not("process sugar 1").rule == "market.orange"
    game.redo()
    assert game.history()[-1].move == "done"


def test_saving_again_writes_the_same_readable_file(tmp_path):
    first = games.load(SAMPLE).save(tmp_path / "first.json")
    text = games.load(first).save(tmp_path / "second.json").read_text(encoding="utf-8")
    assert text == first.read_text(encoding="utf-8")
    assert '"Inês"' in text
    assert '\n  {"parent": 0, "move": "go sailing", "digest": ' in text


def test_a_save_brings_its_whole_edition(tmp_path):
    game = games.new("navegador", edition={"workers": {"price": 10}})
    loaded = games.load(game.save(tmp_path / "game.json"))
    loaded.play("go workers", "recruit 1")
    assert loaded.position()["players"][0]["cash"] == 190


def test_a_key_added_to_the_edition_since_takes_its_value_for_older_saves(edited, monkeypatch):
    monkeypatch.setattr(Navegador, "for_older_saves", {"score.ship": 0})
    game = games.load(edited(lambda data: data["edition"]["numbers"].pop("score.ship")))
    assert game.edition["score.ship"] == 0


@pytest.mark.medium
def test_thousands_of_moves_save_and_pickle(tmp_path):
    game = games.new("navegador", seed=1)
    for _ in range(150):
        for field in ("sailing", "colony", "market2", "buildings"):
            game.play(f"go {field}", "done", f"go {field}", "done")
    for copy in (games.load(game.save(tmp_path / "long.json")), pickle.loads(pickle.dumps(game))):
        assert (copy.node, copy.position()) == (2400, game.position())


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_save_that_fails_leaves_the_older_file_and_no_litter(tmp_path, monkeypatch, step):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    game = games.new("navegador")
    file = game.save(tmp_path / "game.json")
    older = file.read_bytes()
    game.play("go ships")
    monkeypatch.setattr(os, step, disk_full)
    with pytest.raises(games.GameError, match=r"Can't write the save .*game\.json.*No space left"):
        game.save(file)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (older, [file])


def test_a_tag_that_would_not_load_is_not_saved(tmp_path):
    game = games.new("navegador")
    game.tags["bots"] = 2
    with pytest.raises(games.GameError, match=r"game\.tags\.bots must be text, not 2"):
        game.save(tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["no-such-folder/game.json", "."])
def test_a_place_that_cannot_hold_a_save(tmp_path, name):
    with pytest.raises(games.GameError, match="Can't write the save"):
        games.new("navegador").save(tmp_path / name)
    with pytest.raises(games.GameError, match="Can't read the save"):
        games.load(tmp_path / name)


@pytest.mark.parametrize("path", [None, "", "a\0b", "\ud800"], ids=["none", "empty", "null", "surrogate"])
def test_a_save_needs_a_path(path):
    with pytest.raises(games.GameError, match="must be named by a file path"):
        games.load(path)


def test_a_file_cut_short(tmp_path):
    (tmp_path / "half.json").write_bytes(SAMPLE.read_bytes()[:3000])
    with pytest.raises(games.GameError, match=r"The save file 'half\.json' is not valid JSON"):
        games.load(tmp_path / "half.json")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.pop("format"), "'edited.json' is not a saved game"),
        (lambda data: data.update(format=3, novelty=1), "written by a newer Tabletop Lab (format 3). Upgrade"),
        (lambda data: data.update(game="chess"), "Can't open 'edited.json'. No game 'chess'."),
        (lambda data: data.pop("nodes"), "save: 'nodes' is missing."),
        (lambda data: data.update(place=99), "save.place must be from 0 to 10, not 99."),
        (lambda data: data["nodes"][2].update(parent=2), "save.nodes[2].parent must be from 0 to 1, not 2."),
        (lambda data: data["nodes"][0].update(redo=2), "node 2 doesn't follow node 0."),
        (lambda data: data["position"].update(phase=9), "phase must be from 1 to 3, not 9."),
        (lambda data: data.update(position={}), "save.position: 'chance' is missing."),
    ],
)
def test_a_damaged_save_says_what_is_wrong(edited, change, message):
    with pytest.raises(games.GameError) as error:
        games.load(edited(change))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda data: data["nodes"][5].update(move="launch 1"), r"the file was changed: node 5 \('launch 1'\) now has"),
        (lambda data: data["nodes"][5].update(move="launch 9"), "at node 5, Can't play 'launch 9'"),
        (lambda data: data.update(place=1), "its moves lead to another position"),
        (lambda data: data["nodes"][1].update(digest="0") or data.update(rules_version=9), "under other rules"),
    ],
)
def test_a_record_that_replays_differently_continues_from_the_stored_position(edited, tmp_path, change, told):
    with pytest.warns(games.ReplayWarning, match=told):
        game = games.load(edited(change))
    assert "no longer replays" in game.notice
    assert (game.position(), game.history()) == (games.load(SAMPLE).position(), [])
    game.play("done")
    again = games.load(game.save(tmp_path / "again.json"))
    assert again.old_records[0]["nodes"][2]["move"] == "explore guine portugal portugal"
    assert (len(again.history()), again.notice) == (1, "")


@pytest.mark.medium
def test_games_are_played_and_saved_with_no_third_party_package(tmp_path):
    script = f"""
import importlib.util, sys
sys.path.insert(0, {str(Path(games.__file__).parents[1])!r})
assert importlib.util.find_spec("pandas") is None
import games
from games import bots, lab
from games import testing
game = bots.play_out(games.new("navegador", players=2, seed=1))
game.save("game.json")
for name in games.names():
    bots.play_out(games.new(name, seed=1), turns=2).rulebook
again = games.from_transcript(games.to_transcript(game))
print(again.over, again.scores() == game.scores())
"""
    run = subprocess.run([sys.executable, "-S", "-I", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout.strip(), run.stderr) == ("True True", "")
    assert games.load(tmp_path / "game.json").over
