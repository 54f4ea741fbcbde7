import re

import nbformat
import pytest

from widgets.classroom import library


def test_the_courses_are_served_and_the_lab_is_not():
    served = library.Library().notebooks
    assert {"start-here.ipynb", "ships/play.ipynb", "navegador/07-market.ipynb", "ships/rulebook.ipynb"} <= set(served)
    assert not [path for path in served if path.startswith(("lab/", "classroom/", "teaching"))]


@pytest.mark.parametrize("address", library.Library().notebooks)
def test_a_served_page_asks_for_no_code_and_has_no_dead_link(address):
    shipped = library.Library()
    page = shipped.page(address)
    assert "Shift+Enter" not in page.html()
    links = set(re.findall(r'href="([^"#]+\.ipynb)', page.html()))
    assert links <= {f"/lessons/{known}" for known in shipped.notebooks}
    code = "\n".join(slot.code for slot in page.slots)
    assert not re.search(r"\blab\.\w+\(|pandas|scipy", code), "A lesson is to stay light."


def test_students_see_no_answer_of_the_teacher_s_but_can_unfold_those_of_a_course(tmp_path):
    tagged = {"tags": ["answer"]}
    cells = [
        nbformat.v4.new_markdown_cell('What is six times seven? <span class="answer">Forty-two.</span>'),
        nbformat.v4.new_markdown_cell("It is 42.", metadata=tagged),
        nbformat.v4.new_code_cell("6 * 7", metadata=tagged),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "sums.ipynb")
    offered = library.Library([tmp_path / "sums.ipynb"])
    page = offered.page("own-sums.ipynb")
    assert "six times seven" in page.html()
    assert not re.search("Forty-two|42", page.html())
    assert [slot.shows_output for slot in page.slots] == [False]
    assert "What you should have found" in offered.page("navegador/07-market.ipynb").html()
