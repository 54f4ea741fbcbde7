"""The default of `Rules.give`: finding which number in the state a holding counts, and changing it."""

from collections.abc import Callable, Iterator
from typing import Any

Path = tuple[Any, ...]


def find_number(state: Any, copy: Any, count: Callable[[Any], int]) -> Path | None:
    """The path of the whole number that adds one to the count when one is added to it. The trials change `copy`."""
    before = count(state)
    for path in list(_paths(state, copy)):
        add(copy, path, 1)
        try:
            if count(copy) == before + 1:
                return path
        except (LookupError, ValueError):  # that number was an index
            pass
        finally:
            add(copy, path, -1)
    return None


def add(state: Any, path: Path, amount: int) -> None:
    *way, last = path
    for step in way:
        state = _parts(state)[step]
    if isinstance(state, dict | list):
        state[last] += amount
    else:
        setattr(state, last, getattr(state, last) + amount)


def _paths(original: Any, copy: Any) -> Iterator[Path]:
    """What a state shares with its copy, such as the edition's numbers, is not the position's to change."""
    if original is copy:
        return
    old = _parts(original)
    for key, value in _parts(copy).items():
        if type(value) is int:
            yield (key,)
        elif key in old:
            yield from ((key, *rest) for rest in _paths(old[key], value))


def _parts(thing: Any) -> dict[Any, Any]:
    if isinstance(thing, dict | list):
        return thing if isinstance(thing, dict) else dict(enumerate(thing))
    slots = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
    return {name: getattr(thing, name, None) for name in slots} | getattr(thing, "__dict__", {})
