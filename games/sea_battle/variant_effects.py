"""What the variants add to a shot, in percentage points of the chance to hit. One point of the score is one hit."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

from games.core.chance import Chance
from games.core.move import Move, listed
from games.core.rules import Rules
from games.core.valuation import Valuation
from games.core.variant_effects import Effects, Points
from games.sea_battle.clues import clues
from games.sea_battle.numbers import Berth, Numbers
from games.sea_battle.state import State

SPOT_CHECKS = 4
"""Shots that are weighed though they promise little, in case a variant treats them otherwise than at the start."""
SLIGHT = 1e-6


class ShotEffects(Effects[State]):
    def lead(self, points: Points) -> float:
        return 100 * super().lead(points)

    def of_hit_and_miss(self, move: Move) -> tuple[float, float]:
        """Each is tried on a made-up fleet, so neither depends on where the sample's ships happen to lie."""
        return self.lead_after(self._facing(move, True), move), self.lead_after(self._facing(move, False), move)

    def _facing(self, move: Move, is_hit: bool) -> State:
        state = self.rules.copy(self.state)
        square = move.args[0]
        fleet = state.fleets[1 - state.gunner]
        there = [ship for ship, berth in fleet.items() if square in berth.squares]
        if bool(there) != is_hit:
            ship = there[0] if there else max(fleet, key=state.navy.lengths.__getitem__)
            fleet[ship] = _berth(state.navy, ship, square, is_hit)
        return state


@lru_cache(maxsize=4096)
def _berth(numbers: Numbers, ship: str, square: str, is_on_it: bool) -> Berth:
    return next(berth for berth in numbers.berths[ship].values() if (square in berth.squares) == is_on_it)


@lru_cache(maxsize=32)
def _at_the_start(rules: Rules[State], seat: int) -> dict[Move, tuple[float, float]]:
    """For a hit and for a miss on each square, as a seat's first shot."""
    state = rules.setup(Chance(0))
    rules.begin_variants(state, Chance(0))
    fleet = clues(state.navy, {}).deal(Random(0)) or {}
    state.fleets = [dict(fleet), dict(fleet)]
    state.gunner = seat
    effects = ShotEffects(rules, Valuation(rules), state)
    return {move: effects.of_hit_and_miss(move) for move in (listed("fire", square) for square in state.navy.bit)}


def best_shot(effects: ShotEffects, moves: Sequence[Move], heat: Mapping[str, float], rng: Random) -> Move:
    """To weigh every square at every turn would be slow. So the squares are weighed in the order of what they would
    have brought at the start, until none is left that could be the best with the largest surprise so far."""

    def worth(move: Move, if_hit: float, if_missed: float) -> float:
        chance = heat[move.args[0]]
        return chance * (100 + if_hit) + (1 - chance) * if_missed

    state = effects.state
    usual = _at_the_start(effects.rules, state.gunner)
    expected = {move: worth(move, *usual[move]) for move in moves}
    most = max(expected.values())
    first = rng.choice([move for move in moves if expected[move] == most])
    others = [move for move in moves if move != first]
    Random(len(moves)).shuffle(others)
    certain = dict.fromkeys([first, *others[:SPOT_CHECKS], *_in_line_with_the_last_shot(state, others)])
    found = {move: worth(move, *effects.of_hit_and_miss(move)) for move in certain}
    surprise = max(found[move] - expected[move] for move in found)
    for move in sorted((move for move in others if move not in certain), key=lambda move: -expected[move]):
        if expected[move] + surprise <= max(found.values()) + SLIGHT:
            break
        found[move] = worth(move, *effects.of_hit_and_miss(move))
        surprise = max(surprise, found[move] - expected[move])
    return next(move for move in found if found[move] >= max(found.values()) - SLIGHT)


def _in_line_with_the_last_shot(state: State, moves: Sequence[Move]) -> list[Move]:
    """The nearest in its row and in its column. A rule that changes with each turn is likeliest to favour these."""
    if not (shots := state.shots[state.gunner]):
        return []
    last = next(reversed(shots))
    in_row = [move for move in moves if move.args[0][0] == last[0]]
    in_column = [move for move in moves if move.args[0][1:] == last[1:]]
    in_row.sort(key=lambda move: abs(int(move.args[0][1:]) - int(last[1:])))
    in_column.sort(key=lambda move: abs(ord(move.args[0][0]) - ord(last[0])))
    return in_row[:1] + in_column[:1]
