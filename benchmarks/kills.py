"""Kill a table at random moments while it saves itself. Run `python benchmarks/kills.py`, on Linux or macOS."""

import os
import signal
import sys
import time
import warnings
from argparse import ArgumentParser
from collections import Counter
from random import Random
from tempfile import TemporaryDirectory
from typing import NoReturn

import games
from widgets import Table
from widgets.table.storage import autosave_file


def play_until_killed(name: str, seed: int, report: int) -> NoReturn:
    """Writes a byte before each move. The table draws as little as it can, so that most of the time goes on saving."""
    try:
        game, rng = games.new(name, seed=seed), Random(seed)
        table = Table(game, panes=["choices"])
        while True:
            if game.over:
                game.goto(0)
            os.write(report, b".")
            table.game.play(rng.choice(game.moves()))
    finally:
        os._exit(1)


def kill_once(name: str, seed: int) -> list[str]:
    """What was found afterwards."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        play_until_killed(name, seed, writing)
    os.close(writing)
    rng = Random(seed)
    with open(reading, "rb", buffering=0) as reports:
        begun = sum(len(reports.read(1)) for _ in range(rng.randint(2, 20)))
        time.sleep(rng.random() / 100)
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
        begun += len(reports.read())
    assert os.WIFSIGNALED(status), "the table failed before it was killed"
    found = ["killed while writing"] * len(list(autosave_file.folder().glob(".*.tmp")))
    try:
        [file] = autosave_file.folder().glob("*.json")
        with warnings.catch_warnings(action="error", category=games.ReplayWarning):
            missing = begun - len(games.load(file).history())
    except (ValueError, games.ReplayWarning):
        return [*found, "failed"]
    return [*found, {0: "opened whole", 1: "opened without the last move"}.get(missing, "failed")]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, names, counts = parser.parse_args().kills, games.names(), Counter[str](failed=0)
    for name in names:
        Table(games.new(name), panes=["choices"]).close()  # so that each child needn't import the board
    for seed in range(kills):
        with TemporaryDirectory() as home:
            os.environ["TABLETOP_LAB_HOME"] = home
            counts.update(kill_once(names[seed % len(names)], seed))
    print(f"{kills} kills:", ", ".join(f"{label} {count}" for label, count in sorted(counts.items())))
    return int(counts["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
