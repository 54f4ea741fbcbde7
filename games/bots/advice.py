"""What the search bot can tell a person: a move with its reason, and who is likely to win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.bots.learned.judge import judge_of
from games.bots.learned.looking import lookahead
from games.bots.lookahead import LONGEST, Lookahead, Option, play_on
from games.bots.search import BUDGET
from games.core.chance import FastChance
from games.core.forecast import Forecast
from games.core.game import Game, checked_game
from games.core.judge import Judge
from games.core.move import Move
from games.core.preview import Range, in_words
from games.core.seat import Seat
from games.core.variant_effects import has_effects
from games.errors import IllegalMove
from games.inputs.validation import Field
from games.wording import counted, printable, told

SECOND_LOOK = 16
PLAY_OUTS = 40


@dataclass(frozen=True)
class Hint:
    move: Move
    plan: tuple[Move, ...]
    """The move and what would follow it in this turn, up to the first whose outcome can't be known."""
    words: str
    reason: str

    def __str__(self) -> str:
        return printable(f"{self.words} {self.reason}")


def hint(game: Game, budget: int = 4 * BUDGET, seed: int = 0) -> Hint:
    """A good move for whoever is to move, from what they can see."""
    seat = Seat.to_move(game, Random(Field(seed, "seed").whole()))
    ahead = lookahead(seat)
    options = ahead.candidates()
    best, *others = ahead.ranked(options, Field(budget, "budget").whole(1, 10**7))
    move, sample = best.moves[0], seat.sample()
    others = others or [Option((other,)) for other in _alternatives(seat, ahead, move)]
    weighed = _reason(ahead.judge, sample, move)
    weighed = weighed or (_weighed(seat, sample, move, others[0].moves[0]) if others else "")
    plan = _plan(seat, ahead, sample.fork(), move)
    tidy = tuple(ahead.judge.tidied(plan)) if ahead.judge and seat.rules.new_moves.isdisjoint(plan) else plan
    if tidy != plan and _is_playable(sample, tidy):
        plan, weighed = tidy, weighed if tidy[0] == move else _reason(ahead.judge, sample, tidy[0])
    if not weighed and not others:
        weighed = "It is the only move." if len(plan) == 1 else "There is no other choice for the first move."
    words, changes = _summed_up(sample, plan, ahead.judge.preludes if ahead.judge else frozenset())
    brings = f"That comes to {in_words(changes, seat.rules.units)}. " if changes else ""
    return Hint(plan[0], plan, told(words), (brings + weighed).strip())


def _alternatives(seat: Seat, ahead: Lookahead, move: Move) -> Sequence[Move]:
    """One move to compare with, where the search looked at no other. The game's last is often `done`."""
    others = [other for other in seat.moves if other != move]
    return ((ahead.judge and ahead.judge.own_moves(others)) or others)[-1:]


def _reason(judge: Judge[Any] | None, sample: Game, move: Move) -> str:
    """A judge's own words are not about a move that a variant adds, or about effects that it doesn't weigh."""
    if judge and move in sample.rules.new_moves:
        if (gain := judge.new_move_gain(sample.state, move)) <= 0:
            return ""
        more = f"about {judge.worth_in_words(gain)}" if round(gain) else "a little"
        return f"“{sample.describe(move)}” takes no turn, and seems to bring {more} more than it costs."
    if judge is None or (has_effects(sample.rules) and not judge.weighs_effects):
        return ""
    return judge.reason(sample.state, move)


def _weighed(seat: Seat, sample: Game, move: Move, rival: Move) -> str:
    """On fresh imagined games, since those that chose the move flatter it."""
    ahead, own, other = lookahead(seat), Option((move,)), Option((rival,))
    for _ in range(SECOND_LOOK):
        ahead.try_once([own, other])
    edge, error = own.edge_over(other)
    instead = f"“{sample.describe(rival)}”"
    if edge < max(0.5, 2 * error):
        return f"Looking ahead, it is a close choice between this and {instead}."
    amount = ahead.judge.worth_in_words(max(edge, 1)) if ahead.judge else counted(round(edge) or 1, "point")
    return f"Looking ahead, it is about {amount} better than {instead}."


def _plan(seat: Seat, ahead: Lookahead, game: Game, move: Move) -> tuple[Move, ...]:
    plan, turn = list[Move](), game.turn
    while True:
        plan.append(move)
        uncertain = any(change.low != change.high for change in game.preview(move).changes.values())
        game.play(move)
        uncertain = uncertain or bool(game.step(game.node, secrets=True).outcomes)
        if uncertain or not ahead.judge or (game.to_move, game.turn) != (seat.number, turn) or len(plan) > 30:
            return tuple(plan)
        move = ahead.judge.decide(seat.rules.copy(game.state), game.moves(), seat.rng)


def _is_playable(game: Game, plan: Sequence[Move]) -> bool:
    try:
        game.fork().play(*plan)
    except IllegalMove:
        return False
    return bool(plan)


def _summed_up(game: Game, plan: Sequence[Move], preludes: frozenset[str]) -> tuple[list[str], dict[str, Range]]:
    words, low, high = list[str](), Counter[str](), Counter[str]()
    for number, move in enumerate(plan, 1):
        changes = game.preview(move).changes
        words += [game.describe(move)] if move.verb not in preludes or number == len(plan) else []
        low.update({key: change.low for key, change in changes.items()})
        high.update({key: change.high for key, change in changes.items()})
        game.play(move)
    return words, {key: Range(low[key], high[key]) for key in low if low[key] or high[key]}


def chances(game: Game) -> list[float]:
    """Each seat's chance to win, from what everybody can see, if all play like the greedy bots.

    A game with a fitted forecast answers at once. Any other is played out a few dozen times.
    """
    rules, state = checked_game(game).rules, game.state
    forecast = Forecast.of(game.spec, rules)
    if forecast.fitted or game.over:
        return forecast.chances(state)
    rng, wins = Random(game.node), [1 / rules.players] * rules.players
    for _ in range(PLAY_OUTS):
        end: Any = rules.resample(state, None, FastChance(rng))
        play_on(
            rules,
            [judge_of(game.spec, rules)] * rules.players,
            end,
            rng.getrandbits(48),
            most_moves=5 * LONGEST,
        )
        if rules.to_move(end) is None:
            wins = [won + share for won, share in zip(wins, forecast.chances(end), strict=True)]
    return [won / sum(wins) for won in wins]
