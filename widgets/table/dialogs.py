"""What opens over the board: the score sheet, a rule, the players of a new game, and saving."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from games import Game, bots
from games.core.new_game import LONGEST_NAME, NAMES
from games.core.record_queries import taken_back_note
from games.core.variant import text_of
from games.inputs.validation import Json
from games.wording import counted, listing
from widgets.boards.board import Board
from widgets.boards.shapes import badge, initials
from widgets.form_values import format_value
from widgets.markup import Content, Markup, classes, join, tag
from widgets.reference.rule_markup import rule_card, searchable_rulebook
from widgets.surface.controls import button, form, select, submit
from widgets.table import folder, panes


class Dialog(NamedTuple):
    name: str
    title: str
    body: Markup
    problem: Content = None
    foot: Content = None
    """Buttons that stay in sight while the body scrolls."""

    def draw(self) -> Markup:
        head = tag("header", "row", tag.h3(self.title), button("Close", "close", css="push"))
        problem = tag("p", "bad problem", self.problem, role="alert")
        return tag(
            "div",
            f"box stack {self.name}",
            head,
            self.body,
            problem,
            self.foot and tag("footer", "row", self.foot),
            role="dialog",
            aria_label=self.title,
            tabindex=-1,
            data_key=self.name,
        )


def score_sheet(game: Game, board: Board) -> Dialog:
    sheets, letters, winners = game.score_sheet(), initials(game.players), game.winners()
    won = [classes(won=seat in winners) for seat in range(len(sheets))]
    names = [
        tag("th", won[seat], tag("div", "name", badge(seat, letters[seat]), " ", name), colspan=2, scope="col")
        for seat, name in enumerate(game.players)
    ]
    rows = [
        tag.tr(
            tag.th(lines[0].source.capitalize(), scope="row"),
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
        tag.thead(tag.tr(tag("td"), names)),
        tag.tbody(rows),
        tag.tfoot(tag.tr(tag.th("Total", scope="row"), totals)),
    )
    tie = game.over and game.scores().count(max(game.scores())) > len(winners)
    tie_rule = game.rulebook.get("score.tie") if tie else None
    notes = [tag.p("It is a tie. ", tie_rule.text) if tie_rule else None, tag("p", "soft", board.score_note())]
    title = panes.result(game) if game.over else "If the game ended now"
    return Dialog("scores", title, join(_taken_back(game), table, notes))


def _taken_back(game: Game) -> Content:
    words = taken_back_note(game)
    return words and tag("p", "taken-back", words)


def rule(game: Game, rule_id: str) -> Dialog:
    found = game.rulebook[rule_id]
    more = tag.p(button("All the rules", "dialog", "rulebook", "link"))
    return Dialog("rule", found.section, join(rule_card(found, game.edition), more))


def rulebook(game: Game) -> Dialog:
    return Dialog("rulebook", f"The rules of {game.spec.title}", join(searchable_rulebook(game)))


def new_game(game: Game, board: Board, seated: Mapping[int, bots.Bot], own_rules: Json, corrections: Json) -> Dialog:
    """`own_rules` are the house rules that stay. Where the box corrects the same number, they count first."""
    seats, names = game.rules.seats, game.players
    spare = (name for n in count() if (name := NAMES[n] if n < len(NAMES) else f"Player {n}") not in game.players)
    names += [next(spare) for _ in range(seats[-1] - len(names))]
    kinds = {"person": "a person"} | {name: f"bot: {name.replace(':', ', ')}" for name in bots.names(game.name)}
    rows = []
    for seat, (name, letter) in enumerate(zip(names, initials(names), strict=True)):
        kind = "nobody" if seat >= len(game.players) else seated[seat].name if seat in seated else "person"
        options = kinds | {kind: kinds.get(kind, f"bot: {kind}")} | {"nobody": "nobody"}
        field = tag.input(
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
        tag.input(type="text", name="seed", placeholder="any", size=10),
        "The same seed deals the same game.",
    )
    settings = board.settings()
    chosen = [select(key, words, game.edition[key], board.name_number(key)) for key, words in settings.items()]
    staying = {key: value for key, value in own_rules.items() if key not in settings}
    listed = "; ".join(f"{board.name_number(key)}: {format_value(it, game.rules.names)}" for key, it in staying.items())
    kept = staying and [
        tag("p", "soft", f"These house rules stay: {listed}."),
        tag("label", "row", tag.input(type="checkbox", name="plain"), "Play without these house rules"),
    ]
    extra = [
        tag("p", "soft", "These extra rules stay:"),
        [tag("p", "soft", text_of(variant)) for variant in game.rules.variants],
        tag("label", "row", tag.input(type="checkbox", name="unvaried"), "Play without these extra rules"),
    ]
    overruled = listing(board.name_number(key) for key in corrections if key in staying)
    tick = tag.input(type="checkbox", name="box", checked=True)
    my_numbers = corrections and [
        tag("label", "row", tick, f"Use the {counted(len(corrections), 'correction')} from my box"),
        overruled and tag("p", "soft", f"While the house rules stay, they count before the box for: {overruled}."),
    ]
    start = tag("div", "row", submit("Start the game"))
    fields = [rows, chosen, seed, kept, extra if game.rules.variants else None, my_numbers, start]
    return Dialog("new", "Who plays?", form("new", fields, css="stack"))


def save(name: str, question: Content = None) -> Dialog:
    field = tag.input(type="text", name="name", value=name, aria_label="Name of the save", data_first=True)
    where = tag("p", "soft", f"It goes into the folder “{folder.FOLDER}” beside this notebook, with all its branches.")
    buttons = tag("div", "row", field, submit("Save"), button("Download instead", "download"))
    transcript = button("Download a transcript", "transcript", css="link")
    plain = tag("p", "soft", transcript, ": all the moves of this branch as plain text, the secret ones too.")
    return Dialog(
        "save",
        "Save this game",
        form("save", buttons, where, plain, question and tag("p", "bad", question, role="alert"), css="stack"),
    )
