"""The notebooks that students may open, and how each reads without its code."""

import posixpath
import re
from pathlib import PurePosixPath
from typing import Any

from games.teaching import course
from widgets.app.command import FIRST_NOTEBOOK
from widgets.app.manifest import NOTEBOOKS
from widgets.classroom.tries import courses

FIRST_GAME = "navegador"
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
