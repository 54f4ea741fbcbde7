"""The lab in JupyterLab."""

import pytest
from playwright.sync_api import expect

from games import Move
from tests.browser.playing import play

TABLE = """
import games
from games import lab
from widgets import HouseRules, Table
position = {"final_turns": 2, "players": [{"rondel": "colony", "cash": 0, "churches": 6}]}
Table(games.new("navegador", 2, seed=1, position=position), bots={1: "search"}, pace=0)
"""
CELL_BOT = """
class Eager:
    name = "$$x$$"
    def decide(self, seat):
        return seat.moves[0]
lab.compare("navegador", Eager(), "greedy", n=4, seed=1, workers=2)
"""


@pytest.mark.slow
def test_a_hint_a_review_a_form_and_an_answer(lab):
    widgets = lab.run(TABLE, 'HouseRules("navegador")', CELL_BOT).locator(".tl")
    table, form, answer = (widgets.nth(place) for place in range(3))

    table.get_by_role("button", name="Hint").click()
    expect(table.locator(".tl-coach")).to_contain_text("Privilege for churches")
    for move in (Move("go", "ships"), Move("done")):
        play(table, move)
    table.get_by_role("button", name="Review Ana's game").click()
    table.get_by_role("button", name="Find a better turn").click()
    expect(table.locator(".tl-coach")).to_contain_text("Find a better turn than this one")
    for move in (Move("go", "privilege"), Move("privilege", "churches")):
        play(table, move)
    expect(table.locator(".verdict")).to_contain_text("That is better.")

    cash = form.get_by_label("Cash at the start")
    cash.clear()
    cash.press_sequentially("35x")
    expect(form.locator(".why")).to_contain_text("must be a whole number, not '35x'")
    cash.press("Backspace")
    cash.press("0")
    form.get_by_label("Recovery").check()
    expect(form.locator(".tl-code")).to_contain_text('house_rules={"setup.cash": 350}, variants=["recovery"])')

    for shown in (answer, None):
        shown = shown or lab.reload().locator(".tl").nth(2)
        shown.scroll_into_view_if_needed()
        expect(shown.locator(".tl-result")).to_contain_text("with $$x$$")
        expect(shown.locator("[data-plotted] canvas").first).to_be_visible()
        expect(shown.locator("[data-plotted]")).to_have_count(2)


@pytest.mark.slow
def test_a_number_is_searched_for_and_changed_and_a_tab_ends_the_search(lab):
    form = lab.run('from widgets import HouseRules\nHouseRules("navegador")').locator(".tl")
    search = form.get_by_label("Find a number")
    search.press_sequentially("cost of churches")
    search.press("Enter")
    expect(form.get_by_label("Cash at the start")).to_have_count(0)
    form.get_by_label("Church prices").fill("5")
    expect(form.locator(".why")).to_contain_text("has 1 prices")
    expect(search).to_have_value("cost of churches")

    form.get_by_role("button", name="setup", exact=True).click()
    expect(form.get_by_label("Cash at the start")).to_be_visible()
    expect(search).to_have_value("")
