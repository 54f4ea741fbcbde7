"""A board looks the same whatever other games are open in the page."""

import pytest

import games
from games import bots
from widgets import Table

pytestmark = pytest.mark.slow

LOOKS = """table => [...table.querySelectorAll(".tl-art *")].map((shape) => {
    const { fill, stroke, opacity, filter, color, fontSize } = getComputedStyle(shape);
    return [shape.getAttribute("class"), fill, stroke, opacity, filter, color, fontSize].join();
})"""


def drawn(name):
    game, bot = games.new(name, 2, seed=1), bots.new("greedy", seed=1)
    for _ in range(30):
        game.play(bot.choose(game))
    table = Table(game, panes=["board", "players"])
    html = f'<div class="tl" id="{name}">{table.frame}<div>{table.pane_board}{table.pane_players}</div></div>'
    table.close()
    return html


def test_one_games_style_sheet_does_not_reach_another_board(browser):
    tables = {name: drawn(name) for name in ("navegador", "ships", "resource_hog", "sea_battle")}
    with browser.new_page() as page:
        page.set_content("".join(tables.values()))
        together = {name: page.locator(f"#{name}").evaluate(LOOKS) for name in tables}
        for name, html in tables.items():
            page.set_content(html)
            assert set(page.locator(f"#{name}").evaluate(LOOKS)) == set(together[name]), name
            if name == "ships":
                assert page.locator(".of-sail .deep").evaluate("it => getComputedStyle(it).fill") == "rgb(51, 111, 150)"
