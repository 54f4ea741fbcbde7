"""What a notebook's page is made of. One page is shared by all of its readers, so nothing in it changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from widgets.markup import Content, Markup, join, tag


@dataclass(frozen=True)
class Prose:
    """A Markdown cell, as HTML."""

    html: Markup


@dataclass(frozen=True, eq=False)
class Slot:
    """A code cell: its code is run, and what it shows goes here."""

    number: int
    """The cell's place in the notebook, from 1."""
    code: str
    shows_code: bool = False
    shows_output: bool = True
    tags: frozenset[str] = frozenset()
    stored_outputs: tuple[Mapping[str, Any], ...] = ()
    """As the notebook's file has them."""


@dataclass(frozen=True)
class Page:
    title: str
    parts: tuple[Prose | Slot, ...]
    path: Path
    """The notebook's file."""

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    def html(self, fill: Callable[[Slot], Content] = lambda slot: None) -> Markup:
        """The prose and the slots in order, for the style sheet `pages/page.css`. `fill` gives a slot's content."""
        html: list[Content] = []
        for part in self.parts:
            if isinstance(part, Prose):
                html.append(tag("div", "prose", part.html))
                continue
            if part.shows_code:
                html.append(tag("pre", "cell-code", part.code))
            if part.shows_output:
                html.append(tag("div", "slot", fill(part), data_slot=part.number))
        return join(html)
