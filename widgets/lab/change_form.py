"""The part of the what-if form that says what to change: numbers, the game's variants, and rules of one's own."""

from collections.abc import Mapping
from typing import NamedTuple

import games
from games import GameError
from games.core.house_rules import check_under_way
from games.core.variant import name_of, text_of, title_of
from games.inputs.validation import Json
from games.wording import counted
from widgets.boards.board import board_for
from widgets.form_errors import error_with_labels
from widgets.form_values import format_value, parse_value
from widgets.lab.house_rules_editor import variant_checkbox
from widgets.lab.number_search import NOTHING_FOUND, NumberSearch, edition_numbers
from widgets.lab.rule_form import RuleForm
from widgets.lab.starting_point import Start
from widgets.markup import Content, Markup, classes, tag
from widgets.reference.rule_markup import origin_tag

MOST_FOUND = 6


class RuleChange(NamedTuple):
    """A change to a game's rules, as arguments for `games.new` and in words."""

    options: Json
    """Any of `house_rules` and `variants`."""
    sentences: list[str]


class ChangeForm:
    """The change to one game. What was entered stays when the start becomes another size of table, or a position."""

    def __init__(self, start: Start) -> None:
        self.rules = RuleForm(start.game.rules)
        self.search = NumberSearch({})
        self._typed: dict[str, str] = {}
        self._ticked: list[str] = []
        self.begin_at(start)

    def begin_at(self, start: Start) -> None:
        self._start = start
        self._game = start.game
        self._board = board_for(start.game)
        self.rules.rules = start.game.rules.plain
        self.search.numbers = edition_numbers(self._board)
        unused = [variant for variant in self._game.spec.variants if variant not in self._game.rules.variants]
        self._offered = {name_of(variant): variant for variant in unused}
        self._ticked = [name for name in self._ticked if name in self._offered]
        self._typed = {key: text for key, text in self._typed.items() if key in self.search.numbers}

    def edit(self, form: Mapping[str, str]) -> None:
        self._ticked = [name for name in self._offered if f"variant {name}" in form]
        self.rules.edit(form)
        for key in self._game.edition:
            if key in form:
                self._typed[key] = form[key]
                if form[key] == self._usual(key):
                    del self._typed[key]

    def change(self) -> RuleChange:
        """What the form says now. Raises `GameError` if no game can be played with it."""
        game = self._game
        names = game.rules.names
        values = {key: parse_value(text, game.edition[key], names) for key, text in self._typed.items()}
        numbers = {key: value for key, value in values.items() if value != game.edition[key]}
        variants: list[str | Json] = [*self._ticked, *self.rules.data]
        try:
            changed = games.new(
                game.name,
                game.players,
                seed=0,
                edition=game.edition,
                house_rules=numbers,
                variants=[*game.rules.variants, *variants],
            )
            if self._start.is_position:
                check_under_way(numbers, changed)
        except GameError as error:
            raise GameError(error_with_labels(error, self._board)) from None
        sentences = [
            f"{self._board.name_number(key)}: {format_value(value, names)}, in place of {self._usual(key)}."
            for key, value in numbers.items()
        ]
        for variant in changed.rules.variants[len(game.rules.variants) :]:
            has_title = variant in game.spec.variants
            sentences.append(f"{title_of(variant)}. {text_of(variant)}" if has_title else text_of(variant))
        options = {"house_rules": numbers, "variants": variants}
        return RuleChange({name: value for name, value in options.items() if value}, sentences)

    # Drawing

    def draw(self) -> Content:
        found = self.search.found()
        shown = list(dict.fromkeys([*found[:MOST_FOUND], *self._typed]))
        note = ""
        if self.search.is_in_use and not found:
            note = NOTHING_FOUND
        elif more := len(set(found) - set(shown)):
            note = f"{counted(more, 'more number')} found. Add a word to see fewer."
        checkboxes = [variant_checkbox(variant, name in self._ticked) for name, variant in self._offered.items()]
        return [
            self.rules.draw(),
            tag("label", "row find", "Change a number", self.search.draw("Type a word to find it")),
            tag("div", "numbers", map(self._row, shown), note and tag("p", "soft", note), hidden=not (shown or note)),
            checkboxes and tag("div", "tl-variants", checkboxes),
        ]

    def _usual(self, key: str) -> str:
        return format_value(self._game.edition[key], self._game.rules.names)

    def _row(self, key: str) -> Markup:
        is_typed = key in self._typed
        field = tag.input(type="text", name=key, value=self._typed.get(key, self._usual(key)), data_slide="edit")
        was = tag("span", "soft was", f"was {self._usual(key) or 'empty'}")
        beside = was if is_typed else origin_tag(self._game.edition.origin(key))
        name = tag.span(self._board.name_number(key))
        return tag("label", classes(changed=is_typed), name, field, beside, data_key=key)
