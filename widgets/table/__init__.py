"""The table: one widget for playing any game."""

from widgets.table.table import Charts, Demonstration, Table

__all__ = ["Charts", "Demonstration", "Table"]
