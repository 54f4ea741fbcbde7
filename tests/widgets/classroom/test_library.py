import re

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
