"""What people see and click. It holds no rule. See docs/table.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from widgets.table import Charts, Table

__all__ = ["Charts", "Table"]

# Imported on first use, so that drawing a board or starting the command needs no widget library.
_HOMES = {"Charts": "table", "Table": "table"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return getattr(import_module(f"widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
