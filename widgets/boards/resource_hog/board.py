"""The parts of the board of Resource Hog, put together."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from games import Game
from games.resource_hog.state import State
from games.wording import counted
from widgets.boards.board import Board, Choice
from widgets.boards.resource_hog import (
    advice,
    aid,
    atlas,
    battle,
    closeup,
    feast,
    holdings,
    island,
    larder,
    market,
    seas,
    year,
)
from widgets.boards.resource_hog.figures import drawing
from widgets.boards.resource_hog.recall import Recall
from widgets.boards.resource_hog.sight import Sight
from widgets.boards.scene import Scene
from widgets.boards.shapes import Rect, read_drawings
from widgets.markup import Content, tag

NORTH = Rect(72, 0, 468, 372)
NOWHERE = ("", Rect(0, 0, 0, 0))
ROUTINE = frozenset(
    {"grow.wild", "work.clear", "work.mine", "work.fish", "work.hunt", "work.sow", "work.fields", "work.harvest"}
    | {"work.dairy", "food.plan", "food.fuel", "food.preserve", "grow.cattle", "trade.adjust", "actions.tokens"}
)
"""The bag and the cards of the year's events tell these, so a whole game's log need not."""
DOING = {
    "food": "the meal",
    "lose": "hunger",
    "refuge": "hunger",
    "challenge": "nobles",
    "join": "battle",
    "kill": "battle",
}


class ResourceHogBoard(Board):
    style_names = MappingProxyType(
        {"steward": "the careful player", "hog": "the overfisher", "trader": "the trader", "warlord": "the warlord"}
    )
    parts = MappingProxyType(
        {
            "year": year.BOX,
            "island": atlas.BOX,
            "north": NORTH,
            "seas": seas.BOX,
            "area": closeup.BOX,
            "market": market.BOX,
        }
    )
    layout = MappingProxyType({"year": (0, 0), "island": (44, 0), "area": (660, 0), "market": (660, 466)})
    size = (1060, 620)
    most_zoom = 1.25
    pace_factor = 0.4
    is_sold_boxed = False
    quiet_verbs = frozenset({"at", "sell", "buy", "send", "to", "done"})
    style_sheets = (*Board.style_sheets, Path(__file__).with_name("board.css"))
    colours = MappingProxyType(
        {"grain": "#d9a520", "salt_fish": "#3a86b8", "salt_meat": "#b8445c", "cheese": "#e8801a", "fuel": "#8a5a2b"}
        | {"salt": "#9aa9b8", "metal": "#5d7080", "arms": "#8a63ad", "cattle": "#4f9d69"}
        | {"fish": "#3a86b8", "game": "#c07f3f", "woodland": "#3f8a45"}
        | {"heads": "#8b8378", "peasants": "#d9742b", "areas": "#4f9d69", "gold": "#e0c04a", "seas": "#3a86b8"}
    )

    def __init__(self, game: Game, parts: Sequence[str] | str | None = None, point: Sequence[str] | str = ()) -> None:
        state: State = game.state
        self.numbers, self._recall = state.numbers, Recall(game)
        self._sight: Sight | None = None
        self._learner = game.to_move or 0
        self._lesson_area = state.action.open if state.action.seat == self._learner else ""
        super().__init__(game, parts, point)
        self.quiet_rules = ROUTINE if self.whole else frozenset()

    def _seen(self, scene: Scene) -> Sight:
        """The close-up is the viewer's, or a lesson's learner's, or else that of the player to move."""
        if self._sight is None or self._sight.scene is not scene:
            seats = (scene.to_move if scene.live else None, *((scene.seat, scene.to_move) if self.whole else ()))
            seat = next((seat for seat in seats if seat is not None), self._learner)
            home = self._lesson_area if not self.whole and seat == self._learner else ""
            self._sight = Sight(
                scene, self.game, self._recall, seat, home or self.numbers.homes[seat], self.shows_forecasts
            )
        return self._sight

    def concerns_everyone(self, rule: str) -> bool:
        return rule.partition(".")[0] in ("actions", "work", "grow", "starve", "peasants")

    def drawn_as(self, part: str) -> str:
        return "island" if part == "north" else part

    def drawings(self) -> Mapping[str, str]:
        return read_drawings(Path(__file__).with_name("drawings.svg"))

    def backdrop(self, part: str, rough: bool) -> Content:
        return part == "island" and tag("g", "hog", atlas.backdrop(self.numbers, rough, self._window() == atlas.BOX))

    def _window(self) -> Rect:
        return atlas.BOX if any(part.name == "island" for part in self.placed) else NORTH

    def pieces(self, part: str, scene: Scene) -> Content:
        sight = self._seen(scene)
        if part == "island":
            return tag("g", "hog", island.pieces(sight, self._window()))
        draw = {"year": year.track, "seas": seas.pieces, "market": market.pieces, "area": self._close_up}[part]
        return tag("g", "hog", draw(sight))

    def _close_up(self, sight: Sight) -> Content:
        if sight.frame:
            return year.card(sight, sight.frame, self.game.rulebook[sight.frame.rule].text)
        if sight.fought or (sight.prospects and not sight.looks_away):
            return battle.pieces(sight)
        is_open, lot = sight.area.id == sight.opened, sight.state.action.lot
        if is_open and lot:
            stage: Content = market.deal(sight, lot)
        else:
            stage = feast.pieces(sight) if is_open and sight.state.step == "food" else closeup.landscape(sight)
        return [closeup.heading(sight), stage, larder.stores(sight), larder.forecast(sight)]

    def spots(self) -> Mapping[str, tuple[str, Rect]]:
        state, chart = self.game.state, atlas.atlas_of(self.numbers)
        jobs = {job: NOWHERE[1] for site in self.numbers.sites.values() for job in site.jobs}
        by_part = {
            "island": {id: chart.box(id) for id in (*chart.centres, *chart.shoals)} | chart.bag(),
            "year": {f"event.{event}": box for event, box in year.cells().items()},
            "market": {f"market.{good}": box for good, box in market.columns().items()},
            "seas": {f"sea.{id}": box for id, box in seas.boxes(list(self.numbers.seas)).items()},
            "area": {
                f"job.{job.replace(' ', '.')}": box for job, box in (jobs | closeup.places(state.open.site)).items()
            }
            | {f"build.{id}": box for id, box in closeup.plots().items()}
            | {f"store.{good}": box for good, box in larder.shelves().items()}
            | {"idle": closeup.IDLE, "stores": larder.STORES, "forecast": larder.FORECAST},
        }
        return {name: (part, box) for part, boxes in by_part.items() for name, box in boxes.items()}

    def status(self, scene: Scene) -> str:
        state: State = self.game.state
        return f"Year {state.year} of {self.numbers.years} · {DOING.get(state.step, state.step)}"

    def prompt(self, scene: Scene) -> str:
        return advice.prompt(self._seen(scene), {part.name for part in self.placed})

    def choices(self, scene: Scene) -> list[Choice]:
        return list(advice.choices(self._seen(scene), {part.name for part in self.placed}))

    def money(self, scene: Scene, seat: int) -> Content:
        coin = tag("svg", "tl-badge", drawing("gold", 0, 0), viewBox="-13 -13 26 26", role="img", aria_label="Gold")
        return [coin, self._seen(scene).state.players[seat].gold]

    def summary(self, scene: Scene, seat: int) -> Content:
        return holdings.summary(self._seen(scene), seat)

    def sheet(self, scene: Scene, seat: int) -> Content:
        return holdings.sheet(self._seen(scene), seat)

    def settings(self) -> Mapping[str, Mapping[str, str]]:
        years = {length: self.game.edition[f"game.years.{length}"] for length in ("short", "standard")}
        return {"game.length": {length: f"A {length} game, of {counted(n, 'year')}" for length, n in years.items()}}

    def aid_tables(self) -> Mapping[str, Sequence[Sequence[str | int]]]:
        return aid.tables(self.numbers)

    def name_number(self, key: str) -> str:
        return aid.name_number(key) or super().name_number(key)
