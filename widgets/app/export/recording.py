"""The widgets of one handout, recorded so that the page's own script can show them with no kernel."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from widgets.charts.plots import bokehjs
from widgets.markup import Content, Markup, asset, join, tag
from widgets.surface import Surface

SEAMS = re.compile(r"(?=<(?:g|svg|li|div|style|defs)[ >])")


class Recording:
    """A move changes a few pieces of a board. So markup is cut into snippets, and each is stored only once."""

    def __init__(self) -> None:
        self._snippets: dict[str, int] = {}
        self._recordings: list[dict[str, Any]] = []
        self.has_charts = False

    def cut(self, markup: Content) -> list[int]:
        return [self._snippets.setdefault(piece, len(self._snippets)) for piece in SEAMS.split(join(markup)) if piece]

    def add(
        self,
        still: Content,
        frame: Content,
        panes: Mapping[str, Sequence[list[int]]],
        *,
        figures: Mapping[str, Any] | None = None,
        data: Mapping[str, Any] | None = None,
        start: int = 0,
        since: int = 0,
        stops: Sequence[int] = (),
        dialogs: Mapping[str, Content] | None = None,
    ) -> Markup:
        """The widget's place on the page, where `still` shows until the script has run, or if none may.

        Each pane has what `cut` gave for each step. The first is move number `since`, and `stops` have a comment.
        A dialog's key is the action and the value of the button that opens it, as `rule market.sell`.
        """
        self.has_charts |= bool(figures)
        self._recordings.append(
            {
                "frame": self.cut(frame),
                "panes": panes,
                "figures": figures or {},
                "data": data or {},
                "start": start,
                "since": since,
                "stops": list(stops),
                "dialogs": {key: self.cut(dialog) for key, dialog in (dialogs or {}).items()},
            }
        )
        return tag("div", "recording", tag("div", "still", still), data_recording=len(self._recordings) - 1)

    def scripts(self) -> Markup:
        """What goes at the end of the page."""
        if not self._recordings and not self.has_charts:
            return Markup()
        packed = json.dumps({"snippets": list(self._snippets), "recordings": self._recordings}, separators=(",", ":"))
        player = f"{Surface._esm}\n{asset('app/export/player.js')}"
        return join(
            _packed("recordings", packed.encode()),
            self.has_charts and _packed("bokehjs", bokehjs()),
            tag.script(Markup(player), type="module"),
        )


def _packed(name: str, data: bytes) -> Markup:
    return tag.script(b64encode(gzip.compress(data, mtime=0)).decode(), type="text/plain", id=f"tl-{name}")
