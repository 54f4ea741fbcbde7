"""Errors about an edition's numbers, for a form that shows each number under a label and never under its key."""

from games import GameError
from games.core.house_rules import NoEffect
from widgets.boards.board import Board

RULES_LABEL = "Your rules"


def error_with_labels(error: GameError, board: Board) -> str:
    """The error's message with the board's names for the numbers, and without any advice for programmers."""
    labels = {key: f"“{board.name_number(key)}”" for key in board.game.edition}
    if isinstance(error, NoEffect):
        error = NoEffect(error.path, error.cause, related=error.related)
    return error.reworded(labels | {"variants": RULES_LABEL})
