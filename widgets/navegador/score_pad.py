"""Scoring a game that was played on a real table. The engine does the sums."""

import games
from games import Game, GameError
from games.core.fields import Field, Json
from games.core.seating import NAMES
from games.core.wording import counted
from games.navegador import Navegador
from games.navegador.pieces import COLUMNS, HOME
from games.navegador.position import MOST_ITEMS
from widgets.boards.board import board_for
from widgets.home import my_box
from widgets.markup import Content, Markup, tag
from widgets.surface import Event
from widgets.surface.controls import form, select, submit
from widgets.surface.page import Page
from widgets.table.dialogs import score_sheet

LABELS = {
    "cash": "Cruzados",
    "workers": "Workers",
    "ships": "Ships on the board",
    "colonies": "Colonies",
    "factories": "Factories, with the orange one",
    "explorers": "Explorers",
    "shipyards": "Shipyards",
    "churches": "Churches",
}


class ScorePad(Page):
    """Type in what each player has. Leave the King's privilege out: it is placed where it scores most."""

    def __init__(self, players: int = 5) -> None:
        self._blank = games.new("navegador", players, seed=0)
        self._players, self._holder = len(self._blank.players), 0
        self._typed: dict[str, str] = {}
        self.game: Game | None = None
        """The finished game that the typed counts describe, once they are scored."""
        super().__init__()

    def _text(self, name: str, seat: int) -> str:
        """What a field holds: as typed, or else as at the start of a game."""
        start = self._blank.rules.holdings(self._blank.state, 0)
        return self._typed.get(f"{name}{seat}", NAMES[seat] if name == "name" else str(start.get(name, 0)))

    def _entry(self, name: str, seat: int, label: str) -> Markup:
        numeric = None if name == "name" else "numeric"
        words = f"{label}, player {seat + 1}"
        return tag(
            "input",
            name,
            type="text",
            inputmode=numeric,
            name=f"{name}{seat}",
            value=self._text(name, seat),
            aria_label=words,
        )

    def _body(self) -> Content:
        seats = range(self._players)
        rows = [
            tag("tr", "", tag("th", "", "Name"), [tag("td", "", self._entry("name", seat, "Name")) for seat in seats])
        ]
        for name, label in LABELS.items():
            cells = [
                tag(
                    "td",
                    "",
                    self._entry(name, seat, label),
                    name in COLUMNS
                    and [
                        tag("small", "soft", " priv. "),
                        self._entry(f"{name}-privileges", seat, f"Privileges for {name}"),
                    ],
                )
                for seat in seats
            ]
            rows.append(tag("tr", "", tag("th", "", label, scope="row"), cells))
        counts = {str(count): counted(count, "player") for count in self._blank.rules.seats}
        holders = {str(seat): self._text("name", seat) for seat in seats}
        controls = [
            select("players", counts, str(self._players), "Number of players", "edit"),
            "The Navegador card is with",
            select("holder", holders, str(self._holder), "Who holds the Navegador card", "edit"),
            submit("Add it up"),
        ]
        pad = form("score", tag("table", "tl-pad", rows), tag("div", "row", controls), css="stack", edited="edit")
        sheet = score_sheet(self.game, board_for(self.game)) if self.game else None
        return [pad, self._complaint(), sheet and [tag("h3", "", sheet.title, role="status"), sheet.body]]

    def _on_edit(self, event: Event) -> None:
        """A sheet that no longer matches the fields is taken away."""
        if event.form.items() <= self._typed.items():  # a field reports its change when it is left, even after Enter
            return
        self._typed |= event.form
        self._players = Field(event.form.get("players", self._players), "The number of players").whole(2, 5)
        self._holder = min(
            Field(event.form.get("holder", self._holder), "The card's holder").whole(), self._players - 1
        )
        self.game = None

    def _on_score(self, event: Event) -> None:
        self._on_edit(event)
        names = [self._text("name", seat) for seat in range(self._players)]
        owned = [self._owned(seat) for seat in range(self._players)]
        position = {"final_turns": 0, "card": {"holder": self._holder}, "players": owned}
        self.game = games.new("navegador", names, seed=0, position=position, house_rules=my_box("navegador"))

    def _owned(self, seat: int) -> Json:
        assert isinstance(self._blank.rules, Navegador)
        numbers = self._blank.rules.numbers

        def count(name: str, low: int = 0, high: int = MOST_ITEMS) -> int:
            label = LABELS.get(name) or f"Privileges for {name.partition('-')[0]}"
            try:
                return Field(self._text(name, seat).strip() or 0, label).whole(low, high)
            except GameError as error:
                raise GameError(f"{self._text('name', seat)}: {error}") from None

        return {
            "cash": count("cash", high=10**6),
            "workers": count("workers", numbers.fewest_workers, numbers.workers.most),
            "ships": {HOME: count("ships", high=numbers.ships.most)},
            # Only the totals score, so which good they are of doesn't matter.
            "colonies": {"sugar": count("colonies")},
            "factories": {"sugar": count("factories", low=1) - 1},
            **{name: count(name) for name in ("explorers", "shipyards", "churches")},
            "privileges": {name: count(f"{name}-privileges", high=numbers.most_privileges) for name in COLUMNS},
        }
