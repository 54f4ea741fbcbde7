"""A form of many numbers, checked at each keystroke, that gives back the line of Python that does the same."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import games
from games import Game, GameError
from games.wording import fold
from widgets import form_values
from widgets.boards.board import board_for
from widgets.markup import Content, Markup, classes, tag
from widgets.surface import Event, button
from widgets.surface.controls import form
from widgets.surface.single_pane import SinglePane

FIND = "find numbers"
"""The search field's name, which no key can have."""


class EditorField(NamedTuple):
    section: str
    label: str
    value: Any


class Editor(SinglePane):
    def __init__(self, game: Game, fields: Mapping[str, EditorField]) -> None:
        self._start, self._fields, self._board = game, fields, board_for(game)
        self._typed: dict[str, str] = {}
        self._section, self._find, self._resets = next((field.section for field in fields.values()), ""), "", 0
        self._fault = self._faulty = ""
        self._arguments = self._made_of({})
        super().__init__()

    @property
    def code(self) -> str:
        """The line of Python that starts this game."""
        arguments = "".join(f", {name}={literal(value)}" for name, value in self._usable().items())
        return f"games.new({literal(self._start.name)}{arguments})"

    def new_game(self) -> Game:
        """A game as the form now has it."""
        return games.new(self._start.name, **self._usable())

    def _usable(self) -> dict[str, Any]:
        if self._fault:
            raise GameError(f"The form has a number that can't be used. {self._fault}")
        return self._arguments

    # What each editor supplies

    def _made_of(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments of `games.new` for these typed values. Raises `GameError` if they make no game."""
        raise NotImplementedError

    def _origin(self, key: str) -> Content:
        raise NotImplementedError

    def _beside(self) -> Content:
        raise NotImplementedError

    def _more(self) -> Content:
        """Further controls, inside the form."""
        return None

    # Typing

    def _on_edit(self, event: Event) -> None:
        self._find = event.form.get(FIND, self._find)
        for key in event.form.keys() & self._fields.keys():
            if event.form[key] != self._text(key):
                self._typed.pop(key, None)  # the latest is last
                if event.form[key] != self._written(key):
                    self._typed[key] = event.form[key]
        self._check()

    def _check(self) -> None:
        self._fault = self._faulty = key = ""
        try:
            values = {}
            for key, text in self._typed.items():
                values[key] = form_values.parse_value(text, self._fields[key].value, self._start.rules.names)
            self._arguments = self._made_of(values)
        except GameError as error:
            self._fault = re.sub(
                r"\[(\d+)\]\.", r".\1.", re.sub(r"^The house rule (?!\S+ can)|\bposition\.", "", str(error))
            )
            self._faulty = next((typed for typed in reversed(self._typed) if typed in self._fault), key)

    def _on_section(self, event: Event) -> None:
        self._section, self._find = event.value, ""
        self._resets += 1

    def _on_reset(self, event: Event) -> None:
        self._typed.clear()
        self._resets += 1
        self._check()

    # Drawing

    def _written(self, key: str) -> str:
        return form_values.format_value(self._fields[key].value, self._start.rules.names)

    def _text(self, key: str) -> str:
        return self._typed.get(key, self._written(key))

    def _shown(self) -> list[str]:
        if words := fold(self._find).split():
            return [key for key, it in self._fields.items() if all(w in fold(f"{key} {it.label}") for w in words)]
        return [key for key, field in self._fields.items() if field.section == self._section]

    def _body(self) -> Content:
        edited = {self._fields[key].section for key in self._typed}
        tabs = [
            button(
                name, "section", name, classes(current=name == self._section and not self._find, edited=name in edited)
            )
            for name in dict.fromkeys(field.section for field in self._fields.values())
        ]
        find = tag.input(
            type="text",
            name=FIND,
            value=self._find,
            placeholder="Find a number",
            data_slide="edit",
            aria_label="Find a number",
        )
        shown = self._shown()
        rows = [self._row(key) for key in shown] or tag("p", "soft", "No number has all of these words.")
        outcome = (
            tag(
                "p",
                "bad",
                self._faulty not in shown and self._fault,
                " Correct it, and the line of Python comes back.",
                role="alert",
            )
            if self._fault
            else tag("pre", "tl-code", self.code, title="Click to select it", tabindex=0)
        )
        fields = tag("div", "fields", rows, data_key=f"{self._section}/{self._find}")
        left = form("edit", tag("div", "row tabs", find, tabs), fields, self._more(), css="stack")
        return [
            tag("div", "tl-editor", left, tag("div", "beside", self._beside()), data_key=self._resets),
            tag("div", "tl-outcome", outcome, button("Start again", "reset")),
        ]

    def _row(self, key: str) -> Markup:
        faulty, field = key == self._faulty, self._fields[key]
        was = key in self._typed and f" · was {self._written(key) or 'empty'}"
        entry = tag.input(
            type="text",
            name=key,
            value=self._text(key),
            data_slide="edit",
            aria_invalid="true" if faulty else None,
        )
        return tag(
            "label",
            classes(changed=key in self._typed, faulty=faulty),
            tag.span(field.label, tag("small", "soft", key, was)),
            entry,
            self._origin(key),
            faulty and tag("span", "bad why", self._fault, role="alert"),
            data_key=key,
        )


def literal(value: Any) -> str:
    """Python source, with the double quotes that the notebooks use."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(key)}: {literal(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
