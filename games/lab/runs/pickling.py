"""Sending a plan to another process with the user's code as it is in memory, whatever its files say now."""

import importlib
import io
import os
import pickle
import site
import sys
import sysconfig
import threading
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

from games.errors import GameError
from games.lab.runs.global_random import generators
from games.lab.runs.plan import Plan

OURS = ("games", "widgets")
_registering = threading.Lock()


def packed(plan: Plan) -> bytes:
    """With cloudpickle, so that a bot, variant or game from a cell or a user's file reaches any kind of worker."""
    import cloudpickle

    with _registering:
        registered = cloudpickle.list_registry_pickle_by_value()
        own = [it for name, it in _editable().items() if name.partition(".")[0] not in OURS and name not in registered]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            return _dumped(plan, {module.__name__ for module in own})
        except Exception:
            pass  # Something in a file can't be copied, such as a lock. The worker can still import the file.
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)
        try:
            return _dumped(plan, set())
        except Exception as error:
            raise GameError(
                f"A bot, variant or measure can't be sent to another process: {error}. Try workers=1."
            ) from None


@lru_cache(maxsize=64)
def unpacked(data: bytes) -> Plan:
    plan: Plan = pickle.loads(data)
    return plan


def edited_files() -> dict[str, str]:
    """The files that were written after this process began, by the name of the module that it loaded from each."""
    import psutil

    began = psutil.Process().create_time() + 1  # Linux rounds it down to a second
    files = {name: str(module.__file__) for name, module in _editable().items()}
    return {name: file for name, file in files.items() if os.path.exists(file) and os.path.getmtime(file) > began}


def check_not_imported(edited: dict[str, str]) -> None:
    """In a worker: what it has read from an edited file may differ from what the caller has in memory."""
    for name, file in edited.items():
        if name in sys.modules:
            raise GameError(
                f"{file} has changed since this Python started, so other processes may play by different code. "
                "Restart the kernel, or use workers=1."
            )


def _editable() -> dict[str, ModuleType]:
    """The loaded modules that are neither Python's own nor installed."""
    found = {}
    for name, module in sys.modules.copy().items():
        if type(module) is ModuleType and name == module.__name__ != "__main__":
            file = vars(module).get("__file__")
            if isinstance(file, str) and file.endswith(".py") and not file.startswith(_installed()):
                found[name] = module
    return found


@cache
def _installed() -> tuple[str, ...]:
    folders = [sysconfig.get_path("stdlib"), os.path.dirname(os.__file__), site.getusersitepackages()]
    return tuple(os.path.join(folder, "") for folder in [*folders, *site.getsitepackages()])


def _dumped(plan: Plan, by_value: set[str]) -> bytes:
    import cloudpickle

    shared = {id(generator): name for name, generator in generators().items()}
    cached_function = type(unpacked)

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if id(value) in shared:
                return _generator, (shared[id(value)],)
            if isinstance(value, cached_function) and value.__module__ in (*by_value, "__main__"):
                return _cached, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    file = io.BytesIO()
    Pickler(file).dump(plan)
    return file.getvalue()


def _generator(module: str) -> Any:
    importlib.import_module(module)
    return generators()[module]


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)
