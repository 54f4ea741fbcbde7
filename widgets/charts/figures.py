"""A game's three charts, empty of data."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from games import Game
from games.core.series import standings
from widgets.boards.shapes import SEAT_COLOURS, badge, initials
from widgets.charts.plots import GREY, blank, by_turn, chart_frame, key
from widgets.markup import Markup, tag

PALETTE = ("#b98a55", "#7d93a3", "#e0c04a", "#4f9d69", "#d9742b", "#3a86b8", "#8a63ad", "#b8445c")


def chart_frames(game: Game, colours: Mapping[str, str]) -> Markup:
    """Titles and keys are markup and not bokeh's, which would read a name such as $$x$$ as mathematics."""
    goods, sources = _series(game, colours)
    letters = initials(game.players)
    players = [tag("span", "clip", badge(seat, letters[seat]), name) for seat, name in enumerate(game.players)]
    return tag(
        "div",
        "tl-charts",
        goods and chart_frame("prices", "Market prices", key(goods, lines=True)),
        chart_frame("scores", "Scores, if the game ended there", players),
        chart_frame("sources", "What the scores are made of", key(sources, lines=False)),
    )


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
    figures = {"scores": by_turn("scores", "seat", seats), "sources": _by_source(sources, initials(players))}
    if goods:
        figures["prices"] = by_turn("prices", "good", goods, steps=True)
    return {name: json_item(figure) for name, figure in figures.items()}


def _by_source(sources: Sequence[tuple[str, str]], letters: Sequence[str]) -> Any:
    from bokeh.models import ColumnDataSource, FixedTicker, HoverTool

    columns = [f"source{index}" for index in range(len(sources))]
    source = ColumnDataSource({column: [] for column in ("seat", "player", "total", *columns)}, name="sources")
    plot = blank(x_axis_label="points", y_range=(len(letters) - 0.5, -0.5))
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
