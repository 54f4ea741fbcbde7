"""The part of a form that says what to change: numbers found by words, shipped variants, and rules as data."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import games
from games import GameError
from games.core.house_rules import check_under_way
from games.core.variant import name_of, text_of, title_of
from games.inputs.validation import Json
from games.wording import counted, fold
from widgets import form_values
from widgets.boards.board import board_for
from widgets.lab.house_rules_editor import variant_tick
from widgets.lab.rule_form import RuleForm
from widgets.lab.starting_point import Start
from widgets.markup import Content, Markup, classes, tag
from widgets.reference.rule_markup import origin_tag

FIND = "find numbers"
MOST_FOUND = 6
SMALL_WORDS = frozenset({"a", "an", "the", "of", "for", "in", "at", "to", "on", "how", "many", "much", "is"})
SAME_MEANING = ({"price", "cost"}, {"cash", "money"}, {"point", "vp"}, {"start", "setup"})


class RuleChange(NamedTuple):
    options: Json
    """Any of `house_rules` and `variants`."""
    sentences: list[str]


class ChangeForm:
    """For one game. What was entered stays when `start` becomes another size of table, or a position."""

    def __init__(self, start: Start) -> None:
        self.rules = RuleForm(start.game.rules)
        self._typed: dict[str, str] = {}
        self._ticked: list[str] = []
        self._find = ""
        self.begin_at(start)

    def begin_at(self, start: Start) -> None:
        self._start, self._game, self._board = start, start.game, board_for(start.game)
        self.rules.rules = start.game.rules.plain
        unused = [variant for variant in self._game.spec.variants if variant not in self._game.rules.variants]
        self._offered = {name_of(variant): variant for variant in unused}
        self._ticked = [name for name in self._ticked if name in self._offered]
        self._typed = {key: text for key, text in self._typed.items() if key in set(self._game.edition)}
        vars(self).pop("_words", None)

    def edit(self, form: Mapping[str, str]) -> None:
        self._ticked = [name for name in self._offered if f"variant {name}" in form]
        self.rules.edit(form)
        for key in self._game.edition:
            if key in form:
                self._typed[key] = form[key]
                if form[key] == self._usual(key):
                    del self._typed[key]

    def find(self, words: str) -> None:
        self._find = words

    def change(self) -> RuleChange:
        """Raises `GameError` while it makes no game."""
        game, names = self._game, self._game.rules.names
        values = {key: form_values.parse_value(text, game.edition[key], names) for key, text in self._typed.items()}
        numbers = {key: value for key, value in values.items() if value != game.edition[key]}
        variants: list[str | Json] = [*self._ticked, *self.rules.data]
        try:
            changed = games.new(
                game.name,
                game.players,
                0,
                edition=game.edition,
                house_rules=numbers,
                variants=[*game.rules.variants, *variants],
            )
            if self._start.is_position:
                check_under_way(numbers, changed)
        except GameError as error:
            raise GameError(self._in_words(str(error))) from None
        sentences = [
            f"{self._board.name_number(key)}: {form_values.format_value(value, names)}, in place of {self._usual(key)}."
            for key, value in numbers.items()
        ]
        for variant in changed.rules.variants[len(game.rules.variants) :]:
            sentences.append(f"{title_of(variant)}. " * (variant in game.spec.variants) + text_of(variant))
        options = {"house_rules": numbers, "variants": variants}
        return RuleChange({name: value for name, value in options.items() if value}, sentences)

    def _in_words(self, problem: str) -> str:
        """With the numbers called as the form calls them, and no advice about Python."""
        problem = re.sub(r"^variants: | Give the name .*|house_rules\.", "", problem)
        keys = set(self._game.edition)
        return re.sub(r"\w+(?:\.[\w-]+)+", lambda it: f"“{self._words[it[0]][0]}”" if it[0] in keys else it[0], problem)

    # Finding a number

    @cached_property
    def _words(self) -> dict[str, tuple[str, str]]:
        """By key: the number's name, and the cards of the rules that it belongs to."""
        cards = dict.fromkeys(self._game.edition, "")
        for rule in self._game.rulebook.values():
            for key in cards.keys() & set(rule.numbers):
                cards[key] += f" {rule.title} {rule.text}"
        return {key: (self._board.name_number(key), fold(text)) for key, text in cards.items()}

    def _found(self) -> list[str]:
        """Those with the most of the words in their own name come first."""
        wanted = [_spellings(word) for word in fold(self._find).split() if word not in SMALL_WORDS]
        in_name = {}
        for key, (label, cards) in self._words.items() if wanted else ():
            name = fold(f"{key} {label}")
            if all(word.search(f"{name} {cards}") for word in wanted):
                in_name[key] = sum(bool(word.search(name)) for word in wanted)
        return sorted(in_name, key=lambda key: -in_name[key])

    # Drawing

    def draw(self) -> Content:
        found = self._found()
        shown = [*found[:MOST_FOUND], *(key for key in self._typed if key not in found[:MOST_FOUND])]
        find = tag.input(
            type="text",
            name=FIND,
            value=self._find,
            placeholder="Type a word to find it",
            data_slide="find",
            form="none",  # so that Enter here doesn't press Run
        )
        more = len(set(found) - set(shown))
        note = f"{counted(more, 'more number')} found. Add a word to see fewer." if more else ""
        if self._find.strip() and not found:
            note = "No number has all of these words."
        ticks = [variant_tick(variant, name in self._ticked) for name, variant in self._offered.items()]
        return [
            self.rules.draw(),
            tag("label", "row find", "Change a number", find),
            tag("div", "numbers", map(self._row, shown), note and tag("p", "soft", note), hidden=not (shown or note)),
            ticks and tag("div", "tl-variants", ticks),
        ]

    def _usual(self, key: str) -> str:
        return form_values.format_value(self._game.edition[key], self._game.rules.names)

    def _row(self, key: str) -> Markup:
        is_typed = key in self._typed
        entry = tag.input(type="text", name=key, value=self._typed.get(key, self._usual(key)), data_slide="edit")
        was = tag("span", "soft was", f"was {self._usual(key) or 'empty'}")
        beside = was if is_typed else origin_tag(self._game.edition.origin(key))
        name = tag.span(self._words[key][0])
        return tag("label", classes(changed=is_typed), name, entry, beside, data_key=key)


def _spellings(word: str) -> re.Pattern[str]:
    """What finds a word in the singular or the plural, or another of the same meaning."""
    stem = re.sub(r"(?<=\w\w\w)(ies|ing|es|y|s)$", "", word)
    same = next((words for words in SAME_MEANING if word.removesuffix("s") in words), set())
    return re.compile("|".join(map(re.escape, {stem, *same})))
