"""The bot that looks ahead."""

from typing import Any

from games.bots.bot import SlicedBot
from games.bots.learned.lookahead import new_lookahead
from games.bots.learned.opponent_model import OpponentModel, updated_opponent_model
from games.core.seat import Seat
from games.core.slices import Sliced
from games.inputs.validation import Field

BUDGET = 500


class SearchBot(SlicedBot):
    """Tries its likeliest moves on positions sampled from its view, and imagines `budget` moves for each decision.

    In a game with secrets and no judge, it remembers its own last view and move, to learn its rivals' habits.
    """

    def __init__(self, seed: int | None = None, budget: int = BUDGET) -> None:
        super().__init__(seed)
        self.budget = Field(budget, "budget").whole(1, 10**7)
        self._opponents: dict[int, OpponentModel] = {}
        """By the seat that the bot plays."""

    @property
    def name(self) -> str:
        return "search" if self.budget == BUDGET else f"search (budget={self.budget})"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_opponents": {}}

    def decide_in_slices(self, seat: Seat) -> Sliced[str]:
        opponents = yield from updated_opponent_model(seat, self._opponents.get(seat.number))
        move = seat.moves[0]
        if len(seat.moves) > 1:
            lookahead = yield from new_lookahead(seat, opponents)
            candidates = yield from lookahead.candidates()
            ranking = yield from lookahead.ranked(candidates, self.budget)
            move = ranking[0].moves[0]
        if opponents:
            opponents.own_move = move
            self._opponents[seat.number] = opponents
        return move
