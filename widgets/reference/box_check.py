"""Checking our unverified numbers against a printed copy of the game."""

import re

import games
from games import GameError
from games.core.fields import Json
from games.core.wording import counted
from widgets import home
from widgets.boards.board import board_for
from widgets.entries import read, written
from widgets.markup import Content, classes, tag
from widgets.reference.lookup import game_of
from widgets.surface import Event, button
from widgets.surface.controls import form, submit
from widgets.surface.page import Page


class BoxCheck(Page):
    """Corrections are kept for the player aid and for games begun with “New game”. Code has them as `my_box`."""

    def __init__(self, game: str) -> None:
        self._game = game_of(game)
        self._board, edition = board_for(self._game), self._game.edition
        self._ours = {key: value for key, value in edition.items() if edition.origin(key) == "unverified"}
        self._said, self._resets = "", 0
        self._kept = home.my_box(game)
        super().__init__()

    def _body(self) -> Content:
        names = self._game.rules.names
        rows = [
            tag(
                "label",
                classes(changed=key in self._kept),
                tag(
                    "span",
                    "",
                    self._board.name_number(key),
                    key in self._kept and tag("small", "soft", f" (ours: {written(value, names)})"),
                ),
                tag("input", "", type="text", name=key, value=written(self._kept.get(key, value), names)),
            )
            for key, value in self._ours.items()
        ]
        buttons = [
            submit("Keep my numbers"),
            button("Back to ours", "forget"),
            tag("span", "good", self._said, role="status"),
        ]
        fields = tag("div", "tl-columns tl-box", rows, data_key=self._resets)
        return form("keep", fields, tag("div", "row", buttons), self._complaint(), css="stack")

    def _on_keep(self, event: Event) -> None:
        self._said = ""
        names = self._game.rules.names
        entered = {key: read(text, self._ours[key], names) for key, text in event.form.items() if key in self._ours}
        others = {key: value for key, value in home.my_box(self._game.name).items() if key not in entered}
        try:
            for players in self._game.rules.seats:
                edition = games.new(self._game.name, players, house_rules=others | entered).edition
        except GameError as error:
            raise GameError(f"Nothing was kept. {self._in_words(str(error))}") from None
        self._store(others | {key: edition[key] for key in entered if edition[key] != self._ours[key]})

    def _in_words(self, message: str) -> str:
        for key in self._ours:
            message = re.sub(
                rf"(house_rules\.)?{re.escape(key)}(\[\d+\])?", f"“{self._board.name_number(key)}”", message
            )
        return message

    def _on_forget(self, event: Event) -> None:
        self._resets += 1
        self._store({key: value for key, value in home.my_box(self._game.name).items() if key not in self._ours})

    def _store(self, corrections: Json) -> None:
        home.keep_box(self._game.name, corrections)
        self._kept = corrections
        self._said = (
            f"Kept {counted(len(corrections), 'correction')}." if corrections else "Your box agrees with our numbers."
        )
