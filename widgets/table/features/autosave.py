"""Saving the game after each move, and offering to resume a game that was left. storage/ has the files."""

from collections.abc import Sequence
from pathlib import Path

import games
from games import Game, GameError
from games.core import registry
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button
from widgets.table.feature import Actions, Feature, Panes
from widgets.table.features.switching import Switching
from widgets.table.session import Session
from widgets.table.storage import autosave_file, autosave_list
from widgets.table.storage.autosave_list import Kept


class Autosave(Feature):
    """A table that only illustrates a rule saves nothing."""

    def __init__(self, switching: Switching, offers_to_resume: bool = True) -> None:
        self._switching = switching
        self._offers_to_resume = offers_to_resume
        self._place = ""
        """The name by which this table knows its own games after a restart."""
        self._offers: list[Kept] = []
        self._moves_at_start = 0
        self._given_moves = 0
        """How much of the record is not the user's work. The same goes for `_given_comments`."""
        self._given_comments: dict[int, str] = {}
        self._saved_revision = -1
        self._fault = ""

    def actions(self) -> Actions:
        return {"kept": self._resume, "afresh": self._decline}

    def panes(self) -> Panes:
        return {"coach": self._draw}

    @property
    def file(self) -> Path | None:
        """That of the game on the table. None until it is first saved."""
        return autosave_file.of(self.game).file

    def session_set(self, previous: Session | None) -> None:
        has_file = self.file is not None
        self._offers = []
        self._moves_at_start = self.game.recorded
        self._note_as_given()
        self._saved_revision = self.game.revision
        self._fault = ""
        if previous is None:
            self._place, *older_names = autosave_file.place_names(self.game, self.view.options.parts)
            if self._offers_to_resume and self._is_on():
                self._offers = autosave_list.to_resume([self._place, *older_names], but=self.file)
        elif previous.original is self.session and has_file:
            self._saved_revision = -1  # a cell may have moved in the game while a copy was on the table

    def game_changed(self) -> None:
        """A stray move doesn't take the offer away, and neither does a bot's opening."""
        if self.file and self.game.recorded > self._moves_at_start + autosave_list.BARELY_BEGUN:
            self._offers = []
        if self.session.is_trial:
            self._note_as_given()

    def game_drawn(self) -> None:
        if self.game.revision != self._saved_revision and (self.file or self._has_users_work()):
            self.save()

    def save(self) -> None:
        """Write the game now. If that fails, the table says so until it next succeeds."""
        if not self._is_on():
            return
        self._saved_revision = self.game.revision
        shown = self._fault
        try:
            autosave_file.of(self.game).write(self.game, self.session.tags_to_save(), self._place)
            self._fault = ""
        except GameError as error:
            self._fault = str(error)
        if self._fault != shown:
            self.table.repaint()

    def withdraw_offer(self, file: Path) -> None:
        self._offers = [offer for offer in self._offers if offer.path != file]

    def _is_on(self) -> bool:
        return autosave_file.is_on() and self.view.options.is_playable

    def _note_as_given(self) -> None:
        self._given_moves = self.game.recorded
        self._given_comments = self.game.comments()

    def _has_users_work(self) -> bool:
        """Stepping through a prepared game is no work. Nor is a bot's opening, or a turn that is tried again."""
        if self.session.people and self.session.bot_loop.is_playing:
            return False
        new_comments = self.game.comments().items() - self._given_comments.items()
        return self.game.recorded > self._given_moves or bool(new_comments)

    def _resume(self, event: Event) -> None:
        def load() -> Game:
            game = games.load(autosave_list.named(event.value).path)
            game.tags[autosave_file.FILE] = event.value
            return game

        self._switching.open(load)

    def _decline(self, event: Event) -> None:
        self._offers = []

    def _draw(self) -> Content:
        advice = " Use Save to download it." if "download" in self.table.actions else ""
        fault = tag("p", "bad", f"This game is not being kept.{advice} {self._fault}")
        offer = _offer(self._offers, self.game) if self._offers else None
        return [offer, self._fault and tag("div", "hints", fault)]


def _offer(offered: Sequence[Kept], game: Game) -> Markup:
    """A game of another kind than the table's own, which was opened there, is named."""
    of_game = {spec.name: f" of {spec.title}" for spec in registry.specs() if spec.name != game.name}
    first, *others = offered
    words = tag.p(f"You left a game{of_game.get(first.game, '')} here {first.when}, in {first.standing}.")
    buttons = [button("Resume it", "kept", first.path.stem, "main"), button("No thanks", "afresh")]
    links = []
    for kept in others:
        label = f"Or the one{of_game.get(kept.game, '')} left {kept.when}, in {kept.standing}"
        links.append(tag.p(button(label, "kept", kept.path.stem, "link")))
    return tag("div", "hints stack offer", words, tag("div", "row", buttons), links)
