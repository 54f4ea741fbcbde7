"""A game to step through: the table's own view, drawn for every position of one line of play."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from games import Game
from widgets.app.export.recording import Recording
from widgets.markup import Content, Markup, tag
from widgets.reference.rule_markup import rule_card
from widgets.surface import button
from widgets.surface.controls import present_button
from widgets.table.dialogs import Dialog
from widgets.table.features.comments import comment_bar
from widgets.table.features.timeline import slider
from widgets.table.session import WatchingSession
from widgets.table.view import Names, TableView, ViewOptions

PANES = frozenset({"prompt", "board", "players", "log", "timeline", "sheets", "charts"})
SMALL = PANES - {"sheets", "charts"}
LOG_WINDOW = 12


def replay(
    recording: Recording,
    game: Game,
    seat: int | None = None,
    *,
    parts: Names | None = None,
    points: Mapping[int, Names] | None = None,
    shown: Collection[str] = PANES,
    since: int = 0,
    withheld: str | None = None,
) -> Markup:
    """As `seat` saw it, or an onlooker.

    The first `since` moves only set it up, and `points` are by move number. `withheld` is the fact of a prediction
    that the board must not give away.
    """
    game = game.copy(branches=False)
    line = game.line()
    start = game.node
    view = _view(game, seat, ViewOptions(shown, parts), since, withheld)
    still = _still(view, line[since + 1 :])
    steps: dict[str, list[list[int]]] = defaultdict(list)
    for node in line[since:]:
        game.goto(node)
        view.point_at((points or {}).get(node, ()))
        for name, content in view.draw(_controls(view, line[since:])).items():
            steps[name].append(recording.cut(content))
    return recording.add(
        still,
        view.frame(),
        {name: pieces for name, pieces in steps.items() if any(pieces)},
        figures=view.chart_figures(),
        data=view.chart_data() if view.charts else None,
        start=start - since,
        since=since,
        stops=[node - since for node in game.comments() if node >= since],
        dialogs=_rules_met(game, seat),
    )


def _view(game: Game, seat: int | None, options: ViewOptions, since: int, withheld: str | None) -> TableView:
    session = WatchingSession(game, seat=seat)
    session.setup_moves = since
    if not game.recorded:
        options = options.without("charts")
    view = TableView(session, options, interactive=False)
    view.board.withhold(withheld)
    if not view.board.shows_points:
        view.options = options.without("players")
    view.listed_seats = list(range(len(game.players)))
    view.log.window = LOG_WINDOW
    view.log.has_links = True
    return view


def _controls(view: TableView, nodes: list[int]) -> dict[str, Content]:
    """What player.js answers in place of a table's features."""
    game = view.session.game
    has_moves = len(nodes) > 1
    zoom = button("Zoom", "enlarge", css="zoom", tip="Zoom: enlarge the board, or fit it again")
    panes: dict[str, Content] = {}
    if view.shows("timeline"):
        panes["timeline"] = tag("div", "bar", has_moves and slider(game, nodes), zoom, present_button())
    if game.comments():
        panes["lead"] = comment_bar(game, with_buttons=True)
    if not has_moves:
        panes["log"] = None
    return panes


def _rules_met(game: Game, seat: int | None) -> dict[str, Content]:
    """The dialog of each rule that the log links to."""
    steps = [game.step(node, seat) for node in game.line()[1:]]
    met = {entry.rule for step in steps for entry in step.entries} & game.rulebook.keys()
    rules = [game.rulebook[rule] for rule in sorted(met)]
    return {f"rule {rule.id}": Dialog("rule", rule.section, rule_card(rule, game.edition)).draw() for rule in rules}


def _still(view: TableView, nodes: list[int]) -> Content:
    """A phone's preview of an attachment runs no script, so the board and the moves must read without one."""
    seat = view.session.seat
    picture = view.board.picture(seat)
    if not nodes:
        return picture
    steps = [view.session.game.step(node, seat) for node in nodes]
    moves = [
        tag.li(" ".join(entry.text for entry in step.entries) or step.move, " ", tag.em(step.comment)) for step in steps
    ]
    note = tag("p", "aside", "To step through the moves, open this in a browser.")
    return [picture, note, tag.details(tag.summary("The moves"), tag.ol(moves))]
