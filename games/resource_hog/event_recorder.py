"""A ledger that also keeps the position after each event, and the dice of each round of battle."""

from typing import NamedTuple

from games.core.chance import Chance
from games.resource_hog.state import Battle, State
from games.wording import Ledger

NO_EVENT = 0


class Snapshot(NamedTuple):
    """An event has just ended, with this many notes written and this many draws made."""

    event: int
    state: State
    notes: int
    draws: int


class Round(NamedTuple):
    """A round of battle: the sides as it began, each side's dice in the order it joined, and the hits on the walls."""

    battle: Battle
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    peasants: tuple[int, ...]
    absorbed: int


class EventRecorder(Ledger):
    __slots__ = ("chance", "rounds", "snapshots")

    def __init__(self, chance: Chance) -> None:
        super().__init__()
        self.chance = chance
        self.snapshots: list[Snapshot] = []
        self.rounds: list[Round] = []


def end_event(state: State, ledger: Ledger, event: int) -> None:
    """Mark the end of an event, or with `NO_EVENT` the end of something else. Other ledgers ignore it."""
    if isinstance(ledger, EventRecorder):
        ledger.snapshots.append(Snapshot(event, state.copy(), len(ledger.notes), len(ledger.chance.outcomes)))
