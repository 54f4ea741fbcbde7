"""The compass rose and its lines, which decorate the maps."""

from widgets.boards.shapes import at, polar
from widgets.markup import Markup, tag


def rhumbs(x: float, y: float) -> Markup:
    """Sixteen straight lines that spread out from a point, as on an old sea chart."""
    lines = "".join("M0 0L{} {}".format(*polar(620, step * 22.5)) for step in range(16))
    return tag("path", "rhumbs", d=lines, transform=at(x, y))


def rose(x: float, y: float) -> Markup:
    light = dark = ""
    for point in range(8):
        tip = polar(13 if point % 2 else 22, point * 45)
        angle = point * 45
        light += "M0 0L{} {}L{} {}z".format(*tip, *polar(5, angle - 45))
        dark += "M0 0L{} {}L{} {}z".format(*tip, *polar(5, angle + 45))
    return tag.g(
        tag("circle", "panel", r=16),
        tag.path(d=light, fill="#d8b25c"),
        tag.path(d=dark, fill="#8e2a1c"),
        transform=at(x, y),
    )
