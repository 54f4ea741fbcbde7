"""Rule cards, the rulebook, and the list of what is ours."""

import re

from games import Game
from widgets.boards.board import Board
from widgets.markup import Content, Markup, tag
from widgets.reference.game_argument import game_of
from widgets.reference.rule_markup import rule_card, searchable_rulebook
from widgets.surface.single_pane import SinglePane


class RuleCard(SinglePane):
    """`RuleCard("navegador", "rondel.toll")` shows one rule or several, with their origins."""

    def __init__(self, game: str | Game, rule: str, *more: str) -> None:
        self._game = game_of(game)
        self.rules = [self._game.rulebook[each] for each in (rule, *more)]
        super().__init__()

    def _body(self) -> Content:
        return tag("div", "tl-rules", [rule_card(rule, self._game.edition) for rule in self.rules])

    def picture(self) -> Markup:
        return Markup("\n".join(rule._repr_html_() for rule in self.rules))

    def __repr__(self) -> str:
        return f"<RuleCard {' '.join(rule.id for rule in self.rules)}>"


class Rulebook(SinglePane):
    """Every rule of a game, with a search field."""

    def __init__(self, game: str | Game) -> None:
        self._game = game_of(game)
        super().__init__()

    def _body(self) -> Content:
        return searchable_rulebook(self._game)

    def picture(self) -> Markup:
        return Markup("\n".join(rule._repr_html_() for rule in self._game.rulebook.values()))


def keys_in_words(message: str, board: Board) -> str:
    """A message for someone who sees the edition's numbers under their labels, and never their keys."""
    known = set(board.game.edition)

    def worded(found: re.Match[str]) -> str:
        return f"“{board.name_number(found['key'])}”" if found["key"] in known else found[0]

    return re.sub(r"(?:The house rule )?(?P<key>\w+(?:\.\w+)+)(?:\[\d+\])*", worded, message)
