"""What a game supplies. The abstract methods make it playable; the rest add hidden things, words and charts.

The defaults of `turn`, `dump` and `load` suit a state that is a dict of JSON data. Any other kind overrides all three.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from math import ceil
from numbers import Real
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.errors import UnreadableMove, unknown
from games.core.fields import Field, Json
from games.core.move import Move
from games.core.variant import Variant
from games.core.wording import Ledger, Note, fold, printable

S = TypeVar("S")
KINDS: dict[type, str] = {Real: "a number", str: "text", list: "a list", dict: "a table of names and values"}


class ScoreLine(NamedTuple):
    source: str
    sum: str
    points: int

    def __repr__(self) -> str:
        return printable(f"ScoreLine(source={self.source!r}, sum={self.sum!r}, points={self.points})")


class Rules(ABC, Generic[S]):
    """The rules for one edition and number of seats. A state `S` is mutable, and only `apply` changes it."""

    version: ClassVar[int] = 1
    """Rises when a correction makes old records replay differently."""
    seats: ClassVar[range] = range(2, 3)
    replaced_whole: frozenset[str] = frozenset()
    """Tables of a position that a partial one replaces instead of merging, such as `players.ships`."""
    for_older_saves: ClassVar[Mapping[str, Any]] = {}
    """For each edition key added after a release, the value that keeps older saves as they were."""
    units: ClassVar[Mapping[str, str]] = {}
    """How to count each of the `holdings`, as `"ship"` or `"colony/colonies"`."""
    fact_labels: ClassVar[Mapping[str, str]] = {}
    """What an exercise's feedback calls a player's number, such as `vp.areas`, where its key would mislead."""
    chart_titles: ClassVar[Mapping[str, str]] = {}
    """The title of each chart of `series`, by its name."""
    period: ClassVar[str] = "turn"
    """What players count the game in, such as `"round"` or `"year"`. Override `periods` with it."""
    screen_between_turns: ClassVar[bool] = False
    """Whether people who share a device must not see each other's views. The table then has them pass it over."""
    variants: tuple[type[Variant], ...] = ()
    """Those in force. The core lays them over `moves`, `refuse` and `apply`."""

    def __init__(self, edition: Edition, players: int) -> None:
        """Read the edition here, and raise `GameError` for a number that would break the game."""
        self.edition, self.players = edition, players
        self.names: Mapping[str, str] = {}

    @property
    def plain(self) -> "Rules[S]":
        """The same rules without their variants."""
        return self

    @abstractmethod
    def setup(self, chance: Chance) -> S: ...

    @abstractmethod
    def to_move(self, state: S) -> int | None:
        """Who decides now, which may be out of turn. None once the game is over."""

    @abstractmethod
    def all_moves(self) -> Sequence[Move]:
        """Every move that play from the set-up could ever allow."""

    @abstractmethod
    def refuse(self, state: S, move: Move) -> Note | None:
        """The rule that a move breaks, if any. It may depend only on what the deciding seat can see."""

    @abstractmethod
    def apply(self, state: S, move: Move, chance: Chance, ledger: Ledger) -> None:
        """Make a legal move."""

    @abstractmethod
    def scores(self, state: S) -> list[dict[str, int]]:
        """Each seat's points by source, if the game ended now."""

    def turn(self, state: S) -> int:
        """The number of the turn in progress, from 1."""
        return int(cast(Json, state)["turn"])

    def dump(self, state: S) -> Json:
        """Everything, as fresh JSON data. The key `chance` is reserved."""
        return deepcopy(cast(Json, state))

    def load(self, data: Json) -> S:
        """The reverse of `dump`. Raises `GameError` for a wrong name, type or range.

        The default knows only the set-up: each key of that must hold the same kind of thing, unless either is None.
        """
        for key, usual in self.dump(self.setup(Chance(0))).items():
            for kind, words in KINDS.items():
                if isinstance(usual, kind) and data.get(key) is not None and not isinstance(data[key], kind):
                    Field(data[key], f"position.{key}").expected(words)
        return cast(S, deepcopy(data))

    def moves(self, state: S) -> Sequence[Move]:
        if self.to_move(state) is None:
            return []
        return [move for move in self.possible if self.refuse(state, move) is None]

    def parse(self, state: S, text: str) -> list[Move]:
        """The moves that typed text stands for, legal or not. Raises `UnreadableMove`."""
        if fold(text) not in self._by_text:
            raise UnreadableMove(unknown("move", text, self._by_text))
        return [self._by_text[fold(text)]]

    @cached_property
    def _by_text(self) -> dict[str, Move]:
        return {fold(move): move for move in self.possible}

    @cached_property
    def possible(self) -> Sequence[Move]:
        """`all_moves`, worked out once."""
        return self.all_moves()

    def winners(self, state: S) -> list[int]:
        """Asked only of a finished game."""
        totals = [sum(score.values()) for score in self.scores(state)]
        return [seat for seat, total in enumerate(totals) if total == max(totals)]

    def copy(self, state: S) -> S:
        return deepcopy(state)

    # Hidden things. A game that has any overrides `view` and `sample`.

    def view(self, state: S, seat: int | None) -> Json:
        """What a seat may know; for None, what everybody may."""
        return self.dump(state)

    def sample(self, view: Json, chance: Chance) -> S:
        """A whole state that agrees with a view."""
        return self.load(view)

    def resample(self, state: S, seat: int | None, chance: Chance) -> S:
        """The same as sampling from the seat's view. Override it only for speed."""
        return self.sample(self.view(state, seat), chance)

    def uncovered(self, state: S, move: Move) -> Mapping[str, Sequence[Any]]:
        """What was dealt face down earlier and is turned up by this move, by a label. A transcript records it."""
        return {}

    def swap_in(self, state: S, move: Move, label: str, outcomes: Sequence[Field]) -> None:
        """Exchange what is hidden so that the move uncovers these. Raises `GameError` if they aren't all unseen."""
        raise NotImplementedError("Rules that override uncovered need swap_in too.")

    def public(self, move: Move) -> Move:
        """A move as the other seats see it."""
        return move

    def extremes(self, state: S, moves: Sequence[Move]) -> Sequence[S] | None:
        """States, agreeing with the deciding seat's view, in which the moves turn out worst and best.

        One state if nothing hidden matters. None leaves a preview to estimate the range by sampling.
        """
        return None

    def fortunes(self, state: S, moves: Sequence[Move]) -> Sequence[Chance]:
        """Loaded dice under which the moves turn out worst and best. A preview tries each on each of the `extremes`."""
        return ()

    # Words and charts.

    def describe(self, state: S, move: Move) -> str:
        """A move in words, as a choice to offer."""
        return move[:1].upper() + move[1:]

    def periods(self, turn: int) -> float:
        """How many of `period` have been played when this turn ends: 2.5 in the middle of the third round."""
        return turn

    def when(self, turn: int) -> str:
        """Where a turn lies, as the board counts: "round 3". It reads well after "in"."""
        number = ceil(self.periods(turn))
        return f"{self.period} {number}" if number > 0 else "the set-up"

    def holdings(self, state: S, seat: int) -> dict[str, int]:
        """What a seat owns. A preview reports how a move changes these."""
        return {}

    def prices(self, state: S) -> dict[str, int]:
        return {}

    def series(self, state: S) -> Mapping[str, Mapping[str, int] | Sequence[int]]:
        """More to plot turn by turn, from what everybody can see. By chart: numbers by label, or one for each seat."""
        return {}

    def milestones(self, state: S) -> Sequence[str]:
        """Short labels of what the game has reached. The score chart marks the turn on which each first appears."""
        return ()

    def score_sheet(self, state: S) -> list[list[ScoreLine]]:
        return [[ScoreLine(source, "", points) for source, points in score.items()] for score in self.scores(state)]

    def ending(self, state: S) -> str:
        """Why a finished game ended, in a word."""
        return "finished"

    def observation(self, view: Json) -> Json:
        """The same knowledge in the shape that a learning agent gets it, if another suits that better than the view."""
        return view

    def set_up_by(self, fact: str) -> str | None:
        """The edition key that gives a fact of the position, such as `players.cash`, its first value."""
        key = f"setup.{fact.rpartition('.')[2]}"
        return key if key in list(self.edition) else None

    def conserved(self, state: S) -> Json:
        """Totals that no move may change, and limits that must stay true. The contract test watches them."""
        return {}
