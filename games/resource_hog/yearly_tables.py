"""A game's record year by year, for tables and charts."""

from itertools import pairwise

from games.core.game import Game, checked_game
from games.errors import GameError
from games.inputs.validation import Json
from games.resource_hog import scoring
from games.resource_hog.outlook import outlooks
from games.resource_hog.pieces import FOODS, PRESERVED
from games.resource_hog.state import State


def _checked(game: Game) -> Game:
    if not isinstance(checked_game(game).state, State):
        raise GameError(f"This needs a game of Resource Hog, not of {game.spec.title}.")
    return game


def leave_alone(game: Game) -> Game:
    """Play to the end with nobody changing anything. Where the rules force a choice, the last on the list is made."""
    while not _checked(game).over:
        game.play(game.moves()[-1])
    return game


def almanac(game: Game) -> list[Json]:
    """A row for each player and each year that has reached its food step. `pandas.DataFrame` takes it as it is.

    The figures are those after the year's work and before its meal. Each sea has a column under its id.
    """
    rows: dict[tuple[int, int], Json] = {}
    for before, node in pairwise(_checked(game).node_at().path()):
        state = before.state
        if state.step != "food":
            continue
        if (key := (state.year, state.seat)) not in rows:
            rows[key] = state.seas | _row(state, state.seat, game.players[state.seat])
        if node.move == "done":
            meals = outlooks(state)
            rows[key]["hungry"] = sum(meals[area.id].hungry for area in state.realm(state.seat))
    return [rows[key] for key in sorted(rows)]


def _row(state: State, seat: int, player: str) -> Json:
    realm = state.realm(seat)
    return {
        "year": state.year,
        "seat": seat,
        "player": player,
        "peasants": state.peasants(seat),
        "needed": 2 * state.peasants(seat) + state.nobles(seat),
        "made": sum(sum(area.markers) + sum(area.goods[food] for food in PRESERVED) for area in realm),
        "food": sum(area.goods[food] for area in realm for food in FOODS),
        "hungry": None,
        "catch": sum(area.goods["fish"] for area in realm),
        "woodland": sum(area.woodland for area in realm),
        "heads": state.heads(seat),
        "score": sum(scoring.score(state, seat).values()),
    }
