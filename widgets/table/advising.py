"""Hints, playing a branch out, and the review of a finished game. The thinking is done off the page's thread."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from games import Game, GameError, Verdict, bots, lab
from games.core.fields import Field
from widgets.boards.scene import Scene
from widgets.markup import Content, tag
from widgets.surface import Event, button
from widgets.table import dialogs, reviewing
from widgets.table.playing import Playing

T = TypeVar("T")
MOST_TURNS_PLAYED_OUT = 1000


class _Dropped(Exception):
    """The table has moved on, and no longer wants what is being worked out."""


class Advising(Playing):
    _errand: threading.Thread | None = None

    def wait(self, timeout: float | None = 60) -> None:
        if errand := self._errand:
            errand.join(timeout)
            if errand.is_alive():
                raise TimeoutError(f"The table was still thinking after {timeout} seconds.")
        super().wait(timeout)

    def _laid(self) -> None:
        self._errand = None
        self._hint: tuple[int, bots.Hint | None] = (-1, None)
        """The node that it is for. None while it is being worked out."""
        self._reviews: dict[tuple[int, int], lab.Review] = {}
        self._reviewed = (0, 0)
        """The last review's end node and seat."""
        self._retry: lab.Mistake | None = None
        self._retry_node = 0
        self._verdict: Verdict | None = None

    def _leave_game(self) -> None:
        self._errand = None
        super()._leave_game()

    def _in_background(self, work: Callable[[Game], T], done: Callable[[T], None]) -> None:
        """`work` gets a fork. A later errand, or another game, takes this one's place."""
        game, fork = self.game, self.game.fork()
        if self._hint[1] is None:
            self._hint = -1, None

        def run() -> None:
            with self._showing_faults():
                try:
                    result = work(fork)
                except _Dropped:
                    return
                with game.lock:
                    if self._errand is threading.current_thread():
                        done(result)
                        self._repaint()

        self._errand = threading.Thread(target=run, name="tabletop-advice", daemon=True)
        self._errand.start()

    # Hints

    def _on_hint(self, event: Event) -> None:
        if not self._is_live() or self.game.over:
            return
        node = self.game.node
        # With one seed for all, a rival could ask for the same hint and learn a secret move.
        seed = (self.game.seed + self.game.revision) % 10**9 if self._keeps_secrets() else 0
        self._in_background(partial(bots.hint, seed=seed), lambda hint: setattr(self, "_hint", (node, hint)))
        self._hint = node, None

    def _hint_ahead(self) -> tuple[str, ...]:
        """What is left of the hinted turn, for as long as the player follows it."""
        (node, hint), line = self._hint, self.game.line()
        if hint is None or node not in line or not 0 <= line.index(self.game.node) - line.index(node) < len(hint.plan):
            return ()
        made = tuple(
            self.game.step(at, secrets=True).move for at in line[line.index(node) + 1 : line.index(self.game.node) + 1]
        )
        return hint.plan[len(made) :] if made == hint.plan[: len(made)] else ()

    def _hint_box(self) -> Content:
        node, hint = self._hint
        if hint is None:
            return node == self.game.node and tag("p", "hints soft", "Looking ahead…")
        if not (ahead := self._hint_ahead()) or not self._is_live() or self.game.why_not(ahead[0]):
            return None
        click = Scene(self.game, self._viewer(), live=True).click(ahead[0])
        play = tag(
            "button",
            "link",
            self.game.describe(ahead[0]),
            type="button",
            data_move=ahead[0],
            data_tip=click["data_tip"],
        )
        return tag("div", "hints", tag("p", "", tag("b", "", "Hint: "), str(hint)), tag("p", "", "Play it: ", play))

    # What if

    def _on_play_out(self, event: Event) -> None:
        if self._keeps_secrets():
            raise GameError("Playing the game out would show what is hidden.")
        self.game.goto(self.game.line()[-1])
        self._autoplay.benched = True
        seating = [self._autoplay.bots.get(seat) for seat in range(len(self.game.players))]
        names = [
            bot.name if bot and bot.name.startswith("greedy:") and not getattr(bot, "tastes", None) else "greedy"
            for bot in seating
        ]
        node, played = self.game.node, len(self.game.history())

        def work(fork: Game) -> list[str]:
            bots.play_out(fork, names, turns=MOST_TURNS_PLAYED_OUT)
            return [step.move for step in fork.history()[played:]]

        def done(moves: list[str]) -> None:
            if self.game.node != node:
                return
            self.game.play(*moves)
            self._dialog = None
            self._tell("Greedy bots played every seat. This is one way that it could go, and the charts show it.")

        self._in_background(work, done)

    # The review

    def _score_sheet(self) -> dialogs.Dialog:
        sheet = super()._score_sheet()
        seats = self._people() or range(len(self.game.players))
        return reviewing.with_offer(sheet, self.game, seats) if self.game.over else sheet

    def _on_review(self, event: Event) -> None:
        if event.value:
            self._reviewed = self.game.node, Field(event.value, "seat").whole(0, len(self.game.players) - 1)
        key = self._reviewed
        self._retry = None
        self.game.goto(key[0])
        if key in self._reviews:
            self._dialog = reviewing.findings(self._reviews[key])
        else:
            self._review(key)
        self._repaint()

    def _review(self, key: tuple[int, int]) -> None:
        game, name = self.game, self.game.players[key[1]]
        self._dialog = reviewing.waiting(name, 0)

        def watch(share: float) -> None:
            with game.lock:
                if self._errand is not threading.current_thread() or not self._dialog or self._dialog.name != "review":
                    raise _Dropped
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
                self._reviews[key], self._dialog = review, reviewing.findings(review)

        self._in_background(work, done)

    def _on_retry(self, event: Event) -> None:
        mistakes = self._reviews[self._reviewed].mistakes if self._reviewed in self._reviews else []
        mistake = next((it for place, it in enumerate(mistakes) if str(place) == event.value), self._retry)
        if mistake:
            self._retry = self._dialog = None
            self.game.goto(self._reviewed[0])
            self._retry, self._verdict, self._dialog = mistake, None, None
            self._retry_node = self.game.line()[mistake.node]
            self.game.goto(self._retry_node)

    def _on_answer(self, event: Event) -> None:
        self._on_retry(event)
        if self._retry:
            self.game.play(*self._retry.better)

    def _changed(self) -> None:
        super()._changed()
        if self._retry:
            game = self.game
            within = self._retry_node in game.line()[: game.line().index(game.node) + 1]
            last = game.step(game.node) if game.node != self._retry_node and within else None
            if within and (last is None or (last.turn, last.seat) == (self._retry.turn, self._retry.exercise.seat)):
                verdict = self._retry.exercise.check(game)
                self._verdict, self._dialog = verdict if verdict.solved or verdict.failed else None, None
            else:
                self._retry = None
        self._autoplay.benched = self._retry is not None

    def _is_screened(self) -> bool:
        """A turn is tried again only after the end, when all has been shown."""
        return not self._retry and super()._is_screened()

    def _is_live(self) -> bool:
        return self._verdict is None if self._retry else super()._is_live()

    def _waiting(self) -> str:
        return "would be next." if self._retry else super()._waiting()

    def _coach(self) -> Content:
        return [reviewing.retrying(self._retry, self._verdict) if self._retry else None, self._hint_box()]

    def _actions(self) -> Content:
        if self._retry:
            return [button("Try again", "retry"), button("Answer", "answer"), button("Back", "review")]
        can_hint = self._board.whole and self._is_live() and not self.game.over
        return [super()._actions(), can_hint and button("Hint", "hint", tip="Hint: a good move, and why")]
