"""The board of Ships. All of its art is our own."""

from widgets.boards.ships.board import ShipsBoard

__all__ = ["ShipsBoard"]
