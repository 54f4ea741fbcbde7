"""Positions that people type, and moves that they type."""

import pytest

import games
from tests.games.ships.positions import ana, scene, vp

PLACING = {"name": "place", "step": "space", "berth": {"age": 1, "role": "merchant"}}
PAYING = {"name": "card", "step": "price", "cube": "cube", "card": "tribute"}


def test_the_age_and_area_follow_from_the_ships_and_pieces():
    position = scene(ana={"warships": [6], "cities": ["london 2"]}).position()
    assert (position["age"], position["area"]) == (6, 4)
    assert [games.edition("ships")[f"cards.{card}.deck"] for card in position["display"]] == ["sail"] * 12


def test_a_score_is_one_number_or_a_table_by_source():
    assert vp(ana(scene(ana={"vp": 40}))) == 40
    assert vp(ana(scene(ana={"vp": {"spice": 14}}))) == 19


def test_a_held_card_leaves_the_display():
    assert scene(ana={"cards": ["tribute"]}, display=["tribute", "ram"]).position()["display"] == ["ram"]


def test_a_position_may_stop_in_an_action():
    game = scene("trade tyre food", action=PLACING)
    assert ana(game)["merchants"] == [1]


def test_the_card_being_paid_for_has_left_the_display_and_is_the_card_of_the_turn():
    game = scene("pay 0 wine", action=PAYING, display=["tribute", "currency"])
    assert (ana(game)["cards"], game.position()["display"]) == (["tribute"], ["currency"])
    assert "card with cube" not in game.moves()


def test_a_position_may_stop_after_a_card_has_ended_its_own_era():
    """Six ships make age 5 free. A full bank leaves Miletus's gold over, with Ram still in use."""
    fleet = {"merchants": [4] * 3, "gold": 2, "goods": {"wine": 1}}
    moves = ("card with cube", "take ram", "pay 1 wine", "warship 5", "city miletus 1", "disc warehouse")
    position = scene(*moves, ana=fleet, rui={"merchants": [4] * 3}, display=["ram"]).position()
    assert (position["age"], position["action"]["card"], position["action"]["step"]) == (5, "ram", "round")
    assert games.new("ships", 2, position=position).position() == position


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ({"ana": {"gold": 3}}, "3 gold don't fit in 2 open spaces"),
        ({"ana": {"goods": {"oil": 4}}}, "4 goods don't fit in 3 open spaces"),
        ({"ana": {"goods": {"oil": 9}, "warehouse": 9}}, "they hold 9 oil, and the game has 8"),
        ({"ana": {"cubes": 19}}, "that makes 21 merchant cubes"),
        ({"ana": {"merchants": [1] * 7}}, "7 ships of the galley era"),
        ({"ana": {"merchants": [12]}}, "from 1 to 11"),
        ({"ana": {"trades": ["tyre fod"]}}, "Did you mean 'tyre food'"),
        ({"ana": {"cities": ["tyre"]}, "rui": {"cities": ["tyre 1"]}}, "2 pieces are on 'tyre 1'"),
        ({"ana": {"cards": ["currency"], "merchants": [5]}}, "a galley card, and this is the sail era"),
        ({"ana": {"cards": ["tribute"]}, "rui": {"cards": ["tribute"]}}, "two players hold 'tribute'"),
        ({"display": ["compass"]}, "a sail card, and this is the galley era"),
        ({"action": {"name": "place", "step": "spice"}}, "Did you mean 'space'"),
        ({"action": {"name": "place", "step": "space"}}, "needs 'berth'"),
        ({"action": {"name": "gold", "step": "sell"}}, "'gold' has no step 'sell'"),
        ({"action": {"name": "remove", "step": "remove"}}, "could not be finished"),
        ({"action": PLACING | {"berth": {"age": 3, "role": "merchant"}}}, "no game could have reached it"),
        ({"action": PLACING | {"name": "upgrade"}}, "'ship' names the ship of an upgrade"),
        ({"action": PLACING, "to_move": None}, "no action is under way"),
        ({"action": PAYING | {"card": "marine_insurance"}}, "a sail card, and this is the galley era"),
        ({"action": PAYING, "rui": {"cards": ["tribute"]}}, "nobody can hold it too"),
        ({"action": {"name": "play", "step": "berth", "card": "tribute"}}, "has no step"),
    ],
)
def test_an_impossible_position_is_refused(position, complaint):
    with pytest.raises(games.GameError, match=complaint):
        scene(**position)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("  PLACE   cube", "place with cube"),
        ("upgrade with free cube", "upgrade with free"),
        ("sell free", "sell with free"),
        ("sell oil", "sell oil"),
        ("sell with oil", "sell with oil"),
        ("take Greek Empire", "take greek_empire"),
        ("trade South America gold", "trade south_america gold"),
        ("trade Rest of the World wine", "trade world wine"),
        ("city Knossos", "city knossos 1"),
        ("pay gold", "pay 0 wine"),
        ("Pay navigation", "pay 0 metal"),
        ("from area 3", "from area 3"),
        ("recall world", "recall world"),
    ],
)
def test_typed_moves(typed, move):
    game = scene()
    assert game.rules.parse(game.state, typed) == [move]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("", "No move ''"),
        ("plaec with cube", "Did you mean 'place'"),
        ("place", "lacks its cube. Write it like 'place with cube'"),
        ("trade tyer food", "Did you mean 'tyre'"),
        ("take greek empyre", "Did you mean 'greek_empire'"),
        ("city rome", "lacks its city number"),
        ("merchant 12", "The age must be from 1 to 11"),
        ("pay -1 wine", "The number must be from 0"),
        ("end now", "too many words"),
    ],
)
def test_unreadable_moves(typed, complaint):
    with pytest.raises(games.UnreadableMove, match=complaint):
        scene().play(typed)
