"""Running a page's cells in a Jupyter kernel, where magics work and nothing that a cell does can reach the command."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from games import GameError
from widgets.app.jupyter.kernel import ENCRYPTION, ThisPython
from widgets.app.jupyter.stripping import KERNELSPEC
from widgets.markup import Markup
from widgets.pages.outputs import WIDGET_VIEW
from widgets.pages.page import Page, Slot
from widgets.pages.reading import NBFORMAT

BOKEH_PLOT = "application/vnd.bokehjs_exec.v0+json"
KERNEL_ENVIRONMENT = {"TQDM_DISABLE": "1", "TABLETOP_LAB_AUTOSAVE": "off"}
"""A handout has no progress bars, and the games that are played for it are not kept among the user's own."""


class Results(NamedTuple):
    """What a page's cells showed."""

    outputs: Mapping[int, Sequence[Mapping[str, Any]]]
    """In the form that a notebook stores, by the slot's number."""
    widgets: Mapping[str, str]
    """The HTML of each recorded widget, by the id of its model."""
    scripts: Markup
    """What plays the recordings."""


def run_in_kernel(page: Page, answers: bool) -> Results:
    """Run the cells in the notebook's folder, and then record the widgets that the page shows."""
    notebook = NBFORMAT.v4.new_notebook(cells=[_cell_of(slot) for slot in page.slots])
    manager = AsyncKernelManager(kernel_spec_manager=ThisPython(), transport_encryption=ENCRYPTION)
    manager.kernel_name = KERNELSPEC["name"]
    resources = {"metadata": {"path": str(page.path.parent)}}
    client = NotebookClient(notebook, km=manager, resources=resources, store_widget_state=False, record_timing=False)
    stage = "as it started"
    try:
        with client.setup_kernel(cleanup_kc=True, env=os.environ | KERNEL_ENVIRONMENT):
            for index, slot in enumerate(page.slots):
                stage = f"in cell {slot.number}"
                client.execute_cell(notebook.cells[index], index)
            stage = "while its widgets were recorded"
            outputs = {slot.number: cell.outputs for slot, cell in zip(page.slots, notebook.cells, strict=True)}
            shown = [output for slot in page.slots if slot.shows_output for output in outputs[slot.number]]
            recorded = _record_widgets(client, shown, answers)
            return Results(outputs, recorded["widgets"], Markup(recorded["scripts"]))
    except CellExecutionError as error:
        cause = f"{error.ename}: {error.evalue}"
    except DeadKernelError:
        cause = "Its kernel died."
    raise GameError(f"{page.path.name!r} failed {stage}. {cause}\nTo export its stored outputs, add --no-run.")


def _cell_of(slot: Slot) -> Any:
    """With its tags, since nbclient obeys `skip-execution` and `raises-exception`."""
    outputs = NBFORMAT.from_dict(list(slot.stored_outputs))
    return NBFORMAT.v4.new_code_cell(slot.code, metadata={"tags": sorted(slot.tags)}, outputs=outputs)


def _record_widgets(client: NotebookClient, outputs: Sequence[Mapping[str, Any]], answers: bool) -> Any:
    """The widgets live in the kernel, so one more cell records them there, into a file."""
    bundles = [output.get("data", {}) for output in outputs]
    models = list(dict.fromkeys(data[WIDGET_VIEW]["model_id"] for data in bundles if WIDGET_VIEW in data))
    has_plots = any(BOKEH_PLOT in data for data in bundles)
    with TemporaryDirectory() as folder:
        file = Path(folder, "recorded.json")
        arguments = (models, answers, has_plots, str(file))
        cell = NBFORMAT.v4.new_code_cell(f"from widgets.app.export.static_widgets import record\nrecord{arguments!r}")
        client.nb.cells.append(cell)
        client.execute_cell(cell, len(client.nb.cells) - 1)
        return json.loads(file.read_bytes())
