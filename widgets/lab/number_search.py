"""The field of a form that finds numbers by the words that someone types."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from games.wording import fold
from widgets.boards.board import Board
from widgets.markup import Markup, tag

NAME = "find numbers"
"""The field's name. It has a space, so no key can be the same."""
NOTHING_FOUND = "No number has all of these words."
SMALL_WORDS = frozenset({"a", "an", "the", "of", "for", "in", "at", "to", "on", "how", "many", "much", "is"})
SYNONYMS = ({"price", "cost"}, {"cash", "money"}, {"point", "vp"}, {"start", "setup"})


class Searchable(NamedTuple):
    """The words by which one number can be found, besides its key."""

    label: str
    description: str = ""


class NumberSearch:
    """A search field with what is typed in it. Its surface must set `query` in a handler called `find`."""

    def __init__(self, numbers: Mapping[str, Searchable]) -> None:
        self.numbers = numbers
        self.query = ""

    @property
    def is_in_use(self) -> bool:
        return bool(self.query.strip())

    def found(self) -> list[str]:
        """The keys of the numbers that match every word. Those with most words in their own name come first."""
        words = fold(self.query).split()
        if not words:
            return []
        main_words = [word for word in words if word not in SMALL_WORDS] or words
        patterns = [_pattern_for(word) for word in main_words]
        matches_in_name = {}
        for key, number in self.numbers.items():
            name = fold(f"{key} {number.label}")
            everything = f"{name} {fold(number.description)}"
            if all(pattern.search(everything) for pattern in patterns):
                matches_in_name[key] = sum(1 for pattern in patterns if pattern.search(name))
        return sorted(matches_in_name, key=lambda key: -matches_in_name[key])

    def draw(self, placeholder: str, aria_label: str | None = None) -> Markup:
        return tag.input(
            type="text",
            name=NAME,
            value=self.query,
            placeholder=placeholder,
            aria_label=aria_label,
            data_slide="find",
            form="none",  # so that Enter here doesn't submit the form around it
        )


def edition_numbers(board: Board) -> dict[str, Searchable]:
    """Each number of a game's edition, described by the cards of the rules that use it."""
    game = board.game
    cards: dict[str, list[str]] = {key: [] for key in game.edition}
    for rule in game.rulebook.values():
        for key in cards.keys() & set(rule.numbers):
            cards[key] += [rule.title, rule.text]
    return {key: Searchable(board.name_number(key), " ".join(texts)) for key, texts in cards.items()}


def _pattern_for(word: str) -> re.Pattern[str]:
    """A pattern that finds the word in the singular or the plural, or a synonym of it."""
    stem = re.sub(r"(?<=\w\w\w)(ies|ing|es|y|s)$", "", word)
    synonyms = next((words for words in SYNONYMS if word.removesuffix("s") in words), set())
    return re.compile("|".join(map(re.escape, {stem, *synonyms})))
