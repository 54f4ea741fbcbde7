"""What a table shows of the games that it could open: the offer to resume, and the dialog of Open."""

from collections.abc import Sequence
from pathlib import Path

from games import Game
from games.core import registry
from games.formats.transcripts.lines import quoted
from games.wording import counted
from widgets.markup import Content, Markup, join, tag
from widgets.surface.controls import button, form, submit
from widgets.table import folder
from widgets.table.dialogs import Dialog
from widgets.table.kept_games import Kept

FILE_TYPES = ".json,.txt,.md,.csv,.tsv"
LARGEST_UPLOAD = 7_000_000
"""Jupyter's server drops a message of over 10 MiB, and the file travels as base64."""


def offer(offered: Sequence[Kept], game: Game) -> Markup:
    """Another kind of game than the table's own, which was opened there, is named."""
    of = {spec.name: f" of {spec.title}" for spec in registry.specs() if spec.name != game.name}
    first, *others = offered
    buttons = [button("Resume it", "kept", first.path.stem, "main"), button("No thanks", "afresh")]
    labels = {it.path.stem: f"Or the one{of.get(it.game, '')} left {it.when}, in {it.standing}" for it in others}
    more = [tag.p(button(label, "kept", name, "link")) for name, label in labels.items()]
    words = tag.p(f"You left a game{of.get(first.game, '')} here {first.when}, in {first.standing}.")
    return tag("div", "hints stack offer", words, tag("div", "row", buttons), more)


def dialog(game: Game, has_previous: bool, kept: Sequence[Kept], on_table: Path | None, draft: str) -> Dialog:
    """The ways in come first, since the lists may be long."""
    upload = tag.input(type="file", accept=FILE_TYPES, data_upload="upload", data_most=LARGEST_UPLOAD)
    previous = has_previous and tag.p(button("The game that was on this table before", "previous", css="link"))
    saved = [tag.li(button(name, "open", name, "link")) for name in folder.saved()]
    titles = {spec.name: spec.title for spec in registry.specs()}
    same = [_row(it, on_table) for it in kept if it.game == game.name]
    others = [_row(it, on_table, titles.get(it.game, it.game)) for it in kept if it.game != game.name]
    body = join(
        tag("label", "row", "A save or a transcript from your computer:", upload),
        _typing(game, draft),
        previous,
        tag.h4("Saved beside this notebook"),
        tag.ul(saved) if saved else tag("p", "soft", "No game has been saved here yet."),
        same and [tag.h4(f"Kept as you played: {counted(len(same), 'game')}"), tag("ul", "kept", same)],
        others and [tag.h4(f"Of other games: {len(others)}"), tag("ul", "kept", others)],
    )
    return Dialog("open", "Open a game", body)


def _row(kept: Kept, on_table: Path | None, title: str = "") -> Markup:
    name = kept.path.stem
    link: Content = button(kept.summary, "kept", name, "link") if kept.game else kept.summary
    about = ", ".join(filter(None, [title, kept.players, kept.when]))
    delete = button("Delete…", "ask_delete", name, tip=f"Delete… {kept.summary}, {about}")
    words = tag.div(link, tag("div", "soft", about))
    return tag.li(words, tag("span", "soft", "on this table") if kept.path == on_table else delete, data_key=name)


def question(kept: Kept) -> Dialog:
    what = ", ".join(filter(None, [kept.summary, kept.players, f"last played {kept.when}"]))
    buttons = [button("Keep it", "dialog", "open", "main"), button("Delete it", "delete", kept.path.stem)]
    body = join(tag.p(f"{what}."), tag.p("This can't be undone."), tag("div", "row", buttons))
    return Dialog("note", "Delete this game?", body)


def _typing(game: Game, draft: str) -> Markup:
    """It begins with the table's own headings, but no seed, so that nothing is left to luck by oversight."""
    start = f"game: {quoted(game.name)}\nplayers: {', '.join(map(quoted, game.players))}"
    text = draft or f"{start}\n\n"
    field = tag.textarea(text, name="transcript", rows=8, spellcheck="false", aria_label="Transcript")
    how = f"One turn a line, as in “{game.players[0]}: move, move”. What came up goes in [brackets] after its move."
    buttons = tag("div", "row", submit("Open it"))
    fields = form("typed", tag("p", "soft", how), field, buttons, css="stack", edited="draft")
    return tag.details(tag.summary("Type in a game from a real table"), fields, open=bool(draft))
