"""A board that someone else wrote, at our table."""

import pytest
from playwright.sync_api import expect

TABLE = """
import dataclasses, games, widgets
from widgets.boards import Board, Choice

class Wordy(Board):
    def choices(self, scene):
        return [Choice("Guess", "about −1 to +14 coins, −1 to +14 points", scene.click(scene.moves[0]))] * 2

game = games.new("navegador")
game.spec = dataclasses.replace(game.spec, board=Wordy)
widgets.Table(game)
"""


@pytest.mark.slow
def test_a_long_detail_stays_inside_its_button(lab):
    buttons = lab.run(TABLE).locator(".tl-choices .choice")
    expect(buttons).to_have_count(2)
    assert buttons.evaluate_all("all => all.map(button => button.scrollWidth - button.clientWidth)") == [0, 0]
