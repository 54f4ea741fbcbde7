"""Computer players. `bots.new("greedy").choose(game)` gives a move for whoever is to move."""

from games.bots.advice import Hint, chances, hint
from games.bots.bot import Bot, Decider, RandomBot, as_bot
from games.bots.greedy import GreedyBot
from games.bots.roster import names, new, play_out, styles
from games.bots.search import SearchBot
from games.core.seat import Seat

__all__ = [
    "Bot",
    "Decider",
    "GreedyBot",
    "Hint",
    "RandomBot",
    "SearchBot",
    "Seat",
    "as_bot",
    "chances",
    "hint",
    "names",
    "new",
    "play_out",
    "styles",
]
