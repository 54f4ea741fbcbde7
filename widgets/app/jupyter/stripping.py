"""What is left out of a notebook file."""

from collections.abc import MutableMapping
from typing import Any

from widgets.pages.outputs import WIDGET_VIEW

Notebook = MutableMapping[str, Any]

KERNELSPEC = {"display_name": "Python 3", "language": "python", "name": "python3"}
VOLATILE_CELL_METADATA = ("execution", "ExecuteTime", "collapsed", "scrolled")


def strip_widgets(notebook: Notebook) -> None:
    """A widget view points into one kernel. Without it, the picture stored beside it shows on any other."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
        if "outputs" in cell:
            cell["outputs"] = [output for output in cell["outputs"] if not _is_stand_in(output)]


def _is_stand_in(output: MutableMapping[str, Any]) -> bool:
    return '<div class="tl-stand-in">' in "".join(output.get("data", {}).get("text/html", ""))


def strip_volatile(notebook: Notebook) -> None:
    """Drop what differs from one run or computer to the next, so that the same outputs give the same file."""
    notebook["metadata"].update(kernelspec=dict(KERNELSPEC), language_info={"name": "python"})
    for cell in notebook["cells"]:
        for key in VOLATILE_CELL_METADATA:
            cell["metadata"].pop(key, None)
