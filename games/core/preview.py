"""What a move would cost and bring, worked out by making it on states that the seat could be in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.core.chance import Chance
from games.core.move import Move
from games.core.record import Entry
from games.core.rules import Rules, S
from games.core.wording import Ledger, Speaker, noun

SAMPLES = 48


class Range(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        low, high = (f"{end:+d}".replace("-", "−") if end else "0" for end in self)
        return low if low == high else f"{low} to {high}"


@dataclass(frozen=True)
class Preview:
    move: str
    changes: dict[str, Range]
    """How each of the seat's holdings, and its `points`, would change. What stays the same is left out."""
    entries: tuple[Entry, ...]
    """The ledger lines that are certain."""
    text: str
    estimated: bool
    """Whether the ranges come from samples, and so might be wider."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.move}: {self.text}>"


def preview(rules: Rules[S], state: S, seat: int, moves: Sequence[Move], speaker: Speaker) -> Preview:
    cases = rules.extremes(state, moves)
    sampled = cases is None
    fortunes = () if sampled else rules.fortunes(state, moves)
    if cases is None:
        cases = [rules.resample(state, seat, Chance(number)) for number in range(SAMPLES)]
    results = [
        _try(rules, case, seat, moves, speaker, chance)
        for number, case in enumerate(cases)
        for chance in fortunes or [Chance(-1 - number)]
    ]
    first, ledger = results[0]
    ranges = {key: Range(min(r[key] for r, _ in results), max(r[key] for r, _ in results)) for key in first}
    changes = {key: change for key, change in ranges.items() if change != (0, 0)}
    return Preview(
        ", ".join(moves),
        changes,
        tuple(entry for entry in ledger if all(entry in other for _, other in results)),
        in_words(changes, rules.units),
        sampled and any(change.low != change.high for change in changes.values()),
    )


def in_words(changes: Mapping[str, Range], units: Mapping[str, str]) -> str:
    units = {"points": "point", **units}
    words = [
        f"{change} {noun(max(map(abs, change)), units.get(key, f'{key}/{key}'))}" for key, change in changes.items()
    ]
    return ", ".join(words) or "no cost"


def _try(
    rules: Rules[S], case: S, seat: int, moves: Sequence[Move], speaker: Speaker, chance: Chance
) -> tuple[dict[str, int], list[Entry]]:
    state, ledger = rules.copy(case), Ledger()
    before = _owned(rules, state, seat)
    for move in moves:
        rules.apply(state, move, chance, ledger)
    entries = [Entry(note.rule, speaker.say(note, seat)) for note in ledger.notes if note.only_for in (None, seat)]
    return {key: amount - before[key] for key, amount in _owned(rules, state, seat).items()}, entries


def _owned(rules: Rules[S], state: S, seat: int) -> dict[str, int]:
    return {**rules.holdings(state, seat), "points": sum(rules.scores(state)[seat].values())}
