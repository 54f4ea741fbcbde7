"""A seeded game, described so that another process can play it too."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Protocol

from games.core import new_game, registry
from games.core.game import Game
from games.core.move import Move
from games.core.position import digest
from games.core.variant import Variants
from games.inputs.files import Source
from games.testing.assertions import ContractViolation, require, require_same


class Chooser(Protocol):
    def choose(self, game: Game) -> Move: ...


BotMaker = Callable[[int], Chooser]
"""Makes a bot from a seed."""


@dataclass(frozen=True)
class SeededGame:
    spec: registry.GameSpec
    players: int
    seed: int
    bot: BotMaker | None
    house_rules: Source | None
    most_moves: int
    variants: Variants | None = None

    def start(self) -> Game:
        return new_game.new(
            self.spec.name, self.players, self.seed, house_rules=self.house_rules, variants=self.variants
        )

    def choices(self, game: Game) -> Iterator[Move]:
        """The next move each time, for the caller to play."""
        rng = Random(self.seed)
        bot = self.bot(self.seed) if self.bot else None
        for _ in range(self.most_moves):
            if game.over:
                return
            yield bot.choose(game) if bot else rng.choice(game.moves())


def transcript(game: Game) -> list[str]:
    steps = [" ".join([step.move, *(entry.text for entry in step.entries)]) for step in game.history()]
    return [*steps, f"the position {digest(game.position())}"]


def check_other_process(seeded: SeededGame, game: Game) -> None:
    """Sets of text are in another order there, which shows up any rule that depends on it."""
    import cloudpickle  # it carries classes written in a notebook too

    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    advice = "If it can't import the rules or the bot, pass other_process=False"
    try:
        described = cloudpickle.dumps(seeded)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ContractViolation(f"the game can't be sent to another process: {error}. {advice}") from None
    child = subprocess.run(
        [sys.executable, "-c", f"from {__name__} import _play_piped; _play_piped()"],
        input=described,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    errors = child.stderr.decode(errors="replace").strip()
    require(child.returncode == 0, f"another process could not play it:\n{errors}\n{advice}")
    for number, (there, here) in enumerate(zip(pickle.loads(child.stdout), transcript(game), strict=False), 1):
        require_same(there, here, f"another process plays another game, from step {number}")


def _play_piped() -> None:
    pipe = sys.stdout.buffer
    sys.stdout = sys.stderr  # a print in the rules must not spoil the answer
    seeded: SeededGame = pickle.load(sys.stdin.buffer)
    registry.put(seeded.spec)
    game = seeded.start()
    for move in seeded.choices(game):
        game.play(move)
    pickle.dump(transcript(game), pipe)
    pipe.flush()
