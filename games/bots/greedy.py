"""The bot that takes what looks best now."""

from typing import Any

from games.bots.bot import Bot
from games.core.chance import Chance
from games.core.errors import GameError, unknown
from games.core.move import Move
from games.core.rules import Judge
from games.core.seat import Seat
from games.core.wording import NO_LEDGER


class GreedyBot(Bot):
    """Follows the game's own judge. In a game that has none, it takes the move that most improves its lead."""

    def __init__(self, seed: int | None = None, style: str | None = None) -> None:
        super().__init__(seed)
        self.style = style
        self._judge: Judge[Any] | None = None

    @property
    def name(self) -> str:
        return f"greedy:{self.style}" if self.style else "greedy"

    def decide(self, seat: Seat) -> str:
        judge = seat.box.judge
        styles = judge.styles if judge else ()
        if self.style and self.style not in styles:
            raise GameError(unknown(f"{seat.box.title} style", self.style, styles))
        if len(seat.moves) == 1:
            return seat.moves[0]
        if judge is None:
            state = seat.sample_state()
            return max(seat.moves, key=lambda move: (_lead_after(seat, state, move), seat.rng.random()))
        if self._judge is None or self._judge.rules is not seat.rules:
            self._judge = judge(seat.rules, self.style)
        return self._judge.choose(seat.sample_state(), seat.moves, seat.rng)


def _lead_after(seat: Seat, state: Any, move: Move) -> int:
    after = seat.rules.copy(state)
    seat.rules.apply(after, move, Chance(seat.rng.getrandbits(48)), NO_LEDGER)
    totals = [sum(score.values()) for score in seat.rules.scores(after)]
    return totals.pop(seat.number) - max(totals, default=0)
