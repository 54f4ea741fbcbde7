"""The table: one widget for playing any game."""

from widgets.table.table import Charts, Table

__all__ = ["Charts", "Table"]
