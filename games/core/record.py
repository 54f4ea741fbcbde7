"""The record of a game: a tree of moves, and the steps and branches that are read from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.core.chance import Chance
from games.core.move import Move
from games.core.wording import Note

NO_MOVE = Move("")


class Node:
    """A position, with the move that led to it. Its state is never changed once it is in the tree."""

    __slots__ = ("chance", "children", "comment", "depth", "id", "move", "notes", "parent", "redo", "state")

    def __init__(self, parent: "Node | None", move: Move, state: Any, chance: Chance, notes: list[Note]) -> None:
        self.parent, self.move, self.state, self.chance, self.notes = parent, move, state, chance, notes
        self.id = 0
        self.depth: int = parent.depth + 1 if parent else 0
        self.children: dict[str, Node] = {}
        self.redo: Node | None = None
        self.comment = ""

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
        return self.text


@dataclass(frozen=True)
class Refusal:
    rule: str
    reason: str

    def __str__(self) -> str:
        return self.reason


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


def branches(nodes: list[Node], current_end: Node) -> list[Branch]:
    """One for each end of the tree, the oldest first."""
    first = [nodes[0]] * len(nodes)
    for node in nodes[1:]:
        assert node.parent
        eldest = next(iter(node.parent.children.values())) is node
        first[node.id] = first[node.parent.id] if eldest and node.parent.parent else node
    found = [
        Branch(first[end.id].id, end.id, first[end.id].depth, first[end.id].move, end.depth, end is current_end)
        for end in nodes[1:]
        if not end.children
    ]
    return sorted(found, key=lambda branch: branch.first)
