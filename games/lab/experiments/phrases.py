"""Phrases that the answers of `balance`, `rank` and `worth` share."""

from collections.abc import Sequence

from games.wording import listing

MOST_NAMES = 6


def within_a_sentence(subject: str) -> str:
    """A player's name keeps its capital."""
    return f"t{subject[1:]}" if subject.startswith("The ") else subject


def some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES:
        return listing(names)
    return listing([*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} more"])
