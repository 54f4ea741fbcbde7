import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from games import GameError
from tests.classroom.scenes import moves_of, play, seated
from widgets.classroom.results import class_results
from widgets.classroom.room import Room
from widgets.classroom.store import Store
from widgets.classroom.tries import class_progress

SAMPLE = Path(__file__).parent.parent / "samples" / "class-schema-1.sqlite"


def test_the_file_is_made_on_first_use_for_its_owner_alone(tmp_path):
    file = tmp_path / "new folder" / "9b.sqlite"
    with pytest.raises(GameError, match="no class file"):
        Store(file)
    with closing(Store(file, create=True)) as store:
        assert store.rows("PRAGMA user_version") == [(1,)]
    assert list(file.parent.iterdir()) == [file]
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("PRAGMA user_version = 2", "newer Tabletop Lab"),
        ("PRAGMA application_id = 7", "not a class file"),
        (None, "not a database"),
    ],
)
def test_another_file_is_refused_and_left_alone(tmp_path, change, complaint):
    file = Path(shutil.copy(SAMPLE, tmp_path))
    if change:
        with closing(sqlite3.connect(file)) as other:
            other.execute(change)
    else:
        file.write_text("Name,Mark\n" * 100)
    before = file.read_bytes()
    with pytest.raises(GameError, match=complaint):
        Store(file, create=True)
    assert file.read_bytes() == before


def test_the_sample_of_schema_1_still_opens(tmp_path):
    file = shutil.copy(SAMPLE, tmp_path)
    results = class_results(file=file)
    assert results.groups == {1: "Usual rules", 2: "setup.cash = 500"}
    assert results.games[1].players == ["Inês", "=1+1"]
    assert moves_of(results.games[1]) == ["go ships", "launch 1"]
    assert results.games[2].view()["players"][1]["cash"] == 500
    assert class_progress(file).query("solved").values.tolist()[0][::3] == ["Inês", "navegador/four-gold"]


def test_a_restart_keeps_codes_names_seats_and_moves(room):
    token = room.join("Lia")
    table = seated(room, names=["Ana", "Rui"], state="paused")
    play(table, "fish 4", "fish 1", "fish 2")
    table.take_back(2, at=3)
    room.sitting.hand_over(table, 0, to_bot=True)
    again = Room(room.store)
    assert (again.door.code, again.door.desk_key, again.door.ticket) == (
        room.door.code,
        room.door.desk_key,
        room.door.ticket,
    )
    assert again.roster.holder_of(token).name == "Lia"
    kept = again.sitting.tables[1]
    assert (again.sitting.state, kept.places, kept.game.revision) == ("paused", table.places, 4)
    assert moves_of(kept.game) == ["fish 4", "fish 1"]


@pytest.mark.parametrize("move", ["fish 1", "fish 9"])
def test_a_game_that_no_longer_replays_does_not_stop_the_server(room, move):
    play(seated(room), "fish 4")
    room.store.rows("UPDATE changes SET move = ?", move)
    again = Room(room.store)
    assert again.sitting is None
    assert "Table 1 no longer replays" in again.problem


def test_a_new_class_in_an_erased_ones_place_does_not_inherit_its_games(tmp_path):
    homes = []
    for _ in range(2):
        with closing(Store(tmp_path / "9b.sqlite", create=True)) as store:
            room = Room(store)
            homes.append(room.home_of(room.roster.join("Ana")[0]))
        store.file.unlink()
    assert homes[0] != homes[1]
    assert {home.parent for home in homes} == {tmp_path / "9b-students"}
