"""Each house rule that makes a thing more or less useful changes what the bot thinks it is worth."""

import pytest

from games.navegador.judge.styles import BALANCED, Habits
from games.navegador.judge.values import Values
from tests.games.navegador.positions import scene

WORTHS = {
    "a sixth worker": lambda values, state: values.worker(6),
    "a fifth ship": lambda values, state: values.ship(5),
    "a lost ship": lambda values, state: values.lost_ship(),
    "a colony": lambda values, state: values.colony(state, "gold"),
    "a factory": lambda values, state: values.building(state, "gold"),
    "a church": lambda values, state: values.building(state, "church"),
    "a shipyard": lambda values, state: values.building(state, "shipyard"),
    "an explorer": lambda values, state: values.explorer(state.player),
}


@pytest.mark.parametrize(
    ("house_rules", "thing", "rises"),
    [
        ({"colony.workers": 3}, "a sixth worker", True),
        ({"buildings.church.workers": 8}, "a sixth worker", True),
        ({"workers.min": 0}, "a sixth worker", False),
        ({"explore.fleet": 3}, "a fifth ship", True),
        ({"explore.lost": 0}, "a fifth ship", False),
        ({"ships.price": 150}, "a lost ship", True),
        ({"market.step": 3}, "a colony", False),
        ({"market.step": 0}, "a factory", True),
        ({"end.region": "cabo"}, "a factory", False),
        ({"gallery.three": [0, 0, 0]}, "an explorer", False),
        ({"phase.opened_by": ["guine", "angola"]}, "a church", True),
        ({"ships.sale": 400}, "a shipyard", True),
    ],
    ids=str,
)
def test_a_house_rule_moves_a_worth_the_right_way(house_rules, thing, rises):
    usual, changed = (
        WORTHS[thing](Values(game.state, BALANCED, Habits()), game.state)
        for game in (scene(), scene(house_rules=house_rules))
    )
    assert changed > usual if rises else changed < usual
