"""A game night in the browser: typing in a real game, and reading the player aid on a phone."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("way", ["Escape", "Close"])
def test_closing_the_dialog_keeps_a_typed_transcript(lab, way):
    notebook = lab.run("import games\nfrom widgets import Table\nTable(games.new('navegador', 2, seed=1))")
    notebook.get_by_role("button", name="Open", exact=True).click()
    notebook.get_by_text("Type in a game from a real table").click()
    field = notebook.get_by_label("Transcript", exact=True)
    field.press("Control+End")
    field.press_sequentially("Ana: go ships")
    if way == "Escape":
        field.press("Escape")
    else:
        notebook.get_by_role("button", name="Close").click()
    expect(field).to_have_count(0)
    notebook.get_by_role("button", name="Open", exact=True).press("Enter")
    expect(field).to_have_value("game: navegador\nplayers: Ana, Rui\n\nAna: go ships")
    notebook.get_by_role("button", name="Open it").click()
    expect(notebook.locator('[data-move="launch 1"]').first).to_be_visible()


def test_typing_replaces_the_name_that_save_suggests(lab):
    notebook = lab.run("import games\nfrom widgets import Table\nTable(games.new('navegador', 2, seed=1))")
    notebook.get_by_role("button", name="Save", exact=True).click()
    expect(notebook.get_by_label("Name of the save")).to_be_focused()
    lab.page.keyboard.type("mine\n")
    expect(notebook.get_by_text("Saved as saves/mine.json.")).to_be_visible()


def test_the_player_aid_fits_a_phone(lab):
    aid = lab.run("from widgets import PlayerAid\nPlayerAid('navegador')").locator(".tl-aid")
    expect(aid).to_be_visible()
    lab.page.set_viewport_size({"width": 390, "height": 800})
    lab.page.wait_for_function(
        "aid => aid.clientWidth < 390 && aid.scrollWidth <= aid.clientWidth", arg=aid.element_handle()
    )
