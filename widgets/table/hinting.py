"""Hints: a good turn with its reason, shown for as long as the player follows it."""

from functools import partial
from secrets import randbelow
from threading import Thread

from games import bots
from widgets.boards.scene import Scene
from widgets.markup import Content, tag
from widgets.surface import Event, button
from widgets.table.errands import Errands


class Hinting(Errands):
    def _laid(self) -> None:
        super()._laid()
        self._hint: tuple[int, bots.Hint | None] = (-1, None)
        """The node that it is for. None while it is being worked out."""
        self._hint_errand: Thread | None = None

    def _on_hint(self, event: Event) -> None:
        if not self._is_live() or self.game.over:
            return
        node = self.game.node
        # With a seed that repeats, a rival could ask for the same hint and learn a secret move.
        seed = randbelow(10**9) if self._is_passed_round() else self.game.seed % 10**9 if self._keeps_secrets() else 0
        self._in_background(partial(bots.hint, seed=seed), lambda hint: setattr(self, "_hint", (node, hint)))
        self._hint, self._hint_errand = (node, None), self._errand

    def _hint_ahead(self) -> tuple[str, ...]:
        """What is left of the hinted turn, for as long as the player follows it."""
        (node, hint), line = self._hint, self.game.line()
        if hint is None or node not in line or not 0 <= line.index(self.game.node) - line.index(node) < len(hint.plan):
            return ()
        made = tuple(
            self.game.step(at, secrets=True).move for at in line[line.index(node) + 1 : line.index(self.game.node) + 1]
        )
        return hint.plan[len(made) :] if made == hint.plan[: len(made)] else ()

    def _coach(self) -> Content:
        return [super()._coach(), self._hint_words()]

    def _hint_words(self) -> Content:
        node, hint = self._hint
        if hint is None:
            looking = node == self.game.node and self._hint_errand is self._errand
            return looking and tag("p", "hints soft", "Looking ahead…")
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
        return tag(
            "div",
            "hints",
            tag.p(tag.b("Hint: "), f"{hint.words} {hint.reason}"),
            tag.p("Play it: ", play),
        )

    def _actions(self) -> Content:
        can_hint = self._board.whole and self._is_live() and not self.game.over
        return [super()._actions(), can_hint and button("Hint", "hint", tip="Hint: a good move, and why")]
