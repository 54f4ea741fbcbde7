from games import Game, Rule
from games.core.edition import ORIGINS
from widgets.boards.board import board_for
from widgets.form_values import format_value
from widgets.markup import Content, Markup, join, tag
from widgets.reference.game_argument import game_of
from widgets.reference.rule_markup import credit, origin_tag
from widgets.surface.single_pane import SinglePane

OURS = ("unverified", "designed")
LONGEST_LIST = 40


def _item(rule: Rule, words: str) -> Markup:
    return tag.li(tag.b(f"{rule.title}. "), words, " ", tag("code", "soft", rule.id))


class OurNumbers(SinglePane):
    """Where a game here may differ from the printed one: our rulings, and the numbers that we couldn't check."""

    def __init__(self, game: str | Game) -> None:
        self._game = game_of(game)
        super().__init__()

    def _body(self) -> Content:
        edition = self._game.edition
        rules = self._game.rulebook.values()
        rulings = [_item(rule, rule.ruling or rule.text) for rule in rules if rule.ruling or rule.origin == "ruling"]
        designed = [_item(rule, rule.text) for rule in rules if rule.origin == "designed"]
        origins = [origin for origin in OURS if any(edition.origin(key) == origin for key in edition)]
        lists = [
            [
                tag.h3(f"{origin.capitalize()} numbers"),
                tag.p(origin_tag(origin), f" means {ORIGINS[origin]}."),
                self._numbers([key for key in edition if edition.origin(key) == origin]),
            ]
            for origin in origins
        ]
        ours = designed and [tag.h3("Rules that we designed"), tag.ul(designed)]
        return [tag.h3("Our rulings"), tag.ul(rulings), ours, lists, credit(self._game)]

    def _numbers(self, keys: list[str]) -> Content:
        """A list of these numbers. Those of a long table of the edition, such as a deck of cards, are folded away."""
        game = self._game
        board = board_for(game)
        tables: dict[str, list[Markup]] = {}
        for key in keys:
            value = tag.b(format_value(game.edition[key], game.rules.names))
            item = tag.li(board.name_number(key), ": ", value, title=key)
            tables.setdefault(key.partition(".")[0], []).append(item)
        short = [items for items in tables.values() if len(items) <= LONGEST_LIST]
        folded = [
            tag.details(tag.summary(f"{name.capitalize()}: {len(items)} entries"), tag("ul", "tl-columns", items))
            for name, items in tables.items()
            if len(items) > LONGEST_LIST
        ]
        return [tag("ul", "tl-columns", short), folded]

    def picture(self) -> Markup:
        return Markup(join(self._body()).replace("<li", "\n<li"))
