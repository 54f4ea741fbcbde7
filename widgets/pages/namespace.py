"""The global names of one reader's cells. What Jupyter would show in a notebook goes to that reader's page."""

import builtins
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from games import GameError

DISPLAYING_PACKAGES = ("IPython", "bokeh")


class RedirectedModule:
    """A module as a page's cells see it: a few of its functions are the page's own. The module is not changed."""

    def __init__(self, module: ModuleType, replacements: Mapping[str, object]) -> None:
        self._module = module
        self._replacements = replacements

    def __getattr__(self, name: str) -> object:
        value = self._replacements.get(f"{self._module.__name__}.{name}") or getattr(self._module, name)
        return RedirectedModule(value, self._replacements) if isinstance(value, ModuleType) else value


def new_namespace(display: Callable[..., None]) -> dict[str, Any]:
    """`display` stands in for IPython's function of that name, and for bokeh's `show`."""

    def show(plot: object, *_: object, **__: object) -> None:
        display(plot)

    replacements = {
        "IPython.display.display": display,
        "bokeh.io.show": show,
        "bokeh.plotting.show": show,
        "bokeh.io.output_notebook": _do_nothing,
        "bokeh.plotting.output_notebook": _do_nothing,
    }

    def import_module(name: str, *arguments: Any, **options: Any) -> object:
        module = builtins.__import__(name, *arguments, **options)
        if name.partition(".")[0] in DISPLAYING_PACKAGES:
            return RedirectedModule(module, replacements)
        return module

    own = {"__import__": import_module, "display": display, "input": _refuse_input, "exit": _exit, "quit": _exit}
    return {"__name__": "__main__", "__builtins__": vars(builtins) | own}


def _do_nothing(*_: object, **__: object) -> None:
    """A page is ready for plots from the start."""


def _refuse_input(prompt: object = "") -> None:
    raise GameError("A page can't ask its reader to type with input().")


def _exit(status: object = None) -> None:
    """Python's own `exit` also closes the standard input of the whole process."""
    raise SystemExit(status)
