"""Nothing that a seat is shown may depend on what it can't see."""

from random import Random
from typing import Any

from games.core.chance import Chance
from games.core.game import Game
from games.testing.assertions import require, require_same
from games.testing.legality import MOST_PREVIEWS, onlookers, some, unlisted
from games.testing.seeded_game import BotMaker

MOST_REFUSALS = 150
MOST_SECRETS = 8


def check_views(game: Game, bot: BotMaker | None, rng: Random) -> None:
    rules = game.rules
    state = game.state
    before = game.position()
    for seat in onlookers(game):
        view = game.view(seat)
        seed = rng.getrandbits(48)
        require("chance" not in view and not _has_key(view, "seed"), f"{_whose(seat)} view holds the state of chance")
        twin = rules.resample(state, seat, Chance(seed))
        require_same(game.position(), before, "resample changed the game")
        require_same(rules.view(twin, seat), view, f"{_whose(seat)} view changes when hidden things are dealt afresh")
        sampled = rules.sample(view, Chance(seed))
        require_same(rules.dump(twin), rules.dump(sampled), f"resample knows more than {_whose(seat)} view")
        if seat is not None and seat == game.to_move:
            _check_decision(game, Game(game.spec, rules, game.players, twin, Chance(seed + 1)), bot, rng)


def _check_decision(game: Game, twin: Game, bot: BotMaker | None, rng: Random) -> None:
    leak = "depends on what the deciding seat can't see"
    require_same(twin.to_move, game.to_move, f"who is to move {leak}")
    require_same(twin.moves(), game.moves(), f"the list of moves {leak}")
    for move in some(unlisted(game, rng), MOST_REFUSALS, rng):
        require_same(twin.why_not(move), game.why_not(move), f"the refusal of {move!r} {leak}")
    for move in some(game.moves(), MOST_PREVIEWS, rng):
        require_same(twin.describe(move), game.describe(move), f"the description of {move!r} {leak}")
        require_same(vars(twin.preview(move)), vars(game.preview(move)), f"the preview of {move!r} {leak}")
    if bot:
        seed = rng.getrandbits(32)
        require_same(bot(seed).choose(twin), bot(seed).choose(game), f"the bot's choice {leak}")


def check_secret_moves(game: Game, rng: Random) -> None:
    """Of two secret moves that look alike, another seat's log and its view must both show the difference, or neither.

    Both do when the move ends the secret, as the last of several sealed bids does.
    """
    mover = game.to_move
    trial = game.fork()
    secret = [move for move in game.moves() if game.rules.public(move) != move]
    first: dict[tuple[str, int | None], tuple[str, Any, Any]] = {}
    for move in some(secret, MOST_SECRETS, rng):
        trial.play(move)
        for seat in onlookers(game):
            if seat != mover:
                step = trial.step(trial.node, seat)
                view = trial.view(seat)
                other, its_entries, its_view = first.setdefault((step.move, seat), (move, step.entries, view))
                tells = f"tells the secret {move!r} from {other!r}"
                require(view == its_view or step.entries != its_entries, f"{_whose(seat)} view {tells}")
                require(step.entries == its_entries or view != its_view, f"{_whose(seat)} log {tells}")
        trial.undo()


def _whose(seat: int | None) -> str:
    return "an onlooker's" if seat is None else f"seat {seat}'s"


def _has_key(data: Any, key: str) -> bool:
    if isinstance(data, dict):
        return key in data or _has_key(list(data.values()), key)
    return isinstance(data, list) and any(_has_key(inner, key) for inner in data)
