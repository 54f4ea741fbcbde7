"""The widgets that show a few rules as cards, or the whole rulebook."""

from games import Game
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
