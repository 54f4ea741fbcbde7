"""The columns that the charts plot, read from the game's record."""

from collections.abc import Mapping, Sequence
from typing import Any

from games import Game
from games.core.series import Standing, standings

Columns = dict[str, list[Any]]


def chart_data(game: Game, other: int | None = None) -> dict[str, Columns]:
    """By the name of each data source. Those named `other …` hold the branch that ends at the node `other`."""
    turns = standings(game)
    now, nodes = turns[-1], {at.node for at in turns}
    others = [] if other is None else standings(game, other)
    shared = sum(at.node in nodes for at in others)
    others = others[max(shared - 1, 0) :] if shared < len(others) else []
    return {
        **_lines(now, turns),
        **{f"other {name}": columns for name, columns in _lines(now, others).items()},
        "milestones": _milestones(turns),
        "sources": {
            "seat": list(range(len(game.players))),
            "player": game.players,
            "total": [sum(score.values()) for score in now.scores],
            **{f"source{n}": [score.get(source, 0) for score in now.scores] for n, source in enumerate(now.scores[0])},
        },
    }


def _lines(now: Standing, turns: Sequence[Standing]) -> dict[str, Columns]:
    def columns(prefix: str, model: Mapping[str, Any] | Sequence[Any], rows: list[Any]) -> Columns:
        keys = model if isinstance(model, Mapping) else range(len(model))
        return {"turn": [at.turn for at in turns]} | {
            f"{prefix}{n}": [row[key] for row in rows] for n, key in enumerate(keys)
        }

    return {
        "prices": columns("good", now.prices, [at.prices for at in turns]),
        "scores": columns("seat", now.scores, [[sum(score.values()) for score in at.scores] for at in turns]),
        "chances": columns("seat", now.chances, [[round(100 * each) for each in at.chances] for at in turns]),
        **{name: columns("line", model, [at.series[name] for at in turns]) for name, model in now.series.items()},
    }


def _milestones(turns: Sequence[Standing]) -> Columns:
    seen, marks = set(turns[0].milestones), {}
    for at in turns:
        if new := [label for label in at.milestones if label not in seen]:
            seen.update(new)
            marks[at.turn] = ", ".join(new)
    top = max(sum(score.values()) for score in turns[-1].scores)
    return {"turn": list(marks), "label": list(marks.values()), "top": [top] * len(marks)}
