"""The columns that the charts plot, read from the game's record."""

from typing import Any

from games import Game
from games.core.series import standings


def chart_data(game: Game) -> dict[str, dict[str, list[Any]]]:
    """By the name of each chart's data source."""
    turns = standings(game)
    now, seats = turns[-1], range(len(game.players))
    axis = {"turn": [at.turn for at in turns]}
    return {
        "prices": axis | {f"good{n}": [at.prices[good] for at in turns] for n, good in enumerate(now.prices)},
        "scores": axis | {f"seat{seat}": [sum(at.scores[seat].values()) for at in turns] for seat in seats},
        "sources": {
            "seat": list(seats),
            "player": game.players,
            "total": [sum(score.values()) for score in now.scores],
            **{f"source{n}": [score.get(source, 0) for score in now.scores] for n, source in enumerate(now.scores[0])},
        },
    }
