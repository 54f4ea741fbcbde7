"""What opens over the board: the score sheet, a rule, the players of a new game, saving and opening."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from games import Game, bots
from games.core.seating import LONGEST_NAME, NAMES
from games.core.transcripts.lines import quoted
from games.core.wording import counted
from widgets.boards.board import Board
from widgets.boards.shapes import badge, initials
from widgets.markup import Content, Markup, classes, join, tag
from widgets.reference.cards import rule_card, searchable_rulebook
from widgets.surface.controls import button, form, select, submit
from widgets.table import folder, panes
from widgets.table.autosave import Kept

LARGEST_UPLOAD = 7_000_000
"""Jupyter's server drops a message of over 10 MiB, and the file travels as base64."""


class Dialog(NamedTuple):
    name: str
    title: str
    body: Markup
    problem: Content = None

    def draw(self) -> Markup:
        head = tag("header", "row", tag("h3", "", self.title), button("Close", "close", css="push"))
        problem = tag("p", "bad problem", self.problem, role="alert")
        return tag(
            "div",
            f"box stack {self.name}",
            head,
            self.body,
            problem,
            role="dialog",
            aria_label=self.title,
            tabindex=-1,
            data_key=self.name,
        )


def score_sheet(game: Game, board: Board) -> Dialog:
    sheets, letters, winners = game.score_sheet(), initials(game.players), game.winners()
    won = [classes(won=seat in winners) for seat in range(len(sheets))]
    names = [
        tag("th", won[seat], tag("div", "clip", badge(seat, letters[seat]), " ", name), colspan=2, scope="col")
        for seat, name in enumerate(game.players)
    ]
    rows = [
        tag(
            "tr",
            "",
            tag("th", "", lines[0].source.capitalize(), scope="row"),
            [
                [
                    tag("td", f"sum soft {won[seat]}", line.sum and f"{line.sum} ="),
                    tag("td", f"number {won[seat]}", line.points),
                ]
                for seat, line in enumerate(lines)
            ],
        )
        for lines in zip(*sheets, strict=True)
    ]
    totals = [
        tag("td", f"number {won[seat]}", total, colspan=2, data_total=seat) for seat, total in enumerate(game.scores())
    ]
    table = tag(
        "table",
        "tl-scores",
        tag("thead", "", tag("tr", "", tag("td"), names)),
        tag("tbody", "", rows),
        tag("tfoot", "", tag("tr", "", tag("th", "", "Total", scope="row"), totals)),
    )
    tie = game.over and game.scores().count(max(game.scores())) > len(winners)
    tie_rule = game.rulebook.get("score.tie") if tie else None
    notes = [tag("p", "", "It is a tie. ", tie_rule.text) if tie_rule else None, tag("p", "soft", board.score_note())]
    return Dialog("scores", panes.result(game) if game.over else "If the game ended now", join(table, notes))


def rule(game: Game, rule_id: str) -> Dialog:
    found = game.rulebook[rule_id]
    more = tag("p", "", button("All the rules", "dialog", "rulebook", "link"))
    return Dialog("rule", found.section, join(rule_card(found, game.edition), more))


def rulebook(game: Game) -> Dialog:
    return Dialog("rulebook", f"The rules of {game.box.title}", join(searchable_rulebook(game)))


def new_game(game: Game, board: Board, seated: Mapping[int, bots.Bot], corrections: int) -> Dialog:
    seats, names = game.rules.seats, game.players
    spare = (name for n in count() if (name := NAMES[n] if n < len(NAMES) else f"Player {n}") not in game.players)
    names += [next(spare) for _ in range(seats[-1] - len(names))]
    kinds = {"person": "a person"} | {name: f"bot: {name.replace(':', ', ')}" for name in bots.names(game.name)}
    rows = []
    for seat, (name, letter) in enumerate(zip(names, initials(names), strict=True)):
        kind = "nobody" if seat >= len(game.players) else seated[seat].name if seat in seated else "person"
        options = kinds | {kind: kinds.get(kind, f"bot: {kind}")} | {"nobody": "nobody"}
        field = tag(
            "input",
            "",
            type="text",
            name=f"name{seat}",
            value=name,
            maxlength=LONGEST_NAME,
            aria_label=f"Name of player {seat + 1}",
            data_first=seat == 0,
        )
        rows.append(
            tag(
                "div",
                "row",
                badge(seat, letter),
                field,
                select(f"kind{seat}", options, kind, f"Who plays seat {seat + 1}"),
            )
        )
    seed = tag(
        "label",
        "row soft",
        "Seed",
        tag("input", "", type="text", name="seed", placeholder="any", size=10),
        "The same seed deals the same game.",
    )
    settings = board.settings()
    chosen = [select(key, words, game.edition[key], board.name_number(key)) for key, words in settings.items()]
    staying = [key for key in game.edition.house_rules if key not in settings]
    kept = staying and tag("p", "soft", f"Your house rules stay: {', '.join(staying)}.")
    tick = tag("input", "", type="checkbox", name="box", checked=True)
    box = corrections > 0 and tag("label", "row", tick, f"Use the {counted(corrections, 'correction')} from my box")
    return Dialog(
        "new",
        "Who plays?",
        form("new", rows, chosen, seed, kept, box, tag("div", "row", submit("Start the game")), css="stack"),
    )


def save(name: str, question: Content = None) -> Dialog:
    field = tag("input", "", type="text", name="name", value=name, aria_label="Name of the save", data_first=True)
    where = tag("p", "soft", f"It goes into the folder “{folder.FOLDER}” beside this notebook, with all its branches.")
    buttons = tag("div", "row", field, submit("Save"), button("Download instead", "download"))
    plain = tag("p", "soft", button("Download a transcript", "transcript", css="link"), ": the moves as plain text.")
    return Dialog(
        "save",
        "Save this game",
        form("save", buttons, where, plain, question and tag("p", "bad", question, role="alert"), css="stack"),
    )


def open_game(game: Game, has_previous: bool, kept: Sequence[Kept]) -> Dialog:
    saved = [tag("li", "", button(name, "open", name, "link")) for name in folder.saved_names()]
    previous = has_previous and tag("p", "", button("The game that was on this table before", "previous", css="link"))
    upload = tag("input", "", type="file", accept=".json,.txt", data_upload="upload", data_most=LARGEST_UPLOAD)
    listed = tag("ul", "", saved) if saved else tag("p", "soft", "No game has been saved beside this notebook yet.")
    played = [
        tag("li", "", button(f"{it.when.capitalize()}, {it.standing}", "kept", it.path.stem, "link"), " ", it.players)
        for it in kept
    ]
    return Dialog(
        "open",
        "Open a game",
        join(
            previous,
            listed,
            played and [tag("h4", "", "Kept as you played"), tag("ul", "", played)],
            tag("label", "row", "A save or a transcript from your computer:", upload),
            _typing(game),
        ),
    )


def _typing(game: Game) -> Markup:
    """It begins with the table's own headings, but no seed, so that nothing is left to luck by oversight."""
    start = f"game: {quoted(game.name)}\nplayers: {', '.join(map(quoted, game.players))}"
    field = tag("textarea", "", f"{start}\n\n", name="transcript", rows=8, spellcheck="false", aria_label="Transcript")
    how = f"One turn a line, as in “{game.players[0]}: move, move”. What came up goes in [brackets] after its move."
    fields = form("typed", tag("p", "soft", how), field, tag("div", "row", submit("Open it")), css="stack")
    return tag("details", "", tag("summary", "", "Type in a game from a real table"), fields)
