"""Reading a notebook into a page. No code is run here."""

import json
from pathlib import Path
from typing import Any

import nbformat

from games import GameError
from games.inputs.files import read_data
from widgets.markup import Markup
from widgets.pages import prose
from widgets.pages.markdown import markdown_html
from widgets.pages.page import Page, Prose, Slot
from widgets.pages.tags import Tag, tags_left_out, tags_of

NBFORMAT: Any = nbformat  # it has no annotations


def read_notebook(path: Path) -> Any:
    """A notebook of any version, as a checked notebook of version 4."""
    data = read_data(path, "notebook")
    try:
        notebook = NBFORMAT.convert(NBFORMAT.reader.reads(json.dumps(data)), 4)
        NBFORMAT.validate(notebook)
    except (ValueError, TypeError, KeyError, AttributeError, nbformat.ValidationError) as error:
        raise GameError(f"{path.name!r} is not a notebook that can be read: {str(error).splitlines()[0]}") from None
    return notebook


def read_page(
    path: Path,
    *,
    live: bool = True,
    answers: bool = True,
    code: bool = False,
    find_link: prose.LinkFinder = prose.no_links,
    lesson_list: str | None = None,
) -> Page:
    """The page of the notebook in this file.

    A page is `live` if its widgets can be played with. A handout is not. `answers` and `code` say whether it shows
    those. `lesson_list` is the address of the host's own list of lessons, if it has one.
    """
    left_out = tags_left_out(live, answers)
    parts: list[Prose | Slot] = []
    title = ""
    for number, cell in enumerate(read_notebook(path).cells, 1):
        tags = tags_of(cell)
        is_shown = tags.isdisjoint(left_out)
        if cell.cell_type == "code":
            if Tag.NOTEBOOK_ONLY not in tags and cell.source.strip():
                shows_code = is_shown and code and Tag.REMOVE_INPUT not in tags
                shows_output = is_shown and Tag.REMOVE_OUTPUT not in tags
                parts.append(Slot(number, cell.source, shows_code, shows_output, frozenset(tags), tuple(cell.outputs)))
        elif is_shown:
            html = prose.parse(_cell_html(cell))
            prose.remove_comments(html)
            prose.remove_marked(html, left_out)
            prose.name_headings(html)
            prose.redirect_links(html, find_link, lesson_list)
            if Tag.NEEDS_LINK in tags and not html.find("a", href=True):
                continue
            prose.remove_unlinked(html)
            prose.remove_empty_blocks(html)
            prose.embed_pictures(html, path.parent, cell.get("attachments", {}))
            if html.h1 and not title:
                title = html.h1.get_text().strip()
            if str(html).strip():
                parts.append(Prose(Markup(html)))
    return Page(title or path.stem, tuple(parts), path.resolve())


def _cell_html(cell: Any) -> str:
    """A raw cell counts as HTML, unless it names another format."""
    if cell.cell_type == "markdown":
        return markdown_html(cell.source)
    media_type = cell.metadata.get("raw_mimetype", "").lower()
    return str(cell.source) if media_type in ("", "text/html") else ""
