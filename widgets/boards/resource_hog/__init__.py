"""The board of Resource Hog. All of its art is our own."""

from widgets.boards.resource_hog.board import ResourceHogBoard

__all__ = ["ResourceHogBoard"]
