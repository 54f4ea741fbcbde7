"""Weighing moves by imagining how play would go on after each. Search, hints and reviews all rest on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, inf, log2, sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.core.chance import FastChance
from games.core.forecast import Forecast
from games.core.judge import Judge
from games.core.move import Move
from games.core.rules import Rules
from games.core.seat import Seat
from games.wording import NO_LEDGER

ROUNDS = (3, 4, 2, 5)
"""How far play is imagined before the forecast takes over, in one imagined game after another."""
ROUNDS_WITHOUT_FORECAST = (12,)
LONGEST = 2000
"""Moves in one imagined game, since no rule forces a turn to end."""
FAVOURED = 3
WEIGHING_STEPS = 20
"""What it counts for to weigh the variants' effects on one sampled position, where no game is imagined."""


@dataclass
class Option:
    """Moves to make, and the lead that they gave in each imagined game. All options meet the same games."""

    moves: tuple[Move, ...]
    leads: list[float] = field(default_factory=list)

    def edge_over(self, other: "Option") -> tuple[float, float]:
        """By how many points it did better where both were tried, and the standard error of that."""
        gaps = [own - theirs for own, theirs in zip(self.leads, other.leads, strict=False)]
        return fmean(gaps), stdev(gaps) / sqrt(len(gaps)) if len(gaps) > 1 else 0.0


class World(NamedTuple):
    state: Any
    judges: list[Judge[Any]]
    seed: int
    until_turn: int


class Lookahead:
    """For one decision of one seat. Its work is counted in steps, never in time, so a seed repeats it exactly."""

    least_errors = 0.5
    """By how many standard errors a move must beat the judge's own."""

    def __init__(self, seat: Seat, judge: Judge[Any]) -> None:
        self.seat, self.rules, self.judge = seat, seat.rules, judge
        self.forecast = Forecast(seat.rules, judge)
        self.steps = 0
        """The moves imagined so far."""
        self._rounds = ROUNDS if self.forecast.fitted else ROUNDS_WITHOUT_FORECAST
        self._judges = [judge, *(type(judge)(seat.rules, style) for style in judge.styles)]
        self._worlds: list[World] = []

    def candidates(self) -> list[Option]:
        """The judge's own choice first, and then the rest of its shortlist."""
        seat = self.seat
        if len(seat.moves) == 1:
            return [Option((move,)) for move in seat.moves]
        first = self.judge.decide(seat.sample_state(), seat.moves, seat.rng)
        if first in self.rules.new_moves:
            # It takes no turn, and the judge would make it next in every imagined game, so none could tell against it.
            return [Option((first,))]
        shortlist = self.judge.shortlist(seat.sample_state(), self.judge.own_moves(seat.moves))
        return [Option((move,)) for move in dict.fromkeys([first, *shortlist, *self._favoured(self.judge)])]

    def _favoured(self, judge: Judge[Any]) -> list[Move]:
        """The moves that the variants do most for, where the judge's shortlist knows nothing of them."""
        if judge.weighs_effects or not self.rules.variants:
            return []
        state = self.seat.sample_state()
        if not (effects := judge.effects(state)):
            return []
        added = effects.of_each(state, judge.own_moves(self.seat.moves))
        least = min(added.values())
        return sorted((move for move in added if added[move] > least), key=lambda move: -added[move])[:FAVOURED]

    def ranked(self, options: Sequence[Option], budget: int) -> list[Option]:
        """Best first, after about `budget` steps. Each stage drops the worse half, so that the close ones get more.

        The first option is the one to beat: it stays in, and gives way only to one that is ahead by more than luck.
        """
        usual, *rivals = options
        dropped: list[Option] = []
        stages, begun = ceil(log2(len(options))), self.steps
        for stage in range(1, stages + 1):
            while not usual.leads or self.steps - begun < budget * stage / stages:
                self.try_once([usual, *rivals])
            rivals.sort(key=lambda option: -fmean(option.leads))
            keep = 1 if stage >= stages - 1 else ceil(len(rivals) / 2)
            rivals, dropped = rivals[:keep], rivals[keep:] + dropped
        if rivals:
            edge, error = rivals[0].edge_over(usual)
            if edge > self.least_errors * error:
                return [*rivals, usual, *dropped]
        return [usual, *rivals, *dropped]

    def try_once(self, options: Sequence[Option]) -> None:
        for option in options:
            if len(option.leads) == len(self._worlds):
                self._worlds.append(self._new_world())
            option.leads.append(self._imagine(option.moves, self._worlds[len(option.leads)]))

    def _new_world(self) -> World:
        """Rivals of varying styles, and a varying horizon. One judge plays so alike each time that a fluke of its line
        would pass for a certainty."""
        seat, rounds = self.seat, self._rounds[len(self._worlds) % len(self._rounds)]
        numbers = range(self.rules.players)
        judges = [self._judges[0] if number == seat.number else seat.rng.choice(self._judges) for number in numbers]
        state = seat.sample_state()
        return World(state, judges, seat.rng.getrandbits(48), self.rules.turn(state) + rounds * self.rules.players)

    def _imagine(self, first: Sequence[Move], world: World) -> float:
        if self.judge.worth_is:
            return self._worth(self.judge, first, world.state)
        state = self.rules.copy(world.state)
        self.steps += play_on(self.rules, world.judges, state, world.seed, first, world.until_turn)
        return self.forecast.lead(state, self.seat.number)

    def _worth(self, judge: Judge[Any], moves: Sequence[Move], state: Any) -> float:
        """A new move takes no turn, so the judge's own moves follow until one of the game's is among them."""
        if not (effects := judge.effects(state)):
            self.steps += LONGEST  # the answer would be the same again, so this spends the budget
            own = judge.own_moves(moves)
            return judge.worth(state, own) if own else -inf
        self.steps += WEIGHING_STEPS
        made, after, rng = list[Move](), self.rules.copy(state), Random(0)
        while self.rules.to_move(after) == self.seat.number and (len(made) < len(moves) or not judge.own_moves(made)):
            legal = self.rules.moves(after)
            if len(made) < len(moves) and moves[len(made)] in legal:
                made.append(moves[len(made)])
            elif judge.own_moves(made):
                break
            else:
                made.append(judge.decide(self.rules.resample(after, self.seat.number, FastChance(rng)), legal, rng))
            self.rules.apply(after, made[-1], FastChance(rng), NO_LEDGER)
        own = judge.own_moves(made)
        return (judge.worth(state, own) if own else 0.0) + effects.of(state, *made)


def play_on(
    rules: Rules[Any],
    judges: Sequence[Judge[Any]],
    state: Any,
    seed: int,
    first: Sequence[Move] = (),
    until_turn: float = inf,
    most_moves: int = LONGEST,
) -> int:
    """Play an imagined state on by each seat's judge. Returns the number of moves made."""
    whims, chance, planned = Random(seed), FastChance(Random(seed + 1)), list(reversed(first))
    for steps in range(most_moves):
        if (seat := rules.to_move(state)) is None or rules.turn(state) >= until_turn:
            return steps
        moves = rules.moves(state)
        # A planned move may rest on a token or a die that falls otherwise here.
        if planned and planned[-1] in moves:
            move = planned.pop()
        elif len(moves) == 1:
            move, planned = moves[0], []
        else:
            move, planned = _imagined(rules, judges[seat], state, moves, whims), []
        rules.apply(state, move, chance, NO_LEDGER)
    return most_moves


def _imagined(rules: Rules[Any], judge: Judge[Any], state: Any, moves: Sequence[Move], rng: Random) -> Move:
    if not rules.variants:
        return judge.imagined(rules.copy(state), moves, rng)
    # Trying a move on the imagined state itself would show the judge what is hidden there.
    return judge.imagined(rules.resample(state, rules.to_move(state), FastChance(rng)), moves, rng)
