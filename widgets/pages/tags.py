"""The cell tags that say what a page leaves out. See docs/teachers/handouts.md."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any


class Tag(StrEnum):
    """The first four also work as the class of an HTML element in Markdown, to mark a part of a cell."""

    NOTEBOOK_ONLY = "notebook-only"
    """No page shows it or runs it. It asks the reader to change code, or it checks the prose."""
    LIVE_ONLY = "live-only"
    """A handout does not show it. It asks the reader to click a widget or to follow a link."""
    NEEDS_LINK = "needs-link"
    """A page shows this prose only if one of the notebooks that it links to has a page too."""
    ANSWER = "answer"
    """A page without answers does not show it."""
    REMOVE_CELL = "remove-cell"
    """No page shows it, but its code is run."""
    REMOVE_INPUT = "remove-input"
    """No page shows its code."""
    REMOVE_OUTPUT = "remove-output"
    """No page shows its output."""
    SKIP_EXECUTION = "skip-execution"
    """No page runs it."""


def tags_of(cell: Mapping[str, Any]) -> set[str]:
    """A cell's tags. Folding a part of a cell in Jupyter counts as a tag too."""
    tags = set(cell["metadata"].get("tags", ()))
    folded = cell["metadata"].get("jupyter", {})
    is_code = cell["cell_type"] == "code"
    if folded.get("source_hidden"):
        tags.add(Tag.REMOVE_INPUT if is_code else Tag.ANSWER)
    if folded.get("outputs_hidden") and is_code:
        tags.add(Tag.ANSWER)
    return tags


def tags_left_out(live: bool, answers: bool) -> set[Tag]:
    """The tags of what a page of this kind does not show."""
    tags = {Tag.NOTEBOOK_ONLY, Tag.REMOVE_CELL}
    if not live:
        tags.add(Tag.LIVE_ONLY)
    if not answers:
        tags.add(Tag.ANSWER)
    return tags
