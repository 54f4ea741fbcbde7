"""Bots by name, and letting them play."""

from collections.abc import Sequence
from typing import Any

from games.bots.bot import Bot, Decider, RandomBot, as_bot
from games.bots.greedy import GreedyBot
from games.bots.search import SearchBot
from games.core import registry
from games.core.chance import read_seed
from games.core.game import Game, checked_game
from games.errors import GameError, unknown
from games.inputs.validation import Field, matching


def names(game: str | None = None) -> list[str]:
    """The bots that can play a game, or any game."""
    return _names([registry.spec(name) for name in ([game] if game else registry.names())])


def _names(specs: Sequence[registry.GameSpec]) -> list[str]:
    styles = dict.fromkeys(style for spec in specs if spec.judge for style in spec.judge.styles)
    return ["random", "greedy", *(f"greedy:{style}" for style in styles), "search"]


def styles(game: str) -> dict[str, dict[str, float]]:
    """The weights of each greedy bot. `new` takes any of them, to adjust a style."""
    judge = registry.spec(game).judge
    named = {"greedy": judge.balanced} | {f"greedy:{name}": it for name, it in judge.styles.items()} if judge else {}
    return {name: tastes._asdict() for name, tastes in named.items() if tastes}


def new(name: str | Decider, seed: int | None = None, **options: Any) -> Bot:
    """A bot by its name, such as `"greedy"` or `"greedy:explorer"`, or from an object with `decide(seat)`.

    A greedy bot takes weights as options, such as `churches=2`, and `search` takes `budget`.
    """
    known = matching(name, _names(registry.specs()))
    if isinstance(name, str) and known is None:
        raise GameError(unknown("bot", name, names()))
    if known and known.startswith("greedy"):
        if "style" in options:
            raise GameError("A style is part of the name, as in 'greedy:explorer'.")
        return GreedyBot(seed, known.partition(":")[2] or None, **options)
    for option in options:
        Field(option, "bots.new").one_of(["budget"] if known == "search" else [], "option for this bot")
    if not isinstance(name, str):
        return as_bot(name, seed)
    return SearchBot(seed, **options) if known == "search" else RandomBot(seed)


def play_out(
    game: Game, bots: str | Decider | Sequence[str | Decider] = "greedy", seed: int = 0, turns: int | None = None
) -> Game:
    """Let bots play a game on, one for each seat, to its end or for a number of turns. Returns the game."""
    seats, seed = len(checked_game(game).players), read_seed(Field(seed, "seed"))
    listed: list[Any] = (
        [bot.value for bot in Field(bots, "bots").items(seats, seats)]
        if isinstance(bots, list | tuple)
        else [bots] * seats
    )
    players = [new(bot, seed * seats + seat) for seat, bot in enumerate(listed)]
    # No rule forces an end, so bots that only pass must be stopped.
    last = game.turn + (10_000 if turns is None else Field(turns, "turns").whole(0))
    while (seat := game.to_move) is not None and game.turn < last:
        game.play(players[seat].choose(game))
    if turns is None and not game.over:
        raise GameError("These bots played 10,000 turns without ending the game.")
    return game
