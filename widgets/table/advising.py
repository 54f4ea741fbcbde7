"""The review of a finished game, and trying its most costly turns again on a copy."""

import threading

from games import Game, GameError, Verdict, lab
from games.inputs.validation import Field
from widgets.markup import Content
from widgets.surface import Event, button
from widgets.table import dialogs, reviewing
from widgets.table.errands import Dropped
from widgets.table.hinting import Hinting


class Advising(Hinting):
    _reviewed_game: Game | None = None
    _retry: lab.Mistake | None = None
    _retried: Game | None = None
    """The copy on which `_retry` is tried."""

    def _laid(self) -> None:
        super()._laid()
        if not self._aside and self.game is not self._reviewed_game:
            self._reviewed_game = self.game
            self._reviews: dict[tuple[int, int], lab.Review] = {}
            self._reviewed = (0, 0)
            """The last review's end node and seat."""
        if self.game is not self._retried:
            self._retry = self._retried = None
        self._verdict: Verdict | None = None

    def _score_sheet(self) -> dialogs.Dialog:
        """A copy has no review, since the moves in it may be a bot's."""
        sheet = super()._score_sheet()
        seats = self._people() or range(len(self.game.players))
        return reviewing.with_offer(sheet, self.game, seats) if self.game.over and not self._aside else sheet

    def _on_review(self, event: Event) -> None:
        self._on_return(event)
        if event.value:
            self._reviewed = self.game.node, Field(event.value, "seat").whole(0, len(self.game.players) - 1)
        key = self._reviewed
        self.game.goto(key[0])
        if key in self._reviews:
            self._dialog = reviewing.findings(self._reviews[key], self.game)
        else:
            self._review(key)
        self._repaint()

    def _review(self, key: tuple[int, int]) -> None:
        game, name = self.game, self.game.players[key[1]]
        self._dialog = reviewing.waiting(name, 0)

        def watch(share: float) -> None:
            with game.lock:
                if self._errand is not threading.current_thread() or not self._dialog or self._dialog.name != "review":
                    raise Dropped
                self._dialog = reviewing.waiting(name, share)
                self._paint(dialog=self._dialog.draw())

        def work(fork: Game) -> lab.Review | GameError:
            try:
                return lab.review(fork, key[1], watch=watch)
            except GameError as error:
                return error

        def done(review: lab.Review | GameError) -> None:
            self._dialog = None
            if isinstance(review, GameError):
                self._tell(str(review))
            else:
                self._reviews[key], self._dialog = review, reviewing.findings(review, game)

        self._in_background(work, done)

    def _on_retry(self, event: Event) -> None:
        mistakes = self._reviews[self._reviewed].mistakes if self._reviewed in self._reviews else []
        mistake = next((it for place, it in enumerate(mistakes) if str(place) == event.value), self._retry)
        if mistake and self._reviewed_game:
            copy = self._reviewed_game.copy()
            copy.goto(self._reviewed[0])
            copy = copy.fork()  # as the review's own, in which a node is a move's number
            copy.goto(mistake.node)
            self._retry, self._retried = mistake, copy
            self._lay_copy(copy)

    def _on_resume(self, event: Event) -> None:
        self._retry, self._bot_loop.suspended = None, False
        super()._on_resume(event)

    def _on_answer(self, event: Event) -> None:
        self._on_retry(event)
        if self._retry:
            self.game.play(*self._retry.better)

    def _changed(self) -> None:
        super()._changed()
        if self._retry:
            game, start = self.game, self._retry.node
            within = start in game.line()[: game.line().index(game.node) + 1]
            last = game.step(game.node) if game.node != start and within else None
            if within and (last is None or (last.turn, last.seat) == (self._retry.turn, self._retry.exercise.seat)):
                verdict = self._retry.exercise.check(game)
                self._verdict, self._dialog = verdict if verdict.solved or verdict.failed else None, None
            else:
                self._retry = None
        self._bot_loop.suspended = self._retry is not None

    def _is_screened(self) -> bool:
        """A turn is tried again only after the end, when all has been shown."""
        return not self._retry and super()._is_screened()

    def _knows_ahead(self) -> bool:
        return not self._retry and super()._knows_ahead()

    def _is_live(self) -> bool:
        return self._verdict is None if self._retry else super()._is_live()

    def _waiting(self) -> str:
        return "would be next." if self._retry else super()._waiting()

    def _coach(self) -> Content:
        return [reviewing.retrying(self._retry, self._verdict) if self._retry else None, super()._coach()]

    def _actions(self) -> Content:
        if self._retry:
            return [
                button("Try again", "retry"),
                button("Show the answer", "answer"),
                button("Back to the review", "review"),
            ]
        return super()._actions()
