"""The limits that docs/analysts/files.md states."""

import json

import pytest

import games
from games.core import game as game_module
from games.formats import saves


def refusal(action, *arguments, **options):
    with pytest.raises(games.GameError) as error:
        action(*arguments, **options)
    return str(error.value)


def save_with(parents):
    """Its moves are nonsense, so a complaint about its size shows that it came before any replay."""
    nodes = [{"parent": parent, "move": "?", "digest": ""} for parent in parents]
    return games.new("navegador", 2, 1).dump() | {"nodes": [{"parent": None, "digest": ""}, *nodes]}


def test_a_save_with_too_many_moves_or_branches():
    assert "it has 50,001 moves, and a record may have 50,000" in refusal(saves.from_data, save_with(range(50_001)))
    assert "it has 1,001 branches, and a record may have 1,000" in refusal(saves.from_data, save_with([0] * 1001))


def test_a_game_takes_no_move_or_branch_that_its_save_could_not_hold(monkeypatch):
    monkeypatch.setattr(game_module, "MOST_MOVES", 4)
    monkeypatch.setattr(game_module, "MOST_BRANCHES", 2)
    game = games.new("navegador", 2, 1)
    for field in ("ships", "workers"):
        game.play(f"go {field}")
        game.undo()
    assert "at most 2 branches" in refusal(game.play, "go colony")
    assert "at most 4 moves" in refusal(game.play, "go ships", "done", "go ships", "done")
    assert game.recorded == 2
    game.play("go ships", "done", "go ships")


def test_a_game_too_large_to_open_is_not_saved_over_one_that_opens(tmp_path, monkeypatch):
    game = games.new("navegador", 2, 1)
    file = game.save(tmp_path / "game.json")
    monkeypatch.setattr(game_module, "LARGEST_FILE", file.stat().st_size + 100)
    game.comment("x" * 200)
    assert "wouldn't open" in refusal(game.save, file)
    assert games.load(file).comments() == {}


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("large.toml", "#" * 20_000_001, "larger than 20 MB"),
        ("deep.json", '{"a":' * 31 + "1" + "}" * 31, "nested too deeply: over 30 levels"),
        ("deeper.json", '{"a":' + "[" * 100_000, "nested too deeply"),
        ("deeper.toml", "a = " + "[" * 100_000, "nested too deeply"),
        ("wide.json", json.dumps(dict.fromkeys(map(str, range(10_001)), 1)), "more than 10,000 keys"),
        ("number.toml", "setup.cash = 1_000_000_001", "must be from -1000000000 to 1000000000"),
        ("digits.json", '{"setup.cash": ' + "9" * 5000 + "}", "not valid JSON"),
        ("list.json", json.dumps({"sailing.range": [1] * 1001}), "the list has 1001 entries"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_past_a_limit(tmp_path, name, text, complaint):
    (tmp_path / name).write_text(text)
    assert complaint in refusal(games.new, "navegador", edition=tmp_path / name)


def test_a_transcript_with_too_many_lines():
    assert "may have 100,000 lines" in refusal(games.from_transcript, "game: navegador" + "\n" * 100_001)
