"""The bot that looks ahead."""

from games.bots.bot import Bot
from games.bots.learned.looking import lookahead
from games.core.fields import Field
from games.core.seat import Seat

BUDGET = 500


class SearchBot(Bot):
    """Tries its likeliest moves on positions sampled from its view, and imagines `budget` moves for each decision."""

    def __init__(self, seed: int | None = None, budget: int = BUDGET) -> None:
        super().__init__(seed)
        self.budget = Field(budget, "budget").whole(1, 10**7)

    @property
    def name(self) -> str:
        return "search" if self.budget == BUDGET else f"search (budget={self.budget})"

    def decide(self, seat: Seat) -> str:
        if len(seat.moves) == 1:
            return seat.moves[0]
        ahead = lookahead(seat)
        return ahead.ranked(ahead.candidates(), self.budget)[0].moves[0]
