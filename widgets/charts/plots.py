"""The look of our bokeh plots, and the markup that they go into. bokeh is imported only when one is made."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from games.lab.plots import blank
from games.wording import noun
from widgets.markup import Content, Markup, tag

MARKERS = ("circle", "square", "diamond", "triangle", "hex")
DASHES = ("solid", "dashed", "dotted")


def bokehjs() -> bytes:
    """From the installed package, so that no script comes from the network."""
    from bokeh.util.paths import static_path

    return (Path(static_path()) / "js" / "bokeh.min.js").read_bytes()


def chart_frame(name: str, title: str, legend: Content) -> Markup:
    plot = tag("div", "plot", data_chart=name, role="img", aria_label=f"Chart: {title}")
    return tag.figure(tag.h4(title), plot, tag("div", "key", legend))


def key(series: Sequence[tuple[str, str]], lines: bool) -> Iterator[Content]:
    """Each label, after a piece of its line or a square of its colour."""
    for (name, colour), dash in zip(series, cycle(DASHES)):
        style = f"border-top:3px {dash} {colour};width:1.6em;height:0" if lines else f"background:{colour}"
        yield tag.span(tag.i(style=style), name)


def by_turn(
    name: str,
    prefix: str,
    series: Sequence[tuple[str, str]],
    steps: bool = False,
    by_ratio: bool = False,
    period: str = "",
) -> Any:
    """Lines from the data source `name`, whose columns are turn, PREFIX0, PREFIX1 and so on.

    The source `other NAME` is drawn faintly behind them.
    With a `period` such as "round", the x axis is the column `played`, and the column `period` says which one it is.
    """
    from bokeh.models import BasicTickFormatter, ColumnDataSource, CustomJSExpr, FixedTicker, HoverTool

    columns = [f"{prefix}{index}" for index in range(len(series))]
    x = "played" if period else "turn"
    counter = "period" if period else "turn"
    source = ColumnDataSource({column: [] for column in (x, counter, *columns)}, name=name)
    other = ColumnDataSource({column: [] for column in (x, counter, *columns)}, name=f"other {name}")
    x_label = f"{noun(2, period)} played" if period else "turn"
    plot = blank(x_axis_label=x_label, y_axis_type="log" if by_ratio else "auto")
    plot.x_range.range_padding = 0.06
    # Unseen, these keep the first turns in range, where a lone point would be centred among negative turns.
    plot.vspan([0, 3 if period else 5], line_alpha=0)
    plot.y_range.update(default_span=10)
    plot.xaxis.ticker.min_interval = 1
    plot.yaxis.ticker.min_interval = 1
    if by_ratio:
        ticks = [digit * 10**power for power in range(7) for digit in (1, 2, 3, 5)]
        plot.yaxis[0].update(ticker=FixedTicker(ticks=ticks), formatter=BasicTickFormatter())
    last_only = CustomJSExpr(
        code="const n = this.get_length() ?? 0; return Array.from({length: n}, (_, i) => i == n - 1 ? 10 : 0)"
    )
    for index, (column, (_, colour)) in enumerate(zip(columns, series, strict=True)):
        for line in ({"source": other, "alpha": 0.33, "level": "underlay"}, {"source": source}):
            line |= {"color": colour, "line_width": 2.5}
            if steps:
                plot.step(x, column, mode="after", line_dash=DASHES[index % len(DASHES)], **line)
            else:
                plot.line(x, column, **line)
        marker = "circle" if steps else MARKERS[index % len(MARKERS)]
        plot.scatter(x, column, source=source, color=colour, marker=marker, size={"expr": last_only})
    # One unseen line carries the hover, so that a turn has one tooltip with every value in it.
    carrier = plot.line(x, columns[0], source=source, alpha=0)
    rows = [
        (period or "turn", f"@{counter}"),
        *((label, f"@{column}") for column, (label, _) in zip(columns, series, strict=True)),
    ]
    plot.add_tools(HoverTool(renderers=[carrier], tooltips=rows, mode="vline", line_policy="nearest"))
    return plot
