import games
from games import Game
from widgets.home import my_box


def game_of(game: str | Game, players: int | None = None, with_box: bool = False) -> Game:
    """A game stands for its own numbers, house rules included, and a name for the game's usual ones."""
    if isinstance(game, Game):
        return game
    return games.new(game, players, seed=0, house_rules=my_box(game) if with_box else None)
