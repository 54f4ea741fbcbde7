"""The parts of Navegador's board, put together."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from types import MappingProxyType

from games import Game
from games.navegador import Navegador, position
from games.navegador.state import State
from games.wording import counted, roman
from widgets.boards.board import Board, Choice
from widgets.boards.navegador import (
    buildings,
    choices,
    map_layout,
    map_pieces,
    market,
    number_names,
    player_aid,
    player_sheet,
    prompts,
    quay,
    rondel,
)
from widgets.boards.scene import Scene
from widgets.boards.shapes import Rect, read_drawings
from widgets.markup import Content, Markup, tag

WINDOWS_ON_THE_SEA = {"atlantic": Rect(0, 0, 540, 410), "indies": Rect(330, 0, 670, 358)}


class NavegadorBoard(Board):
    style_names = MappingProxyType(
        {"explorer": "the explorer", "colonist": "the colony player", "industrialist": "the factory player"}
    )
    parts = MappingProxyType(
        {
            "sea": map_layout.BOUNDS,
            **WINDOWS_ON_THE_SEA,
            "rondel": rondel.BOUNDS,
            "market": market.BOUNDS,
            "buildings": buildings.CHART,
            "gallery": buildings.GALLERY,
            "quay": quay.BOUNDS,
            "card": quay.BOUNDS,
            "sheet": player_sheet.BOUNDS,
        }
    )
    layout = MappingProxyType(
        {
            "sea": (0, 0),
            "market": (0, 414),
            "buildings": (264, 414),
            "gallery": (572, 414),
            "quay": (584, 292),
            "rondel": (721, 340),
        }
    )
    style_sheets = (*Board.style_sheets, Path(__file__).with_name("board.css"))
    quiet_rules = frozenset({"turn.order"})
    colours = MappingProxyType({"sugar": "#5b9bd0", "gold": "#d9a400", "spice": "#b0502a"})

    def __init__(self, game: Game, parts: Sequence[str] | str | None = None, point: Sequence[str] | str = ()) -> None:
        assert isinstance(game.rules, Navegador)
        self.numbers = game.rules.numbers
        self._seen: tuple[Scene, State] | None = None
        self._players: dict[int, tuple[object, tuple[Markup, Markup]]] = {}
        self._first_to_move = game.to_move or 0
        super().__init__(game, parts, point)

    def _state(self, scene: Scene) -> State:
        """The state as the scene's view has it, so that no drawing can give a hidden token away."""
        if self._seen is None or self._seen[0] is not scene:
            self._seen = scene, position.load_view(self.numbers, scene.view)
        return self._seen[1]

    def drawn_as(self, part: str) -> str:
        if part in WINDOWS_ON_THE_SEA:
            return "sea"
        return "quay" if part == "card" else part

    def drawings(self) -> Mapping[str, str]:
        return _drawings()

    def backdrop(self, part: str, rough: bool) -> Content:
        match part:
            case "sea":
                return map_layout.backdrop(rough)
            case "rondel":
                return rondel.backdrop()
            case "market":
                return market.backdrop(self.numbers)
            case "buildings":
                return buildings.chart_backdrop()
            case "gallery":
                return buildings.gallery_backdrop()
        return None

    def pieces(self, part: str, scene: Scene) -> Content:
        if part == "sheet":  # a lesson is about one player, whose sheet stays when the turn passes on
            return player_sheet.sheet(scene, self._state(scene), self._first_to_move, self.shows_points)
        if part == "quay":
            with_card = self.whole or any(placed.name == "card" for placed in self.placed)
            return quay.pieces(scene, self._state(scene), with_card)
        draw = {
            "sea": map_pieces.pieces,
            "rondel": rondel.pieces,
            "market": market.pieces,
            "buildings": buildings.chart,
            "gallery": buildings.gallery,
        }[part]
        return draw(scene, self._state(scene))

    def spots(self) -> Mapping[str, tuple[str, Rect]]:
        by_part = {
            "sea": map_pieces.spots(),
            "rondel": rondel.spots(self.numbers),
            "market": market.spots(),
            "sheet": player_sheet.spots(),
        }
        return {
            name: (part, bounds) for part, rects in by_part.items() for name, bounds in rects.items()
        } | buildings.spots()

    def status(self, scene: Scene) -> str:
        state = self._state(scene)
        ending = f" · {counted(state.final_turns, 'turn')} left" if state.final_turns else ""
        return f"Round {state.round} · phase {roman(state.phase)}{ending}"

    def prompt(self, scene: Scene) -> str:
        return prompts.prompt(scene, self._state(scene))

    def choices(self, scene: Scene) -> list[Choice]:
        return choices.choices(scene, self._state(scene))

    def money(self, scene: Scene, seat: int) -> Content:
        coin = tag(
            "svg",
            "tl-badge",
            tag.use(href="#tl-coin"),
            viewBox="-13 -13 26 26",
            role="img",
            aria_label="Cruzados",
        )
        return [coin, self._state(scene).players[seat].cash]

    def summary(self, scene: Scene, seat: int) -> Content:
        return self._drawn_player(scene, seat)[0]

    def sheet(self, scene: Scene, seat: int) -> Content:
        return self._drawn_player(scene, seat)[1]

    def _drawn_player(self, scene: Scene, seat: int) -> tuple[Markup, Markup]:
        """A player's summary and sheet. They are cached, since a move changes one player at most."""
        state = self._state(scene)
        owned = scene.view["players"][seat]
        if seat not in self._players or self._players[seat][0] != owned:
            whole = tag("svg", "tl-art", player_sheet.sheet(scene, state, seat), viewBox=player_sheet.BOUNDS.view_box)
            self._players[seat] = owned, (player_sheet.summary(state, seat), whole)
        return self._players[seat][1]

    def aid_tables(self) -> Mapping[str, Sequence[Sequence[str | int]]]:
        return player_aid.tables(self.numbers)

    def name_number(self, key: str) -> str:
        return number_names.name_number(key) or super().name_number(key)

    def score_note(self) -> str:
        return "An item scores its base value, and more for each privilege. In a sum, ♛ marks the King's privilege."


@cache
def _drawings() -> dict[str, str]:
    return read_drawings(Path(__file__).with_name("drawings.svg")) | map_layout.drawings()
