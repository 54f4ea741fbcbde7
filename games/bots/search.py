"""The bot that looks ahead."""

from typing import Any

from games.bots.bot import Bot
from games.bots.learned.looking import lookahead
from games.bots.learned.watching import Watch, watched
from games.core.seat import Seat
from games.inputs.validation import Field

BUDGET = 500


class SearchBot(Bot):
    """Tries its likeliest moves on positions sampled from its view, and imagines `budget` moves for each decision.

    In a game with secrets and no judge, it remembers its own last view and move, to learn its rivals' habits.
    """

    def __init__(self, seed: int | None = None, budget: int = BUDGET) -> None:
        super().__init__(seed)
        self.budget = Field(budget, "budget").whole(1, 10**7)
        self._watches: dict[int, Watch] = {}

    @property
    def name(self) -> str:
        return "search" if self.budget == BUDGET else f"search (budget={self.budget})"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_watches": {}}

    def decide(self, seat: Seat) -> str:
        watch, move = watched(seat, self._watches.get(seat.number)), seat.moves[0]
        if len(seat.moves) > 1:
            ahead = lookahead(seat, watch)
            move = ahead.ranked(ahead.candidates(), self.budget)[0].moves[0]
        if watch:
            watch.made, self._watches[seat.number] = move, watch
        return move
