"""A game on a surface: following it and drawing it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import traitlets

from games import Branch, Game
from games.core.game import checked_game
from games.inputs.validation import Field
from widgets.boards.board import board_for
from widgets.boards.scene import Scene
from widgets.charts import figures
from widgets.charts.data import chart_data
from widgets.markup import Content, Markup
from widgets.surface import Surface, button
from widgets.surface.controls import present_button
from widgets.table import dialogs, frame, panes, timeline
from widgets.table.log import Log
from widgets.table.screen import screen
from widgets.table.table_bots import Seating, TableBots

Names = Sequence[str] | str


def _pane() -> Any:
    return traitlets.Unicode().tag(sync=True)


class Showing(Surface):
    """All of it runs under the game's lock, as bots have their own thread."""

    pane_lead, pane_prompt, pane_board, pane_players = _pane(), _pane(), _pane(), _pane()
    pane_choices, pane_actions, pane_log, pane_timeline = _pane(), _pane(), _pane(), _pane()
    pane_sheets, pane_dialog, pane_notice, pane_spoken = _pane(), _pane(), _pane(), _pane()
    pane_coach, pane_screen = _pane(), _pane()
    has_menu = False
    has_screen = True
    """False where one person looks at every side, as in a lesson."""

    def __init__(
        self,
        game: Game,
        bots: Seating | None = None,
        seat: int | None = None,
        *,
        parts: Names | None = None,
        point: Names = (),
        panes: Names | None = None,
        pace: float = 0.7,
        paused: bool = False,
    ) -> None:
        checked_game(game)
        if isinstance(pace, bool) or not isinstance(pace, int | float) or not 0 <= pace <= 60:
            Field(pace, "pace").expected("from 0 to 60 seconds a move")
        listed = (frame.PANES if parts is None else frame.LESSON_PANES) if panes is None else panes
        names = Field([listed] if isinstance(listed, str) else listed, "panes").items(fewest=1)
        self._shown = {name.one_of(frame.PANES, "pane") for name in names}
        self.seat = None if seat is None else Field(seat, "seat").whole(0, len(game.players) - 1)
        self._parts, self._point, self._serial = parts, point, 0
        board_for(game, parts, point)
        bot_loop = TableBots(game, {} if bots is None else bots, pace, self._showing_faults)
        bot_loop.paused = paused
        super().__init__()
        self._lay(bot_loop)

    @property
    def game(self) -> Game:
        """The game on the table now."""
        return self._bot_loop.game

    @property
    def parts(self) -> Names | None:
        """Those of the board that are shown, or None for all."""
        return self._parts

    @property
    def panes(self) -> frozenset[str]:
        return frozenset(self._shown)

    def wait(self, timeout: float | None = 60) -> None:
        """Return once no bot is moving. Raises what a bot raised."""
        self._bot_loop.wait(timeout)

    def point(self, *spots: str) -> None:
        """Point at things on the board, or with no argument stop pointing."""
        with self.game.lock:
            self._board.point_at(spots)
            self._point = spots
            self._repaint()

    def close(self) -> None:
        if hasattr(self, "_bot_loop"):
            self._leave_game()
        super().close()

    def picture(self) -> Markup:
        return self._board.picture(None if self._is_passed_round() else self._viewer())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {repr(self.game)[1:]}"

    # Following the game

    def _lay(self, bot_loop: TableBots) -> None:
        """Put a game on the table, in place of any that is there."""
        game = bot_loop.game
        board = board_for(game, self._parts, self._point)
        bot_loop.share = board.pace_factor
        if self._serial:
            self._leave_game()
        with game.lock, self.hold_sync():
            self._bot_loop, self._board, self._log = bot_loop, board, Log(game, board)
            self._serial += 1
            self._first_to_move = game.to_move or 0
            self._laid()
            self._picked, self._revision = "", -1
            self._holder: int | None = None
            """Who has said that the device is in their hands."""
            self._dialog: dialogs.Dialog | None = None
            self._notice: Content = None
            self._visited: dict[int, None] = {}
            self._cancelled: set[int] = set()
            """The nodes of half-made actions that were backed out of, which deserve no lane."""
            charts = figures.charts_of(game, board.colours, board.whole) if "charts" in self._shown else ()
            if charts:
                self.chart_figures = figures.chart_figures(charts, tuple(game.players))
            self._set_frame(frame.frame(board, self._shown, charts and figures.chart_frames(charts, game.players)))
            self._unwatch = game.watch(self._follow)
            self._follow(game)

    def _laid(self) -> None:
        """A game has been put on the table, and is about to be drawn for the first time."""

    def _leave_game(self) -> None:
        self._bot_loop.pause()
        self._unwatch()

    def _follow(self, game: Game) -> None:
        with game.lock, self._showing_faults():
            if game is self.game and game.revision != self._revision:
                self._revision, self._picked, self._notice = game.revision, "", None
                if self._holder not in (None, game.to_move):
                    self._holder = self._dialog = None
                self._changed()
                self._repaint()
                self._bot_loop.notice_change()

    def _changed(self) -> None:
        """The game has changed, and is about to be drawn."""
        showing_scores = self._dialog is not None and self._dialog.name == "scores"
        if (self.game.over and "board" in self._shown and self._board.whole) or (
            showing_scores and not self.game.can_redo
        ):
            self._dialog = self._score_sheet()
        elif showing_scores:
            self._dialog = None

    def _score_sheet(self) -> dialogs.Dialog:
        return dialogs.score_sheet(self.game, self._board)

    def _other_branch(self, branches: list[Branch]) -> Branch | None:
        """The one that was looked at last before this one, or else the newest. The charts show it too."""
        for branch in branches:
            if branch.current:
                self._visited.pop(branch.first, None)
                self._visited[branch.first] = None
        order = {first: place for place, first in enumerate(self._visited)}
        others = [branch for branch in branches if not branch.current]
        return max(others, key=lambda branch: (order.get(branch.first, -1), branch.first), default=None)

    # Drawing

    def _people(self) -> list[int]:
        """The seats that are played by clicking here."""
        seats = range(len(self.game.players)) if self.seat is None else [self.seat]
        return [seat for seat in seats if seat not in self._bot_loop.bots]

    def _keeps_secrets(self) -> bool:
        """Whether someone here plays a seat from which things must be hidden."""
        return self.has_screen and self.game.rules.screen_between_turns and self._takes_part()

    def _takes_part(self) -> bool:
        return self.seat is not None or bool(self._people())

    def _may_play_out(self) -> bool:
        return False

    def _is_passed_round(self) -> bool:
        return self._keeps_secrets() and len(self._people()) > 1

    def _is_screened(self) -> bool:
        """While it is, all is drawn for an onlooker, so the page holds no secret."""
        return self._is_passed_round() and self.game.to_move in self._people() and self._holder is None

    def _viewer(self) -> int | None:
        people = self._people()
        if self.seat is not None:
            return self.seat
        if self._is_screened():
            return None
        if self._bot_loop.taken_over and self.game.rules.screen_between_turns:
            return self.game.to_move
        return people[0] if len(people) == 1 else self.game.to_move if self.game.to_move in people else None

    def _is_live(self) -> bool:
        by_hand = self.game.to_move in self._people() or self._bot_loop.taken_over
        return by_hand and not self._is_screened() and ("choices" in self._shown or "prompt" in self._shown)

    def _waiting(self) -> str:
        """Why the player to move can't be moved for."""
        if not self._bot_loop.bot_to_move:
            return "is to move."
        return "is a bot, and waits for you to resume." if self._bot_loop.held else "is moving…"

    def _repaint(self) -> None:
        game, board, viewer = self.game, self._board, self._viewer()
        scene, line = Scene(game, viewer, True, self._is_live(), self._picked), cache(game.line)
        offered = board.buttons(scene) if scene.live and "choices" in self._shown else []
        branches = game.branches(self._cancelled) if {"timeline", "charts"} & self._shown else []
        other = self._other_branch(branches) if "charts" in self._shown else None
        drawn: dict[str, Callable[[], Content]] = {
            "prompt": lambda: self._prompt(scene),
            "board": lambda: board.draw(scene),
            "players": lambda: panes.players(board, scene, self._listed_seats(), self._roles()),
            "choices": lambda: panes.choices(offered),
            "log": lambda: self._log.draw(line(), viewer),
            "timeline": lambda: [
                timeline.timeline(game, line(), self._bot_loop, self.has_menu),
                timeline.lanes(game, branches, other, self.has_menu and self._may_play_out()),
            ],
            "sheets": lambda: [board.sheet(scene, seat) for seat in range(len(game.players))],
        }
        with self.hold_sync():
            if "charts" in self._shown:
                self.chart_data = chart_data(game, other.end if other else None)
            self._paint(
                {"game": self._serial, "revision": game.revision},
                **{name: draw() for name, draw in drawn.items() if name in self._shown},
                actions=[self._actions(), [panes.choice_button(choice) for choice in offered if choice.closing]],
                lead=self._lead(),
                coach=self._coach(),
                screen=self._is_screened() and screen(scene),
                dialog=self._dialog and self._dialog.draw(),
                notice=self._notice,
                spoken=self._log.latest(viewer),
            )

    def _prompt(self, scene: Scene) -> Content:
        return [
            panes.prompt(self._board, scene, self._waiting()),
            "timeline" not in self._shown and present_button(),
        ]

    def _listed_seats(self) -> list[int]:
        """A lesson lists only the player whom it is about."""
        return list(range(len(self.game.players))) if self._board.whole else [self._first_to_move]

    def _roles(self) -> dict[int, str]:
        roles = {seat: f"{bot.name.rpartition(':')[2]} bot" for seat, bot in self._bot_loop.bots.items()}
        return roles | (dict.fromkeys(self._people(), "you") if len(self._people()) == 1 else {})

    def _lead(self) -> Content:
        """What stands above the board."""
        return None

    def _coach(self) -> Content:
        """What stands between the players and the choices."""
        return None

    def _actions(self) -> Content:
        stopped = self._bot_loop.bot_to_move and self._bot_loop.held
        last = "your last move" if len(self._people()) == 1 else "the last move that a person made"
        return [
            self._people() and button("Undo", "undo", tip=f"Undo: take back {last}", off=self._last_decision() is None),
            self._board.whole and button("Scores", "dialog", "scores"),
            stopped and button("Resume", "resume", css="main"),
            stopped
            and not self._keeps_secrets()
            and button("Ask the class", "lend", tip="Ask the class: play this turn in the bot's place"),
        ]

    def _last_decision(self) -> int | None:
        """The node at which a person at this table last had to move."""
        line, people = self.game.line(), self._people()
        for number in range(line.index(self.game.node), self._log.since, -1):
            if self.game.step(line[number]).seat in people:
                return line[number - 1]
        return None
