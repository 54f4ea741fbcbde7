"""Small notebooks for tests."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def prose(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def write(path, *cells):
    """A plain string is a code cell."""
    nbformat.write(new_notebook(cells=[code(cell) if isinstance(cell, str) else cell for cell in cells]), path)
    return path
