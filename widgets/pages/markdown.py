"""Markdown as HTML, in Jupyter's dialect. Mathematics stays as it was typed."""

import re
from typing import Any

import mistune

from widgets.markup import Markup

MATHEMATICS = (
    r"(?s:(?<!\\)\$\$.*?(?<!\\)\$\$"
    r"|(?<![$\\])\$.+?(?<![$\\])\$"
    r"|\\begin\{(?P<environment>[a-z]*\*?)\}.*?\\end\{(?P=environment)\})"
)
DISPLAYED_MATHEMATICS = r"^ {0,3}(?s:\$\$.*?(?<!\\)\$\$|\\begin\{(?P<block>[a-z]*\*?)\}.*?\\end\{(?P=block)\})"
"""Its lines may begin with `-` or `#`, and are still no list or heading."""
HEADING = r"^ {0,3}(?P<level>#{1,6})(?P<heading>[^#\s].*)$"
"""Jupyter asks for no space after the `#`."""


def _jupyter_dialect(md: mistune.Markdown) -> None:
    """A plug-in for mistune, which fixes the name of the argument."""

    def as_typed(_parser: object, match: re.Match[str], state: Any) -> int:
        state.append_token({"type": "text", "raw": match[0]})
        return match.end()

    def as_paragraph(_parser: object, match: re.Match[str], state: Any) -> int:
        state.add_paragraph(match[0])
        return match.end()

    def as_heading(_parser: object, match: re.Match[str], state: Any) -> int:
        state.append_token({"type": "heading", "text": match["heading"], "attrs": {"level": len(match["level"])}})
        return match.end() + 1

    md.inline.register("mathematics", MATHEMATICS, as_typed, before="escape")
    md.block.register("displayed_mathematics", DISPLAYED_MATHEMATICS, as_paragraph, before="fenced_code")
    md.block.register("heading_without_space", HEADING, as_heading)


_render = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True),
    plugins=["strikethrough", "table", "url", "task_lists", "def_list", _jupyter_dialect],
)


def markdown_html(text: str) -> Markup:
    """HTML in the text is kept: a page is made only of a notebook that its maker trusts."""
    return Markup(_render(text))
