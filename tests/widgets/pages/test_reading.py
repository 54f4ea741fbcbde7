import pytest
from nbformat.v4 import new_markdown_cell, new_raw_cell

from games import GameError
from tests.widgets.pages.notebooks import code, prose, write
from widgets.pages.prose import parse
from widgets.pages.reading import read_page


@pytest.fixture
def read(tmp_path):
    return lambda *cells, **options: read_page(write(tmp_path / "week.ipynb", *cells), **options)


def words(page):
    return parse(page.html()).text.split()


KINDS_OF_PAGE = [
    ({}, ["plain", "live-only", "answer"]),
    ({"answers": False}, ["plain", "live-only"]),
    ({"live": False}, ["plain", "answer"]),
]


@pytest.mark.parametrize(("options", "shown"), KINDS_OF_PAGE)
def test_a_tag_or_a_class_says_which_pages_show_a_part(read, options, shown):
    names = ["plain", "notebook-only", "live-only", "answer", "remove-cell"]
    assert words(read(*(prose(name, name) for name in names), **options)) == shown
    assert words(read(prose(" ".join(f'<span class="{name}">{name}</span>' for name in names)), **options)) == shown
    page = read(*(code(f"'{name}'", name) for name in names), **options)
    assert [slot.code.strip("'") for slot in page.slots if slot.shows_output] == shown
    assert [slot.number for slot in page.slots] == [1, 3, 4, 5], "Only a notebook-only cell is not run."


def test_no_words_leave_anything_out(read):
    page = read(prose("Press Shift+Enter."), code("# The figures on this page\n1"))
    assert words(page) == ["Press", "Shift+Enter."]
    assert page.slots[0].shows_output


def test_code_is_shown_only_if_asked_for_and_stays_text(read):
    cells = [code("'<b>'"), code("2", "remove-input"), code("3", "remove-output"), code("4", "remove-cell")]
    assert words(read(*cells)) == []
    page = read(*cells, code=True)
    assert words(page) == ["'<b>'3"]
    assert [slot["data-slot"] for slot in parse(page.html()).select(".slot")] == ["1", "2"]


def test_a_link_leads_to_a_page_or_becomes_text(read):
    cell = prose(
        "[Next](b.ipynb) [Lab](lab.ipynb) [Web](https://example.org) [Up](#Top) "
        '<span class="lesson-list">[All](b.ipynb)</span>'
    )
    html = parse(read(cell, find_link={"b.ipynb": "/b"}.get, lesson_list="/all").html())
    assert [link["href"] for link in html.select("a")] == ["/b", "https://example.org", "#Top", "/all"]
    assert "Lab" in html.text


def test_prose_that_needs_a_link_goes_with_it(read):
    cells = [
        prose('- <span class="needs-link">[Ask](lab.ipynb) the bots.</span>\n- Play.'),
        prose("## More\n\n[Lab](lab.ipynb)", "needs-link"),
    ]
    assert words(read(*cells, find_link=lambda link: link)) == ["Ask", "the", "bots.", "Play.", "More", "Lab"]
    alone = parse(read(*cells).html())
    assert alone.text.split() == ["Play."]
    assert len(alone.select("li")) == 1


def test_markdown_is_read_as_jupyter_reads_it(read):
    page = read(prose("#Week *one*\n\n$a_1 * b_2 * \\{c\\} < 3$\n\n$$\nx\n- y\n$$\n\n| a |\n| - |\n| b |\n\n`$_$`"))
    html = parse(page.html())
    assert (page.title, html.h1["id"]) == ("Week one", "Week-one")
    assert [part.text for part in html.select("p")] == ["$a_1 * b_2 * \\{c\\} < 3$", "$$\nx\n- y\n$$", "$_$"]
    assert (html.td.text, html.code.text) == ("b", "$_$")


def test_a_page_holds_its_pictures_and_no_other_file(read, tmp_path):
    (tmp_path / "map.png").write_bytes(b"map")
    (tmp_path / "marks.csv").write_text("secret")
    source = "![](map.png) ![](attachment:a.png) ![web](https://example.org/a.png) ![marks](marks.csv) ![](gone.png)"
    html = parse(read(new_markdown_cell(source, attachments={"a.png": {"image/png": "QQ=="}})).html())
    assert [picture["src"] for picture in html.select("img")] == [
        "data:image/png;base64,bWFw",
        "data:image/png;base64,QQ==",
    ]
    assert html.text.strip() == "[web] [marks] [a picture]"


def test_a_raw_cell_is_html_unless_it_names_another_format(read):
    page = read(new_raw_cell("<b>bold</b>"), new_raw_cell("\\newpage", metadata={"raw_mimetype": "text/latex"}))
    assert (page.title, words(page)) == ("week", ["bold"])


def test_a_file_that_is_no_notebook_is_named(tmp_path):
    (tmp_path / "a.ipynb").write_text('{"cells": 1}')
    with pytest.raises(GameError, match=r"'a\.ipynb' is not a notebook"):
        read_page(tmp_path / "a.ipynb")
