"""A shared table as one seat sees it, or as an onlooker does."""

import logging
import re
from html import unescape
from typing import NamedTuple

from games import Game, GameError, StaleMove
from widgets.boards.board import Board
from widgets.boards.shapes import initials
from widgets.classroom.classroom import Classroom
from widgets.classroom.pages.briefing import briefing
from widgets.classroom.pages.download_links import game_links
from widgets.classroom.record.shared_game import Occupant, SharedGame
from widgets.classroom.record.shared_table import SharedTable
from widgets.markup import Content, Markup, classes, join, tag
from widgets.surface import Event, button
from widgets.table import dialogs
from widgets.table.frame import LESSON_PANES
from widgets.table.log import Log
from widgets.table.playing import Playing

ALLOWED = frozenset({"move", "pick", "view", "cancel", "why", "say", "rule", "dialog", "close", "earlier"})
"""All that a page may ask for. Whatever else a table can do is not done here, now or when it learns more."""
log = logging.getLogger(__name__)


class SharedLog(Log):
    """Each line has the badge of whoever made its move."""

    game: SharedGame

    def __init__(self, game: SharedGame, board: Board) -> None:
        super().__init__(game, board)
        self.travels = False
        self._drawn_for: dict[int, list[str]] = {}

    def _line(self, node: int, seat: int | None) -> Markup:
        names = self.game.names_at(node)
        if self._drawn_for.get(node) != names:  # after an undo, someone else may have made the same move
            self._drawn_for[node], self._letters = names, initials(names)
            self._lines.pop((node, seat), None)
        return super()._line(node, seat)

    def latest(self, seat: int | None) -> str:
        with self.game.named(self.game.names_at(self.game.node)):
            return super().latest(seat)


class Circumstances(NamedTuple):
    """What a page shows that can change without a move."""

    state: str
    teacher_said: tuple[int, str]
    occupants: tuple[Occupant, ...]
    all_finished: bool


class SeatView(Playing):
    """Its seat is fixed by the server. It has no charts, whose chances are worked out from hidden things."""

    def __init__(self, classroom: Classroom, table: SharedTable, seat: int | None) -> None:
        assert classroom.sitting
        self._classroom, self._sitting, self._table = classroom, classroom.sitting, table
        self._shown_state = self._state()
        parts = self._sitting.scenario.parts
        sheets = ["sheets"] if parts is None and seat is not None else []
        super().__init__(table.game, seat=seat, parts=parts, panes=[*LESSON_PANES, *sheets])
        student = None if seat is None else table.occupants[seat].student
        has_played = any(mover.occupant == Occupant(student, bot=False) for mover in table.game.movers.values())
        if seat is not None and not has_played and not self.game.over:
            self._dialog = self._briefing()
            self._repaint()

    def refresh(self) -> None:
        """What the student has open or has picked stays, unless the change is about them."""
        before, now = self._shown_state, self._state()
        if now == before:
            return
        self._shown_state = now
        if before.state == "seated" != now.state and self._dialog and self._dialog.name == "brief":
            self._dialog = None
        if not self._is_live():
            self._picked = ""
        if self._dialog and self._dialog.name == "scores":
            self._dialog = self._score_sheet()
        revision, words = now.teacher_said
        self._notice = tag("p", "plain", words) if revision == self.game.revision else None
        self._repaint()

    def _state(self) -> Circumstances:
        sitting, table = self._sitting, self._table
        return Circumstances(sitting.state, table.teacher_said, tuple(table.occupants), sitting.over)

    def _laid(self) -> None:
        self._log = SharedLog(self._table.game, self._board)

    def _follow(self, game: Game) -> None:
        try:
            super()._follow(game)
        except Exception:  # it shows on this page, and is no concern of whoever made the move
            log.exception("A page of table %d could not be drawn.", self._table.number)

    def _changed(self) -> None:
        super()._changed()
        if self.game.over:
            self._dialog = self._score_sheet()

    # Drawing

    def _score_sheet(self) -> dialogs.Dialog:
        game = self._table.game
        with game.named(game.credits()):
            sheet = super()._score_sheet()
        if self.seat is None or not game.over:
            return sheet
        # A save holds the seed, which other tables may still be playing with.
        links = tag("div", "row", game_links("/games", self._sitting.id, self._table.number))
        later = tag("p", "soft", "You can download this game when all tables have finished.")
        return sheet._replace(body=join(sheet.body, links if self._sitting.over else later))

    def _people(self) -> list[int]:
        return [] if self.seat is None or self._table.occupants[self.seat].bot else [self.seat]

    def _is_live(self) -> bool:
        return self._sitting.state == "playing" and super()._is_live()

    def _waiting(self) -> str:
        if self._sitting.state != "playing":
            return "moves first." if self._sitting.state == "seated" else "moves when the pause is over."
        return "is moving…" if self._table.bot_to_move else "is to move."

    def _listed_seats(self) -> list[int]:
        return list(range(len(self.game.players)))

    def _roles(self) -> dict[int, str]:
        taken_over = {
            seat: "a bot plays"
            for seat, occupant in enumerate(self._table.occupants)
            if occupant.student and occupant.bot
        }
        return dict.fromkeys(self._people(), "you") | taken_over

    def _lead(self) -> Content:
        comparison = self._sitting.comparison_at(self._table)
        return tag(
            "div",
            "place",
            tag.h3(f"Table {self._table.number}"),
            tag("span", "soft", self._sitting.scenario.title),
            comparison is not None and tag("span", "pill changed clip", comparison.title),
            self._standing(),
        )

    def _standing(self) -> Markup:
        state, live = self._sitting.state, self._is_live()
        if self.game.over:
            words = "Finished"
        elif state != "playing":
            words = "Waiting for the start" if state == "seated" else "Paused by the teacher"
        elif self.seat is not None and not self._people():
            words = "A bot is playing for you"
        else:
            words = "Your turn" if live else "In play"
        css = classes("pill push", yours=live, held=state != "playing" and not self.game.over)
        return tag("span", css, words, role="status", data_your_turn=live)

    def _actions(self) -> Content:
        return [button(name.capitalize(), "dialog", name) for name in ("briefing", "rules", "scores")]

    def _briefing(self) -> dialogs.Dialog:
        played = self._sitting.scenario
        told = briefing(played, self.game, self._sitting.comparison_at(self._table), "At your table", self.game)
        return dialogs.Dialog("brief", played.title, join(told))

    # Clicks

    def _dispatch(self, do: str, event: Event) -> None:
        if do in ALLOWED:
            super()._dispatch(do, event)

    def _offers(self, marker: str, value: str) -> bool:
        """Whether the page was shown this. Moves strung together by hand could ask what a shot or a voyage finds."""
        shown = self.pane_board + self.pane_choices + self.pane_actions
        return any(unescape(found) == value for found in re.findall(rf'<[^<>]* {marker}="([^"]*)"', shown))

    def _on_move(self, event: Event) -> None:
        if event.stamp["revision"] != self.game.revision:
            raise StaleMove(event.value, None, "The board has changed.")
        if self.seat is not None and self._may_move():
            if event.value not in self.game.moves() and not self._offers("data-move", event.value):
                raise GameError("That move is not on offer.")
            self._classroom.play(self._table, self.seat, event.value, self.game.revision)

    def _on_why(self, event: Event) -> None:
        if self._offers("data-why", event.value):
            super()._on_why(event)

    def _on_pick(self, event: Event) -> None:
        if self._offers("data-choice", event.value):
            super()._on_pick(event)

    def _on_view(self, event: Event) -> None:
        if self._offers('data-do="view" data-value', event.value):
            super()._on_view(event)

    def _on_cancel(self, event: Event) -> None:
        """Only as far as the board offers, and not once it has shown a card or a die, or another has moved."""
        if self._offers('data-do="cancel" data-value', event.value) and self._may_move():
            kept = int(event.value)
            if any(step.seat != self.seat or step.outcomes for step in self.game.history()[kept:]):
                raise GameError("This action has gone too far to cancel.")
            self._table.take_back(kept, event.stamp["revision"], self._table.occupants[self.seat or 0].student)

    def _on_rule(self, event: Event) -> None:
        if event.value in self.game.rulebook:
            super()._on_rule(event)

    def _on_dialog(self, event: Event) -> None:
        if event.value == "briefing":
            self._dialog = self._briefing()
        else:
            self._dialog = self._score_sheet() if event.value == "scores" else dialogs.rulebook(self.game)
