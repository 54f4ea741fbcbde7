"""The full table, which adds starting again, saving and opening."""

from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any

import games
from games import Game, GameError, bots
from games.core.house_rules import Stored
from games.formats import saves
from games.inputs.files import PathLike
from games.inputs.validation import Field, Json
from games.teaching.exercise import Goal
from widgets.boards.scene import Scene
from widgets.home import keep_try, make_folder, my_box
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button
from widgets.surface.container import Container
from widgets.table import dialogs, folder, kept_games, opening, teaching
from widgets.table.keeping import Keeping
from widgets.table.playing import Playing

FROM_BOX = "box.corrections"
"""The tag that names the house rules which are corrections from the user's box. New game takes those afresh."""
WHAT_IF = "widgets.lab.what_if:WhatIf"
"""Named and not imported, since it opens tables itself."""


class Table(Keeping, Container):
    """A game to play by clicking. A move made in a cell shows here at once, and each is saved as it is made.

    - `bots`: seats that the computer plays, as `{1: "greedy"}`
    - `seat`: show this seat's view, and move only for it
    - `parts`, `point`: show only these parts of the board; point at these things on it
    - `panes`: any of prompt, board, players, choices, log, timeline, sheets and charts
    - `pace`, `paused`: the seconds that a bot takes over a move; whether the bots wait to be resumed
    """

    has_menu = True
    _draft = ""
    _what_if: Any = None

    def _laid(self) -> None:
        super()._laid()
        self._saved_as = ""
        self._to_delete: kept_games.Kept | None = None
        if self.game.edition.house_rules and FROM_BOX not in self.game.tags:
            with suppress(GameError):  # New game will say what is wrong with the box's file
                self.game.tags[FROM_BOX] = " ".join(self._corrected_numbers())

    def _corrected_numbers(self) -> list[str]:
        """For a game that doesn't say. An autosave of version 1 may hold corrections that the box no longer has."""
        house_rules, usual = self.game.edition.house_rules, self.game.spec.edition
        if self._autosave.file:
            return [key for key in house_rules if key in usual and usual.origin(key) == "unverified"]
        corrections = my_box(self.game.name)
        return [key for key, value in house_rules.items() if corrections.get(key) == value]

    def _own_rules(self) -> Json:
        from_box = self.game.tags.get(FROM_BOX, "").split()
        return {key: value for key, value in self.game.edition.house_rules.items() if key not in from_box}

    def exercise(self, goal: str, check: str | Sequence[str] | Goal, **options: Any) -> games.Exercise:
        """An exercise from the position now on the table. The options are those of `games.Exercise`."""
        options.setdefault("parts", self._parts)
        return games.Exercise(self.game, goal, check, **options)

    def picture(self) -> Markup:
        """A notebook is handed on, so it stores an onlooker's view unless the table was made for one seat."""
        return self._board.picture(self.seat)

    def _lead(self) -> Content:
        return [super()._lead(), "timeline" in self._shown and teaching.remark(self.game)]

    def _on_comment(self, event: Event) -> None:
        self._dialog = None
        self.game.comment(event.form["comment"].strip())

    def _on_exercise(self, event: Event) -> None:
        path = teaching.save_exercise(self.game, event.form)
        self._dialog = teaching.saved_dialog(path)

    def _on_dialog(self, event: Event) -> None:
        if event.value == "new":
            corrections = my_box(self.game.name)
            self._dialog = dialogs.new_game(self.game, self._board, self._bot_loop.bots, self._own_rules(), corrections)
        elif event.value == "save":
            self._dialog = dialogs.save(self._saved_as or folder.free_name(self.game.name))
        elif event.value == "open":
            self._dialog = self._list_of_games()
        elif event.value == "teach":
            self._dialog = teaching.dialog(self.game, self._viewer())
        else:
            super()._on_dialog(event)

    def _on_what_if(self, event: Event) -> None:
        """Where people share the table, the form stays on the page when the device is passed on. So it gets no seat."""
        people = self._people()
        seat = people[0] if len(people) == 1 else None
        if self._what_if is None:
            self._what_if = resolve_name(WHAT_IF)(self.game, seat=seat)
        else:
            self._what_if.turn_to(self.game, seat)
        self.show_guest(self._what_if)

    def _list_of_games(self) -> dialogs.Dialog:
        return opening.dialog(
            self.game, self._previous is not None, kept_games.every(), self._autosave.file, self._draft
        )

    def _on_draft(self, event: Event) -> None:
        """What was typed is kept, so that closing the dialog loses nothing."""
        self._draft = event.form["transcript"]

    def _on_ask_delete(self, event: Event) -> None:
        self._to_delete = kept_games.named(event.value)
        self._dialog = opening.question(self._to_delete)

    def _on_delete(self, event: Event) -> None:
        kept, self._to_delete = self._to_delete, None
        if kept and kept.path.stem == event.value:
            kept_games.delete(kept)
            self._offers = [offer for offer in self._offers if offer.path != kept.path]
            self._dialog = self._list_of_games()

    def _on_new(self, event: Event) -> None:
        form, own = event.form, {bot.name: bot for bot in self._bot_loop.bots.values()}
        taken = [seat for seat in range(self.game.rules.seats[-1]) if form.get(f"kind{seat}", "nobody") != "nobody"]
        kinds, named = [form[f"kind{seat}"] for seat in taken], bots.names(self.game.name)
        seed = Field(form["seed"], "The seed").whole(0) if form.get("seed", "").strip() else None
        corrections = my_box(self.game.name) if form.get("box") else {}
        own_rules = {} if form.get("plain") else self._own_rules()
        house_rules = corrections | own_rules
        for key in self._board.settings().keys() & form.keys():
            house_rules.pop(key, None)
            if form[key] != self.game.edition.printed[key]:
                house_rules[key] = form[key]
        names = [form[f"name{seat}"] for seat in taken]
        game = games.new(
            self.game.name,
            names,
            seed,
            edition=self.game.edition.printed,
            house_rules=Stored(house_rules),
            variants=() if form.get("unvaried") else self.game.rules.variants,
        )
        if house_rules:
            game.tags[FROM_BOX] = " ".join(key for key in corrections if key not in own_rules)
        self._replace(
            game, {n: kind if kind in named else own[kind] for n, kind in enumerate(kinds) if kind != "person"}
        )

    def _on_save(self, event: Event) -> None:
        path = folder.path_for(event.form["name"])
        if path.exists() and event.value != path.stem:
            question = [
                f"There is a save called “{path.stem}” already. {folder.contents(path)} ",
                button("Replace it", "save", path.stem),
            ]
            self._dialog = dialogs.save(path.stem, question)
            return
        make_folder(path)
        self._for_saving().save(path)
        self._dialog, self._saved_as = None, path.stem
        self._tell(f"Saved as {path.as_posix()}.")

    def _on_download(self, event: Event) -> None:
        name = folder.path_for(event.form["name"]).name
        self.send({"download": name, "type": "application/json", "text": saves.to_text(self._for_saving())})
        self._dialog = None

    def _on_open(self, event: Event) -> None:
        path = folder.saved().get(event.value)
        if path is None:
            raise GameError(f"There is no save called {event.value!r} in the folder “{folder.FOLDER}”.")
        self._open(lambda: games.load(path), is_transcript=path.suffix == ".txt")
        self._saved_as = path.stem

    def _on_upload(self, event: Event) -> None:
        name, raw = event.form["name"], b64decode(event.value)
        if len(raw) > opening.LARGEST_UPLOAD:
            raise GameError(f"{name!r} is too large to upload. Put it in the folder “{folder.FOLDER}” instead.")
        self._open(lambda: saves.from_bytes(raw, name), name.lower().endswith(".txt"))

    def _on_transcript(self, event: Event) -> None:
        name = folder.path_for(event.form["name"]).with_suffix(".txt").name
        self.send({"download": name, "type": "text/plain;charset=utf-8", "text": games.to_transcript(self.game)})
        self._dialog = None

    def _on_typed(self, event: Event) -> None:
        self._open(lambda: games.from_transcript(event.form["transcript"], "Your transcript"), is_transcript=True)
        self._draft = ""
        with self.game.lock:
            if self.game.recorded and self._is_playable():  # it is in no other file
                self._keep()


class Demonstration(Table):
    """A prepared game for a projector. Arrow keys or a clicker go from comment to comment.

    It takes a game with comments, a save, or the name of a tour, such as `"navegador/commented-game"`.
    """

    has_menu = has_screen = False

    def __init__(self, game: Game | PathLike, **options: Any) -> None:
        self._tour = ""
        if not isinstance(game, Game) and str(game).lower().endswith(".json"):
            game = games.load(game)
            game.goto(0)
        elif not isinstance(game, Game):
            tour = games.tour(game)
            game, self._tour = tour.commented(), tour.progress_key
        super().__init__(game, **options)

    def _changed(self) -> None:
        super()._changed()
        if self._tour and not self.game.can_redo and self.game.node in self.game.comments():
            try:
                keep_try(self._tour, [step.move for step in self.game.history()])
            except GameError as error:
                self._tell(f"Your progress was not kept. {error}")

    def _on_key(self, event: Event) -> None:
        self._on_remark(event) if event.value in ("back", "forward") else self._on_step(event)

    def _on_remark(self, event: Event) -> None:
        self.game.goto(teaching.next_stop(self.game, forward=event.value == "forward"))

    def _lead(self) -> Content:
        return [Keeping._lead(self), teaching.remark(self.game, with_buttons=True)]

    def _prompt(self, scene: Scene) -> Content:
        """While there is more to show, the board's own advice would compete with Next."""
        return super()._prompt(Scene(self.game, scene.seat) if self.game.can_redo else scene)

    def _waiting(self) -> str:
        return "is to move. Click Next, or try a move of your own." if self._is_live() else super()._waiting()


class Charts(Playing):
    """Only the charts of a game's prices and scores. They follow it as it is played."""

    def __init__(self, game: Game) -> None:
        super().__init__(game, panes=["charts"])

    def picture(self) -> Markup:
        return tag.p(tag.em("Charts of the prices and scores appear here when the notebook runs."))
