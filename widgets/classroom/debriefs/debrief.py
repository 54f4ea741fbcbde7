"""What the three debriefs share: whose games they are about, and each decision in them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from statistics import median
from typing import Any, NamedTuple, TypeVar

from games import Game, GameError, Move
from games.core.turn_series import Standing, standings
from games.inputs.files import PathLike, as_path
from games.inputs.validation import Field
from games.wording import counted, listing
from widgets.classroom.debriefs import sources
from widgets.classroom.debriefs.answer import DebriefAnswer
from widgets.classroom.debriefs.plots import Points
from widgets.classroom.debriefs.sources import Source
from widgets.classroom.debriefs.views import DebriefAnswerView, DebriefView
from widgets.classroom.minigames.scenarios import minigame
from widgets.classroom.results import ClassResults, class_results
from widgets.classroom.scenario import changed_number, extra_rules

D = TypeVar("D", bound="Debrief")
LEAD = "Points ahead are a player's score less the middle score of the others at the table."


class Decision(NamedTuple):
    """One decision, with the positions before and after it."""

    table: int
    game: Game
    seat: int
    state: Any
    after: Any
    move: Move
    by_bot: bool


def question(ask: Callable[[D], DebriefAnswer]) -> Callable[[D], DebriefAnswer]:
    """Where its finding is shown, it is asked again whenever another sitting is chosen."""

    @wraps(ask)
    def asked(debrief: D) -> DebriefAnswer:
        finding = ask(debrief) if debrief.turns else debrief.finding(["No move stands in these games."], [], dict)
        finding.view = lambda: DebriefAnswerView(debrief, ask.__name__)
        return finding

    return asked


class Debrief:
    """Of the class's latest sitting, at shared tables or by vote. Shown in a cell, it offers all the others too.

    `source` may insist on `"tables"`, `"projector"` or `"sample"`, or give the results themselves. `file` and `sitting`
    choose among shared games, as for `class_results`.
    """

    name: str
    sample_bots: Sequence[str]

    def __init__(
        self, source: str | ClassResults | None = None, file: PathLike | None = None, sitting: int | None = None
    ) -> None:
        self.lesson = minigame(self.name)
        self.views: list[DebriefView | DebriefAnswerView] = []
        """What is on the page, and follows the choice of a sitting."""
        is_named = not (source is None or isinstance(source, ClassResults))
        self._asked = Field(source, "source").one_of(sources.KINDS, "source") if is_named else source
        self._file = None if file is None else as_path(file, "class")
        self._sitting = sitting
        self.look_again()

    # Choosing the sitting

    def look_again(self) -> None:
        """Find the sittings afresh, and take the one that a new debrief would."""
        played, self._unreadable = sources.played(self.lesson, self._file)
        sample = sources.sample(self.lesson, self.sample_bots)
        first = self._first(played) or sample
        self.sources = {source.key: source for source in (*played, sample)} | {first.key: first}
        self.choose(first.key)

    def _first(self, played: list[Source]) -> Source | None:
        asked = self._asked
        if isinstance(asked, ClassResults):
            return sources.given(asked)
        if asked == sources.SAMPLE:
            return None
        if asked == sources.PROJECTOR:
            if found := sources.latest([source for source in played if source.kind == asked]):
                return found
            raise GameError(f"“{self.lesson.title}” has not been played on the projector yet.")
        if asked == sources.TABLES or self._file or self._sitting is not None:
            results = class_results(self.name, self._file, sitting=self._sitting)
            if not results.sitting:
                raise GameError(f"No move has been made in sitting {self._sitting} yet.")
            return sources.given(results)
        return sources.latest(played)

    def choose(self, key: str) -> None:
        """Switch to another of `sources`. If that can't be opened, nothing changes."""
        source = self.sources[Field(key, "sitting").one_of(self.sources, "sitting")]
        results, left_out = source.load()
        if results.scenario.id != self.name:
            raise GameError(f"Those are games of {results.scenario.title!r}, not of {self.lesson.title!r}.")
        self.source = source
        self.results = results
        self.groups = results.groups
        self.problems = [*self._unreadable, *left_out]
        self.turns = list(self._turns())
        self.views = [view for view in self.views if view.comm is not None]
        for view in self.views:
            view.follow(self)

    def _turns(self) -> Iterator[Decision]:
        for table, game in self.results.games.items():
            replayed = game.fork()
            replayed.goto(0)
            for step in game.history():
                by_bot = self.results.bot_moves[table].get(step.node, True)
                before = replayed.state
                replayed.redo()
                yield Decision(table, game, step.seat, before, replayed.state, step.move, by_bot)

    # Saying whose games these are

    def __repr__(self) -> str:
        if not self.turns:
            return f"{self.source.whose} No move stands in these games."
        groups = self.by_rules()
        rules = listing(f"{len(tables)} under “{group}”" for group, tables in groups.items())
        said = [self.source.whose, f"{counted(len(self._games()), 'game')}: {rules}."]
        for group, tables in groups.items():
            game = next(iter(tables.values()))
            changed = [changed_number(game, key) for key in game.edition.house_rules if f"{key} = " not in group]
            if changed := [f"“{words}”" for words in changed if words not in group]:
                said.append(f"“{group}” has {listing(changed)}.")
        said += self.extra_rules()
        if not self.results.is_sample:
            said.append(f"Bots made {sum(turn.by_bot for turn in self.turns)} of the {len(self.turns)} moves.")
        return " ".join([*said, *self._unfinished()])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return DebriefView(self)._repr_mimebundle_(**options)

    def _games(self) -> list[Game]:
        return list({turn.table: turn.game for turn in self.turns}.values())

    def _unfinished(self) -> list[str]:
        unfinished = sum(not game.over for game in self._games())
        games = len(self._games())
        return [f"Unfinished, and counted as far as played: {unfinished} of {counted(games, 'game')}."] * bool(
            unfinished
        )

    def extra_rules(self) -> list[str]:
        """Each rule that was given as data, with the tables that had it."""
        first = {group: next(iter(tables.values())) for group, tables in self.by_rules().items()}
        return [f"Under “{group}”: {' '.join(extra_rules(game))}" for group, game in first.items() if extra_rules(game)]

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

    def peoples_moves(self) -> tuple[list[Decision], list[str]]:
        """With words that say what is counted. Where only bots played, it is theirs."""
        own = [turn for turn in self.turns if not turn.by_bot]
        if len(own) in (0, len(self.turns)):
            return self.turns, self.bots_included()
        return own, ["Only people's moves are counted, and not the bots'."]

    def peoples_seats(self) -> tuple[dict[tuple[int, int], list[Decision]], list[str]]:
        """The turns by table and seat, where people made most of them; and words that say what is counted."""
        seats: dict[tuple[int, int], list[Decision]] = defaultdict(list)
        for turn in self.turns:
            seats[turn.table, turn.seat].append(turn)
        own = {seat: turns for seat, turns in seats.items() if 2 * sum(turn.by_bot for turn in turns) < len(turns)}
        if not own or not any(turn.by_bot for turn in self.turns):
            return seats, self.bots_included()
        counts = (
            f"The players counted are the {len(own)} of {counted(len(seats), 'seat')} where people made most moves."
        )
        return own, [f"{counts} Each is compared with all the others at the table, bots too."]

    def bots_included(self) -> list[str]:
        """For figures of whole tables, from which bots can't be taken out."""
        by_bots = sum(turn.by_bot for turn in self.turns)
        if not by_bots or self.results.is_sample:
            return []
        return [f"These figures include bots, who made {by_bots} of the {len(self.turns)} moves."]

    def finding(
        self, sentences: Sequence[str], rows: Sequence[Sequence[object]], plots: Callable[[], dict[str, Any]]
    ) -> DebriefAnswer:
        """Each answer says whose it is, and each chart if it is not a class's. Any may be on the projector alone."""
        mark = " (bots)" if self.results.is_sample else " (rehearsal)" if self.source.is_rehearsal else ""
        said = [*sentences, *self.extra_rules(), *self._unfinished(), self.source.whose]
        return DebriefAnswer(said, rows, lambda: {title + mark: plot for title, plot in plots().items()})


def lead(game: Game, seat: int) -> float:
    """Over the middle one of the others at the table, so that one player's ruin doesn't flatter the rest."""
    scores = game.scores()
    return scores.pop(seat) - median(scores)
