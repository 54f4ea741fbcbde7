"""One test for any game's board: each number that it shows must agree with what then happens in the game."""

from widgets.boards.checking.check import check_board
from widgets.boards.checking.readings import Readings, Shown

__all__ = ["Readings", "Shown", "check_board"]
