"""Turning clicks into moves, reasons and steps through the record."""

from games import GameError, IllegalMove, StaleMove
from games.core.record_queries import seen_ahead
from widgets.markup import tag
from widgets.surface import Event, button
from widgets.table import dialogs
from widgets.table.showing import Showing


class Playing(Showing):
    """What the table and the lessons share."""

    _warned_at = (0, 0)
    """The game and the node at which the player was last told that they know what lies ahead."""

    def _dispatch(self, do: str, event: Event) -> None:
        with self.game.lock:
            paints = self._paints
            self._notice = None
            super()._dispatch(do, event)
            if self._paints == paints:
                with self._showing_faults():
                    self._repaint()

    def _refuse(self, error: GameError) -> None:
        if error in self.errors:
            raise error
        if isinstance(error, StaleMove):
            self._tell("The board changed just as you clicked, so nothing was played.")
        elif isinstance(error, IllegalMove) and error.rule:
            self._refused(error.move, error.rule, error.reason)
        elif self._dialog:
            self._dialog = self._dialog._replace(problem=str(error))
        else:
            self._notice = tag.p(str(error))

    def _refused(self, move: str, rule: str, reason: str) -> None:
        title = self.game.rulebook[rule].title
        self._notice = tag.p(reason, " ", button(f"Rule: {title}", "rule", rule, "link"))

    def _tell(self, words: str) -> None:
        self._notice = tag("p", "plain", words)

    def _may_move(self) -> bool:
        seat = self.game.to_move
        if seat is not None and not self._is_live():
            self._tell(f"{self.game.players[seat]} {self._waiting()}")
        return seat is None or self._is_live()

    def _on_move(self, event: Event) -> None:
        if (event.stamp["game"], event.stamp["revision"]) != (self._serial, self.game.revision):
            raise StaleMove(event.value, None, "The board has changed.")
        if self._may_move():
            game, node = self.game, self.game.node
            recorded, knows = game.recorded, self._knows_ahead()
            self._bot_loop.play(event.value, game.revision)
            if knows and game.recorded > recorded and self._warned_at != (self._serial, node):
                self._tell("You had seen luck or something hidden on the other branch. The score sheet will say so.")
                self._repaint()

    def _knows_ahead(self) -> bool:
        """A lesson has no score sheet, and is there to be tried again."""
        return self._board.whole and self.has_screen and seen_ahead(self.game)

    def _take_back_to(self, node: int) -> None:
        self.game.goto(node)
        if self._knows_ahead():
            self._warned_at = self._serial, node
            self._tell(
                "What you took back had shown luck or something hidden. "
                "If you now play differently, the score sheet will say so."
            )
            self._repaint()

    def _on_pick(self, event: Event) -> None:
        if event.stamp["revision"] == self.game.revision and self._may_move():
            self._picked = "" if event.value == self._picked else event.value

    def _on_view(self, event: Event) -> None:
        self._picked = event.value

    def _on_why(self, event: Event) -> None:
        if self._may_move() and (refusal := self.game.why_not(event.value)):
            self._refused(event.value, refusal.rule, refusal.reason)

    def _on_ready(self, event: Event) -> None:
        """The screen comes down only for the player whom it named when it was clicked."""
        if (event.stamp["game"], event.stamp["revision"]) == (self._serial, self.game.revision):
            self._holder = self.game.to_move

    def _on_say(self, event: Event) -> None:
        self._tell(event.value)

    def _on_undo(self, event: Event) -> None:
        if (node := self._last_decision()) is not None:
            self._take_back_to(node)

    def _on_cancel(self, event: Event) -> None:
        """Back out of a half-made action, to the move of that number, but never to before a lesson's start."""
        if (event.stamp["game"], event.stamp["revision"]) == (self._serial, self.game.revision) and self._may_move():
            line, back = self.game.line(), max(int(event.value), self._log.since)
            self._cancelled.update(line[back + 1 : line.index(self.game.node) + 1])
            self._take_back_to(line[back])

    def _on_goto(self, event: Event) -> None:
        if event.stamp["game"] == self._serial:
            self.game.goto(int(event.value))

    def _on_seek(self, event: Event) -> None:
        line = self.game.line()
        self.game.goto(line[min(int(event.value), len(line) - 1)])

    def _on_step(self, event: Event) -> None:
        line = self.game.line()
        here, last = line.index(self.game.node), len(line) - 1
        steps = {"first": 0, "back": max(here - 1, 0), "forward": min(here + 1, last), "last": last}
        self.game.goto(line[steps[event.value]])

    def _on_key(self, event: Event) -> None:
        self._on_step(event)

    def _on_earlier(self, event: Event) -> None:
        self._log.window *= 3

    def _on_pause(self, event: Event) -> None:
        self._bot_loop.pause()

    def _on_resume(self, event: Event) -> None:
        self._paint(error=None)
        self._bot_loop.resume()
        self._repaint()

    def _on_lend(self, event: Event) -> None:
        if not self._keeps_secrets():
            self._bot_loop.take_over()

    def _on_pace(self, event: Event) -> None:
        self._bot_loop.pace = float(event.value)

    def _on_rule(self, event: Event) -> None:
        self._dialog = dialogs.rule(self.game, event.value)

    def _on_dialog(self, event: Event) -> None:
        self._dialog = dialogs.rulebook(self.game) if event.value == "rulebook" else self._score_sheet()

    def _on_close(self, event: Event) -> None:
        self._dialog = None
