"""The global names of one reader's cells. What Jupyter would show in a notebook goes to that reader's page."""

import builtins
import importlib
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from games import GameError
from games.core import scope

REDIRECTED_PACKAGES = ("IPython", "bokeh", "os")


class RedirectedModule:
    """A module as a page's cells see it: a few of its functions are the page's own. The module is not changed."""

    def __init__(self, module: ModuleType, replacements: Mapping[str, object]) -> None:
        self._module = module
        self._replacements = replacements
        if not hasattr(module, "__all__"):  # `import *` would take this object's own names
            self.__all__ = [name for name in vars(module) if not name.startswith("_")]

    def __getattr__(self, name: str) -> object:
        value = self._replacements.get(f"{self._module.__name__}.{name}") or getattr(self._module, name)
        return RedirectedModule(value, self._replacements) if isinstance(value, ModuleType) else value

    def __reduce__(self) -> tuple[Any, ...]:
        """The lab sends a cell's classes to other processes, with the modules that they use."""
        return importlib.import_module, (self._module.__name__,)


def new_namespace(display: Callable[..., None]) -> dict[str, Any]:
    """`display` stands in for IPython's function of that name, and for bokeh's `show`."""

    def show(plot: object, *_: object, **__: object) -> None:
        display(plot)

    replacements: dict[str, object] = {
        "IPython.display.display": display,
        "bokeh.io.show": show,
        "bokeh.plotting.show": show,
        "bokeh.io.output_notebook": _do_nothing,
        "bokeh.plotting.output_notebook": _do_nothing,
        "os.chdir": _refuse_chdir,
    }

    def import_module(name: str, *arguments: Any, **options: Any) -> object:
        with scope.using(None):  # a module is run only once, so the games that it registers are everybody's
            module = builtins.__import__(name, *arguments, **options)
        if name.partition(".")[0] in REDIRECTED_PACKAGES:
            return RedirectedModule(module, replacements)
        return module

    own = {"__import__": import_module, "display": display, "input": _refuse_input, "exit": _exit, "quit": _exit}
    return {"__name__": "__main__", "__builtins__": vars(builtins) | own}


def _do_nothing(*_: object, **__: object) -> None:
    """A page is ready for plots from the start."""


def _refuse_input(prompt: object = "") -> None:
    raise GameError("A page can't ask its reader to type with input().")


def _refuse_chdir(path: object) -> None:
    raise GameError("A page can't use os.chdir, because all readers share one current folder.")


def _exit(status: object = None) -> None:
    """Python's own `exit` also closes the standard input of the whole process."""
    raise SystemExit(status)
