"""A table that can be given another game, saves itself after each move, and offers to resume."""

import warnings
from collections.abc import Callable
from pathlib import Path

import games
from games import Game, GameError, IllegalMove, bots
from games.core.fields import Field
from widgets.markup import Content, tag
from widgets.surface import Event, button
from widgets.table import autosave, dialogs
from widgets.table.advising import Advising
from widgets.table.autoplay import Autoplay, Seating


class Keeping(Advising):
    _previous: Autoplay | None = None
    _offer: autosave.Kept | None = None
    _save_fault = ""

    def _laid(self) -> None:
        super()._laid()
        if self._serial == 1:
            self._place = autosave.Place(self.game, self._parts)
        self._offer = self._place.unfinished() if self._serial == 1 and self._is_playable() else None
        self._file: Path | None = None
        self._as_laid = self.game.recorded, self.game.comments()
        self._kept_at = self.game.revision

    def _is_playable(self) -> bool:
        """A board that only illustrates a rule has nothing to lose."""
        return autosave.is_on() and "choices" in self._shown

    def _follow(self, game: Game) -> None:
        """The page is sent the move first, so that it needn't wait for the disk."""
        with game.lock:
            try:
                super()._follow(game)
            finally:
                if game is self.game and game.revision != self._kept_at and (self._file or self._is_worth_keeping()):
                    self._keep()

    def _is_worth_keeping(self) -> bool:
        """Stepping through a prepared game isn't. Nor is a bot's opening, which would hide the game on offer."""
        recorded, comments = self._as_laid
        changed = self.game.recorded > recorded or self.game.comments().items() - comments.items()
        return self._is_playable() and bool(changed) and not (self._people() and self._autoplay.is_own_thread)

    def _keep(self) -> None:
        shown, is_first = (self._offer, self._save_fault), self._file is None
        self._file, self._kept_at = self._file or self._place.new_file(), self.game.revision
        try:
            autosave.keep(self.game, self._tags(), self._file)
            self._save_fault = ""
        except GameError as error:
            self._save_fault = str(error)
        if is_first:
            self._offer = None
            self._place.make_room()
        if shown != (self._offer, self._save_fault):
            self._paint(coach=self._coach())

    def _tags(self) -> dict[str, str]:
        """The game's own, and who is a bot."""
        own = {key: value for key, value in Field(self.game.tags, "game.tags").texts().items() if key[:4] != "bot."}
        return own | {f"bot.{seat}": bot.name for seat, bot in self._autoplay.bots.items()}

    def _coach(self) -> Content:
        offer = self._offer and [
            tag("p", "", f"You left a game here {self._offer.when}, in {self._offer.standing}."),
            tag(
                "div", "row", button("Resume it", "kept", self._offer.path.stem, "main"), button("No thanks", "afresh")
            ),
        ]
        advice = " Use Save to download it." if self.has_menu else ""
        fault = self._save_fault and tag("p", "bad", f"This game is not being kept.{advice} {self._save_fault}")
        return [
            offer and tag("div", "hints stack offer", offer),
            fault and tag("div", "hints", fault),
            super()._coach(),
        ]

    def _on_afresh(self, event: Event) -> None:
        self._offer = None

    def _on_kept(self, event: Event) -> None:
        self._open(lambda: games.load(autosave.folder() / f"{Path(event.value).name}.json"))

    def _on_previous(self, event: Event) -> None:
        if self._previous:
            self._replace(self._previous.game, self._previous.bots)

    def _replace(self, game: Game, seating: Seating) -> None:
        """The game that was here can still be had from Open, so one wrong click loses nothing."""
        if self.seat is not None and self.seat >= len(game.players):
            raise GameError(f"This table shows seat {self.seat}, and that game has {len(game.players)} players.")
        previous = self._autoplay
        self._lay(Autoplay(game, seating, previous.pace, self._showing_faults))
        self._previous = previous

    def _open(self, load: Callable[[], Game], is_transcript: bool = False) -> None:
        with warnings.catch_warnings(action="ignore", category=games.ReplayWarning):  # the table says it instead
            try:
                game = load()
            except IllegalMove as error:  # a line of a transcript, and no move at this table
                raise GameError(str(error)) from None
        game.tags.pop(autosave.STANDING, None)
        known, own = bots.names(game.name), {bot.name: bot for bot in self._autoplay.bots.values()}
        named = {seat: name for seat in range(len(game.players)) if (name := game.tags.get(f"bot.{seat}"))}
        own = own if game.name == self.game.name else {}
        had_bots = bool(self._autoplay.bots)
        self._replace(game, {seat: name if name in known else own.get(name, "greedy") for seat, name in named.items()})
        if is_transcript and had_bots and not named:
            self._tell("People play every seat now, since a transcript names no bots.")
        if game.notice:
            self._dialog = dialogs.Dialog("note", "About this save", tag("p", "", game.notice))
        self._repaint()
