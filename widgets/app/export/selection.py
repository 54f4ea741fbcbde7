"""What of a notebook is left out of its page: parts that need the notebook itself, and with --no-answers, answers."""

from collections.abc import Sequence
from typing import Any

from bs4 import BeautifulSoup, Comment

TASKS = ("<Exercise", "<Prediction")
"""How the plain text of a task's output begins."""


def kept_cells(cells: Sequence[Any], answers: bool) -> list[Any]:
    return [cell for cell in cells if "remove-cell" not in _tags(cell) and (answers or not _is_answer(cell))]


def hides_code(cell: Any, answers: bool) -> bool:
    """The code that makes a task may hold its solution."""
    if cell.cell_type != "code":
        return False
    shown = (output.get("data", {}).get("text/plain", "") for output in cell.outputs)
    return _is_folded(cell, "source") or (not answers and any(text.startswith(TASKS) for text in shown))


def trim(body: BeautifulSoup, answers: bool) -> None:
    """Take the marked parts out of the Markdown cells. Of a folded answer, its question stays."""
    for comment in body.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    for part in body.select(".text_cell_render .notebook-only"):
        part.extract()
    if answers:
        return
    for folded in body.select(".text_cell_render details"):
        question = body.new_tag("p")
        question.string = folded.summary.text if folded.summary else ""
        folded.replace_with(question)
    for part in body.select(".text_cell_render .answer"):
        part.extract()


def _is_answer(cell: Any) -> bool:
    """What its author folded away counts too."""
    return "answer" in _tags(cell) or _is_folded(cell, "outputs" if cell.cell_type == "code" else "source")


def _tags(cell: Any) -> Sequence[str]:
    tags: Sequence[str] = cell.metadata.get("tags", ())
    return tags


def _is_folded(cell: Any, part: str) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get(f"{part}_hidden"))
