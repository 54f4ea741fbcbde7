"""One way that a game could go on, which tells nothing of the luck that the real game has in store."""

from collections.abc import Sequence
from random import Random

from games.bots.roster import new
from games.core.chance import Chance
from games.core.game import Game
from games.core.record_queries import state_at
from games.core.rules import Rules
from games.core.typed_outcomes import by_label
from games.wording import NO_LEDGER


def can_deal_afresh(game: Game) -> bool:
    """Whether nothing is hidden at the end of the game's line, or the rules can exchange what is hidden."""
    rules, state = game.rules, state_at(game, game.line()[-1])
    return type(rules).uncovered is not Rules.uncovered or rules.view(state, None) == rules.dump(state)


def play_on_with_other_luck(game: Game, bots: Sequence[str], turns: int) -> None:
    """The other luck is recorded like that of a real table, so the game can be saved and replayed."""
    rules, rng = game.rules, Random(f"{game.seed} {game.recorded}")
    players = [new(name, rng.getrandbits(48)) for name in bots]
    last = game.turn + turns
    while (seat := game.to_move) is not None and game.turn < last:
        move = players[seat].choose(game)
        trial = rules.resample(game.state, seat, Chance(rng.getrandbits(48)))
        uncovered, chance = rules.uncovered(trial, move), Chance(rng.getrandbits(48))
        rules.apply(trial, move, chance, NO_LEDGER)
        game.play(move, outcomes={**uncovered, **by_label(chance.outcomes)})
