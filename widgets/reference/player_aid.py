"""One printable page of reminders and tables."""

from itertools import groupby
from pathlib import Path

from games import Game
from games.inputs.files import PathLike, write_text
from games.wording import counted
from widgets.boards.board import board_for
from widgets.markup import Content, Markup, asset, join, tag
from widgets.reference.box_listeners import listen_to_box
from widgets.reference.game_argument import game_of
from widgets.reference.rule_markup import credit
from widgets.surface import Event, button
from widgets.surface.controls import select
from widgets.surface.single_pane import SinglePane


class PlayerAid(SinglePane):
    """A printable page for one game. Given a name, it has the user's corrections. Given a game, it has its numbers."""

    def __init__(self, game: str | Game, players: int | None = None) -> None:
        self._source = game
        self._players = players
        self._game = game_of(game, players, with_box=True)
        super().__init__(tag.style(Markup(asset("reference/aid.css"))))
        listen_to_box(self)

    def html(self) -> str:
        """The aid as a whole web page."""
        style = tag.style(Markup("@page { margin: 11mm; } body { margin: 0; }\n" + asset("reference/aid.css")))
        head = [Markup('<meta charset="utf-8">'), tag.title(f"{self._game.spec.title} player aid"), style]
        return "<!doctype html>\n" + tag.html(tag.head(head), tag.body(self._aid()), lang="en")

    def save(self, path: PathLike) -> Path:
        return write_text(path, self.html(), "player aid")

    def picture(self) -> Markup:
        return Markup(self._aid().replace("<li", "\n<li").replace("<tr", "\n<tr"))

    def _body(self) -> Content:
        counts = {str(count): counted(count, "player") for count in self._game.rules.seats}
        choose = isinstance(self._source, str) and select(
            "players", counts, str(len(self._game.players)), "Players", "players"
        )
        controls = [button("Print", "print", css="main"), button("Download", "download"), choose]
        return [tag("div", "row", controls, data_refreshes=True), self._complaint(), self._aid()]

    def _aid(self) -> Markup:
        game = self._game
        board = board_for(self._game)
        briefs = groupby((rule for rule in game.rulebook.values() if rule.brief), key=lambda rule: rule.section)
        sections = [
            tag.section(tag.h4(title), tag.ul([tag.li(rule.brief) for rule in rules])) for title, rules in briefs
        ]
        for title, (head, *rows) in board.aid_tables().items():
            lines = [tag.tr([tag.th(cell) for cell in head])]
            lines += [tag.tr(tag.th(name), [tag.td(cell) for cell in cells]) for name, *cells in rows]
            sections.append(tag.section(tag.h4(title), tag.table(lines)))
        changed = len(game.edition.house_rules)
        unverified = any(game.edition.origin(key) == "unverified" for key in game.edition)
        caveat = ": where your box differs, it is right." if board.is_sold_boxed else "."
        notes = join(
            changed > 0 and f"With {counted(changed, 'number')} of your own. ",
            unverified and f"Some numbers are unverified{caveat}",
        )
        footer = tag.footer(tag.p(notes), credit(game))
        return tag("div", "tl-aid", tag.h3(f"{game.spec.title} at a glance"), tag.div(sections), footer)

    def _on_refresh(self, event: Event) -> None:
        self._game = game_of(self._source, self._players, with_box=True)

    def _on_players(self, event: Event) -> None:
        self._players = int(event.value)
        self._on_refresh(event)

    def _on_print(self, event: Event) -> None:
        self._on_refresh(event)
        self.send({"print": self.html()})

    def _on_download(self, event: Event) -> None:
        self._on_refresh(event)
        self.send({"download": f"{self._game.name}-player-aid.html", "type": "text/html", "text": self.html()})
