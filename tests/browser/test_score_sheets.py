"""The final score sheet on a small laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import lab_on

pytestmark = pytest.mark.slow

CELL = """
import games
from games import bots
from widgets import Table
names = ["Margarida", "Bartolomeu", "Inês", "Christopher", "Wolfgang"][:{players}]
game = bots.play_out(games.new("{name}", names, seed=1))
panes = ["prompt", "board", "players", "choices", "timeline"]
Table(game, bots=dict.fromkeys(range(1, {players}), "greedy"), panes=panes)
"""
GAMES = {"navegador": 5, "ships": 3, "resource_hog": 4, "sea_battle": 2}
IS_CUT = "it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1"
IS_IN_ITS_BOX = """it => {
  const [own, box] = [it, it.closest("[role=dialog]")].map((each) => each.getBoundingClientRect());
  return own.top >= box.top && own.bottom <= box.bottom && own.left >= box.left && own.right <= box.right;
}"""


@pytest.fixture(scope="module")
def notebook(browser, server):
    with lab_on(browser, server) as lab:
        yield lab.run(*(CELL.format(name=name, players=players) for name, players in GAMES.items()))


@pytest.mark.parametrize(("width", "height", "file_browser"), [(1280, 800, True), (390, 800, False)])
def test_names_are_whole_and_review_is_in_sight(notebook, width, height, file_browser):
    page = notebook.page
    if page.locator("#filebrowser").is_visible() != file_browser:
        page.locator('.jp-SideBar [data-id="filebrowser"]').click()
    expect(page.locator("#filebrowser")).to_be_visible(visible=file_browser)
    page.set_viewport_size({"width": width, "height": height})
    for index, name in enumerate(GAMES):
        cell = notebook.locator(".jp-CodeCell").nth(index)
        cell.scroll_into_view_if_needed()
        sheet = cell.locator("[role=dialog]")
        sheet.scroll_into_view_if_needed()
        names = sheet.locator("thead .name")
        expect(names).to_have_count(GAMES[name])
        assert [each.inner_text() for each in names.all() if each.evaluate(IS_CUT)] == [], name
        assert sheet.locator("tfoot").evaluate(IS_IN_ITS_BOX), name
        assert names.last.evaluate(IS_IN_ITS_BOX), name
        assert sheet.get_by_role("button", name="Review Margarida's game").evaluate(IS_IN_ITS_BOX), name
