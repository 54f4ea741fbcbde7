"""The bot that takes what looks best now."""

from typing import Any

from games.bots.bot import SlicedBot
from games.bots.learned.judge import judge_of
from games.bots.learned.self_play import learn_in_slices
from games.core.judge import Judge
from games.core.registry import GameSpec
from games.core.seat import Seat
from games.core.slices import Sliced
from games.errors import GameError, unknown
from games.inputs.validation import Field


class GreedyBot(SlicedBot):
    """Follows the game's own judge. In a game that has none, it follows what it has learned from playing itself.

    `tastes` replace weights of the style, which `bots.styles` lists: `GreedyBot(style="explorer", churches=2)`.
    """

    def __init__(self, seed: int | None = None, style: str | None = None, **tastes: float) -> None:
        super().__init__(seed)
        self.style = style
        self.tastes = {name: Field(weight, name).number(0, 100) for name, weight in tastes.items()}
        self._judge: Judge[Any] | None = None

    @property
    def name(self) -> str:
        adjusted = ", ".join(f"{name}={weight:g}" for name, weight in self.tastes.items())
        name = f"greedy:{self.style}" if self.style else "greedy"
        return f"{name} ({adjusted})" if adjusted else name

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_judge": None}

    def decide(self, seat: Seat) -> str:
        if self._judge is None or self._judge.rules is not seat.rules:
            self._judge = self._judge_for(seat)
        if len(seat.moves) == 1:
            return seat.moves[0]
        # A choice that only a variant offers uses up no luck. A game in which it is never taken is as without it.
        rng_state = seat.rng.getstate() if len(self._judge.own_moves(seat.moves)) == 1 else None
        state = seat.sample_state() if self._judge.changes_state else seat.state_to_read()
        move = self._judge.decide(state, seat.moves, seat.rng)
        if rng_state:
            seat.rng.setstate(rng_state)
        return move

    def decide_in_slices(self, seat: Seat) -> Sliced[str]:
        """Only learning a game takes long. A judge's decision is one slice."""
        if not seat.spec.judge:
            yield from learn_in_slices(seat.rules)
        yield
        return self.decide(seat)

    def check(self, spec: GameSpec) -> None:
        """Raises if the game has no such style or tastes."""
        styles = spec.judge.styles if spec.judge else ()
        if self.style and self.style not in styles:
            raise GameError(unknown(f"{spec.title} style", self.style, styles))
        weights = getattr(spec.judge and spec.judge.balanced, "_fields", ())
        for name in self.tastes:
            if name not in weights:
                raise GameError(unknown(f"{spec.title} taste", name, weights))

    def _judge_for(self, seat: Seat) -> Judge[Any]:
        self.check(seat.spec)
        judge = judge_of(seat.spec, seat.rules, self.style)
        if self.tastes:
            judge.tastes = judge.tastes._replace(**self.tastes)
        return judge
