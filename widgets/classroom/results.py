"""What a class played, as games and DataFrames. pandas is imported only when one is asked for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from games import Game, GameError, lab
from games.bots import Decider, play_out
from games.core.fields import Field
from games.core.files import PathLike
from games.core.series import standings
from widgets.classroom.scenario import Comparison, Scenario, comparison_at, rules_label
from widgets.classroom.scenario import scenario as find_scenario
from widgets.classroom.sitting import Sitting
from widgets.classroom.store import Store, usual_file

if TYPE_CHECKING:
    from pandas import DataFrame

FRAMES = ("seats", "moves", "prices", "scores", "series", "ledger")


@dataclass(frozen=True, repr=False)
class ClassResults:
    """One sitting. Each DataFrame begins with the columns table and rules."""

    scenario: Scenario
    comparison: Comparison | None
    games: dict[int, Game]
    """By the table's number, from 1."""
    bot_seats: dict[int, list[bool]]
    bot_moves: dict[int, dict[int, bool]]
    """By table, and then by the node that the move led to."""
    is_sample: bool = False

    @property
    def groups(self) -> dict[int, str]:
        """The rules that each table played under."""
        return {table: rules_label(comparison_at(table, self.comparison)) for table in self.games}

    def seats(self) -> "DataFrame":
        """Columns seat, player, bot, score, won, finished. `bot` is whether one had the seat last."""

        def rows(table: int, game: Game) -> Iterable[tuple[object, ...]]:
            for seat, (player, score) in enumerate(zip(game.players, game.scores(), strict=True)):
                yield seat, player, self.bot_seats[table][seat], score, seat in game.winners(), game.over

        return self._from_rows(rows, "seat player bot score won finished")

    def moves(self) -> "DataFrame":
        """Columns step, turn, seat, player, move, by_bot. Moves that were taken back are left out."""

        def rows(table: int, game: Game) -> Iterable[tuple[object, ...]]:
            for step in game.history():
                by_bot = self.bot_moves[table].get(step.node, True)
                yield step.number, step.turn, step.seat, game.players[step.seat], str(step.move), by_bot

        return self._from_rows(rows, "step turn seat player move by_bot")

    def series(self) -> "DataFrame":
        """Columns turn, chart, label, value: all else that the game charts. A seat's label is its player's name."""

        def rows(table: int, game: Game) -> Iterable[tuple[object, ...]]:
            for at in standings(game):
                for chart, values in at.series.items():
                    labelled = values.items() if isinstance(values, Mapping) else zip(game.players, values, strict=True)
                    yield from ((at.turn, chart, label, value) for label, value in labelled)

        return self._from_rows(rows, "turn chart label value")

    def prices(self) -> "DataFrame":
        return self._stacked(lambda _, game: lab.prices(game))

    def scores(self) -> "DataFrame":
        return self._stacked(lambda _, game: lab.scores(game))

    def ledger(self) -> "DataFrame":
        return self._stacked(lambda _, game: lab.ledger(game))

    def _from_rows(self, rows: Callable[[int, Game], Iterable[tuple[object, ...]]], columns: str) -> "DataFrame":
        import pandas

        groups = self.groups
        listed = [(table, groups[table], *row) for table, game in self.games.items() for row in rows(table, game)]
        return pandas.DataFrame(listed, columns=["table", "rules", *columns.split()])

    def _stacked(self, frame: Callable[[int, Game], "DataFrame"]) -> "DataFrame":
        import pandas

        groups = self.groups
        frames = {(table, groups[table]): frame(table, game) for table, game in self.games.items()}
        return pandas.concat(frames, names=["table", "rules", None]).reset_index([0, 1]).reset_index(drop=True)

    def __repr__(self) -> str:
        whose = "a sample class of bots" if self.is_sample else "your class"
        return f"<{self.scenario.title}: {whose}, at {len(self.games)} table{'s' * (len(self.games) != 1)}>"


def played_sittings(store: Store) -> list[tuple[int, str, float]]:
    """The number, scenario and time of each in which a move was made, the latest first."""
    return store.rows(
        "SELECT id, scenario, at FROM sittings WHERE id IN (SELECT sitting FROM changes) ORDER BY id DESC"
    )


def class_results(
    scenario: str | None = None, file: PathLike | None = None, *, sitting: int | None = None, or_sample: bool = False
) -> ClassResults:
    """The class's latest sitting in which a move was made, of any scenario or of one; or a sitting by its number.

    With `or_sample`, a class of bots stands in if the scenario has not been played yet.
    """
    wanted = None if scenario is None else find_scenario(scenario).id
    if wanted and or_sample and file is None and not usual_file().exists():
        return sample_class(wanted)
    with closing(Store(file)) as store:
        if sitting is None:
            sitting = next((number for number, name, _ in played_sittings(store) if wanted in (None, name)), None)
        if sitting is None:
            if wanted and or_sample:
                return sample_class(wanted)
            raise GameError(
                f"The class in {str(store.file)!r} has not played {repr(wanted) if wanted else 'anything'} yet."
            )
        found = Sitting(store, Field(sitting, "sitting").whole(1))
    tables = found.tables.items()
    return ClassResults(
        found.scenario,
        found.comparison,
        {number: table.game for number, table in tables},
        {number: [place.bot for place in table.places] for number, table in tables},
        {number: table.by_bot for number, table in tables},
    )


def sample_class(
    scenario: str,
    tables: int = 7,
    seats: int | None = None,
    seed: int = 1,
    compare: bool = True,
    bots: str | Decider | Sequence[str | Decider] | None = None,
) -> ClassResults:
    """A sitting played by bots, without a file. A list of bots is dealt round the seats, table after table."""
    played = find_scenario(scenario)
    seats = played.usual_seats if seats is None else Field(seats, "seats").whole(1)
    comparison, games = played.comparison if compare else None, {}
    given: list[Any] = [] if bots is None else list(bots) if isinstance(bots, list | tuple) else [bots]
    for table in range(1, Field(tables, "tables").whole(1, 1000) + 1):
        game = played.new(seats, played.seed_at(table, seed), comparison_at(table, comparison))
        places = range((table - 1) * seats, table * seats)
        seated = [given[n % len(given)] if given else played.new_bot(game.seed % 2**48 * 9973 + n) for n in places]
        games[table] = play_out(game, seated, seed=game.seed % 2**48 * 1009 + table)
    return ClassResults(played, comparison, games, {n: [True] * seats for n in games}, {n: {} for n in games}, True)
