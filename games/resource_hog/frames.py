"""Stepping through what one move set off: the position after each event, and each round of a battle."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from games.core.chance import Chance
from games.core.game import Game
from games.core.record import Entry
from games.resource_hog.event_recorder import NO_EVENT, EventRecorder, Round, Snapshot
from games.resource_hog.state import State

T = TypeVar("T")
EVENTS = {
    1: ("Fish and game grow", "grow.wild"),
    2: ("Action tokens", "actions.tokens"),
    3: ("Woodcutting", "work.clear"),
    4: ("Building", "work.build"),
    5: ("Mining", "work.mine"),
    6: ("Smithing", "work.smith"),
    7: ("Fishing and hunting", "work.fish"),
    8: ("Sowing", "work.sow"),
    9: ("Harvest", "work.harvest"),
    10: ("Dairy", "work.dairy"),
    11: ("Knighting", "work.knight"),
    12: ("Slaughter", "food.slaughter"),
    13: ("Preserving", "food.preserve"),
    14: ("Feeding", "food.feed"),
    15: ("Starvation", "starve.roll"),
    16: ("Fresh food spoils", "food.spoil"),
    17: ("Cattle breed", "grow.cattle"),
    18: ("The people grow", "grow.people"),
    19: ("Prices drift", "trade.adjust"),
}
"""The title and the rule of each."""


class Frame(NamedTuple):
    event: int
    year: int
    title: str
    rule: str
    before: State
    state: State
    """Both are for drawing. They may lie between two decisions, so play can't go on from them."""
    entries: tuple[Entry, ...]
    dice: tuple[tuple[str, Any], ...]


class _Recorded(Chance):
    """Gives the outcomes that a move had, even if they were those of real dice."""

    __slots__ = ("_left",)

    def __init__(self, outcomes: Iterable[tuple[str, Any]]) -> None:
        super().__init__(0)
        self._left = iter(outcomes)

    def draw(self, label: str, options: Sequence[T]) -> T:
        outcome: T = next(self._left)[1]
        self.outcomes.append((label, outcome))
        return outcome


def _replayed(game: Game, node: int) -> EventRecorder:
    """Its first snapshot is the position before the move."""
    found = game.node_at(node)
    recorder = EventRecorder(_Recorded(found.chance.outcomes))
    if found.parent:
        recorder.snapshots.append(Snapshot(NO_EVENT, found.parent.state, 0, 0))
        game.rules.apply(found.parent.state.copy(), found.move, recorder.chance, recorder)
    return recorder


def frames(game: Game, node: int | None = None) -> list[Frame]:
    """The events of the move that led to a node, by default the last move. Events 12 to 14 are one frame, 14."""
    node = game.node if node is None else node
    recorder = _replayed(game, node)
    if len(recorder.snapshots) < 2:
        return []
    entries = game.step(node).entries
    dice = tuple(recorder.chance.outcomes)
    return [
        Frame(
            snapshot.event,
            snapshot.state.year,
            *EVENTS[snapshot.event],
            last.state,
            snapshot.state,
            entries[last.notes : snapshot.notes],
            dice[last.draws : snapshot.draws],
        )
        for last, snapshot in pairwise(recorder.snapshots)
        if snapshot.event != NO_EVENT
    ]


def rounds(game: Game, node: int | None = None) -> list[Round]:
    """The rounds of battle that were rolled in that move."""
    return _replayed(game, game.node if node is None else node).rounds
