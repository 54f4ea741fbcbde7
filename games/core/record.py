"""The record of a game: a tree of moves, and the steps and branches that are read from it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from games.core.chance import Chance
from games.core.move import Move
from games.core.position import digest, dump_position
from games.core.rules import Rules
from games.core.typed_outcomes import Outcomes
from games.inputs.validation import Json
from games.wording import Note, printable

NO_MOVE = Move("")
NONE: Outcomes = MappingProxyType({})
MOST_MOVES = 50_000
"""In all the branches of one record."""
MOST_BRANCHES = 1_000


class Node:
    """A position, with the move that led to it. Its state is never changed once it is in the tree."""

    __slots__ = (
        *("_digest", "chance", "children", "comment", "depth", "id"),
        *("move", "notes", "parent", "redo", "state", "supplied"),
    )

    def __init__(
        self,
        parent: "Node | None",
        move: Move,
        state: Any,
        chance: Chance,
        notes: list[Note],
        supplied: Outcomes = NONE,
    ) -> None:
        self.parent = parent
        self.move = move
        self.state = state
        self.chance = chance
        self.notes = notes
        self.supplied = supplied
        """What came up, where it was typed in and is not what the seed gives."""
        self.id = 0
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: dict[str, Node] = {}
        self.redo: Node | None = None
        self.comment = ""
        self._digest = ""

    @property
    def key(self) -> str:
        """The key under which its parent keeps it."""
        return f"{self.move} {self.supplied}" if self.supplied else self.move

    def after(self, move: Move) -> "Node | None":
        """The node that this move led to before, if any. After an undo, the same move must not roll again."""
        return next((child for child in (self.redo, *self.children.values()) if child and child.move == move), None)

    def digest(self, rules: Rules[Any]) -> str:
        """Worked out once, since a table saves the whole record after each move."""
        self._digest = self._digest or digest(dump_position(rules, self.state, self.chance))
        return self._digest

    def dump(self, rules: Rules[Any]) -> Json:
        data: Json = {"parent": self.parent.id, "move": str(self.move)} if self.parent else {"parent": None}
        if self.chance.outcomes:
            data["outcomes"] = [list(outcome) for outcome in self.chance.outcomes]
        if self.supplied:
            data["supplied"] = {label: list(outcomes) for label, outcomes in self.supplied.items()}
        data["digest"] = self.digest(rules)
        if len(self.children) > 1 and self.redo:
            data["redo"] = self.redo.id
        if self.comment:
            data["comment"] = self.comment
        return data

    def path(self) -> list["Node"]:
        """From the start to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def onward(self) -> Iterator["Node"]:
        """The positions that redo would reach, in order."""
        node = self.redo
        while node:
            yield node
            node = node.redo


@dataclass(frozen=True)
class Entry:
    """One line of the ledger."""

    rule: str
    text: str

    def __str__(self) -> str:
        return printable(self.text)


@dataclass(frozen=True)
class Refusal:
    rule: str
    reason: str

    def __str__(self) -> str:
        return printable(self.reason)


@dataclass(frozen=True)
class Step:
    """A move as it was played. `number` counts from 1, and `node` is what `Game.goto` takes."""

    number: int
    node: int
    turn: int
    seat: int
    move: Move
    entries: tuple[Entry, ...]
    outcomes: tuple[tuple[str, Any], ...]
    comment: str

    def __repr__(self) -> str:
        return f"<Step {self.number}, seat {self.seat}: {self.move}>"


@dataclass(frozen=True)
class Branch:
    """One line of play. It parts from an older line at step `number`, with `move`, and ends at the node `end`."""

    first: int
    end: int
    number: int
    move: Move
    length: int
    current: bool


def branches(nodes: list[Node], current_end: Node, without: Container[int] = ()) -> list[Branch]:
    """One for each end of the tree, the oldest first. The nodes `without` count only where play went on from them."""
    eldest_of: dict[int, Node] = {}
    kept = []
    for node in reversed(nodes[1:]):
        assert node.parent
        if node.id not in without or node.id in eldest_of or node is current_end:
            eldest_of[node.parent.id] = node
            kept.append(node)
    first = [nodes[0]] * len(nodes)
    for node in reversed(kept):
        assert node.parent
        eldest = eldest_of[node.parent.id] is node
        first[node.id] = first[node.parent.id] if eldest and node.parent.parent else node
    found = [
        Branch(first[end.id].id, end.id, first[end.id].depth, first[end.id].move, end.depth, end is current_end)
        for end in kept
        if end.id not in eldest_of
    ]
    return sorted(found, key=lambda branch: branch.first)
