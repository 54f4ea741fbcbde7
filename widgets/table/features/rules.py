"""Looking up one rule, or all of them."""

from games.inputs.validation import Field
from widgets.markup import join, tag
from widgets.reference.rule_markup import rule_card, searchable_rulebook
from widgets.surface import Event, button
from widgets.table.dialogs import Dialog
from widgets.table.feature import Actions, Dialogs, Feature, FeaturePane, Panes


class RuleLookup(Feature):
    """The log and every refusal link to a rule, and each rule links to the whole rulebook."""

    def __init__(self, button_in: FeaturePane | None = None) -> None:
        self._button_in = button_in

    def actions(self) -> Actions:
        return {"rule": self._open_rule}

    def panes(self) -> Panes:
        if self._button_in is None:
            return {}
        return {self._button_in: lambda: button("Rules", "dialog", "rulebook")}

    def dialogs(self) -> Dialogs:
        return {"rulebook": self._rulebook}

    def _open_rule(self, event: Event) -> None:
        rulebook = self.game.rulebook
        rule = rulebook[Field(event.value, "The rule").one_of(rulebook, "rule")]
        more = tag.p(button("All the rules", "dialog", "rulebook", "link"))
        self.view.dialog = Dialog("rule", rule.section, join(rule_card(rule, self.game.edition), more))

    def _rulebook(self) -> Dialog:
        return Dialog("rulebook", f"The rules of {self.game.spec.title}", join(searchable_rulebook(self.game)))
