"""The one kind of widget that all of ours are: panes of markup drawn in Python, and clicks sent back."""

from widgets.surface.controls import button
from widgets.surface.surface import Event, Surface, UnknownAction, pane

__all__ = ["Event", "Surface", "UnknownAction", "button", "pane"]
