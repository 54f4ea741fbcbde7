"""The base class with which a game says which house rules would have no effect, or be misread."""

from typing import Any, ClassVar, NamedTuple


class Misread(NamedTuple):
    """A list that the rules would reorder or cut short."""

    problem: str
    as_read: list[Any]


class Usage:
    """How a game uses its numbers.

    Both methods are asked only about a key whose value differs from `usual`, which is None for a new key.
    """

    set_up_only: ClassVar[tuple[str, ...]] = ()
    """The keys that count only while a game is set up. `*` stands for any text."""

    def __init__(self, rules: Any) -> None:
        self.rules = rules

    def why_unused(self, key: str, usual: Any) -> str | None:
        """Why the new value can have no effect in this game, and what to do. None if it can have one."""
        return None

    def misread(self, key: str, usual: Any) -> Misread | None:
        return None
