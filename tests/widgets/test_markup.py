"""Text stays text, wherever it is put in an element."""

from tests.widgets.shown import Page
from widgets.markup import tag

HOSTILE = '"><b onclick="x">&amp;'


def test_a_class_an_attribute_and_the_content_are_all_escaped():
    page = Page(tag("p", HOSTILE, HOSTILE, title=HOSTILE))
    assert page.elements == [{"tag": "p", "class": HOSTILE, "title": HOSTILE}]
    assert page.text == HOSTILE
