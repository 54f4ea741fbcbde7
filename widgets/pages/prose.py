"""The HTML of a notebook's prose: marked parts are taken out, pictures are embedded, and no link leads nowhere."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment

from widgets.markup import Markup
from widgets.pages.tags import Tag

LinkFinder = Callable[[str], str | None]
"""Takes a link to a file beside the notebook. Gives the address of that file's page, or None if it has no page."""
Attachments = Mapping[str, Mapping[str, str]]
"""The pictures that were pasted into a cell: base64 data, by name and media type."""

LESSON_LIST = "lesson-list"
"""The class of an element around a link to the list of lessons. A host may have its own list."""
NEEDS_NO_FILE = re.compile("#|https?:|mailto:")
HEADINGS = re.compile("^h[1-6]$")


def no_links(link: str) -> None:
    """The `LinkFinder` of a page that stands alone."""


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def remove_comments(html: BeautifulSoup) -> None:
    for comment in html.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()


def remove_marked(html: BeautifulSoup, left_out: Collection[Tag]) -> None:
    """Take out the elements whose class is one of these tags. A folded answer leaves its question."""
    for marked in html.find_all(class_=[name for name in left_out if name != Tag.ANSWER]):
        marked.extract()
    if Tag.ANSWER in left_out:
        for folded in html.find_all("details"):
            question = html.new_tag("p")
            question.string = folded.summary.text if folded.summary else ""
            folded.replace_with(question)
        for answer in html.find_all(class_=Tag.ANSWER.value):
            answer.extract()


def remove_unlinked(html: BeautifulSoup) -> None:
    """Take out the elements that need a link, and have lost theirs."""
    for marked in html.find_all(class_=Tag.NEEDS_LINK.value):
        if not marked.find("a", href=True):
            marked.extract()


def remove_empty_blocks(html: BeautifulSoup) -> None:
    """Take out the paragraphs and lists of which nothing is left."""
    for block in [*html.find_all(["p", "li"]), *html.find_all(["ul", "ol"])]:
        if not block.get_text(strip=True) and not block.find(lambda inner: inner.name != "p"):
            block.extract()


def name_headings(html: BeautifulSoup) -> None:
    """Give each heading the id that Jupyter gives it, so that links to it work."""
    for heading in html.find_all(HEADINGS, id=False):
        heading["id"] = heading.get_text().strip().replace(" ", "-")


def redirect_links(html: BeautifulSoup, find_link: LinkFinder, lesson_list: str | None = None) -> None:
    """A link to a file that has no page becomes plain text."""
    for link in html.find_all("a", href=True):
        target = str(link["href"])
        if NEEDS_NO_FILE.match(target):
            continue
        if lesson_list and link.find_parent(class_=LESSON_LIST):
            link["href"] = lesson_list
        elif address := find_link(target):
            link["href"] = address
        else:
            link.unwrap()


def embed_pictures(html: BeautifulSoup, folder: Path, attachments: Attachments) -> None:
    """A page fetches nothing from elsewhere, so a picture from the web gives way to its description."""
    for picture in html.find_all("img"):
        if data := _picture_data(str(picture.get("src", "")), folder, attachments):
            picture["src"] = data
        else:
            picture.replace_with(f"[{picture.get('alt') or 'a picture'}]")


def _picture_data(source: str, folder: Path, attachments: Attachments) -> str | None:
    if source.startswith("data:"):
        return source
    name = unquote(source)
    if name.startswith("attachment:"):
        formats = attachments.get(name.removeprefix("attachment:"), {})
        return next((f"data:{media_type};base64,{data}" for media_type, data in formats.items()), None)
    media_type, _ = mimetypes.guess_type(name)
    if not media_type or not media_type.startswith("image/"):
        return None
    try:
        return f"data:{media_type};base64,{b64encode((folder / name).read_bytes()).decode()}"
    except (OSError, ValueError):
        return None


def standalone(html: str, folder: Path) -> Markup:
    """A cell's output for a page that has no other files beside it."""
    parsed = parse(html)
    remove_comments(parsed)
    redirect_links(parsed, no_links)
    embed_pictures(parsed, folder, {})
    return Markup(parsed)
