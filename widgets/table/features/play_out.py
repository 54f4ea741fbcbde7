"""Play it out: bots finish a copy of the current branch, to show one way that it could go."""

from games import Game, GameError, bots
from games.bots.playing import can_resample, play_on_in_slices
from games.core.record_queries import ends_the_game
from widgets.markup import Content, tag
from widgets.scheduler import Work
from widgets.surface import Event, button
from widgets.table.feature import Actions, Feature, Panes
from widgets.table.session import CopySession

MOST_TURNS = 1000


class PlayOut(Feature):
    """The table's own bots wait meanwhile. A move, a step or Resume cancels it. It needs `Copies`."""

    def __init__(self) -> None:
        self._is_running = False

    def actions(self) -> Actions:
        return {"play_out": self._start}

    def panes(self) -> Panes:
        return {"beside_branches": self._button, "coach": self._status}

    def game_changed(self) -> None:
        self._cancel()

    def bots_resumed(self) -> None:
        self._cancel()

    def _is_allowed(self) -> bool:
        if self.session.keeps_secrets:
            return False
        return not self.session.has_player or can_resample(self.game)

    def _start(self, event: Event) -> None:
        copy = self.game.copy()
        copy.goto(copy.line()[-1])
        if not self._is_allowed():
            raise GameError("Playing the game out would show what is hidden.")
        if copy.over:
            raise GameError("This branch has been played to its end already.")
        bot_loop = self.session.bot_loop
        names = [_greedy_like(bot_loop.bots.get(seat)) for seat in range(len(copy.players))]
        self.table.background.start(self.game, _play_out(copy, names), done=self._show, ended=self._release_bots)
        self._is_running = True
        bot_loop.suspended = True

    def _cancel(self) -> None:
        if self._is_running:
            self.table.background.cancel()

    def _release_bots(self) -> None:
        self._is_running = False
        self.session.bot_loop.suspended = self.session.is_trial
        self.session.bot_loop.notice_change()

    def _show(self, copy: Game) -> None:
        with copy.lock:
            self.table.set_session(CopySession(copy, self.session))
            self.view.dialog = None  # the score sheet would cover the board
            self.table.repaint()

    def _button(self) -> Content:
        tip = "Play it out: bots finish a copy of this branch, to see its future on the charts"
        is_finished = ends_the_game(self.game, self.game.line()[-1])
        return self._is_allowed() and button("Play it out", "play_out", tip=tip, off=is_finished)

    def _status(self) -> Content:
        return self._is_running and tag("p", "hints soft", "Bots are playing a copy out…")


def _greedy_like(bot: bots.Bot | None) -> str:
    """The name of the bot that plays a seat out. A greedy bot with one of the named styles keeps its style."""
    if bot and bot.name.startswith("greedy:") and not getattr(bot, "tastes", None):
        return bot.name
    return "greedy"


def _play_out(copy: Game, names: list[str]) -> Work[Game]:
    """Plays on in the copy, and comments on the first new move."""
    start = copy.node
    when = copy.rules.when(copy.turn)
    yield from play_on_in_slices(copy, names, MOST_TURNS)
    line = copy.line()
    copy.goto(line[line.index(start) + 1])
    copy.comment(
        f"From {when}, greedy bots played every seat, with luck of their own. This is one way that it could go."
    )
    copy.goto(line[-1])
    return copy
