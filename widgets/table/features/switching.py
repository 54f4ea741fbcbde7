"""Putting another game on the table, for New game, Open and Resume. The game that was there can be had back."""

import warnings
from collections.abc import Callable

import games
from games import Game, GameError, bots
from games.wording import listing
from widgets.markup import tag
from widgets.surface import Event
from widgets.table.dialogs import Dialog
from widgets.table.feature import Actions, Feature
from widgets.table.session import Session
from widgets.table.table_bots import Seating


class Switching(Feature):
    """The features that open a game are given this one, so one wrong click loses nothing."""

    def __init__(self) -> None:
        self._previous: Session | None = None

    def actions(self) -> Actions:
        return {"previous": self._switch_back}

    @property
    def has_previous(self) -> bool:
        return self._previous is not None

    def switch_to(self, game: Game, seating: Seating) -> None:
        session = self.session
        if session.seat is not None and session.seat >= len(game.players):
            raise GameError(f"This table shows seat {session.seat}, and that game has {len(game.players)} players.")
        self.table.set_session(session.with_game(game, seating))
        self._previous = session.original or session

    def open(self, load: Callable[[], Game], is_transcript: bool = False) -> None:
        """Switch to a game from a file, with the bots that it names."""
        game = _quietly(load)
        seated = self.session.bot_loop.bots
        available: dict[str, str | bots.Bot] = {name: name for name in bots.names(game.name)}
        if game.name == self.game.name:
            available = {bot.name: bot for bot in seated.values()} | available
        named = {seat: name for seat in range(len(game.players)) if (name := game.tags.get(f"bot.{seat}"))}
        missing = [f"“{name}”" for name in dict.fromkeys(named.values()) if name not in available]
        with game.lock:
            self.switch_to(game, {seat: available.get(name, "greedy") for seat, name in named.items()})
            if is_transcript and seated and not named:
                self.view.tell("People play every seat now, since a transcript names no bots.")
            if missing:
                self.view.tell(f"This table doesn't have the bot {listing(missing)}, so the greedy bot plays instead.")
            if game.notice:
                self.view.dialog = Dialog("note", "About this save", tag.p(game.notice))

    def _switch_back(self, event: Event) -> None:
        if self._previous:
            self.switch_to(self._previous.game, self._previous.bot_loop.bots)


def _quietly(load: Callable[[], Game]) -> Game:
    """Load a game without the warning that it no longer replays. The table says that itself."""
    with warnings.catch_warnings(action="ignore", category=games.ReplayWarning):
        return load()
