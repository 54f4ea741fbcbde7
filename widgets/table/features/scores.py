"""Opening the score sheet: on request, and at the end of the game."""

from collections.abc import Callable

from widgets.markup import Content
from widgets.surface import button
from widgets.table.dialogs import Dialog
from widgets.table.feature import Dialogs, Feature, Panes
from widgets.table.score_sheet import score_sheet


class Scores(Feature):
    """A table that shows only a part of the board has no score sheet, unless `always` is set."""

    def __init__(self, sheet: Callable[[], Dialog] | None = None, always: bool = False) -> None:
        """`sheet` draws it in place of the plain one, so that another feature can add its own buttons."""
        self._sheet = sheet or self._plain_sheet
        self._always = always

    def panes(self) -> Panes:
        return {"actions": self._button}

    def dialogs(self) -> Dialogs:
        return {"scores": self._sheet}

    def game_changed(self) -> None:
        """An open sheet follows the game, and closes when the game is wound back."""
        view = self.view
        if self.game.over and self._is_wanted() and view.shows("board") and not self.session.is_trial:
            view.dialog = self._sheet()
        elif view.shows_dialog("scores"):
            view.dialog = None if self.game.can_redo else self._sheet()

    def _is_wanted(self) -> bool:
        return self._always or self.view.board.whole

    def _button(self) -> Content:
        return self._is_wanted() and button("Scores", "dialog", "scores")

    def _plain_sheet(self) -> Dialog:
        return score_sheet(self.game, self.view.board)
