"""What the minigames share: a set number of rounds, played on a position of the real game."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.move import Move
from games.core.rules import Rules
from games.core.variant_memory import Memory
from games.inputs.validation import Field, Json
from games.wording import Ledger, Note

ORDER = "turn order"
"""The label of the only luck in these games."""


class Copyable(Protocol):
    def copy(self) -> Self: ...


R = TypeVar("R", bound=Copyable)


@dataclass(slots=True)
class Play(Generic[R]):
    real: R
    """The real game's own state, which its own rules change."""
    order: tuple[int, ...]
    """The seats, as they play in this round."""
    turn: int = 1
    step: int = 0
    """Decisions made so far in this turn."""
    variant_memory: Memory | None = None

    @property
    def seat(self) -> int:
        """Whose turn it is. It means nothing once the game is over."""
        return self.order[(self.turn - 1) % len(self.order)]


class Rounds(Rules[Play[R]]):
    """Every seat has one turn in a round. Nothing is hidden."""

    steps = 1
    """The most decisions in a turn."""
    period = "round"

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.rounds = edition.field("game.rounds").whole(1, 40)

    @abstractmethod
    def bar(self, state: Play[R], move: Move) -> Note | None:
        """The rule that a move breaks, while the game goes on."""

    @abstractmethod
    def write(self, real: R) -> Json:
        """As much of the real position as the minigame uses."""

    @abstractmethod
    def read(self, fields: dict[str, Field], real: R) -> None:
        """The reverse of `write`, onto a fresh set-up."""

    def next_order(self, order: tuple[int, ...], chance: Chance) -> tuple[int, ...]:
        """Drawn afresh, or whoever sat behind a generous neighbour would profit in every round."""
        left = sorted(order)
        drawn = []
        while left:
            drawn.append(chance.draw(ORDER, left))
            left.remove(drawn[-1])
        return tuple(drawn)

    def begin(self, real: R) -> Play[R]:
        return Play(real, tuple(range(self.players)))

    def round(self, state: Play[R]) -> int:
        return min((state.turn - 1) // self.players + 1, self.rounds)

    def periods(self, turn: int) -> float:
        return turn / self.players

    def rounds_left(self, state: Play[R]) -> int:
        """This one included."""
        return self.rounds - self.round(state) + 1

    def turn(self, state: Play[R]) -> int:
        return state.turn

    def to_move(self, state: Play[R]) -> int | None:
        return state.seat if state.turn <= self.rounds * self.players else None

    def refuse(self, state: Play[R], move: Move) -> Note | None:
        return Note("game.end", "The game is over.") if self.to_move(state) is None else self.bar(state, move)

    def end_turn(self, state: Play[R], chance: Chance, ledger: Ledger) -> None:
        state.turn += 1
        state.step = 0
        if state.turn > self.rounds * self.players:
            ledger.add("game.end", "That was the last {round}.", round=self.period)
        elif (state.turn - 1) % self.players == 0:
            state.order = self.next_order(state.order, chance)

    def copy(self, state: Play[R]) -> Play[R]:
        return Play(state.real.copy(), state.order, state.turn, state.step, state.variant_memory)

    def resample(self, state: Play[R], seat: int | None, chance: Chance) -> Play[R]:
        return self.copy(state)

    def extremes(self, state: Play[R], moves: Any) -> list[Play[R]]:
        return [state]

    def dump(self, state: Play[R]) -> Json:
        return {"turn": state.turn, "step": state.step, "order": list(state.order), **self.write(state.real)}

    def load(self, data: Json) -> Play[R]:
        state = self.setup(Chance(0))
        fields = Field(data, "position").table(self.dump(state))
        state.turn = fields["turn"].whole(1, self.rounds * self.players + 1)
        state.step = fields["step"].whole(0, self.steps - 1)
        state.order = tuple(seat.whole() for seat in fields["order"].items())
        if sorted(state.order) != list(range(self.players)):
            fields["order"].fail("it must name each seat once.")
        self.read(fields, state.real)
        return state
