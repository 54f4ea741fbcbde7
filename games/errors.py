"""Everything that bad input can raise."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any


class GameError(ValueError):
    """Input that can't be used. The message names what is at fault, and nothing has changed.

    `path` is the path of the field that it is about, or "" if there is none: `seed`, `position.players[0].cash`,
    `variants[1].pay`, or an edition's key such as `rondel.free`. `label` is what the message calls that field, if not
    by its path. `related` has the paths of any other fields that the message names.
    """

    def __init__(self, message: str, path: str = "", *, label: str = "", related: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.path = path
        self.label = label or path
        self.related = tuple(related)

    def is_about(self, path: str) -> bool:
        """Whether this field, or something inside it, is at fault or is one of the related fields."""
        return any(_is_inside(own, path) for own in (self.path, *self.related))

    def reworded(self, labels: Mapping[str, str]) -> str:
        """The message for a form, which gives its own label for each path. A list's label also serves its items."""
        message = str(self)
        for path, label in [(self.path, self.label), *((other, other) for other in self.related)]:
            whole_list = re.sub(r"(\[\d+\])+$", "", path)
            if wanted := labels.get(path, labels.get(whole_list)):
                message = message.replace(label, wanted, 1)
        return message

    def after(self, words: str) -> "GameError":
        """An error about the same field, whose message begins with these words."""
        return GameError(f"{words} {self}", self.path, label=self.label, related=self.related)


def _is_inside(inner: str, outer: str) -> bool:
    return bool(outer) and (inner == outer or inner.startswith((f"{outer}.", f"{outer}[")))


class UnreadableMove(GameError):
    """Text that is no move of this game, in any position."""


class IllegalMove(GameError):
    """A move that the rules refuse here. `rule` is a rulebook id and `reason` a sentence."""

    def __init__(self, move: str, rule: str | None, reason: str) -> None:
        super().__init__(f"Can't play {quote(move)}: {reason}" + (f" (rule {rule})" if rule else ""))
        self.move = move
        self.rule = rule
        self.reason = reason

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
