from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from games.lab.plots import GREY, as_text, blank, keyed

Points = Sequence[tuple[float, float]]
COLOURS = ("#2f86b3", "#d9742b", "#4f9d69", "#8a63ad")
MARKERS = ("circle", "triangle", "square", "diamond")


def _axes(across: str, up: str) -> Any:
    return blank(x_axis_label=as_text(across), y_axis_label=as_text(up))


def lines(groups: Mapping[str, Sequence[Points]], across: str, up: str, from_zero: bool = True) -> Any:
    """A line chart. Each group has its own colour and dash, and a marker at the end of each of its lines."""
    plot = _axes(across, up)
    drawn = {}
    for index, (name, members) in enumerate(groups.items()):
        colour = COLOURS[index % len(COLOURS)]
        style = {"line_dash": "dashed" if index % 2 else "solid"}
        look = {"line_width": 3} if len(members) == 1 else {"line_width": 2.2, "alpha": 0.75}
        for points in filter(None, members):
            xs, ys = map(list, zip(*points, strict=True))
            drawn[name] = plot.line(xs, ys, color=colour, **style, **look)
            plot.scatter(xs[-1:], ys[-1:], color=colour, size=9, marker=MARKERS[index % len(MARKERS)])
    plot.xaxis.ticker.min_interval = plot.yaxis.ticker.min_interval = 1
    if from_zero:
        plot.y_range.start = 0
    return keyed(plot, drawn)


def dots(groups: Mapping[str, Points], across: str, up: str) -> Any:
    """A scatter plot, with a line at zero."""
    from bokeh.models.annotations.geometry import Span

    plot = _axes(across, up)
    drawn = {}
    for index, (name, points) in enumerate(groups.items()):
        if points:
            xs, ys = map(list, zip(*points, strict=True))
            look = {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}
            drawn[name] = plot.scatter(xs, ys, size=12, alpha=0.7, **look)
    plot.add_layout(Span(location=0, dimension="width", line_color=GREY))
    return keyed(plot, drawn)


def averaged(points: Points) -> Points:
    """One point for each x, at the mean of its y values."""
    heights = defaultdict(list)
    for x, y in points:
        heights[x].append(y)
    return [(x, fmean(heights[x])) for x in sorted(heights)]
