import re

import nbformat
import pytest

from games.core.notebooks import NOTEBOOKS
from widgets.classroom import library


def test_the_courses_are_served_and_the_lab_is_not():
    served = library.served()
    assert {"start-here.ipynb", "ships/play.ipynb", "navegador/07-market.ipynb", "ships/rulebook.ipynb"} <= set(served)
    assert not [path for path in served if path.startswith(("lab/", "classroom/", "teaching"))]


@pytest.mark.parametrize("path", library.served())
def test_a_plain_page_asks_for_no_code_and_has_no_dead_link(path):
    cells = library.plain_cells(nbformat.read(NOTEBOOKS / path, 4).cells, path)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert "Shift+Enter" not in prose
    targets = {((NOTEBOOKS / path).parent / link).resolve() for link in re.findall(r"\]\(([^)#]+\.ipynb)", prose)}
    assert targets <= {NOTEBOOKS / known for known in library.served()}
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert not re.search(r"\blab\.\w+\(|pandas|scipy", code), "A student's kernel is to stay light."


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Walls help. [What are they worth?](what-if.ipynb)", "Walls help."),
        ("Ask the bots: [Why? How?](a.ipynb) Or so. They know.", "They know."),
        ("- [Lab](a.ipynb). It asks.\n- [Play](play.ipynb)", "- [Play](play.ipynb)"),
        ("Done.\n\n## What if?\n\nAsk these.\n\n- [One](a.ipynb)\n- [Two](b.ipynb)", "Done."),
        ("[Play](play.ipynb), or [ask](a.ipynb).", "[Play](play.ipynb), or ask."),
        ("## A heading for the next cell", "## A heading for the next cell"),
    ],
)
def test_a_student_is_not_sent_to_a_notebook_that_is_not_served(written, shown):
    [cell] = library.plain_cells([nbformat.v4.new_markdown_cell(written)], "ships/06-ages.ipynb")
    assert cell.source.strip() == shown
