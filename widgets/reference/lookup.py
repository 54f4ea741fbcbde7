"""Rule cards, the rulebook, and the list of what is ours."""

import re

import games
from games import Game, Rule
from games.core.edition import ORIGINS
from widgets.boards.board import Board, board_for
from widgets.entries import written
from widgets.home import my_box
from widgets.markup import Content, Markup, join, tag
from widgets.reference.cards import credit, origin_tag, rule_card, searchable_rulebook
from widgets.surface.single_pane import SinglePane

OURS = ("unverified", "designed")
LONGEST_LIST = 40


def game_of(game: str | Game, players: int | None = None, with_box: bool = False) -> Game:
    """A game stands for its own numbers, house rules included, and a name for the game's usual ones."""
    if isinstance(game, Game):
        return game
    return games.new(game, players, seed=0, house_rules=my_box(game) if with_box else None)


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
        """A long table of the edition, such as a deck of cards, is folded away."""
        game, board, tables = self._game, board_for(self._game), dict[str, list[Markup]]()
        for key in keys:
            value = tag.b(written(game.edition[key], game.rules.names))
            item = tag.li(board.name_number(key), ": ", value, title=key)
            tables.setdefault(key.partition(".")[0], []).append(item)
        short = [items for items in tables.values() if len(items) <= LONGEST_LIST]
        return tag("ul", "tl-columns", short), [
            tag.details(
                tag.summary(f"{name.capitalize()}: {len(items)} entries"),
                tag("ul", "tl-columns", items),
            )
            for name, items in tables.items()
            if len(items) > LONGEST_LIST
        ]

    def picture(self) -> Markup:
        return Markup(join(self._body()).replace("<li", "\n<li"))


def keys_in_words(message: str, board: Board) -> str:
    """A message for someone who sees the edition's numbers under their labels, and never their keys."""
    known = set(board.game.edition)

    def worded(found: re.Match[str]) -> str:
        return f"“{board.name_number(found['key'])}”" if found["key"] in known else found[0]

    return re.sub(r"(?:The house rule )?(?P<key>\w+(?:\.\w+)+)(?:\[\d+\])*", worded, message)
