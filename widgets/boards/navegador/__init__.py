"""Navegador's board. All of its art is our own."""

from widgets.boards.navegador.board import NavegadorBoard

__all__ = ["NavegadorBoard"]
