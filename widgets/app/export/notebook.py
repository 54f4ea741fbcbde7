"""A notebook as a page: it is run, its widgets are recorded, and nbconvert lays out the rest."""

import json
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.exporters.html import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer

from games import GameError
from games.core import registry
from games.inputs.files import read_data
from widgets.app.export import selection
from widgets.app.export.page import page
from widgets.app.jupyter.kernel import ENCRYPTION, ThisPython
from widgets.app.jupyter.stripping import KERNELSPEC, WIDGET_VIEW
from widgets.markup import Markup, tag

BOKEH_LOAD, BOKEH_PLOT = "application/vnd.bokehjs_load.v0+json", "application/vnd.bokehjs_exec.v0+json"
QUIET = {"TQDM_DISABLE": "1", "TABLETOP_LAB_AUTOSAVE": "off"}
"""No progress bar belongs on the page, and no game that is played for it among the user's own."""
FORMAT: Any = nbformat  # it has no annotations


def notebook_page(path: Path, *, run: bool = True, code: bool = False, answers: bool = True) -> str:
    """The file itself is left as it is."""
    notebook = _read(path)
    recorded: Any = _run(notebook, path, answers) if run else {"places": {}, "scripts": ""}
    notebook.cells = selection.kept_cells(notebook.cells, answers)
    for cell in notebook.cells:
        if selection.hides_code(cell, answers):
            cell.metadata["transient"] = {"remove_source": True}
    _settle_outputs(notebook, recorded["places"], with_plots=run)
    options = {"exclude_input": not code, "exclude_input_prompt": True, "exclude_output_prompt": True}
    exporter: Any = HTMLExporter
    converter = exporter(template_name="basic", exclude_anchor_links=True, **options)
    body = BeautifulSoup(converter.from_notebook_node(notebook)[0], "html.parser")
    selection.trim(body, answers)
    _embed_pictures(body, path.parent)
    _cut_ties(body)
    title = body.h1.get_text().strip() if body.h1 else path.stem
    named = {name for cell in notebook.cells for name in re.findall(r"""\(["'](\w+)""", cell.source)}
    credits = [spec.credit for spec in registry.specs() if spec.name in named]
    return page(title, Markup(body), credits, Markup(recorded["scripts"]))


def _read(path: Path) -> Any:
    data = read_data(path, "notebook")
    try:
        notebook = FORMAT.convert(FORMAT.reader.reads(json.dumps(data)), 4)
        FORMAT.validate(notebook)
    except (ValueError, TypeError, KeyError, AttributeError, nbformat.ValidationError) as error:
        raise GameError(f"{path.name!r} is not a notebook that can be read: {str(error).splitlines()[0]}") from None
    return notebook


def _run(notebook: Any, path: Path, answers: bool) -> Any:
    manager = AsyncKernelManager(kernel_spec_manager=ThisPython(), transport_encryption=ENCRYPTION)
    manager.kernel_name = KERNELSPEC["name"]
    resources = {"metadata": {"path": str(path.parent)}}
    client = NotebookClient(notebook, km=manager, resources=resources, store_widget_state=False, record_timing=False)
    where = "as it started"
    try:
        with client.setup_kernel(cleanup_kc=True, env=os.environ | QUIET), TemporaryDirectory() as kept:
            for index, cell in enumerate(notebook.cells):
                where = f"in cell {index + 1}"
                client.execute_cell(cell, index)
            cells = selection.kept_cells(notebook.cells, answers)
            shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
            models = list(dict.fromkeys(data[WIDGET_VIEW]["model_id"] for data in shown if WIDGET_VIEW in data))
            where, file = "while its widgets were recorded", Path(kept, "recorded.json")
            arguments = (models, answers, any(BOKEH_PLOT in data for data in shown), str(file))
            last = FORMAT.v4.new_code_cell(f"from widgets.app.export.static_widgets import record\nrecord{arguments!r}")
            notebook.cells.append(last)
            client.execute_cell(last, len(notebook.cells) - 1)
            notebook.cells.pop()
            return json.loads(file.read_bytes())
    except (CellExecutionError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else "Its kernel died."
        raise GameError(f"{path.name!r} failed {where}. {cause}\nTo export its stored outputs, add --no-run.") from None


def _settle_outputs(notebook: Any, places: dict[str, str], with_plots: bool) -> None:
    """Put the recordings in place of the widgets, and leave out what would fetch BokehJS."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            model = data.pop(WIDGET_VIEW, {}).get("model_id")
            if model in places:
                output.data = {"text/html": places[model]}
            elif BOKEH_PLOT in data and with_plots:
                script = Markup(data["application/javascript"].replace("</", "<\\/"))
                output.data = {"text/html": tag.script(script, type="text/plain", data_plot=True)}
            elif BOKEH_LOAD in data or BOKEH_PLOT in data or "bk-notebook-logo" in data.get("text/html", ""):
                output.data = {"text/html": ""}


def _embed_pictures(body: BeautifulSoup, folder: Path) -> None:
    """Not by the exporter's `embed_images`. That closes each HTML tag at once, and so spills a folded answer."""
    renderer = IPythonRenderer(embed_images=True, path=str(folder), escape=False)
    for picture in body.select("img[src]:not([src^='data:'])"):
        picture["src"] = unquote(str(picture["src"]))
        picture.replace_with(BeautifulSoup(renderer.inline_html(str(picture)), "html.parser"))


def _cut_ties(body: BeautifulSoup) -> None:
    """Links to files beside the notebook would lead nowhere, and pictures from the web would not load."""
    for link in body.find_all("a", href=True):
        if not re.match("#|https?:|mailto:", str(link["href"])):
            link.unwrap()
    for picture in body.find_all("img"):
        if not str(picture.get("src")).startswith("data:"):
            picture.replace_with(f"[{picture.get('alt') or 'a picture'}]")
