"""Making one seed give one game when a user's code draws on Python's or numpy's global random generator."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, TypeVar

T = TypeVar("T")
_in_use = threading.RLock()
_thread = threading.local()


def generators() -> dict[str, Any]:
    """The global generators that are loaded, by the name of their module."""
    modules = {name: sys.modules.get(name) for name in ("random", "numpy.random")}
    return {name: module.shuffle.__self__ for name, module in modules.items() if hasattr(module, "shuffle") and module}


def copied(value: T) -> T:
    """A deep copy that still uses the global generators, where it has kept a function such as `random.choice`."""
    return deepcopy(value, {id(generator): generator for generator in generators().values()})


@contextmanager
def borrowed() -> Iterator[None]:
    """Have the global generators alone, and then leave them as they were."""
    import numpy.random  # even if nothing has yet, since a bot may import it in the middle of a game

    # A game's own thread has them already, if its bot or measure calls the lab.
    with threading.RLock() if getattr(_thread, "is_playing", False) else _in_use:
        python_state = random.getstate()
        numpy_state = numpy.random.get_state()
        try:
            yield
        finally:
            random.setstate(python_state)
            numpy.random.set_state(numpy_state)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For one game. Use it inside `borrowed`."""
    import numpy.random

    # Not the bare number, which a bot's `seat.rng` may have too.
    random.seed(f"global {seed}")
    numpy.random.seed(random.Random(f"numpy {seed}").getrandbits(32))
    was_playing = getattr(_thread, "is_playing", False)
    _thread.is_playing = True
    try:
        yield
    finally:
        _thread.is_playing = was_playing
