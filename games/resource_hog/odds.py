"""The exact chances of a battle."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from games.core.move import Move
from games.inputs.validation import Field
from games.resource_hog import battles
from games.resource_hog.state import Battle, State

MOST_NOBLES = 30
"""On one side. Exact fractions grow too long beyond that."""
# The largest battle whose odds a board can wait for.
QUICK_NOBLES = 12
QUICK_PEASANTS = 100


class Odds(NamedTuple):
    attacker: Fraction
    defender: Fraction
    both_fall: Fraction


class Prospect(NamedTuple):
    """A battle on offer, if nobody else joins it."""

    area: str
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    attackers: int
    defenders: int
    walls: int
    peasants: int
    odds: Odds
    undecided: tuple[int, ...]
    """The seats that may still join, and so change the odds."""


def battle_odds(
    attackers: int,
    defenders: int,
    walls: int = 0,
    peasants: int = 0,
    *,
    noble_hits_on: int = 3,
    peasant_hits_on: int = 1,
) -> Odds:
    """The chances that the attacker wins, that the defender wins, and that both sides fall.

    `walls` is the number of hits that they absorb. The last two are the highest rolls that hit.
    """
    return _odds(
        Field(attackers, "attackers").whole(0, MOST_NOBLES),
        Field(defenders, "defenders").whole(0, MOST_NOBLES),
        Field(walls, "walls").whole(0, 20),
        Field(peasants, "peasants").whole(0, 200),
        Field(noble_hits_on, "noble_hits_on").whole(1, 6),
        Field(peasant_hits_on, "peasant_hits_on").whole(0, 6),
    )


def percent(chance: float | Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    rounded = round(100 * chance)
    if chance and not rounded:
        return "<1%"
    if chance < 1 and rounded == 100:
        return ">99%"
    return f"{rounded}%"


def _ways(dice: int, hits_on: int) -> list[int]:
    """For each number of hits, how many of the 6 ** dice rolls score it."""
    return [comb(dice, hits) * hits_on**hits * (6 - hits_on) ** (dice - hits) for hits in range(dice + 1)]


@lru_cache(maxsize=256)
def _defence_ways(defenders: int, peasants: int, noble: int, peasant: int) -> tuple[int, ...]:
    ways = [0] * (defenders + peasants + 1)
    by_peasants = _ways(peasants, peasant)
    for some, first in enumerate(_ways(defenders, noble)):
        for more, second in enumerate(by_peasants):
            ways[some + more] += first * second
    return tuple(ways)


@lru_cache(maxsize=20_000)
def _odds(attackers: int, defenders: int, walls: int, peasants: int, noble: int, peasant: int) -> Odds:
    if not (attackers and defenders):
        return Odds(Fraction(attackers > 0), Fraction(defenders > 0), Fraction(attackers == defenders))
    suffered = _defence_ways(defenders, peasants, noble, peasant)
    losses = (*suffered[:attackers], sum(suffered[attackers:]))
    wins = Fraction(0)
    holds = Fraction(0)
    rolls = 0
    for hits, scoring in enumerate(_ways(attackers, noble)):
        left = max(0, defenders - max(0, hits - walls))
        for lost, losing in enumerate(losses):
            # A round without a hit is simply rolled again, so it drops out of the count.
            if (ways := scoring * losing) and (hits or lost):
                then = _odds(attackers - lost, left, max(0, walls - hits), peasants, noble, peasant)
                wins += ways * then.attacker
                holds += ways * then.defender
                rolls += ways
    return Odds(wins / rolls, holds / rolls, 1 - (wins + holds) / rolls)


def prospect(state: State, move: Move) -> Prospect | None:
    """The battle that a legal `fight` or `join` leads to, or that goes on without a player who keeps the `peace`.

    None for any other move, and for a battle too large to work out.
    """
    if state.step == "join" and state.battle and move.verb in ("join", "peace"):
        return prospect_of(state, battles.joined(state.battle, *move.args or [""]))
    if move.verb != "fight":
        return None
    if state.step == "challenge" and state.action.challenges:
        return prospect_of(state, battles.drawn_up(state, state.action.challenges[0][0], state.seat, state.action.seat))
    if state.step == "nobles" and move.args:
        return prospect_of(state, battles.drawn_up(state, move.args[0], state.seat, move.args[1]))
    return None


def prospect_of(state: State, battle: Battle, reinforced: int | None = None) -> Prospect | None:
    """`reinforced` is a seat that counts one noble more, as it would after a march there."""
    area = state.areas[battle.area]
    numbers = state.numbers
    attackers, defenders = (
        battles.strength(area, side) + (reinforced in side) for side in (battle.attack, battle.defence)
    )
    peasants = battles.militia(area)
    if max(attackers, defenders) > QUICK_NOBLES or peasants > QUICK_PEASANTS:
        return None
    odds = _odds(attackers, defenders, battle.walls, peasants, numbers.noble_hits_on, numbers.peasant_hits_on)
    return Prospect(
        area.id, battle.attack, battle.defence, attackers, defenders, battle.walls, peasants, odds, battle.undecided
    )
