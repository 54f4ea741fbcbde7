"""A deep copy that is quick for plain data."""

from copy import deepcopy
from typing import Any, TypeVar

T = TypeVar("T")
UNCHANGING = frozenset({int, str, float, bool, type(None)})


def copied(thing: T) -> T:
    """The same as `deepcopy`: what is shared within the thing is shared within the copy."""
    copy: T = _copied(thing, {})
    return copy


def _copied(thing: Any, done: dict[int, Any]) -> Any:
    kind = type(thing)
    if kind is not dict and kind is not list:
        return deepcopy(thing, done)
    if id(thing) in done:
        return done[id(thing)]
    copy = done[id(thing)] = thing.copy()
    for key, inner in thing.items() if kind is dict else enumerate(thing):
        if type(inner) not in UNCHANGING:
            copy[key] = _copied(inner, done)
    return copy
