"""What the greedy bot makes of a Navegador position."""

from collections.abc import Sequence
from random import Random

from games.core.move import Move
from games.core.rules import Judge
from games.navegador.state import State


class NavegadorJudge(Judge[State]):
    def choose(self, state: State, moves: Sequence[Move], rng: Random) -> Move:
        return rng.choice([move for move in moves if move != "done"])
