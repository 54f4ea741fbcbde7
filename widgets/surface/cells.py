"""Closing a cell's widgets when it is run again. ipywidgets would keep each, with its bots, until the kernel ends."""

from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from ipywidgets import Box, Label, Widget, widgets

CLOSED = "This widget was closed, since the cell that made it was run again."


class CellRun(NamedTuple):
    """One run of a cell, and the widgets that it made."""

    request: str
    number: int
    """What the cell's value is kept under in `Out`."""
    widgets: list[Widget]


_runs: dict[str, CellRun] = {}


def running_cell() -> str | None:
    """The id of the cell that is running, if the front end names its cells, as JupyterLab does."""
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell: str | None = request.get("metadata", {}).get("cellId")
    return cell


def close_when_cell_runs_again(widget: Widget) -> None:
    """It also closes the widgets of the running cell's last run, if this is the first widget of a new one."""
    if not (cell := running_cell()):
        return
    shell: Any = get_ipython()
    request = shell.get_parent()["header"]["msg_id"]
    if cell in _runs and _runs[cell].request != request:
        _close_widgets_of(_runs.pop(cell), shell)
    run = _runs.setdefault(cell, CellRun(request, shell.displayhook.prompt_count, []))
    run.widgets.append(widget)


def _take_out_of_boxes(closing: list[Widget]) -> None:
    """While a user's box holds a closed widget, a reloaded page can restore no widget of the kernel at all."""
    registry = widgets.widget
    open_widgets = registry._instances if hasattr(registry, "_instances") else Widget.widgets  # ipywidgets 8, or 7
    for box in list(open_widgets.values()):
        if isinstance(box, Box) and any(child in closing for child in box.children):
            box.children = [Label(CLOSED) if child in closing else child for child in box.children]


def _close_widgets_of(run: CellRun, shell: Any) -> None:
    _take_out_of_boxes(run.widgets)
    for widget in run.widgets:
        widget.close()
    # IPython keeps every cell's value, and what was shown of it.
    if any(shell.user_ns.get("Out", {}).get(run.number) is widget for widget in run.widgets):
        shell.user_ns["Out"].pop(run.number)
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{run.number}", None)
        getattr(shell.history_manager, "outputs", {}).pop(run.number, None)
