"""What the three debriefs share: whose games they are about, and answers with charts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import date
from statistics import fmean, median
from typing import Any, NamedTuple

from games import Game, GameError, Move
from games.core.fields import Field
from games.core.files import PathLike
from games.core.series import Standing, standings
from games.core.wording import counted, listing
from games.lab.answer import Answer
from games.lab.plots import GREY, as_text, blank, keyed
from widgets.classroom.lessons import projector
from widgets.classroom.lessons.scenarios import lesson
from widgets.classroom.results import ClassResults, class_results, played_sittings, sample_class
from widgets.classroom.store import Store, usual_file
from widgets.markup import tag

Points = Sequence[tuple[float, float]]
COLOURS = ("#2f86b3", "#d9742b", "#4f9d69", "#8a63ad")
MARKERS = ("circle", "triangle", "square", "diamond")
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


class Finding(Answer):
    def __init__(self, sentences: Sequence[str], rows: Sequence[Sequence[object]], plots: Callable[[], dict[str, Any]]):
        from pandas import DataFrame

        self.sentences, self._rows, self._plots = list(sentences), rows, plots
        self.table = DataFrame(rows[1:], columns=list(map(str, rows[0])) if rows else None)

    def plots(self) -> dict[str, Any]:
        return self._plots()

    def rows(self) -> Sequence[Sequence[str]]:
        return [[f"{c:.1f}".removesuffix(".0") if isinstance(c, float) else str(c) for c in row] for row in self._rows]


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


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−")


def _axes(across: str, up: str) -> Any:
    return blank(x_axis_label=as_text(across), y_axis_label=as_text(up))


def lines(groups: Mapping[str, Sequence[Points]], across: str, up: str, from_zero: bool = True) -> Any:
    """Each group has a colour, a dash and a marker at the end of each of its lines."""
    plot, drawn = _axes(across, up), {}
    for index, (name, members) in enumerate(groups.items()):
        colour, style = COLOURS[index % len(COLOURS)], {"line_dash": "dashed" if index % 2 else "solid"}
        look = {"line_width": 3} if len(members) == 1 else {"line_width": 2.2, "alpha": 0.75}
        for points in filter(None, members):
            xs, ys = map(list, zip(*points, strict=True))
            drawn[name] = plot.line(xs, ys, color=colour, **style, **look)
            plot.scatter(xs[-1:], ys[-1:], color=colour, size=9, marker=MARKERS[index % len(MARKERS)])
    plot.xaxis.ticker.min_interval = plot.yaxis.ticker.min_interval = 1
    if from_zero:
        plot.y_range.start = 0
    return keyed(plot, drawn)


def dots(groups: Mapping[str, Points], across: str, up: str) -> Any:
    """With a line at zero."""
    from bokeh.models.annotations.geometry import Span

    plot, drawn = _axes(across, up), {}
    for index, (name, points) in enumerate(groups.items()):
        if points:
            xs, ys = map(list, zip(*points, strict=True))
            look = {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}
            drawn[name] = plot.scatter(xs, ys, size=12, alpha=0.7, **look)
    plot.add_layout(Span(location=0, dimension="width", line_color=GREY))
    return keyed(plot, drawn)


def averaged(points: Points) -> Points:
    """The mean height at each place."""
    heights = defaultdict(list)
    for x, y in points:
        heights[x].append(y)
    return [(x, fmean(heights[x])) for x in sorted(heights)]
