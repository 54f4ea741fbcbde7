"""What shows in a widget's place when a notebook that another Jupyter has saved is opened with a new kernel.

Such a notebook still points at the widget, so Jupyter shows "model not found" and not the stored picture. No script of
ours runs then. So the picture and a note go in an output of their own, which shows only in place of that error.
"""

import os

from IPython.display import display

from widgets.markup import Markup, asset, join, tag
from widgets.surface.cells import running_cell


def display_stand_in(picture: Markup) -> None:
    """Call it just before the widget is displayed."""
    if not running_cell() or os.environ.get("TABLETOP_LAB_SAVES_PICTURES"):
        return
    run = tag.button("Run all cells", data_commandlinker_command="notebook:run-all-cells")
    note = tag.p("This is only a picture, from when the cell was last run. ", run)
    # Where style sheets are dropped, as in an untrusted notebook, the widget's own picture shows below the note.
    stand_in = tag("div", "tl-stand-in", note, tag.div(picture, hidden=True))
    html = join(tag.style(Markup(asset("surface/stand_in.css"))), stand_in)
    display({"text/html": str(html)}, raw=True)  # type: ignore[no-untyped-call]
