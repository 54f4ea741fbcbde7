"""Games and variants that only one user of a shared process knows, such as those that a served notebook defines."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Scope:
    """What was registered or defined while this scope was in use. Nothing outside it can find these by name."""

    specs: dict[str, Any] = field(default_factory=dict)
    """Each `GameSpec`, by its name."""
    variants: list[Any] = field(default_factory=list)
    """The subclasses of `Variant`, the oldest first."""


_current: ContextVar[Scope | None] = ContextVar("scope", default=None)


def current() -> Scope | None:
    return _current.get()


@contextmanager
def using(scope: Scope | None) -> Iterator[None]:
    """Use a scope for the code inside. With None, what that code registers is known to the whole process."""
    token = _current.set(scope)
    try:
        yield
    finally:
        _current.reset(token)
