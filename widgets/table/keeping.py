"""A table that can be given another game, saves itself after each move, and offers to resume."""

import warnings
from collections.abc import Callable

import games
from games import Game, GameError, IllegalMove, bots
from games.inputs.validation import Field
from games.wording import listing
from widgets.boards.board import board_for
from widgets.markup import Content, tag
from widgets.surface import Event
from widgets.table import autosave, dialogs, kept_games, opening
from widgets.table.advising import Advising
from widgets.table.table_bots import Seating, TableBots


class Keeping(Advising):
    _previous: TableBots | None = None
    _save_fault = ""

    def _laid(self) -> None:
        super()._laid()
        self._autosave = autosave.of(self.game)
        self._offers: list[kept_games.Kept] = []
        if self._serial == 1:
            self._place, *older_names = autosave.place_names(self.game, self._parts)
            if self._is_playable():
                self._offers = kept_games.to_resume([self._place, *older_names], but=self._autosave.file)
        self._as_laid = self.game.recorded, self.game.comments()
        self._offered_until = self.game.recorded + kept_games.BARELY_BEGUN
        self._kept_at, self._save_fault = self.game.revision, ""

    def _is_playable(self) -> bool:
        """A board that only illustrates a rule has nothing to lose."""
        return autosave.is_on() and bool({"choices", "prompt"} & self._shown)

    def _follow(self, game: Game) -> None:
        """The page is sent the move first, so that it needn't wait for the disk."""
        with game.lock:
            try:
                super()._follow(game)
            finally:
                if game is self.game and game.revision != self._kept_at and self._is_worth_keeping():
                    self._keep()

    def _changed(self) -> None:
        """A stray move doesn't take the offer away, and neither does a bot's opening."""
        super()._changed()
        if self._autosave.file and self.game.recorded > self._offered_until:
            self._offers = []
        if self._retry:
            self._as_laid = self.game.recorded, self.game.comments()

    def _is_worth_keeping(self) -> bool:
        """Stepping through a prepared game isn't. Nor is a bot's opening, or a turn that is tried again."""
        if not self._is_playable() or self._autosave.file:
            return self._is_playable()
        recorded, comments = self._as_laid
        changed = self.game.recorded > recorded or self.game.comments().items() - comments.items()
        return bool(changed) and not (self._people() and self._bot_loop.is_playing)

    def _keep(self) -> None:
        shown, self._kept_at = self._save_fault, self.game.revision
        try:
            self._autosave.write(self.game, self._tags(), self._place)
            self._save_fault = ""
        except GameError as error:
            self._save_fault = str(error)
        if shown != self._save_fault:
            self._paint(coach=self._coach())

    def _tags(self) -> dict[str, str]:
        """The game's own, and who is a bot."""
        own = {key: value for key, value in Field(self.game.tags, "game.tags").texts().items() if key[:4] != "bot."}
        return own | {f"bot.{seat}": bot.name for seat, bot in self._bot_loop.bots.items()}

    def _for_saving(self) -> Game:
        """A copy that names its bots, and its autosave, in which it goes on when it is opened again."""
        copy, file = self.game.copy(), self._autosave.file
        copy.tags = self._tags() | ({autosave.FILE: file.stem} if file else {})
        return copy

    def _coach(self) -> Content:
        advice = " Use Save to download it." if self.has_menu else ""
        fault = self._save_fault and tag("p", "bad", f"This game is not being kept.{advice} {self._save_fault}")
        return [
            opening.offer(self._offers, self.game) if self._offers else None,
            fault and tag("div", "hints", fault),
            super()._coach(),
        ]

    def _on_return(self, event: Event) -> None:
        """A cell may have moved in the game while it was set aside."""
        was_aside = self._aside is not None
        super()._on_return(event)
        with self.game.lock:
            if was_aside and self._autosave.file:
                self._keep()

    def _on_afresh(self, event: Event) -> None:
        self._offers = []

    def _on_kept(self, event: Event) -> None:
        def load() -> Game:
            game = games.load(kept_games.named(event.value).path)
            game.tags[autosave.FILE] = event.value
            return game

        self._open(load)

    def _on_previous(self, event: Event) -> None:
        if self._previous:
            self._replace(self._previous.game, self._previous.bots)

    def _replace(self, game: Game, seating: Seating) -> None:
        """The game that was here can still be had from Open, so one wrong click loses nothing."""
        if self.seat is not None and self.seat >= len(game.players):
            raise GameError(f"This table shows seat {self.seat}, and that game has {len(game.players)} players.")
        board_for(game, self._parts, self._point)  # it may refuse, and then nothing must have changed
        current = self._bot_loop
        bot_loop = TableBots(game, seating, current.pace, self._showing_faults)
        bot_loop.paused = current.paused and not current.fault
        self._previous = self._aside.bot_loop if self._aside else current
        self._aside = None
        self._lay(bot_loop)

    def _open(self, load: Callable[[], Game], is_transcript: bool = False) -> None:
        with warnings.catch_warnings(action="ignore", category=games.ReplayWarning):  # the table says it instead
            try:
                game = load()
            except IllegalMove as error:  # a line of a transcript, and no move at this table
                raise GameError(str(error)) from None
        known, own = bots.names(game.name), {bot.name: bot for bot in self._bot_loop.bots.values()}
        named = {seat: name for seat in range(len(game.players)) if (name := game.tags.get(f"bot.{seat}"))}
        own = own if game.name == self.game.name else {}
        had_bots = bool(self._bot_loop.bots)
        self._replace(game, {seat: name if name in known else own.get(name, "greedy") for seat, name in named.items()})
        with game.lock:
            if is_transcript and had_bots and not named:
                self._tell("People play every seat now, since a transcript names no bots.")
            if missing := [f"“{name}”" for name in dict.fromkeys(named.values()) if name not in (*known, *own)]:
                self._tell(f"This table doesn't have the bot {listing(missing)}, so the greedy bot plays instead.")
            if game.notice:
                self._dialog = dialogs.Dialog("note", "About this save", tag.p(game.notice))
            self._repaint()
