"""A saved game as a page."""

from games import Game
from games.core.variant import label_of
from games.errors import GameError, unknown
from games.inputs.validation import matching
from games.wording import counted, listing
from widgets.app.export.handout import handout_html
from widgets.app.export.recording import Recording
from widgets.app.export.replay import replay
from widgets.boards.board import board_for
from widgets.markup import tag
from widgets.table.score_sheet import score_sheet


def seat_of(game: Game, who: str) -> int:
    """By a player's name, or by a seat's number from 0."""
    if name := matching(who, game.players):
        return game.players.index(name)
    if who in map(str, range(len(game.players))):
        return int(who)
    raise GameError(unknown("player", who, game.players))


def game_page(game: Game, seat: int | None = None) -> str:
    """The line that the game is on, as `seat` saw it, or an onlooker."""
    recording = Recording()
    title = f"{game.spec.title}: {listing(game.players)}"
    end = game.copy()
    end.goto(end.line()[-1])
    scores = score_sheet(end, board_for(end))
    changes = [f"{key} = {value}" for key, value in game.edition.house_rules.items()]
    changes += [label_of(variant).removesuffix(".") for variant in game.rules.variants]
    moves = counted(len(end.line()) - 1, "move")
    viewer = "an onlooker" if seat is None else game.players[seat]
    notes = [
        f"{moves}, as {viewer} saw the game.",
        f"House rules: {'; '.join(changes)}." if changes else "",
        game.notice,
    ]
    body = [
        tag.h1(title),
        tag("p", "aside", " ".join(filter(None, notes))),
        replay(recording, game, seat),
        tag("section", "final-scores", tag.h2(scores.title), tag("div", "tl wide", scores.body)),
    ]
    return handout_html(title, body, [game.spec.credit], recording.scripts())
