"""Every way to play an exercise, as far as a budget of positions goes.

Lines that reach the same position by the same moves in another order are merged. The search begins with the lines that
are made of the author's own moves, in any order, then takes those with one other move, then two.
"""

import re
from collections import deque
from functools import cached_property
from typing import NamedTuple

from games import bots

CLOSING = {"done", "end"}
ENDLESS = {"resource_hog"}
"""A peasant can be set to work and rested without end, so here equal positions are merged whatever the moves were."""


class Line:
    """A finished try, read from the engine's record. `line["me.cash"]` is a fact of its last position."""

    def __init__(self, exercise, game, verdict):
        self.game, self.verdict = game, verdict
        self._exercise = exercise

    @cached_property
    def _facts(self):
        return self._exercise.facts(self.game)

    @cached_property
    def steps(self):
        since = self.game.history()[len(self._exercise.start_position.game.history()) :]
        return [step for step in since if step.seat == self._exercise.seat]

    @cached_property
    def moves(self):
        return [str(step.move) for step in self.steps]

    def count(self, pattern):
        """How many of the learner's moves begin with this regular expression."""
        return sum(bool(re.match(rf"({pattern})\b", move)) for move in self.moves)

    def has(self, *patterns):
        """Whether the learner made such moves in this order, with any others between them."""
        moves = iter(self.moves)
        return all(any(re.match(rf"({pattern})\b", move) for move in moves) for pattern in patterns)

    def only(self, *moves):
        """Whether the learner made these moves and no others, in any order."""
        return sorted(self.moves) == sorted(moves)

    def was(self, moves):
        """Whether the try was these moves, those of the other seats included, in any order."""
        since = self.game.history()[len(self._exercise.start_position.game.history()) :]
        return sorted(step.move for step in since) == sorted(moves)

    def logged(self, words):
        return any(words in entry.text for step in self.steps for entry in step.entries)

    def __getitem__(self, fact):
        return self._facts.value(fact)

    def __repr__(self):
        return ", ".join(self.moves)


class Found(NamedTuple):
    lines: list
    """The finished tries: one for each last move that ends a try."""
    stopped_too_soon: list
    """Solving lines that the exercise would have ended before, as a known mistake."""
    positions: int
    complete: bool
    strange_moves: int
    """Every line with at most this many moves that are not the author's has been searched."""


def search(exercise, budget):
    own = {*exercise.solution, *(move for wrong in exercise.wrong for move in wrong.moves), *CLOSING}
    conditions = [*exercise.way, *(condition for wrong in exercise.wrong for condition in wrong.when)]
    counted = sorted({condition.path for condition in conditions if condition.counts_moves})
    start = exercise.start()
    last_turn = start.turn + exercise.turns - 1
    waiting = deque((0, start, move, False) if move in own else (1, start, move, False) for move in start.moves())
    waiting = deque(sorted(waiting, key=lambda entry: entry[0]))
    seen, lines, too_soon = {}, [], []
    while waiting and len(seen) < budget:
        strange, before, move, stopped = waiting.popleft()
        game = before.fork()
        game.play(move)
        if game.name in ENDLESS:
            way = [exercise.facts(game).value(path) for path in counted]
        else:
            way = sorted(node.move for node in game.node_at().path())
        key = (game.node_at().digest(game.rules), stopped, *way)
        known = key in seen
        if known and not seen[key]:
            continue
        verdict = exercise.check(game)
        seen[key] = verdict.solved or (verdict.failed and not stopped)  # every last move of a try is listed
        if stopped and verdict.solved:
            too_soon.append(Line(exercise, game, verdict))
        elif not stopped and (verdict.solved or verdict.failed):
            lines.append(Line(exercise, game, verdict))
        if known or verdict.solved or game.over or game.turn > last_turn:
            continue
        for move in game.moves() if game.to_move == exercise.seat else [_reply(exercise, game)]:
            if move in own or game.to_move != exercise.seat:
                waiting.appendleft((strange, game, move, stopped or verdict.failed))
            else:
                waiting.append((strange + 1, game, move, stopped or verdict.failed))
    return Found(lines, too_soon, len(seen), not waiting, waiting[0][0] - 1 if waiting else strange)


def _reply(exercise, game):
    move = exercise.reply(game)
    return move if move in game.moves() else bots.GreedyBot(seed=0).choose(game)
