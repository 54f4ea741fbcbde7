"""A form for every number of an edition, for its variants, and for rules as data."""

from collections.abc import Mapping
from typing import Any

import games
from games import Game, GameError, Variant
from games.core.new_game import arguments_for
from games.core.variant import name_of, stored_as, text_of, title_of
from games.inputs.validation import Json
from widgets.boards.board import board_for
from widgets.form_errors import RULES_LABEL
from widgets.lab.editor import Editor, EditorField
from widgets.lab.example import table_to_try
from widgets.lab.rule_form import RuleForm
from widgets.markup import Content, Markup, tag
from widgets.reference.game_argument import game_of
from widgets.reference.rule_markup import origin_tag, rule_card
from widgets.surface import Event, button
from widgets.surface.container import Container

MOST_CARDS = 3


class HouseRules(Editor, Container):
    """`HouseRules("navegador", players=4)`, or from a game's own rules.

    `.house_rules` and `.variants` go to `games.new` and the lab, `.new_game()` starts a game, and `.code` is its line.
    """

    def __init__(self, game: str | Game, players: int | None = None) -> None:
        game = game_of(game, players)
        self._offered = {name_of(variant): variant for variant in (*game.spec.variants, *game.rules.variants)}
        self._ticked = [name_of(variant) for variant in game.rules.variants]
        self._rule_form = RuleForm(game.rules)
        board = board_for(game)
        fields = {
            key: EditorField(key.split(".")[0], board.name_number(key), value, path=key)
            for key, value in game.edition.items()
        }
        super().__init__(game, fields)

    @property
    def house_rules(self) -> Json:
        """The numbers that differ from the game's usual ones, by key."""
        usual = self._start.spec.edition
        return {key: value for key, value in self.new_game().edition.items() if value != usual.get(key)}

    @property
    def variants(self) -> list[str | Json]:
        """The names of the variants that are ticked, and a dict for each rule that was built here."""
        return [*(stored_as(self._offered[name]) for name in self._ticked), *self._rule_form.data]

    def picture(self) -> Markup:
        return tag.p(tag.em("A form for every number of the game appears when the notebook runs."))

    def _arguments_with(self, values: Mapping[str, Any]) -> dict[str, Any]:
        start = self._start
        variants = [*(self._offered[name] for name in self._ticked), *self._rule_form.data]
        changed = {key: value for key, value in values.items() if value != start.edition[key]}
        self._game = games.new(
            start.name, start.players, seed=0, edition=start.edition, house_rules=changed, variants=variants
        )
        return {name: value for name, value in arguments_for(self._game).items() if name != "seed"}

    def _check(self) -> None:
        """Check the user's own rules first, so that an error in one is not shown under a number."""
        try:
            self._start.spec.rules_for(self._start.edition, len(self._start.players), self._rule_form.data)
        except GameError as error:
            self._error = error.reworded({"variants": RULES_LABEL})
            self._error_key = ""
        else:
            super()._check()

    def _origin(self, key: str) -> Content:
        return origin_tag("house rule" if key in self._typed else self._start.edition.origin(key))

    def _on_edit(self, event: Event) -> None:
        self._ticked = [name for name in self._offered if f"variant {name}" in event.form]
        self._rule_form.edit(event.form)
        super()._on_edit(event)

    def _on_add_rule(self, event: Event) -> None:
        self._rule_form.add()
        self._check()

    def _on_remove_rule(self, event: Event) -> None:
        self._rule_form.remove(event.value)
        self._check()

    def _on_play(self, event: Event) -> None:
        self.show_guest(table_to_try(self.new_game()))

    def _on_reset(self, event: Event) -> None:
        self._ticked = [name_of(variant) for variant in self._start.rules.variants]
        self._rule_form.clear()
        super()._on_reset(event)

    def _more_controls(self) -> Content:
        checkboxes = [variant_checkbox(variant, name in self._ticked) for name, variant in self._offered.items()]
        return [
            checkboxes and tag("div", "tl-variants", tag.h4("Variants"), checkboxes),
            tag("div", "stack", tag.h4("Rules of your own"), self._rule_form.draw(), data_key="own"),
            tag.div(button("Play by these rules", "play", css="main", off=bool(self._error)), data_key="play"),
        ]

    def _side_panel(self) -> Content:
        """The cards of the rules that the numbers in view belong to, the latest edit first."""
        shown = self._shown_keys()
        rules = self._game.rulebook.values()
        keys = [*(key for key in reversed(self._typed) if key in shown), *shown]
        cards = list(dict.fromkeys(rule for key in keys for rule in rules if key in rule.numbers))[:MOST_CARDS]
        return [rule_card(rule, self._game.edition) for rule in cards]


def variant_checkbox(variant: type[Variant], ticked: bool) -> Markup:
    """A checkbox called `variant NAME`, with the variant's card."""
    checkbox = tag.input(type="checkbox", name=f"variant {name_of(variant)}", checked=ticked, data_slide="edit")
    return tag.label(checkbox, tag.b(f" {title_of(variant)}. "), text_of(variant))
