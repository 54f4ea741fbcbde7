"""Simulated games as a table, from which any of them can be opened again."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from games.core.game import Game
from games.errors import GameError
from games.inputs.validation import Field
from games.lab.experiments.gifts import with_gift_as_data
from games.lab.runs.one_game import COLUMNS, TAKEN, GameResult, replayed
from games.lab.runs.plan import Plan
from games.lab.runs.runner import Run
from games.wording import counted, listing

if TYPE_CHECKING:
    from pandas import DataFrame, Series

KEY = "tabletop_lab"
BLOCK = 2000


class Records(str):
    """The games' moves, carried in a table's `attrs`. A file gets only this text, and pandas never copies the rest."""

    plans: list[tuple[dict[str, Any], Plan, dict[int, bytes]]]

    def __deepcopy__(self, memo: object) -> "Records":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def frame(run: Run) -> "DataFrame":
    import pandas

    if not run.played:
        raise GameError("The run was stopped before any game had finished.")
    labels = list(dict.fromkeys(label for batch in run.batches for label in batch.labels))
    outcomes = [outcome for outcomes in run.outcomes for outcome in outcomes]
    sources = list(dict.fromkeys(source for outcome in outcomes for source in outcome.sources))
    measures = list(dict.fromkeys(name for outcome in outcomes for name in outcome.measured or ()))
    columns = [*labels, *COLUMNS, *(f"{source} points" if source in TAKEN else source for source in sources), *measures]
    rows = (
        (*map(batch.labels.get, labels), *row)
        for batch, played in zip(run.batches, run.outcomes, strict=True)
        for outcome in played
        for row in _rows(batch.plan, outcome, sources, measures)
    )
    # In blocks, since a row takes several times more memory as a tuple than in the table.
    blocks = [pandas.DataFrame(block, columns=columns) for block in iter(lambda: list(islice(rows, BLOCK)), [])]
    table = pandas.concat(blocks, ignore_index=True).infer_objects().astype({"won": "float64"})
    # pandas keeps the attrs of joined tables if they are equal, so no two runs may have the same text.
    records = Records(f"{counted(run.played, 'game')} of {run.batches[0].plan.spec.title}, run {uuid4().hex}")
    records.plans = [
        (batch.labels, batch.plan, {outcome.number: outcome.record for outcome in played})
        for batch, played in zip(run.batches, run.outcomes, strict=True)
    ]
    table.attrs[KEY] = records
    return table


def _rows(plan: Plan, outcome: GameResult, sources: list[str], measures: list[str]) -> Iterator[tuple[Any, ...]]:
    finished = outcome.finished
    measured = outcome.measured or {}
    for seat, (bot, _) in enumerate(plan.seated(outcome.number)):
        points = dict(zip(outcome.sources, outcome.points[seat], strict=True))
        won = (seat in outcome.winners) / max(1, len(outcome.winners)) if finished else None
        yield (
            *(outcome.number, plan.seed(outcome.number), seat, bot, sum(points.values()), won),
            *(outcome.moves, outcome.turns, outcome.ending, finished),
            *(points.get(source, 0) for source in sources),
            *(measured[name][seat] if name in measured else None for name in measures),
        )


def recorded(results: "DataFrame") -> Iterator[tuple[Plan, int, bytes]]:
    """The games that a table has rows of, in its order."""
    records = getattr(results, "attrs", {}).get(KEY)
    if not isinstance(records, Records):
        raise GameError(
            "This is not a table from the lab, or it has lost its games by being stored, joined or summed up. "
            "Pass what simulate returned, an answer's .results, or some rows of those."
        )
    if "game" not in results:
        raise GameError("Keep the column game, which says what game a row is of. For an index, use reset_index().")
    labels = [label for label in records.plans[0][0] if label in results]
    for row in results[[*labels, "game", *{"seed"} & set(results)]].drop_duplicates().to_dict("records"):
        found = [
            (plan, row["game"], games[row["game"]])
            for own, plan, games in records.plans
            if row["game"] in games and all(own[label] == row[label] for label in labels)
        ]
        if len(found) != 1 or row.get("seed", seed := found[0][0].seed(row["game"])) != seed:
            columns = listing(["game", "seed", *records.plans[0][0]])
            raise GameError(f"Keep the columns {columns} as they were: they tell the games apart.")
        yield found[0]


def replay(results: "DataFrame | Series[Any]", game: int | None = None) -> Game:
    """The simulated game of a row, of a table's first row, or of that number, with every move. `Table` shows it."""
    import pandas

    rows = results.to_frame().T if isinstance(results, pandas.Series) else results
    found = next(recorded(rows), None)
    if game is not None:
        numbered = recorded(rows[rows["game"] == Field(game, "game").whole(0)])
        found = next(numbered, None)
        if next(numbered, None):
            raise GameError(f"Game {game} was played on several sides. Pick one, as in results[results.side == ...].")
    if found is None:
        raise GameError("This table has no rows." if game is None else f"This table has no game {game}.")
    plan, number, record = found
    opened = replayed(with_gift_as_data(plan, number), number, record)
    opened.tags = {f"bot.{seat}": name for seat, (name, _) in enumerate(plan.seated(number))}
    return opened
