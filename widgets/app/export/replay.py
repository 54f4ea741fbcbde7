"""A game to step through: the table's own panes, drawn for every position of one line of play."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from games import Game
from widgets.app.export.recording import Recording
from widgets.boards.board import Board, board_for
from widgets.boards.scene import Scene
from widgets.charts import figures
from widgets.charts.data import chart_data
from widgets.markup import Content, Markup, tag
from widgets.reference.rule_markup import rule_card
from widgets.surface import button
from widgets.surface.controls import present_button
from widgets.table import dialogs, frame, panes, teaching, timeline
from widgets.table.log import Log

PANES = frozenset({"prompt", "board", "players", "log", "timeline", "sheets", "charts"})
SMALL = PANES - {"sheets", "charts"}


def replay(
    recording: Recording,
    game: Game,
    seat: int | None = None,
    *,
    parts: Sequence[str] | str | None = None,
    points: Mapping[int, Sequence[str] | str] | None = None,
    shown: Collection[str] = PANES,
    since: int = 0,
    withheld: str | None = None,
) -> Markup:
    """As `seat` saw it, or an onlooker. Moves up to number `since` set the scene, and `points` are by move number."""
    game = game.copy(branches=False)
    board, line, start = board_for(game, parts), game.line(), game.node
    board.withhold(withheld)
    shown = set(shown) if board.shows_points else set(shown) - {"players"}
    log = Log(game, board)
    log.since, log.window = since, 12
    still = _still(game, board, seat, line[since + 1 :])
    drawn: dict[str, list[list[int]]] = defaultdict(list)
    for node in line[since:]:
        game.goto(node)
        board.point_at((points or {}).get(node, ()))
        for name, content in _panes(board, Scene(game, seat), log, line, shown).items():
            drawn[name].append(recording.cut(content))
    charts = figures.charts_of(game, board.colours, board.whole) if "charts" in shown and len(line) > 1 else ()
    return recording.add(
        still,
        frame.frame(board, shown, charts and figures.chart_frames(charts, game.players)),
        drawn,
        figures=figures.chart_figures(charts, tuple(game.players)),
        data=chart_data(game) if charts else None,
        start=start - since,
        since=since,
        stops=[node - since for node in game.comments() if node >= since],
        dialogs=_rules_met(game, seat),
    )


def _panes(board: Board, scene: Scene, log: Log, line: list[int], shown: Collection[str]) -> dict[str, Content]:
    game, seats = board.game, list(range(len(scene.players)))
    enlarge = button("Zoom", "enlarge", css="zoom", tip="Zoom: enlarge the board, or fit it again")
    track = len(line) > log.since + 1 and timeline.track(game, line[log.since :])
    drawn: dict[str, Content] = {
        "prompt": panes.prompt(board, scene, "is to move."),
        "board": "board" in shown and board.draw(scene),
        "players": panes.players(board, scene, seats, {}),
        "log": log.draw(line[: game.node + 1], scene.seat) if track else None,
        "timeline": tag("div", "bar", track, enlarge, present_button()),
        "sheets": "sheets" in shown and [board.sheet(scene, seat) for seat in seats],
    }
    lead = teaching.remark(game, with_buttons=True) if game.comments() else None
    return {name: drawn[name] for name in drawn if name in shown} | {"lead": lead, "spoken": log.latest(scene.seat)}


def _rules_met(game: Game, seat: int | None) -> dict[str, Content]:
    steps = (game.step(node, seat) for node in game.line()[1:])
    met = sorted({entry.rule for step in steps for entry in step.entries} & game.rulebook.keys())
    cards = ((rule, rule_card(game.rulebook[rule], game.edition)) for rule in met)
    return {f"rule {rule}": dialogs.Dialog("rule", game.rulebook[rule].section, card).draw() for rule, card in cards}


def _still(game: Game, board: Board, seat: int | None, nodes: list[int]) -> Content:
    """A phone's preview of an attachment runs no script, so the board and the moves must read without one."""
    steps = [game.step(node, seat) for node in nodes]
    said = [
        tag.li(" ".join(entry.text for entry in step.entries) or step.move, " ", tag.em(step.comment)) for step in steps
    ]
    moves = tag.details(tag.summary("The moves"), tag.ol(said))
    return [
        board.picture(seat),
        said and [tag("p", "aside", "To step through the moves, open this in a browser."), moves],
    ]
