"""The dice, cards and tokens that came up on a real table, put in place of those that the seed would give."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from games.core.chance import Chance
from games.core.move import Move
from games.core.rules import Rules, S
from games.errors import GameError, unknown
from games.inputs.validation import Field, matching
from games.wording import Ledger, counted, fold

T = TypeVar("T")
Outcomes = Mapping[str, Sequence[Any]]
"""By the label of a draw, in the order drawn. Those under the label `""` serve any draw."""
MOST = 10_000


class TypedOutcomes:
    """Outcomes for one piece of move text. If `complete`, nothing may be left to the seed.

    `form` shows how to write the outcomes of a label that is missing. An outcome that ends in a seat's number, such as
    "trade 1", may end in that one of `players` instead.
    """

    def __init__(
        self, outcomes: Field, complete: bool = False, form: str = "[{}: …]", players: Sequence[str] = ()
    ) -> None:
        self.players = players
        self._left: dict[str, deque[Field]] = {}
        for label, values in outcomes.entries().items():
            listed = values.items(most=MOST) if isinstance(values.value, list | tuple) else [values]
            self._left.setdefault(fold(label), deque()).extend(Field(it.value, label or "outcomes") for it in listed)
        self._complete = complete
        self._form = form
        self._asked: dict[str, None] = {}

    def apply(self, rules: Rules[S], state: S, move: Move, chance: Chance, ledger: Ledger) -> Outcomes:
        """Make the move. Returns all that came up if any of it is not the seed's, and otherwise nothing."""
        hidden = rules.uncovered(state, move)
        for label, values in hidden.items():
            given = [self.take(label, len(values) - number) for number in range(len(values))]
            if values and None not in given:
                rules.swap_in(state, move, label, [field for field in given if field])
        uncovered = rules.uncovered(state, move)
        loaded = TypedChance(chance, self, rules.names)
        rules.apply(state, move, loaded, ledger)
        return {**uncovered, **by_label(chance.outcomes)} if loaded.differs or uncovered != hidden else {}

    def chance(self, seed: int, names: Mapping[str, str]) -> "TypedChance":
        """For a set-up."""
        return TypedChance(Chance(seed), self, names)

    def finish(self) -> None:
        """Whatever is left over was meant for something that didn't happen."""
        for label, left in self._left.items():
            if left and label and matching(label, self._asked) is None:
                raise GameError(unknown("draw here called", label, self._asked))
            if left:
                values = ", ".join(str(field.value) for field in list(left)[:12])
                raise GameError(f"{counted(len(left), 'outcome is/outcomes are')} left over: {values}.")

    def take(self, label: str, wanted: int | None = None, certain: bool = False, example: str = "") -> Field | None:
        self._asked[label] = None
        own, loose = self._left.get(fold(label)), self._left.get("")
        if own or loose:
            return (own or loose or deque()).popleft()
        if certain or (own is None and loose is None and not self._complete):
            return None
        hint = ""
        if own is None and loose is None:
            hint = f" Write what came up as “{self._form.format(label)}”, or give a seed."
            if example:
                hint += f" An example is “{example}”."
        more = "An outcome is" if wanted is None else counted(wanted, "outcome is/outcomes are")
        raise GameError(f"{more} missing for {label!r}.{hint}")


class TypedChance(Chance):
    """Chance that gives the typed outcomes. It still counts each draw, so the seed's later luck doesn't change."""

    __slots__ = ("_names", "_typed", "differs")

    def __init__(self, chance: Chance, typed_outcomes: TypedOutcomes, names: Mapping[str, str]) -> None:
        self.seed = chance.seed
        self.draws = chance.draws
        self.outcomes = chance.outcomes
        self._typed = typed_outcomes
        self._names = names
        self.differs = False

    def draw(self, label: str, options: Sequence[T]) -> T:
        natural = super().draw(label, options)
        certain = all(option == natural for option in options)
        given = self._typed.take(label, certain=certain, example=written(options[0]))
        if given is None:
            return natural
        by_text = {written(option): option for option in options}
        named = {self._names[text]: text for text in by_text if text in self._names}
        for text in by_text:
            words, _, last = text.rpartition(" ")
            named |= {
                f"{words} {name}": text for seat, name in enumerate(self._typed.players) if words and last == str(seat)
            }
        typed = written(given.value)
        found = matching(typed, by_text) or named.get(matching(typed, named) or "")
        if found is None:
            raise GameError(unknown(f"{label!r} outcome", typed, by_text))
        self.outcomes[-1] = label, by_text[found]
        self.differs |= by_text[found] != natural
        return by_text[found]


def written(outcome: object) -> str:
    return " ".join(map(written, outcome)) if isinstance(outcome, list | tuple) else str(outcome)


def by_label(outcomes: Sequence[tuple[str, Any]]) -> dict[str, list[Any]]:
    grouped: dict[str, list[Any]] = {}
    for label, outcome in outcomes:
        grouped.setdefault(label, []).append(outcome)
    return grouped
