"""The games that a class played by vote, as ordinary saves, in a folder for each sitting."""

from datetime import datetime
from pathlib import Path

import games
from games import Game
from widgets.classroom.results import ClassResults
from widgets.classroom.scenario import Scenario
from widgets.home import home, make_folder


def new_sitting(lesson: Scenario) -> Path:
    """It is made only when a move is kept."""
    return home() / "projector" / lesson.id / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"


def last_played(lesson: Scenario) -> Path | None:
    """The game that was kept last."""
    kept = (home() / "projector" / lesson.id).glob("*/table-*.json")
    return max(kept, key=lambda file: (file.stat().st_mtime_ns, file), default=None)


def next_file(sitting: Path, compared: bool) -> Path:
    """Games are numbered as tables are, so the even ones have the comparison's rules."""
    number = 1 + compared
    while (file := sitting / f"table-{number}.json").exists():
        number += 2
    return file


def keep(game: Game, file: Path) -> None:
    make_folder(file)
    game.save(file)


def bot_seats(game: Game) -> dict[int, str]:
    return {seat: bot for seat in range(len(game.players)) if (bot := game.tags.get(f"bot.{seat}"))}


def results(lesson: Scenario, sitting: Path) -> ClassResults:
    numbered = {int(number): file for file in sitting.glob("table-*.json") if (number := file.stem[6:]).isdecimal()}
    played = {number: games.load(numbered[number]) for number in sorted(numbered)}
    bots = {number: [seat in bot_seats(game) for seat in range(len(game.players))] for number, game in played.items()}
    moves = {number: {step.node: bots[number][step.seat] for step in game.history()} for number, game in played.items()}
    return ClassResults(lesson, lesson.comparison, played, bots, moves)
