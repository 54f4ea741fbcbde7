import csv
import io
import re

import pandas
import pytest

from games import lab
from games.lab.runs import workers
from widgets.app.command import main

QUICK = ["simulate", "navegador", "-n", "2", "--workers", "1"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.medium
def test_the_file_holds_what_the_lab_gives_for_the_same_options(tmp_path, capsys):
    (tmp_path / "rules.toml").write_text("[workers]\nprice = 40\n[setup]\ncash = 400\n")
    options = "--bots greedy random,greedy --no-rotate --seed 3 --variant recovery --house-rules rules.toml"
    assert main([*QUICK, *options.split(), "--set", "workers.price=25", "-o", "my results.csv"]) == 0
    assert capsys.readouterr() == ("", "Played 2 games with --seed 3, and wrote 6 rows to my results.csv.\n")
    changes = {"house_rules": {"workers.price": 25, "setup.cash": 400}, "variants": ["recovery"]}
    expected = lab.simulate("navegador", ["greedy", "random", "greedy"], 2, 3, rotate=False, workers=1, **changes)
    pandas.testing.assert_frame_equal(pandas.read_csv("my results.csv"), expected)


@pytest.mark.medium
def test_printed_rows_are_plain_csv_and_the_seed_shown_repeats_them_with_any_workers(capsys):
    main([*QUICK, "--players", "3", "--most-moves", "20"])
    rows, said = capsys.readouterr()
    assert [row["game"] + row["seat"] for row in csv.DictReader(io.StringIO(rows))] == [
        "00",
        "01",
        "02",
        "10",
        "11",
        "12",
    ]
    assert "2 of 2 games were unfinished after 20 moves" in said
    main([*QUICK, "--players", "3", "--most-moves", "20", "--workers", "2", *re.search(r"--seed \d+", said)[0].split()])
    assert capsys.readouterr().out == rows


def test_ctrl_c_keeps_the_games_that_were_finished(monkeypatch, capsys):
    def play(plan, number, *more, play=workers.play):
        if number:
            raise KeyboardInterrupt
        return play(plan, number, *more)

    monkeypatch.setattr(workers, "play", play)
    assert main([*QUICK, "-o", "some.csv"]) == 130
    assert "Interrupted after 1 of 2 games." in capsys.readouterr().err
    assert list(pandas.read_csv("some.csv").game) == [0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--games 0", "'0' is not a whole number from 1"),
        ("--players 9", "is for 2 to 5 players, not 9"),
        ("--bots gredy", "Did you mean 'greedy'?"),
        ("--bots greedy random --players 3", "lists 2 for a game of 3 players"),
        ("--variant recover", "Did you mean 'recovery'?"),
        ("--set workers.price", "Write it like workers.price=25"),
        ("--set worker.price=1", "Did you mean 'workers.price'?"),
        ("--set workers.price=cheap", "'cheap'"),
        ("--house-rules absent.toml", "Can't read the house rules 'absent.toml'"),
        ("--house-rules ./old.csv", "is one of the files to read"),
        ("-o nowhere/new.csv", "There is no folder 'nowhere'"),
        ("-o .", "is not a file"),
    ],
)
def test_a_mistake_is_named_before_any_game_and_spoils_no_file(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.setattr(workers, "play", None)
    (tmp_path / "old.csv").write_text("kept")
    assert main([*QUICK, "-o", "old.csv", *options.split()]) == 2
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_a_file_of_house_rules_may_hold_a_rule_as_data(tmp_path):
    (tmp_path / "rules.toml").write_text('[[variants]]\nwhen = "start"\ngain = 1000\nin = "points"\nseat = 0\n')
    options = "simulate lesson_commons -n 2 --workers 1 --bots random --house-rules rules.toml -o out.csv"
    assert main(options.split()) == 0
    assert all((row.score >= 1000) == (row.seat == 0) for row in pandas.read_csv("out.csv").itertuples())
