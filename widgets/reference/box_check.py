"""Checking our unverified numbers against a printed copy of the game."""

import games
from games import GameError
from games.core.house_rules import Stored, check_lists
from games.inputs.validation import Json
from games.wording import counted
from widgets import home
from widgets.boards.board import board_for
from widgets.form_errors import error_with_labels
from widgets.form_values import format_value, parse_value
from widgets.markup import Content, classes, tag
from widgets.reference.box_listeners import listen_to_box, notify_box_listeners
from widgets.reference.game_argument import game_of
from widgets.surface import Event, button
from widgets.surface.controls import form, submit
from widgets.surface.single_pane import SinglePane


class BoxCheck(SinglePane):
    """A form for correcting our numbers. The player aid and “New game” use the corrections, and so can `my_box`."""

    def __init__(self, game: str) -> None:
        self._game = game_of(game)
        self._board = board_for(self._game)
        edition = self._game.edition
        self._our_numbers = {key: value for key, value in edition.items() if edition.origin(key) == "unverified"}
        self._notice = ""
        self._resets = 0
        self._kept = home.my_box(game)
        super().__init__()
        listen_to_box(self)

    def _body(self) -> Content:
        names = self._game.rules.names
        rows = [
            tag(
                "label",
                classes(changed=key in self._kept),
                tag.span(
                    self._board.name_number(key),
                    key in self._kept and tag("small", "soft", f" (ours: {format_value(value, names)})"),
                ),
                tag.input(type="text", name=key, value=format_value(self._kept.get(key, value), names)),
            )
            for key, value in self._our_numbers.items()
        ]
        buttons = [
            submit("Keep my numbers"),
            button("Back to ours", "forget"),
            tag("span", "good", self._notice, role="status"),
        ]
        fields = tag("div", "tl-columns tl-box", rows, data_key=self._resets)
        return form("keep", fields, tag("div", "row", buttons, data_refreshes=True), self._complaint(), css="stack")

    def _on_keep(self, event: Event) -> None:
        self._notice = ""
        names = self._game.rules.names
        # A field that was left alone must not undo a correction that another notebook has kept meanwhile.
        shown = {key: format_value(self._kept.get(key, value), names) for key, value in self._our_numbers.items()}
        typed = {key: text for key, text in event.form.items() if key in shown and text != shown[key]}
        entered = {key: parse_value(text, self._our_numbers[key], names) for key, text in typed.items()}
        others = {key: value for key, value in home.my_box(self._game.name).items() if key not in entered}
        try:
            for players in self._game.rules.seats:
                game = games.new(self._game.name, players, house_rules=Stored(others | entered))
                check_lists(list(entered), game)
        except GameError as error:
            raise GameError(f"Nothing was kept. {error_with_labels(error, self._board)}") from None
        differing = {key: game.edition[key] for key in entered if self._differs(key, game.edition[key])}
        self._store(differing, forget=entered)
        count = len(self._kept)
        self._notice = f"Kept {counted(count, 'correction')}." if count else "Your box agrees with our numbers."

    def _differs(self, key: str, value: object) -> bool:
        """Whether a value is a correction. Our list in another order is not, unless the rules use its order."""
        ours = self._our_numbers[key]
        spec = self._game.spec
        if value == ours or not isinstance(value, list) or sorted(value) != sorted(ours):
            return bool(value != ours)
        edition = spec.edition.with_house_rules({key: value})
        return not all(spec.usage(spec.rules_for(edition, seats)).why_unused(key, ours) for seats in spec.rules.seats)

    def _on_forget(self, event: Event) -> None:
        self._resets += 1
        self._store({}, forget=self._our_numbers)
        self._notice = "These are our numbers again."

    def _on_refresh(self, event: Event) -> None:
        if (kept := home.my_box(self._game.name)) != self._kept:
            self._kept = kept
            self._notice = ""
            self._resets += 1

    def _store(self, corrections: Json, forget: Json) -> None:
        self._kept = home.change_box(self._game.name, corrections, forget=forget)
        notify_box_listeners(but=self)
