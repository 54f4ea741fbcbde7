import pytest

CELL = '''
import games
from widgets import Table

class Loan(games.Variant):
    """Borrow 1000 for 30 points."""

    new_moves = ("borrow",)

    def after_move(self, state, played):
        if played.move == "borrow":
            played.give("cash", 1000)
            played.give("points", -30)

Table(games.new("navegador", 2, seed=1, variants=[Loan]))
'''


@pytest.mark.slow
def test_the_whole_cost_of_an_extra_move_is_in_sight(lab):
    choices = lab.run(CELL).locator(".tl-choices")
    cost = choices.get_by_text("+1000 Cruzados, −25 points").bounding_box()
    pane = choices.bounding_box()
    assert cost["x"] + cost["width"] <= pane["x"] + pane["width"]
