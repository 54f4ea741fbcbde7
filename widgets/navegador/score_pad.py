"""Scoring a game that was played on a real table. The engine does the sums."""

from typing import NamedTuple

import games
from games import Game, GameError
from games.core.new_game import NAMES
from games.inputs.validation import Field, Json
from games.navegador import Navegador
from games.navegador.numbers import Numbers
from games.navegador.pieces import COLUMNS, GOODS, HOME, OVERSEAS
from games.wording import counted
from widgets.boards.board import board_for
from widgets.home import my_box
from widgets.markup import Content, Markup, tag
from widgets.reference.box_listeners import listen_to_box
from widgets.surface import Event
from widgets.surface.controls import form, select, submit
from widgets.surface.single_pane import SinglePane
from widgets.table.score_sheet import score_sheet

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
MOST_CASH = 10**6


class Limit(NamedTuple):
    """What one player can have of something at the end, and what all can have together."""

    low: int
    high: int
    in_all: int | None = None


class ScorePad(SinglePane):
    """Type in what each player has. Leave the King's privilege out: it is placed where it scores most."""

    def __init__(self, players: int = 5) -> None:
        self._blank = games.new("navegador", players, seed=0)
        self._players = len(self._blank.players)
        self._holder = 0
        self._typed: dict[str, str] = {}
        self.game: Game | None = None
        """The finished game that the typed counts describe, once they are scored."""
        super().__init__()
        listen_to_box(self)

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
        rows = [tag.tr(tag.th("Name"), [tag.td(self._entry("name", seat, "Name")) for seat in seats])]
        for name, label in LABELS.items():
            cells = [
                tag.td(
                    self._entry(name, seat, label),
                    name in COLUMNS
                    and [
                        tag("small", "soft", " priv. "),
                        self._entry(f"{name}-privileges", seat, f"Privileges for {name}"),
                    ],
                )
                for seat in seats
            ]
            rows.append(tag.tr(tag.th(label, scope="row"), cells))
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
        return [pad, self._complaint(), sheet and [tag.h3(sheet.title, role="status"), sheet.body]]

    def _on_edit(self, event: Event) -> None:
        """Keep what was typed, and remove a score sheet that doesn't match it."""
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
        self.game = None
        names = [self._text("name", seat) for seat in range(self._players)]
        corrections = my_box("navegador")
        rules = games.new("navegador", names, seed=0, house_rules=corrections).rules
        assert isinstance(rules, Navegador)
        limits = _limits(rules.numbers)
        counts = [self._counts(seat, limits) for seat in range(self._players)]
        _check_totals(counts, limits)
        position = {"final_turns": 0, "card": {"holder": self._holder}, "players": list(map(_holdings, counts))}
        self.game = games.new("navegador", names, seed=0, position=position, house_rules=corrections)

    def _on_refresh(self, event: Event) -> None:
        """Work the score sheet out again, after a correction from the user's box."""
        if self.game:
            self._on_score(event._replace(form={}))

    def _counts(self, seat: int, limits: dict[str, Limit]) -> dict[str, int]:
        try:
            return {name: _count(self._text(name, seat), name, limit) for name, limit in limits.items()}
        except GameError as error:
            raise GameError(f"{self._text('name', seat)}: {error}") from None


def _count(typed: str, name: str, limit: Limit) -> int:
    """An empty field means none, where a player can have none."""
    if not typed.strip() and limit.low:
        raise GameError(f"{_label(name)} is empty. Type a number from {limit.low} to {limit.high}.")
    return Field(typed.strip() or 0, _label(name)).whole(limit.low, limit.high)


def _label(name: str) -> str:
    return LABELS.get(name) or f"Privileges for {name.partition('-')[0]}"


def _limits(numbers: Numbers) -> dict[str, Limit]:
    def shared(at_start: int, to_be_had: int) -> Limit:
        return Limit(at_start, at_start + to_be_had, at_start * numbers.players + to_be_had)

    for_sale = {building: len(row.prices) for building, row in numbers.chart.items()}
    privileges = Limit(0, numbers.most_privileges, sum(numbers.gallery))
    return {
        "cash": Limit(0, MOST_CASH),
        "workers": Limit(numbers.fewest_workers, numbers.workers.most),
        "ships": Limit(0, numbers.ships.most),
        "colonies": shared(0, sum(numbers.stack_size.values())),
        "factories": shared(1, sum(for_sale[good] for good in GOODS)),
        "explorers": shared(0, len(OVERSEAS)),
        "shipyards": shared(numbers.start_shipyards, for_sale["shipyard"]),
        "churches": shared(numbers.start_churches, for_sale["church"]),
        **{f"{column}-privileges": privileges for column in COLUMNS},
    }


def _check_totals(counts: list[dict[str, int]], limits: dict[str, Limit]) -> None:
    for name, limit in limits.items():
        total = sum(own[name] for own in counts)
        if limit.in_all is not None and total > limit.in_all:
            raise GameError(
                f"{_label(name)}: the players have {total} in all, and a game of {len(counts)} has only {limit.in_all}."
            )


def _holdings(counts: dict[str, int]) -> Json:
    return {
        **{name: counts[name] for name in ("cash", "workers", "explorers", "shipyards", "churches")},
        "ships": {HOME: counts["ships"]},
        # Only the totals score, so which good they are of doesn't matter.
        "colonies": {"sugar": counts["colonies"]},
        "factories": {"sugar": counts["factories"] - 1},
        "privileges": {column: counts[f"{column}-privileges"] for column in COLUMNS},
    }
