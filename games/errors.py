"""Everything that bad input can raise."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


class GameError(ValueError):
    """Input that can't be used. The message names what is at fault, and nothing has changed."""


class UnreadableMove(GameError):
    """Text that is no move of this game, in any position."""


class IllegalMove(GameError):
    """A move that the rules refuse here. `rule` is a rulebook id and `reason` a sentence."""

    def __init__(self, move: str, rule: str | None, reason: str) -> None:
        super().__init__(f"Can't play {quote(move)}: {reason}" + (f" (rule {rule})" if rule else ""))
        self.move, self.rule, self.reason = move, rule, reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.move, self.rule, self.reason)


class StaleMove(IllegalMove):
    """A move chosen for a position that the game has since left. It breaks no rule, so `rule` is None."""


def quote(value: object, most: int = 60) -> str:
    """A value as a message shows it, cut short if it is long."""
    try:
        text = repr(str(value) if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # a number or a nesting too large to print
        return f"a huge {type(value).__name__}"
    return text if len(text) <= most else text[: most - 1] + "…"


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """Say that there is no such thing, and what would work."""
    options = list(known)
    lowered = {option.lower(): option for option in options}
    close = get_close_matches(word[:100].lower(), lowered, n=1) if isinstance(word, str) else []
    if close:
        return f"No {kind} {quote(word)}. Did you mean {lowered[close[0]]!r}?"
    if not options:
        return f"No {kind} {quote(word)}: there are none."
    listed = ", ".join(options[:16]) + (", …" if len(options) > 16 else "")
    return f"No {kind} {quote(word)}. Choose from: {listed}."
