"""A form of many numbers that is checked at each keystroke, and shows the line of Python that makes the same game."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import games
from games import Game, GameError
from games.core.house_rules import NoEffect
from widgets.form_values import format_value, parse_value
from widgets.lab.number_search import NOTHING_FOUND, NumberSearch, Searchable
from widgets.lab.python_source import literal
from widgets.markup import Content, Markup, classes, tag
from widgets.surface import Event, button
from widgets.surface.controls import form
from widgets.surface.single_pane import SinglePane


class EditorField(NamedTuple):
    """One number of an editor, with the value that it has before anything is typed."""

    section: str
    label: str
    value: Any
    path: str
    """The `path` that a `GameError` about this field has."""


class Editor(SinglePane):
    """The base of `HouseRules` and `PositionEditor`. `fields` is by key, which is also each input's name."""

    def __init__(self, game: Game, fields: Mapping[str, EditorField]) -> None:
        self._start = game
        self._fields = fields
        self._typed: dict[str, str] = {}
        """The texts that differ from the fields' own values. The one that was typed last is last."""
        self._section = next((field.section for field in fields.values()), "")
        self._search = NumberSearch({key: Searchable(field.label) for key, field in fields.items()})
        self._resets = 0
        """Raising it makes the page throw away what is typed in its inputs."""
        self._error = ""
        self._error_key = ""
        """The field under which `_error` is shown, if any."""
        self._arguments = self._arguments_with({})
        super().__init__()

    @property
    def code(self) -> str:
        """The line of Python that starts this game."""
        arguments = "".join(f", {name}={literal(value)}" for name, value in self._valid_arguments().items())
        return f"games.new({literal(self._start.name)}{arguments})"

    def new_game(self) -> Game:
        """A game as the form now has it."""
        return games.new(self._start.name, **self._valid_arguments())

    def _valid_arguments(self) -> dict[str, Any]:
        if self._error:
            raise GameError(f"The form has a number that can't be used. {self._error}")
        return self._arguments

    # What each editor supplies

    def _arguments_with(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments of `games.new` for these typed values. Raises `GameError` if they make no game."""
        raise NotImplementedError

    def _key_for(self, path: str) -> str:
        """An error's path, written as this form writes its keys."""
        return path

    def _origin(self, key: str) -> Content:
        """The tag that says where a field's value comes from."""
        raise NotImplementedError

    def _side_panel(self) -> Content:
        raise NotImplementedError

    def _more_controls(self) -> Content:
        """What stands inside the form, under the fields."""
        return None

    # Typing

    def _on_edit(self, event: Event) -> None:
        for key in event.form.keys() & self._fields.keys():
            if event.form[key] != self._text(key):
                self._typed.pop(key, None)
                if event.form[key] != self._usual_text(key):
                    self._typed[key] = event.form[key]
        self._check()

    def _check(self) -> None:
        self._error = ""
        self._error_key = ""
        values = {}
        for key, text in self._typed.items():
            try:
                values[key] = parse_value(text, self._fields[key].value, self._start.rules.names)
            except GameError as error:
                self._error = str(error)
                self._error_key = key
                return
        try:
            self._arguments = self._arguments_with(values)
        except GameError as error:
            self._error = self._with_keys(error)
            self._error_key = self._key_at_fault(error)

    def _with_keys(self, error: GameError) -> str:
        if isinstance(error, NoEffect):
            return str(error)
        return error.reworded({path: self._key_for(path) for path in (error.path, *error.related)})

    def _key_at_fault(self, error: GameError) -> str:
        """The latest typed field that the error is about, or else the latest of all."""
        latest_first = list(reversed(self._typed))
        at_fault = [key for key in latest_first if error.is_about(self._fields[key].path)]
        return next(iter(at_fault or latest_first), "")

    def _on_find(self, event: Event) -> None:
        self._search.query = event.value

    def _on_section(self, event: Event) -> None:
        self._section = event.value
        self._search.query = ""
        self._resets += 1

    def _on_reset(self, event: Event) -> None:
        self._typed.clear()
        self._resets += 1
        self._check()

    # Drawing

    def _usual_text(self, key: str) -> str:
        return format_value(self._fields[key].value, self._start.rules.names)

    def _text(self, key: str) -> str:
        return self._typed.get(key, self._usual_text(key))

    def _shown_keys(self) -> list[str]:
        if self._search.is_in_use:
            return self._search.found()
        return [key for key, field in self._fields.items() if field.section == self._section]

    def _body(self) -> Content:
        shown = self._shown_keys()
        search = self._search.draw("Find a number", aria_label="Find a number")
        rows = [self._row(key) for key in shown] or tag("p", "soft", NOTHING_FOUND)
        fields = tag("div", "fields", rows, data_key=f"{self._section}/{self._search.query}")
        left = form("edit", tag("div", "row tabs", search, self._tabs()), fields, self._more_controls(), css="stack")
        return [
            tag("div", "tl-editor", left, tag("div", "beside", self._side_panel()), data_key=self._resets),
            tag("div", "tl-outcome", self._code_or_error(shown), button("Start again", "reset")),
        ]

    def _tabs(self) -> list[Markup]:
        sections = dict.fromkeys(field.section for field in self._fields.values())
        edited = {self._fields[key].section for key in self._typed}
        current = None if self._search.is_in_use else self._section
        return [
            button(name, "section", name, classes(current=name == current, edited=name in edited)) for name in sections
        ]

    def _code_or_error(self, shown: list[str]) -> Markup:
        if not self._error:
            return tag("pre", "tl-code", self.code, title="Click to select it", tabindex=0)
        error = "" if self._error_key in shown else self._error
        return tag("p", "bad", error, " Correct it, and the line of Python comes back.", role="alert")

    def _row(self, key: str) -> Markup:
        faulty = key == self._error_key
        was = key in self._typed and f" · was {self._usual_text(key) or 'empty'}"
        field = tag.input(
            type="text",
            name=key,
            value=self._text(key),
            data_slide="edit",
            aria_invalid="true" if faulty else None,
        )
        return tag(
            "label",
            classes(changed=key in self._typed, faulty=faulty),
            tag.span(self._fields[key].label, tag("small", "soft", key, was)),
            field,
            self._origin(key),
            faulty and tag("span", "bad why", self._error, role="alert"),
            data_key=key,
        )
