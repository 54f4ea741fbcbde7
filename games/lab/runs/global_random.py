"""Making one seed give one game when a user's code draws on Python's or numpy's global random generator."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import deepcopy
from typing import Any, TypeVar

T = TypeVar("T")
_in_use = threading.RLock()
_thread = threading.local()


def generators() -> dict[str, Any]:
    """The global generators that are loaded, by the name of their module."""
    modules = {name: sys.modules.get(name) for name in ("random", "numpy.random")}
    return {name: module.shuffle.__self__ for name, module in modules.items() if hasattr(module, "shuffle") and module}


def copied(value: T, seed: int | None = None) -> T:
    """A deep copy that still uses the global generators, where it has kept a function such as `random.choice`.

    With a seed, any generators of its own start afresh from that.
    """
    shared = {id(generator): generator for generator in generators().values()}
    memo = dict(shared)
    copy = deepcopy(value, memo)
    numpy_random = sys.modules.get("numpy.random")
    own = [] if seed is None else [part for key, part in memo.items() if key not in shared]
    kinds = (random.Random, numpy_random.Generator, numpy_random.RandomState) if numpy_random else (random.Random,)
    for place, part in enumerate(part for part in own if type(part) in kinds):
        number = random.Random(f"own {seed} {place}").getrandbits(32)
        if hasattr(part, "bit_generator"):
            part.bit_generator.state = type(part.bit_generator)(number).state
        else:
            part.seed(number)
    return copy


@contextmanager
def borrowed() -> Iterator[None]:
    """Lock the global generators for this thread, and afterwards put back their state."""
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


def undisturbed() -> AbstractContextManager[None]:
    """For setting up a sample game. Only in the main thread, or it could undo draws that the main thread has made."""
    return borrowed() if threading.current_thread() is threading.main_thread() else nullcontext()


def reseed(seed: int, moment: object) -> None:
    """Use it inside `borrowed`."""
    import numpy.random

    random.seed(f"global {seed} {moment}")
    numpy.random.seed(random.getrandbits(32))


def position() -> object:
    """Differs after any draw from a global generator."""
    import numpy.random

    state: Any = numpy.random.get_state()
    return random.getstate(), state[1].tobytes(), state[2:]


@contextmanager
def playing() -> Iterator[None]:
    """Marks the thread that plays a game for a caller that has `borrowed` the generators."""
    was_playing = getattr(_thread, "is_playing", False)
    _thread.is_playing = True
    try:
        yield
    finally:
        _thread.is_playing = was_playing
