"""Widgets that show the numbers of the user's box, and must change when a correction is kept."""

from pathlib import Path
from threading import Lock
from weakref import WeakKeyDictionary

from widgets.home import home
from widgets.surface import Surface

_listeners: WeakKeyDictionary[Surface, Path] = WeakKeyDictionary()
"""Each widget with its user's home folder. A class's server has the widgets of many users."""
_lock = Lock()


def listen_to_box(widget: Surface) -> None:
    """Send the widget `refresh` after each correction. One in another kernel refreshes when it comes into view."""
    with _lock:
        _listeners[widget] = home()


def notify_box_listeners(but: Surface) -> None:
    """Refresh the other widgets of this user."""
    with _lock:
        own = [widget for widget, folder in _listeners.items() if folder == home()]
    for widget in own:
        if widget is not but and widget.comm is not None:
            widget.act("refresh")
