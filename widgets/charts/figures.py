"""A game's charts, empty of data."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from typing import Any, NamedTuple

from games import Game
from games.core.turn_series import standings
from games.lab.plots import GREY, blank
from widgets.boards.shapes import SEAT_COLOURS, badge, initials
from widgets.charts.data import by_source
from widgets.charts.plots import by_turn, chart_frame, key
from widgets.markup import Markup, tag

PALETTE = ("#b98a55", "#7d93a3", "#e0c04a", "#4f9d69", "#d9742b", "#3a86b8", "#8a63ad", "#b8445c")
SPARE_COLOURS = ("#e58fc0", "#3ec7c2", "#a9cf4a", "#7a2e1d", "#2b3f8f")
"""Unlike any of the palette, for the sources of points that variants add."""
LOW = 5


class Chart(NamedTuple):
    name: str
    title: str
    prefix: str
    series: tuple[tuple[str, str], ...]
    """Each label with its colour."""
    of_seats: bool = False
    by_ratio: bool = False
    """On a logarithmic axis, where one dear good would flatten all the others."""
    from_zero: bool = False
    """It starts so low that an axis around its first values would show negative ones."""
    period: str = "turn"
    """What the game is counted in."""


def charts_of(game: Game, colours: Mapping[str, str], with_chances: bool) -> tuple[Chart, ...]:
    start = standings(game)[0]
    seats = tuple((name, SEAT_COLOURS[seat % len(SEAT_COLOURS)]) for seat, name in enumerate(game.players))

    def coloured(names: Mapping[str, int], added: Sequence[str] = ()) -> tuple[tuple[str, str], ...]:
        chosen = {**colours, **dict(zip(added, cycle(SPARE_COLOURS)))}
        paints = (chosen.get(name, PALETTE[n % len(PALETTE)]) for n, name in enumerate(names))
        return tuple(zip((name.replace("_", " ") for name in names), paints, strict=True))

    bars = by_source(game, start, start.scores[0]) if len(start.scores[0]) > 1 else {}
    own_sources = game.rules.plain.scores(game.state)[0]
    added_sources = [source for source in bars if source not in own_sources]
    totals = [sum(sources.values()) for sources in start.scores]
    cheapest, dearest = min(start.prices.values(), default=0), max(start.prices.values(), default=0)
    charts = [
        Chart("prices", "Market prices", "good", coloured(start.prices), by_ratio=0 < cheapest * 8 <= dearest),
        Chart("scores", "Scores, if the game ended there", "seat", seats, True, from_zero=max(totals) < LOW),
        Chart("sources", "What the scores are made of", "source", coloured(bars, added_sources)),
        Chart(
            "chances",
            "Chances of winning, estimated, in %",
            "seat",
            seats if with_chances and start.chances else (),
            True,
        ),
    ]
    for name, values in start.series.items():
        series = coloured(values) if isinstance(values, Mapping) else seats
        title = game.rules.chart_titles.get(name, name)
        charts.append(Chart(name, title, "line", series, series is seats, from_zero=True))
    return tuple(chart._replace(period=game.rules.period) for chart in charts if chart.series)


def chart_frames(charts: Sequence[Chart], players: Sequence[str]) -> Markup:
    """Titles and keys are markup and not bokeh's, which would read a name such as $$x$$ as mathematics."""
    letters = initials(players)
    seats = [tag("span", "clip", badge(seat, letters[seat]), name) for seat, name in enumerate(players)]
    keys = [seats if chart.of_seats else key(chart.series, lines=chart.name != "sources") for chart in charts]
    return tag("div", "tl-charts", [chart_frame(it.name, it.title, its) for it, its in zip(charts, keys, strict=True)])


@lru_cache(maxsize=32)
def chart_figures(charts: Sequence[Chart], players: Sequence[str]) -> dict[str, Any]:
    from bokeh.embed import json_item

    return {chart.name: json_item(_figure(chart, players)) for chart in charts}


def _figure(chart: Chart, players: Sequence[str]) -> Any:
    from bokeh.models import ColumnDataSource, Range1d

    if chart.name == "sources":
        return _by_source(chart.series, initials(players))
    plot = by_turn(
        chart.name, chart.prefix, chart.series, steps=not chart.of_seats, by_ratio=chart.by_ratio, period=chart.period
    )
    if chart.from_zero:
        plot.hspan([0, LOW], line_alpha=0)
    if chart.name == "chances":
        plot.y_range = Range1d(start=-4, end=104)
    if chart.name == "scores":
        marks = ColumnDataSource({"played": [], "label": [], "top": []}, name="milestones")
        plot.vspan("played", source=marks, line_color=GREY, line_alpha=0.5, level="underlay")
        look = {"text_color": GREY, "text_font_size": "0.8em", "text_align": "right", "text_baseline": "bottom"}
        plot.text("played", "top", text="label", source=marks, level="underlay", angle=90, angle_units="deg", **look)
    return plot


def _by_source(sources: Sequence[tuple[str, str]], letters: Sequence[str]) -> Any:
    from bokeh.models import ColumnDataSource, FixedTicker, HoverTool

    columns = [f"{name}{index}" for name in ("source", "left", "right") for index in range(len(sources))]
    columns += ["seat", "player", "total", "gained", "label", "room"]
    source = ColumnDataSource({column: [] for column in columns}, name="sources")
    plot = blank(x_axis_label="points", y_range=(len(letters) - 0.5, -0.5))
    plot.ygrid.visible = False
    plot.x_range.range_padding = 0.02
    plot.xaxis.ticker.min_interval = 1
    plot.yaxis[0].update(
        ticker=FixedTicker(ticks=list(range(len(letters)))), major_label_overrides=dict(enumerate(letters))
    )
    for n, (label, colour) in enumerate(sources):
        bar = plot.hbar("seat", 0.66, f"right{n}", f"left{n}", source=source, fill_color=colour, line_color="white")
        plot.add_tools(HoverTool(renderers=[bar], tooltips=[("player", "@player"), (label, f"@source{n}")]))
    plot.vspan([0], line_color=GREY)
    # bokeh's range takes no account of how wide a text is, so an unseen point keeps room for it.
    plot.scatter("room", "seat", source=source, alpha=0)
    plot.text(
        "gained",
        "seat",
        text="label",
        source=source,
        x_offset=5,
        text_baseline="middle",
        text_color=GREY,
        text_font_size="1em",
    )
    return plot
