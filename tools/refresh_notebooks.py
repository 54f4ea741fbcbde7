"""Run notebooks, store their outputs in a form fit to commit, and rewrite the manifest of our own notebooks.

examples:
  python tools/refresh_notebooks.py                              every notebook
  python tools/refresh_notebooks.py notebooks/start-here.ipynb   one notebook, or a folder
"""

import argparse
import hashlib
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from games.core.notebooks import NOTEBOOKS, notebooks_in
from widgets.app.jupyter.kernel import ENCRYPTION, ThisPython
from widgets.app.jupyter.stripping import Notebook, strip_volatile, strip_widgets
from widgets.app.manifest import MANIFEST, write_manifest
from widgets.pages.outputs import COLOUR_CODE

CELL_TIMEOUT = 600


def name_cells(notebook: Notebook) -> None:
    """Keep each cell's id. A cell without its own gets one from its text, where nbformat would draw at random."""
    notebook["nbformat_minor"] = max(notebook["nbformat_minor"], 5)
    taken: set[str] = set()
    for cell in notebook["cells"]:
        seed = "".join(cell["source"])
        while not cell.get("id") or cell["id"] in taken:
            seed = hashlib.sha256(seed.encode()).hexdigest()[:8]
            cell["id"] = seed
        taken.add(cell["id"])


def refresh(path: Path) -> bool:
    """Run a notebook, store its outputs, and say whether the file changed. If a cell fails, it is left alone."""
    before = path.read_bytes()
    stored = json.loads(before)
    name_cells(stored)
    notebook = nbformat.reads(json.dumps(stored), as_version=4)  # type: ignore[no-untyped-call]
    with TemporaryDirectory() as home:  # your own progress and corrections stay out of the stored outputs
        NotebookClient(
            notebook,
            km=AsyncKernelManager(kernel_spec_manager=ThisPython(), transport_encryption=ENCRYPTION),
            resources={"metadata": {"path": str(path.parent)}},
            timeout=CELL_TIMEOUT,
            coalesce_streams=True,
            record_timing=False,
            store_widget_state=False,
        ).execute(cleanup_kc=True, env=os.environ | {"TABLETOP_LAB_HOME": home, "TQDM_DISABLE": "1"})
    strip_widgets(notebook)
    strip_volatile(notebook)
    after = f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]
    if after != before:
        path.write_bytes(after)
    return after != before


def main(argv: Sequence[str] | None = None, *, ours: Path = NOTEBOOKS, manifest: Path = MANIFEST) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[ours], help="notebooks or folders (default: all)")
    notebooks = []
    for path in parser.parse_args(argv).paths:
        if path.is_dir():
            notebooks += notebooks_in(path)
        elif path.is_file() and path.suffix == ".ipynb":
            notebooks.append(path)
        else:
            parser.error(f"'{path}' is not a notebook or a folder.")
    failed = False
    for path in notebooks:
        try:
            outcome = "updated" if refresh(path) else "unchanged"
            print(f"{path}: {outcome} ({path.stat().st_size // 1000} KB)")
        except json.JSONDecodeError as error:
            parser.exit(1, f"{path} is not valid JSON: {error}\n")
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            print(f"{path}: failed, and left as it was.\n{COLOUR_CODE.sub('', str(error))}", file=sys.stderr)
            failed = True
    write_manifest(ours, manifest)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
