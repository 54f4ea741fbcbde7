"""The notebooks that students may open, and how each reads without its code."""

import posixpath
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from games.core.notebooks import FIRST_NOTEBOOK, NOTEBOOKS
from games.teaching import course
from widgets.classroom.tries import courses
from widgets.pages.page import Page
from widgets.pages.reading import read_page

FIRST_GAME = "navegador"
LESSONS_URL = "/lessons"
CHECKS = "# The figures on this page"
RUN_IT = "Shift+Enter"
LINK = re.compile(r"\[([^\]]*)\]\(([^)#]+\.ipynb)(#[^)]*)?\)")
PIECE = re.compile(r"^- .*\n?|(?:\[[^\]]*\]\([^)]*\)|[^.?]|[.?](?!\s))+[.?]?\s*", re.MULTILINE)
"""An item of a list, or a sentence."""


def extras(game: str) -> dict[str, str]:
    """The notebooks beside a game's lessons, with a title for each."""
    folder = PurePosixPath(course.lessons(game)[0].notebook).parent
    play = FIRST_NOTEBOOK if game == FIRST_GAME else f"{folder}/play.ipynb"
    titles = {play: "Play against bots", f"{folder}/rulebook.ipynb": "Rulebook"}
    return {path: title for path, title in titles.items() if (NOTEBOOKS / path).is_file()}


def served() -> dict[str, str]:
    """Titles by path. The lab's notebooks are left out: they are about code, and one could busy the computer."""
    found: dict[str, str] = {}
    for game, lessons in courses().items():
        found |= extras(game) | {lesson.notebook: lesson.title for lesson in lessons}
    return found


class Notebook(NamedTuple):
    title: str
    file: Path


class Library:
    """The courses' notebooks and the teacher's own. Each has an address: its page is at `/lessons/ADDRESS`."""

    def __init__(self, own_files: Sequence[Path] = ()) -> None:
        self.own: dict[str, Notebook] = {}
        """The notebooks that the teacher named, by address."""
        for number, file in enumerate(dict.fromkeys(file.resolve() for file in own_files), 1):
            address = f"own-{file.name}"
            if address in self.own:
                address = f"own-{number}-{file.name}"
            self.own[address] = Notebook(read_page(file).title, file)
        shipped = {address: Notebook(title, NOTEBOOKS / address) for address, title in served().items()}
        self.notebooks = shipped | self.own
        """All that a student may open, by address."""
        self._addresses = {notebook.file.resolve(): address for address, notebook in self.notebooks.items()}
        self._pages: dict[str, tuple[int, Page]] = {}

    def page(self, address: str) -> Page:
        """All readers share one page. It is read again if its file has changed."""
        file = self.notebooks[address].file
        changed_at = file.stat().st_mtime_ns if file.is_file() else 0
        if address not in self._pages or self._pages[address][0] != changed_at:
            page = read_page(file, find_link=partial(self._url_of, file.parent), lesson_list=LESSONS_URL)
            self._pages[address] = changed_at, page
        return self._pages[address][1]

    def _url_of(self, folder: Path, link: str) -> str | None:
        path, hash_sign, heading = link.partition("#")
        address = self._addresses.get((folder / unquote(path)).resolve())
        return address and f"{LESSONS_URL}/{quote(address)}{hash_sign}{heading}"


def plain_cells(cells: list[Any], path: str) -> list[Any]:
    """Without the cells that check the prose, the invitations to change code, and links that would lead nowhere."""
    known, kept, invited = served(), [], False

    def relinked(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link[2]))
        return f"[{link[1]}](/lessons)" if link[1] == "All lessons" else link[0] if target in known else link[1]

    def unless_dead(piece: re.Match[str]) -> str:
        """One whose links all lead nowhere is an invitation that a student can't take up."""
        links = list(LINK.finditer(piece[0]))
        return "" if links and all(relinked(link) == link[1] for link in links) else piece[0]

    for cell in cells:
        if cell.cell_type == "markdown":
            written, paragraphs = cell.source.split("\n\n"), []
            invited = RUN_IT in written[-1]
            for paragraph in written:
                if RUN_IT not in paragraph and (left := PIECE.sub(unless_dead, paragraph)):
                    paragraphs.append(left)
                elif paragraph.startswith("- ") and paragraphs:
                    paragraphs.pop()  # what led up to the list
            if paragraphs and paragraphs[-1] != written[-1] and re.fullmatch(r"#.*", paragraphs[-1]):
                paragraphs.pop()
            cell.source = LINK.sub(relinked, "\n\n".join(paragraphs))
        elif cell.source.startswith(CHECKS) or (invited and not cell.metadata.get("jupyter", {}).get("source_hidden")):
            continue
        kept.append(cell)
    return kept
