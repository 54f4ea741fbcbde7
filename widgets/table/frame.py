"""Where a table's panes stand."""

from collections.abc import Collection

from widgets.boards.board import Board
from widgets.markup import Content, classes, tag
from widgets.surface import pane
from widgets.surface.controls import present_button

PANES = ("prompt", "board", "players", "choices", "log", "timeline", "sheets", "charts")
COMPACT_PANES = ("prompt", "board", "players", "choices", "log")


def frame(board: Board, shown: Collection[str], charts: Content) -> Content:
    box = board.bounds
    side: list[Content] = [
        "players" in shown and pane("players"),
        "choices" in shown and [pane("choices", role="group", aria_label="Your choices"), pane("actions")],
        "log" in shown and pane("log", data_follows=True, tabindex=0, role="region", aria_label="What happened"),
    ]
    side.insert(1, any(side) and pane("coach", aria_live="polite"))
    # The backdrop has a layer of its own, so that a move repaints only the pieces.
    layers = [
        tag("div", "backdrop", board.draw_backdrop(), aria_hidden="true"),
        pane("board", role="group", aria_label="The board"),
    ]
    main = [
        "prompt" in shown and pane("prompt", data_home=True, tabindex=-1),
        tag("div", "tl-layers", layers, hidden="board" not in shown),
        bool({"prompt", "choices"} & set(shown)) and pane("screen"),
    ]
    return [
        board.style(),
        pane("lead"),
        tag(
            "div",
            classes("tl-stage", lesson=not board.whole, bare=not any(side)),
            tag("div", "tl-main", main),
            any(side) and tag("div", "tl-side", tag.div(side)),
            not {"prompt", "timeline"} & set(shown) and not any(side) and present_button(),
            pane("dialog"),
            style=f"--shape:{box.width / box.height:.4f};--width:{box.width:.0f}",
        ),
        "timeline" in shown and pane("timeline"),
        charts,
        "sheets" in shown and pane("sheets", data_late=True),
        pane("notice", role="status"),
        tag("div", "unseen", pane("spoken"), aria_live="polite"),
    ]
