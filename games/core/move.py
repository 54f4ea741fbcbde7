"""A move is its canonical text, with the words already split."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Self


class Move(str):
    """One small decision. `Move("sell", "gold", 3)` equals `"sell gold 3"`."""

    __slots__ = ("args", "verb")
    verb: str
    args: tuple[Any, ...]

    def __new__(cls, verb: str, *args: str | int) -> Self:
        move = super().__new__(cls, " ".join([verb, *map(str, args)]))
        move.verb = verb
        move.args = args
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.verb, *self.args)


class Made(NamedTuple):
    """A move that was made, as a variant's effects are told of it."""

    seat: int
    move: Move
    full_moves: Sequence[Move]
    turn: int


@cache
def listed(verb: str, *args: str | int) -> Move:
    """The one shared copy of a move, for listing legal moves quickly. Typed text makes a plain `Move` instead."""
    return Move(verb, *args)
