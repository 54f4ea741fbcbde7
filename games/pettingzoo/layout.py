"""Where each fact of a view stands in an observation.

A game declares no schema for its views, so one is found by watching bots play. A fact that never came up there
goes to a spare slot, under a code for its name.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import count, islice
from typing import Any

import numpy
from numpy.typing import NDArray

from games import bots
from games.core.game import Game
from games.core.position import load_position
from games.core.registry import GameSpec
from games.core.rules import Rules
from games.errors import GameError
from games.inputs.validation import Field, Json
from games.pettingzoo.flattening import LARGEST, Fact, facts, find_rows

MOVES_WATCHED = 4000
LONGEST_WATCH = 1000
STRIDE = 3
SLOT = ("code 1", "code 2", "value")
FEWEST_SPARE = 64


class Layout:
    def __init__(self, samples: list[Json], seats: int) -> None:
        self._rows = find_rows(samples)
        met: set[Fact] = set()
        most = 0
        for sample in samples:
            found = dict(facts(sample, self._rows))
            met.update(found)
            most = max(most, len(found))
        # A fact that was seen for one player may come up for any.
        for path, measure in [fact for fact in met if fact.path[:1] == ("players",) and len(fact.path) > 1]:
            if isinstance(path[1], int):
                met.update(Fact(("players", seat, *path[2:]), measure) for seat in range(seats))
        self._places = {fact: seats + place for place, fact in enumerate(sorted(met, key=str))}
        self._named = [*(f"I am player_{seat}" for seat in range(seats)), *map(str, self._places)]
        self.spare = max(FEWEST_SPARE, most)
        """The usual number of slots: enough for a view in which nothing is familiar."""

    def columns(self, spare: int) -> list[str]:
        return [*self._named, *(f"spare {slot} {part}" for slot in range(spare) for part in SLOT)]

    def encode(self, data: Json, seat: int, spare: int) -> NDArray[numpy.float32]:
        numbers = numpy.zeros(len(self._named) + spare * len(SLOT), numpy.float32)
        numbers[seat] = 1
        unfamiliar = []
        for fact, value in facts(data, self._rows):
            if (place := self._places.get(fact)) is None:
                unfamiliar.append((*_code(fact), value))
            else:
                numbers[place] = value
        if len(unfamiliar) > spare:
            raise GameError(f"This view needs {len(unfamiliar)} spare slots, and there are {spare}. Raise spare=.")
        numbers[len(self._named) :][: len(unfamiliar) * len(SLOT)] = numpy.ravel(sorted(unfamiliar))
        return numbers


def _code(fact: Fact) -> tuple[float, float]:
    """48 bits of a digest, as two numbers from 0 to 1 that a float32 holds exactly."""
    first, second = divmod(int.from_bytes(sha256(str(fact).encode()).digest()[:6]), LARGEST)
    return first / LARGEST, second / LARGEST


def deal(spec: GameSpec, rules: Rules[Any], players: tuple[str, ...], seed: int) -> Game:
    """As `games.new`, without reading any file again."""
    return Game(spec, rules, players, *load_position(rules, Field({}, "position"), seed))


def seen(game: Game, seat: int) -> Json:
    return game.rules.observation(game.view(seat))


@lru_cache(maxsize=16)
def layout_for(spec: GameSpec, rules: Rules[Any], players: tuple[str, ...]) -> Layout:
    """The seeds are fixed, so it is the same in every process, and tells nothing of the game in play."""
    positions = islice(_watched(spec, rules, players), 0, MOVES_WATCHED, STRIDE)
    return Layout([seen(game, number % len(players)) for number, game in enumerate(positions)], len(players))


def _watched(spec: GameSpec, rules: Rules[Any], players: tuple[str, ...]) -> Iterator[Game]:
    """Random bots try odd things, and greedy ones get far."""
    for seed in count():
        game = deal(spec, rules, players, seed)
        bot = bots.new("greedy" if seed % 2 else "random", seed)
        for _ in range(LONGEST_WATCH):
            yield game
            if game.over:
                break
            game.play(bot.choose(game))
