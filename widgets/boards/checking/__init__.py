"""One test for any game's board: each number that it shows is held to what follows in the game."""

from widgets.boards.checking.check import check_board
from widgets.boards.checking.readings import Readings, Shown

__all__ = ["Readings", "Shown", "check_board"]
