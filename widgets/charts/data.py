"""The columns that the charts plot, read from the game's record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from games import Game
from games.core.turn_series import Standing, standings
from games.core.variant import name_of, overrides, stored_as
from games.core.variant_rules import DATA_RULES_SOURCE

Columns = dict[str, list[Any]]


def chart_data(game: Game, other: int | None = None) -> dict[str, Columns]:
    """By the name of each data source. Those named `other …` hold the branch that ends at the node `other`."""
    turns = standings(game)
    now, nodes = turns[-1], {at.node for at in turns}
    others = [] if other is None else standings(game, other)
    shared = sum(at.node in nodes for at in others)
    others = others[max(shared - 1, 0) :] if shared < len(others) else []
    by_turn = {
        **_lines(now, turns),
        **{f"other {name}": columns for name, columns in _lines(now, others).items()},
        "milestones": _milestones(turns),
    }
    timed = {name: columns | _in_periods(game, columns["turn"]) for name, columns in by_turn.items()}
    return timed | {"sources": _sources(game.players, [by_source(game, turns[0], score) for score in now.scores])}


def by_source(game: Game, start: Standing, score: Mapping[str, int]) -> dict[str, int]:
    """A chart's bars are chosen at the start, so each variant that may give points later has its bar from then on."""
    later = [
        name_of(variant) if isinstance(stored_as(variant), str) else DATA_RULES_SOURCE
        for variant in game.rules.variants
        if overrides(variant, "after_move") or overrides(variant, "after_turn")
    ]
    return dict.fromkeys([*start.scores[0], *later], 0) | dict(score)


def _in_periods(game: Game, turns: Sequence[int]) -> Columns:
    """The charts count in rounds or years, as the board does."""
    played = [max(0, game.rules.periods(turn)) for turn in turns]
    return {"played": [round(each, 3) for each in played], "period": [ceil(each) for each in played]}


def _sources(players: list[str], scores: Sequence[Mapping[str, int]]) -> Columns:
    """Gains are stacked to the right of zero and losses to the left, so that no bar covers another."""
    columns: Columns = defaultdict(list, seat=list(range(len(players))), player=players)
    for score in scores:
        gained = lost = 0
        for n, source in enumerate(scores[0]):
            points = score.get(source, 0)
            left = gained if points >= 0 else points - lost
            gained, lost = gained + max(points, 0), lost - min(points, 0)
            for name, value in (("source", points), ("left", left), ("right", left + abs(points))):
                columns[f"{name}{n}"].append(value)
        columns["total"].append(gained - lost)
        columns["gained"].append(gained)
        columns["label"].append(f"{gained} − {lost}\n= {gained - lost}".replace("-", "−") if lost else str(gained))
        columns["room"].append(max(10, gained + (gained + lost) * (0.45 if lost else 0.2)))
    return dict(columns)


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
    seen = set(turns[0].milestones)
    marks: dict[int, str] = {}
    for at in turns:
        if new := [label for label in at.milestones if label not in seen]:
            seen.update(new)
            # A mark that follows a labelled one closely goes without, or neither could be read.
            crowded = any(label and at.turn - turn < turns[-1].turn / 15 for turn, label in marks.items())
            marks[at.turn] = "" if crowded else ", ".join(new)
    top = max(sum(score.values()) for score in turns[-1].scores)
    return {"turn": list(marks), "label": list(marks.values()), "top": [top] * len(marks)}
