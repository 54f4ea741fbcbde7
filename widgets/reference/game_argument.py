import games
from games import Game
from widgets.home import my_box


def game_of(game: str | Game, players: int | None = None, with_box: bool = False) -> Game:
    """The game itself, or for a name a new game with the usual numbers. `with_box` adds the user's corrections."""
    if isinstance(game, Game):
        return game
    return games.new(game, players, seed=0, house_rules=my_box(game) if with_box else None)
