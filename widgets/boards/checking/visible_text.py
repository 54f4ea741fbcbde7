"""The words that a person can read in a board's markup, each with the control that it belongs to."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

CONTROLS = ("data-move", "data-choice", "data-why", "data-say", "data-do", "data-tip")
SPOKEN = ("data-tip", "data-say", "aria-label", "title")


class Passage(NamedTuple):
    """Some text of a board that is read together, with what a click on it does."""

    text: str
    """Each piece of drawn text is a line."""
    is_face: bool
    """Whether it is drawn, and not a tip or a label for screen readers."""
    move: str = ""
    """What a click plays."""
    choice: str = ""
    """What a click picks."""
    barred: str = ""
    """The move that a click would play, if it were legal."""


@dataclass
class _Element:
    attributes: dict[str, str]
    control: "_Element | None" = None
    lines: list[str] = field(default_factory=list)


class _Reader(HTMLParser):
    """Text belongs to the control around it. Outside of any, lines that share a parent are read together."""

    def __init__(self) -> None:
        super().__init__()
        self._open = [_Element({}), _Element({})]
        self.elements = list(self._open)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element({name: value or "" for name, value in attrs})
        element.control = element if any(name in element.attributes for name in CONTROLS) else self._open[-1].control
        self._open.append(element)
        self.elements.append(element)

    def handle_endtag(self, tag: str) -> None:
        self._open.pop()

    def handle_data(self, data: str) -> None:
        if data.strip():
            (self._open[-1].control or self._open[-2]).lines.append(data.strip())


def passages(markup: str) -> list[Passage]:
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    found = []
    for element in reader.elements:
        clicks = element.control.attributes if element.control else {}
        move, choice, barred = (clicks.get(name, "") for name in CONTROLS[:3])
        found.append(Passage("\n".join(element.lines), True, move, choice, barred))
        found += [Passage(element.attributes.get(name, ""), False, move, choice, barred) for name in SPOKEN]
    return [passage for passage in found if passage.text or passage.choice]
