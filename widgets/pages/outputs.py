"""The outputs of a cell that are not widgets, as HTML."""

import re
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from widgets.markup import Markup, tag

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
"""The media type of an output that is a widget."""
PICTURE_TYPES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
NOTEBOOK_ONLY_NOTE = tag("p", "aside", "This part works only in the notebook itself.")


def text_html(text: str) -> Markup:
    """Printed text, without a terminal's colours."""
    return tag.pre(COLOUR_CODE.sub("", text))


def bundle_html(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> Markup:
    """The richest of the forms in which an object shows itself. Jupyter calls them a MIME bundle."""
    if "text/html" in data:
        return Markup(data["text/html"])
    if "text/markdown" in data:
        from widgets.pages.markdown import markdown_html  # so that running a page seldom needs its library

        return tag("div", "prose", markdown_html(data["text/markdown"]))
    for media_type in PICTURE_TYPES:
        if media_type in data:
            return _picture(media_type, data[media_type], metadata.get(media_type, metadata))
    if "text/latex" in data:
        return tag.p(data["text/latex"])
    return text_html(data["text/plain"]) if "text/plain" in data else Markup()


def _picture(media_type: str, picture: str | bytes, details: Mapping[str, Any]) -> Markup:
    """As text, an SVG picture is its source and any other is base64."""
    if isinstance(picture, str) and media_type == "image/svg+xml":
        picture = picture.encode()
    encoded = b64encode(picture).decode() if isinstance(picture, bytes) else picture.strip()
    return tag.img(
        src=f"data:{media_type};base64,{encoded}",
        alt=details.get("alt", "A picture that the notebook made"),
        width=details.get("width"),
        height=details.get("height"),
    )
