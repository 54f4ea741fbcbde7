"""The Sea Battle board."""

from widgets.boards.sea_battle.board import SeaBattleBoard

__all__ = ["SeaBattleBoard"]
