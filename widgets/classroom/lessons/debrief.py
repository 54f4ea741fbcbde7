"""What the three debriefs share: whose games they are about, and each decision in them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import date
from statistics import median
from typing import Any, NamedTuple

from games import Game, GameError, Move
from games.core.fields import Field
from games.core.files import PathLike
from games.core.series import Standing, standings
from games.core.wording import counted, listing
from widgets.classroom.lessons import projector
from widgets.classroom.lessons.findings import Finding, Points
from widgets.classroom.lessons.scenarios import lesson
from widgets.classroom.results import ClassResults, class_results, played_sittings, sample_class
from widgets.classroom.store import Store, usual_file
from widgets.markup import tag

SOURCES = ("tables", "projector", "sample")
SAMPLE = "This is a sample class played by bots, not your class."


class Turn(NamedTuple):
    """One decision, with the position in which it was made."""

    table: int
    game: Game
    seat: int
    state: Any
    move: Move
    by_bot: bool


class Debrief:
    """Of the class's latest games: those at shared tables, unless the projector's are of a later day.

    `source` may insist on `"tables"`, `"projector"` or `"sample"`, or give the results themselves. `file` and `sitting`
    choose among shared games, as for `class_results`.
    """

    name: str
    sample_bots: Sequence[str]

    def __init__(
        self, source: str | ClassResults | None = None, file: PathLike | None = None, sitting: int | None = None
    ) -> None:
        self.lesson = lesson(self.name)
        self.origin = ""
        if isinstance(source, ClassResults):
            self.results = source
        else:
            given = None if source is None else Field(source, "source").one_of(SOURCES, "source")
            self.results = self._find(given or ("tables" if file or sitting else self._latest()), file, sitting)
        if self.results.scenario.id != self.name:
            raise GameError(f"Those are games of {self.results.scenario.title!r}, not of {self.lesson.title!r}.")
        self.groups = self.results.groups
        self.turns = list(self._turns())
        if not self.turns:
            raise GameError("No move stands in these games yet. Play first, or pass source='sample'.")

    def _latest(self) -> str:
        days = {"sample": date.min}
        if voted := projector.last_played(self.lesson):
            days["projector"] = date.fromtimestamp(voted.stat().st_mtime)
        if usual_file().exists():
            with closing(Store(None)) as store:
                times = [at for _, name, at in played_sittings(store) if name == self.name]
            days |= {"tables": date.fromtimestamp(times[0])} if times else {}
        return max(days, key=lambda source: (days[source], source == "tables"))

    def _find(self, source: str, file: PathLike | None, sitting: int | None) -> ClassResults:
        if source == "sample":
            return sample_class(self.name, tables=8, bots=list(self.sample_bots))
        self.origin = " at shared tables" if source == "tables" else " on the projector"
        if source == "tables":
            return class_results(self.name, file, sitting=sitting)
        if not (voted := projector.last_played(self.lesson)):
            raise GameError(f"“{self.lesson.title}” has not been played on the projector yet.")
        return projector.results(self.lesson, voted.parent)

    def _turns(self) -> Iterator[Turn]:
        for table, game in self.results.games.items():
            replayed = game.fork()
            replayed.goto(0)
            for step in game.history():
                by_bot = self.results.bot_moves[table].get(step.node, True)
                yield Turn(table, game, step.seat, replayed.state, step.move, by_bot)
                replayed.redo()

    def __repr__(self) -> str:
        played, by_bots = self.results.games.values(), sum(turn.by_bot for turn in self.turns)
        rules = listing(f"{len(tables)} under “{group}”" for group, tables in self.by_rules().items())
        games = f"{counted(len(played), 'game')}, {rules}."
        if self.results.is_sample:
            return f"{SAMPLE} {games}"
        unfinished = sum(not game.over for game in played)
        return (
            f"Your class{self.origin}: {games} Bots made {by_bots} of the {len(self.turns)} moves."
            + bool(unfinished) * f" Unfinished, and counted as far as played: {unfinished}."
        )

    def _repr_html_(self) -> str:
        return tag("p", "", tag("strong", "", repr(self)))

    # For the lessons' own questions

    def by_rules(self) -> dict[str, dict[int, Game]]:
        """The tables at which a move was made."""
        grouped: dict[str, dict[int, Game]] = defaultdict(dict)
        for turn in self.turns:
            grouped[self.groups[turn.table]][turn.table] = turn.game
        return dict(grouped)

    def courses(self, chart: str) -> dict[str, list[Points]]:
        """By rules, and then for each table: a chart's one line after each turn, against the rounds played."""

        def read(at: Standing) -> float:
            line: Any = {"prices": at.prices, **at.series}[chart]
            return float(*line.values())

        return {
            group: [[(at.turn / len(game.players), read(at)) for at in standings(game)] for game in tables.values()]
            for group, tables in self.by_rules().items()
        }

    def finding(
        self, sentences: Sequence[str], rows: Sequence[Sequence[object]], plots: Callable[[], dict[str, Any]]
    ) -> Finding:
        """A sample says so on each answer and chart, since any of them may be on the projector alone."""
        if not self.results.is_sample:
            return Finding(sentences, rows, plots)
        return Finding([*sentences, SAMPLE], rows, lambda: {f"{it} (bots)": plot for it, plot in plots().items()})


def lead(game: Game, seat: int) -> float:
    """Over the middle one of the others at the table, so that one player's ruin doesn't flatter the rest."""
    scores = game.scores()
    return scores.pop(seat) - median(scores)
