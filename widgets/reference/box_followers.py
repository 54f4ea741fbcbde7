"""Widgets that show the numbers of the user's box, and must change when a correction is kept."""

from weakref import WeakSet

from widgets.surface import Surface

_followers: WeakSet[Surface] = WeakSet()


def follow_box(widget: Surface) -> None:
    """It must handle `refresh`. One in another kernel learns of a change when it comes back into view."""
    _followers.add(widget)


def tell_followers(but: Surface) -> None:
    for widget in list(_followers):
        if widget is not but and widget.comm is not None:
            widget.act("refresh")
