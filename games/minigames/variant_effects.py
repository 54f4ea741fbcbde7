"""What the variants add to a move, found by playing the rest of the game with them and without."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from games.core.chance import Chance
from games.core.move import Move
from games.core.rules import Rules
from games.core.variant_effects import Dice, has_effects
from games.core.variant_memory import Memory, carrying, memory_of
from games.minigames.rounds import ORDER, Play, Rounds
from games.wording import NO_LEDGER

QuickValues = Callable[[Play[Any]], Mapping[Move, float]]
"""Some of the moves that the game's own rules allow, and what each is worth to whoever is to move."""
Moment = tuple[int, int]
"""A turn and its step. With one seed, the same seat decides at that moment in every imagined game."""
Line = dict[Moment, Move]

LUCKY_GAMES = 6
"""Imagined games for each move where a variant rolls dice. One is enough where none does."""
LOANS = 10_000, 20_000
MOST_REPEATS = 4
"""How often a move may be made again to reach a prize."""


class Imagined(NamedTuple):
    score: int
    line: Line
    repeats: list[Moment]


class VariantEffects:
    """For one decision. Each move is followed by the same later moves, so that only its own effects differ."""

    def __init__(self, rules: Rounds[Any], state: Play[Any], quick_values: QuickValues, rivals_reply: bool) -> None:
        self.rules = rules
        self.state = state
        self.seat = state.seat
        self.quick_values = quick_values
        self.rivals_reply = rivals_reply
        self._now = state.turn, state.step
        self._has_dice = False
        self._may_go_broke = rules.money != "points" and has_effects(rules)
        self._at_once: dict[Hashable, dict[Move, float]] = {}

    @cached_property
    def _seed(self) -> int:
        """Not drawn from the bot's generator, so that a variant with no effect changes no game."""
        scores = [sum(score.values()) for score in self.rules.scores(self.state)]
        return sum(number * 1009**place for place, number in enumerate([self.state.turn, *scores]))

    # Imagined games

    def score_after(self, move: Move, seed: int) -> int:
        """The final score, if everybody plays the usual moves after this one."""
        return self._play(self.state, Chance(seed), {self._now: move}).score

    def _play(self, start: Play[Any], chance: Chance, line: Line, again: Move | None = None) -> Imagined:
        """To the game's end: the line's moves where they are legal, and else the usual ones.

        The move `again` takes their place at the seat's next few chances.
        """
        rules = self.rules
        state = self.rules.copy(start)
        made = Line()
        repeats = list[Moment]()
        unpaid = 0
        while (seat := rules.to_move(state)) is not None:
            moment = state.turn, state.step
            wanted = line.get(moment) if seat == self.seat or not self.rivals_reply else None
            may_repeat = seat == self.seat and wanted != again and len(repeats) < MOST_REPEATS
            if again and may_repeat and not rules.refuse(state, again):
                wanted = again
                repeats.append(moment)
            move = wanted if wanted and not rules.refuse(state, wanted) else self._usual(state)
            made[moment] = move
            # What a bar costs shows when the game without it has the barred move. But rivals would reply to that.
            if wanted and wanted != move and not self.rivals_reply and not rules.plain.refuse(state, wanted):
                made[moment] = wanted
            if seat == self.seat and self._may_go_broke:
                unpaid += self._apply_and_count_unpaid(state, move, chance)
            else:
                rules.apply(state, move, chance, NO_LEDGER)
        self._has_dice = self._has_dice or any(label != ORDER for label in chance.draws)
        return Imagined(_score(rules, state, self.seat) - unpaid, made, repeats)

    def _apply_and_count_unpaid(self, state: Play[Any], move: Move, chance: Chance) -> int:
        """Nobody pays more than they have. A bot that counted on that would spend everything to escape an upkeep."""
        rules = self.rules
        seat = self.seat
        before = rules.copy(state)
        luck = _same_luck(chance)
        rules.apply(state, move, chance, NO_LEDGER)
        if rules.holdings(state, seat)[rules.money]:
            return 0
        shortfalls = set()
        for loan in LOANS:
            trial = rules.copy(before)
            same_luck = _same_luck(luck)
            rules.give(trial, seat, rules.money, loan)
            rules.apply(trial, move, same_luck, NO_LEDGER)
            if trial.step and not state.step:
                rules.apply(trial, _best(rules, trial, self.quick_values(trial)), same_luck, NO_LEDGER)
            shortfalls.add(loan - rules.holdings(trial, seat)[rules.money])
        # If they differ, it is a tax on wealth, and so nothing is owed.
        return max(0, shortfalls.pop()) if len(shortfalls) == 1 else 0

    def _usual(self, state: Play[Any]) -> Move:
        """The best move at a glance, with what it costs or brings at once."""
        values = self.quick_values(state)
        if len(values) > 1 and self.rules.variants:
            key = state.seat, *[self.rules.full_moves(state, move) for move in values]
            if key not in self._at_once:
                self._at_once[key] = {move: self.at_once(state, move) for move in values}
            added = self._at_once[key]
            values = {move: value + added[move] for move, value in values.items()}
        return _best(self.rules, state, values)

    def at_once(self, state: Play[Any], move: Move) -> float:
        """What the variants add to the mover's score by the end of the turn.

        A cost that is paid only the first time is spread over the rounds that are left.
        """
        added, memory = self._added_in_turn(state, move)
        if added >= 0 or memory == memory_of(state):
            return added
        again, _ = self._added_in_turn(carrying(self.rules.copy(state), memory), move)
        return again + (added - again) / self.rules.rounds_left(state) if again > added else added

    def _added_in_turn(self, state: Play[Any], move: Move) -> tuple[float, Memory | None]:
        """With what the variants remember afterwards."""
        gains = []
        for rules in (self.rules.plain, self.rules):
            after = self.rules.copy(state)
            chance = Chance(self._seed)
            rules.apply(after, move, chance, NO_LEDGER)
            while after.step:
                rules.apply(after, _best(rules, after, self.quick_values(after)), chance, NO_LEDGER)
            gains.append(_score(rules, after, state.seat) - _score(rules, state, state.seat))
        return gains[1] - gains[0], memory_of(after)

    def _added(self, game: Imagined, roll: int) -> int:
        """By how much a final score is above that of the same moves without the variants."""
        rules = self.rules.plain
        state = self.rules.copy(self.state)
        chance = self._luck(roll)
        while rules.to_move(state) is not None:
            move = game.line.get((state.turn, state.step))
            if move is None or rules.refuse(state, move):
                move = _best(rules, state, self.quick_values(state))
            rules.apply(state, move, chance, NO_LEDGER)
        return game.score - _score(rules, state, self.seat)

    def _added_by(self, line: Line, roll: int) -> int:
        return self._added(self._play(self.state, self._luck(roll), line), roll)

    def _luck(self, roll: int) -> Chance:
        """Over all the rolls, each draw falls evenly on its options."""
        return Dice(self._seed, roll, LUCKY_GAMES)

    def _means(self, measure: Callable[[int], Mapping[Any, float]]) -> dict[Any, float]:
        """Of what is measured with one roll, or with several once a variant's dice have been seen."""
        found = [measure(0)]
        if self._has_dice:
            found += [measure(roll) for roll in range(1, LUCKY_GAMES)]
        return {key: fmean(each[key] for each in found) for key in found[0]}

    # The game's own moves

    def effects(self, moves: Sequence[Move], only_plans: bool = False) -> dict[Move, float]:
        """What the variants add to the final score after each move, beyond what they add after the usual one.

        A move that is one of several steps to a prize gets its share. With `only_plans`, that is all that counts.
        """
        return self._means(lambda roll: self._effects(moves, roll, only_plans))

    def _effects(self, moves: Sequence[Move], roll: int, only_plans: bool) -> dict[Move, float]:
        usual = self._play(self.state, self._luck(roll), {})
        line = usual.line
        usually_added = self._added(usual, roll)
        effects = dict.fromkeys(moves, 0.0)
        for move in moves:
            if move == line[self._now]:
                continue
            changed = line | {self._now: move}
            plan = self._play(self.state, self._luck(roll), changed, again=None if roll else move)
            repeats = plan.repeats
            plan_added = self._added(plan, roll) - usually_added if repeats and plan.score > usual.score else 0
            if only_plans and plan_added <= 0:
                continue
            once = (self._added_by(changed, roll) if repeats else self._added(plan, roll)) - usually_added
            is_more_than_its_parts = plan_added > max(once, 0) * (1 + len(repeats))
            # Where there are dice, luck would pass for a plan.
            is_plan = is_more_than_its_parts and not self._has_dice
            share = self._share_of_plan(move, line, repeats, roll, once) if is_plan else 0
            effects[move] = share if only_plans else once + share
        return effects

    def _share_of_plan(self, move: Move, line: Line, repeats: Sequence[Moment], roll: int, once: int) -> float:
        """What a move brings only if it is made again later, divided among the times that it is made."""
        for times in range(1, len(repeats) + 1):
            later = line | dict.fromkeys(repeats[:times], move)
            together = self._added_by(later | {self._now: move}, roll) - self._added_by(later, roll) - once
            if together > 0:
                return together / (times + 1)
        return 0

    # The moves that variants add

    def best_new_move(self, moves: Sequence[Move]) -> Move | None:
        """The one that raises the final score most, if any does. Each is followed by the best end of the turn."""

        def gains(roll: int) -> dict[Move, float]:
            without = self._best_turn(self.state, self._luck(roll))
            return {move: self._turn_with(self.state, move, self._luck(roll)) - without for move in moves}

        gain = self._means(gains)
        best = max(moves, key=gain.__getitem__)
        return best if gain[best] > 0 else None

    def _best_turn(self, state: Play[Any], chance: Chance) -> int:
        return max(self._turn_with(state, move, _same_luck(chance)) for move in _own_moves(self.rules, state))

    def _turn_with(self, state: Play[Any], move: Move, chance: Chance) -> int:
        after = self.rules.copy(state)
        self.rules.apply(after, move, chance, NO_LEDGER)
        if after.turn == state.turn and self.rules.to_move(after) is not None:
            return self._best_turn(after, chance)
        return self._play(after, chance, {}).score


def _best(rules: Rules[Any], state: Play[Any], values: Mapping[Move, float]) -> Move:
    """Of those that no variant bars."""
    move = max(values, key=values.__getitem__)
    if rules.variants and rules.refuse(state, move):
        allowed = _own_moves(rules, state)
        return max((move for move in allowed if move in values), key=values.__getitem__, default=allowed[0])
    return move


def _same_luck(chance: Chance) -> Chance:
    """A copy of the same kind, which `Chance.copy` is not for `Dice`."""
    twin = copy(chance)
    twin.draws = chance.draws.copy()
    return twin


def _own_moves(rules: Rules[Any], state: Play[Any]) -> list[Move]:
    return [move for move in rules.moves(state) if move not in rules.new_moves]


def _score(rules: Rules[Any], state: Play[Any], seat: int) -> int:
    return sum(rules.scores(state)[seat].values())
