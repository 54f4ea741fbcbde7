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
NO_MOVES = "These games have no moves, or all their moves were taken back."
POINTS_AHEAD = "Points ahead are a player's score minus the middle score of the others at the table."


class RecordedDecision(NamedTuple):
    """One decision, with the positions before and after it."""

    table: int
    game: Game
    seat: int
    state: Any
    after: Any
    move: Move
    by_bot: bool


def question(ask: Callable[[D], DebriefAnswer]) -> Callable[[D], DebriefAnswer]:
    """Mark a method as a question. Wherever its answer is shown, it is asked again when another sitting is chosen."""

    @wraps(ask)
    def asked(debrief: D) -> DebriefAnswer:
        answer = ask(debrief) if debrief.decisions else debrief.answer([NO_MOVES])
        answer.view = lambda: DebriefAnswerView(debrief, ask.__name__)
        return answer

    return asked


class Debrief:
    """Questions about the class's latest sitting, at shared tables or by vote. In a cell, it offers the others too.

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
        """The widgets that must change when another sitting is chosen."""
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
        self.decisions = list(self._decisions())
        self.views = [view for view in self.views if view.comm is not None]
        for view in self.views:
            view.follow(self)

    def _decisions(self) -> Iterator[RecordedDecision]:
        for table, game in self.results.games.items():
            replayed = game.fork()
            replayed.goto(0)
            for step in game.history():
                by_bot = self.results.bot_moves[table].get(step.node, True)
                before = replayed.state
                replayed.redo()
                yield RecordedDecision(table, game, step.seat, before, replayed.state, step.move, by_bot)

    # Saying whose games these are

    def __repr__(self) -> str:
        if not self.decisions:
            return f"{self.source.whose} {NO_MOVES}"
        groups = self.by_rules()
        rules = listing(f"{len(tables)} under “{group}”" for group, tables in groups.items())
        sentences = [self.source.whose, f"{counted(len(self._games()), 'game')}: {rules}."]
        for group, tables in groups.items():
            game = next(iter(tables.values()))
            changed = [changed_number(game, key) for key in game.edition.house_rules if f"{key} = " not in group]
            if changed := [f"“{words}”" for words in changed if words not in group]:
                sentences.append(f"“{group}” has {listing(changed)}.")
        sentences += self.extra_rules()
        if not self.results.is_sample:
            sentences.append(
                f"Bots made {sum(decision.by_bot for decision in self.decisions)} of the {len(self.decisions)} moves."
            )
        return " ".join([*sentences, *self._unfinished()])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return DebriefView(self)._repr_mimebundle_(**options)

    def _games(self) -> list[Game]:
        return list({decision.table: decision.game for decision in self.decisions}.values())

    def _unfinished(self) -> list[str]:
        games = self._games()
        unfinished = sum(not game.over for game in games)
        if not unfinished:
            return []
        return [f"Unfinished, and counted as far as played: {unfinished} of {counted(len(games), 'game')}."]

    def extra_rules(self) -> list[str]:
        """Each rule that was given as data, with the tables that had it."""
        first = {group: next(iter(tables.values())) for group, tables in self.by_rules().items()}
        return [f"Under “{group}”: {' '.join(extra_rules(game))}" for group, game in first.items() if extra_rules(game)]

    # For each minigame's own questions

    def by_rules(self) -> dict[str, dict[int, Game]]:
        """The games in which a move was made, by their rules and then by their table."""
        grouped: dict[str, dict[int, Game]] = defaultdict(dict)
        for decision in self.decisions:
            grouped[self.groups[decision.table]][decision.table] = decision.game
        return dict(grouped)

    def chart_lines(self, chart: str) -> dict[str, list[Points]]:
        """By rules, each table's line of one chart: its value after each turn, against the rounds played."""

        def read(at: Standing) -> float:
            line: Any = {"prices": at.prices, **at.series}[chart]
            return float(*line.values())

        return {
            group: [[(at.turn / len(game.players), read(at)) for at in standings(game)] for game in tables.values()]
            for group, tables in self.by_rules().items()
        }

    def peoples_moves(self) -> tuple[list[RecordedDecision], list[str]]:
        """The moves that people made, or all if only bots played; and sentences that say what is counted."""
        own = [decision for decision in self.decisions if not decision.by_bot]
        if len(own) in (0, len(self.decisions)):
            return self.decisions, self.bots_included()
        return own, ["Only people's moves are counted, and not the bots'."]

    def peoples_seats(self) -> tuple[dict[tuple[int, int], list[RecordedDecision]], list[str]]:
        """By table and seat, the moves of the seats that people mostly played; and sentences that say so."""
        seats: dict[tuple[int, int], list[RecordedDecision]] = defaultdict(list)
        for decision in self.decisions:
            seats[decision.table, decision.seat].append(decision)
        own = {
            seat: decisions
            for seat, decisions in seats.items()
            if 2 * sum(decision.by_bot for decision in decisions) < len(decisions)
        }
        if not own or not any(decision.by_bot for decision in self.decisions):
            return seats, self.bots_included()
        counts = (
            f"The players counted are the {len(own)} of {counted(len(seats), 'seat')} where people made most moves."
        )
        return own, [f"{counts} Each is compared with all the others at the table, bots too."]

    def bots_included(self) -> list[str]:
        """A sentence for figures of whole tables, if bots made some of the moves."""
        by_bots = sum(decision.by_bot for decision in self.decisions)
        if not by_bots or self.results.is_sample:
            return []
        return [f"These figures include bots, who made {by_bots} of the {len(self.decisions)} moves."]

    def answer(
        self,
        sentences: Sequence[str],
        rows: Sequence[Sequence[object]] = (),
        plots: Callable[[], dict[str, Any]] = dict,
    ) -> DebriefAnswer:
        """An answer that says whose games it is about. Its plots say so too, since one may be projected alone."""
        mark = ""
        if self.results.is_sample:
            mark = " (bots)"
        elif self.source.is_rehearsal:
            mark = " (rehearsal)"
        sentences = [*sentences, *self.extra_rules(), *self._unfinished(), self.source.whose]
        return DebriefAnswer(sentences, rows, lambda: {title + mark: plot for title, plot in plots().items()})


def points_ahead(game: Game, seat: int) -> float:
    """A score minus the median of the others. With a mean, one very low score would make all the rest look good."""
    scores = game.scores()
    return scores.pop(seat) - median(scores)
