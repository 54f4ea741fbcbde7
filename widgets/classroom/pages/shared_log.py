"""The log of a shared table, where a seat may change hands."""

from widgets.boards.board import Board
from widgets.boards.shapes import initials
from widgets.classroom.record.shared_game import SharedGame
from widgets.markup import Markup
from widgets.table.log import Log


class SharedLog(Log):
    """Each line has the badge of whoever made its move."""

    game: SharedGame

    def __init__(self, game: SharedGame, board: Board) -> None:
        super().__init__(game, board)
        self._drawn_for: dict[int, list[str]] = {}

    def latest(self, seat: int | None) -> str:
        with self.game.named(self.game.names_at(self.game.node)):
            return super().latest(seat)

    def _line(self, node: int, seat: int | None) -> Markup:
        names = self.game.names_at(node)
        if self._drawn_for.get(node) != names:  # after an undo, someone else may have made the same move
            self._drawn_for[node] = names
            self._letters = initials(names)
            self._lines.pop((node, seat), None)
        return super()._line(node, seat)
