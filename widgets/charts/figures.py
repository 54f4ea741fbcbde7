"""The bokeh figures, empty of data, and the markup that they go into."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from games import Game
from games.core.series import standings
from widgets.boards.shapes import SEAT_COLOURS, badge, initials
from widgets.markup import Content, Markup, tag

PALETTE = ("#b98a55", "#7d93a3", "#e0c04a", "#4f9d69", "#d9742b", "#3a86b8", "#8a63ad", "#b8445c")
MARKERS = ("circle", "square", "diamond", "triangle", "hex")
DASHES = ("solid", "dashed", "dotted")
GREY = "#858585"
"""Reads on both a light and a dark page."""


def bokehjs() -> bytes:
    """From the installed package, so that no script comes from the network."""
    from bokeh.util.paths import static_path

    return (Path(static_path()) / "js" / "bokeh.min.js").read_bytes()


def chart_frames(game: Game, colours: Mapping[str, str]) -> Markup:
    """Titles and keys are markup and not bokeh's, which would read a name such as $$x$$ as mathematics."""
    goods, sources = _series(game, colours)
    letters = initials(game.players)
    players = [tag("span", "clip", badge(seat, letters[seat]), name) for seat, name in enumerate(game.players)]
    return tag(
        "div",
        "tl-charts",
        goods and _frame("prices", "Market prices", _key(goods, lines=True)),
        _frame("scores", "Scores, if the game ended there", players),
        _frame("sources", "What the scores are made of", _key(sources, lines=False)),
    )


def _frame(name: str, title: str, key: Content) -> Markup:
    plot = tag("div", "plot", data_chart=name, role="img", aria_label=f"Chart: {title}")
    return tag("figure", "", tag("h4", "", title), plot, tag("div", "key", key))


def _key(series: Sequence[tuple[str, str]], lines: bool) -> Iterator[Content]:
    for index, (name, colour) in enumerate(series):
        style = (
            f"border-top:3px {DASHES[index % len(DASHES)]} {colour};width:1.6em;height:0"
            if lines
            else f"background:{colour}"
        )
        yield tag("span", "", tag("i", "", style=style), name)


def _series(game: Game, colours: Mapping[str, str]) -> list[tuple[tuple[str, str], ...]]:
    start = standings(game)[0]
    return [
        tuple((name, colours.get(name, PALETTE[n % len(PALETTE)])) for n, name in enumerate(names))
        for names in (start.prices, start.scores[0])
    ]


def chart_figures(game: Game, colours: Mapping[str, str]) -> dict[str, Any]:
    goods, sources = _series(game, colours)
    return _figures(goods, sources, tuple(game.players))


@cache
def _figures(
    goods: Sequence[tuple[str, str]], sources: Sequence[tuple[str, str]], players: Sequence[str]
) -> dict[str, Any]:
    from bokeh.embed import json_item

    seats = [(name, SEAT_COLOURS[seat % len(SEAT_COLOURS)]) for seat, name in enumerate(players)]
    figures = {"scores": _by_turn("scores", "seat", seats), "sources": _by_source(sources, initials(players))}
    if goods:
        figures["prices"] = _by_turn("prices", "good", goods)
    return {name: json_item(figure) for name, figure in figures.items()}


def _blank(**options: Any) -> Any:
    from bokeh.plotting import figure

    plot: Any = figure(sizing_mode="stretch_both", tools="", toolbar_location=None, **options)
    plot.update(background_fill_color=None, border_fill_color=None, outline_line_color=None, min_border=4)
    for grid in plot.grid:
        grid.update(grid_line_color=GREY, grid_line_alpha=0.2)
    for axis in plot.axis:
        axis.update(axis_line_color=GREY, major_tick_line_color=GREY, minor_tick_line_color=None)
        axis.update(major_label_text_color=GREY, major_label_text_font_size="0.9em")
        axis.update(axis_label_text_color=GREY, axis_label_text_font_style="normal", axis_label_standoff=0)
    return plot


def _by_turn(name: str, prefix: str, series: Sequence[tuple[str, str]]) -> Any:
    from bokeh.models import ColumnDataSource, CustomJSExpr, HoverTool

    columns = [f"{prefix}{index}" for index in range(len(series))]
    source = ColumnDataSource({column: [] for column in ("turn", *columns)}, name=name)
    plot = _blank(x_axis_label="turn")
    plot.x_range.update(default_span=10, range_padding=0.06)
    plot.y_range.update(default_span=10)
    plot.xaxis.ticker.min_interval = plot.yaxis.ticker.min_interval = 1
    last_only = CustomJSExpr(
        code="const n = this.get_length() ?? 0; return Array.from({length: n}, (_, i) => i == n - 1 ? 10 : 0)"
    )
    for index, (column, (_, colour)) in enumerate(zip(columns, series, strict=True)):
        line = {"source": source, "color": colour, "line_width": 2.5}
        if name == "prices":
            plot.step("turn", column, mode="after", line_dash=DASHES[index % len(DASHES)], **line)
        else:
            plot.line("turn", column, **line)
        marker = MARKERS[index % len(MARKERS)] if name == "scores" else "circle"
        plot.scatter("turn", column, source=source, color=colour, marker=marker, size={"expr": last_only})
    # One unseen line carries the hover, so that a turn has one tooltip with every value in it.
    carrier = plot.line("turn", columns[0], source=source, alpha=0)
    rows = [("turn", "@turn"), *((label, f"@{column}") for column, (label, _) in zip(columns, series, strict=True))]
    plot.add_tools(HoverTool(renderers=[carrier], tooltips=rows, mode="vline", line_policy="nearest"))
    return plot


def _by_source(sources: Sequence[tuple[str, str]], letters: Sequence[str]) -> Any:
    from bokeh.models import ColumnDataSource, FixedTicker, HoverTool

    columns = [f"source{index}" for index in range(len(sources))]
    source = ColumnDataSource({column: [] for column in ("seat", "player", "total", *columns)}, name="sources")
    plot = _blank(x_axis_label="points", y_range=(len(letters) - 0.5, -0.5))
    plot.ygrid.visible = False
    plot.x_range.range_padding = 0.2
    plot.x_range.start = 0
    plot.yaxis[0].update(
        ticker=FixedTicker(ticks=list(range(len(letters)))), major_label_overrides=dict(enumerate(letters))
    )
    colours = [colour for _, colour in sources]
    bars = plot.hbar_stack(columns, y="seat", height=0.66, source=source, fill_color=colours, line_color="white")
    for bar, column, (label, _) in zip(bars, columns, sources, strict=True):
        plot.add_tools(HoverTool(renderers=[bar], tooltips=[("player", "@player"), (label, f"@{column}")]))
    plot.text(
        "total",
        "seat",
        text="total",
        source=source,
        x_offset=5,
        text_baseline="middle",
        text_color=GREY,
        text_font_size="1em",
    )
    return plot
