"""A first turn and examples of the rules, worked out by hand."""

import games
from tests.games.ships.positions import ana, goods, ledger, scene, vp


def test_a_first_turn():
    game = games.new("ships", players=2, seed=1)
    game.play("place with cube", "merchant 1", "trade tyre food")
    game.play("place with cube", "warship 1", "city knossos 1", "disc warehouse", "gold with free", "end")
    me = ana(game)
    assert (vp(me), goods(me), me["gold"], me["warehouse"]) == (5 + 3, {"food": 1}, 1, 4)
    assert (me["cubes"], me["spent_cubes"], me["free"]) == (9 - 2 - 1 + 1, 2, 1)
    assert (me["merchants"], me["warships"], game.to_move) == ([1], [1], 1)


def test_upgrading_costs_1_gold_with_a_merchant_cube_and_3_with_a_free_one():
    start = {"merchants": [1, 2], "gold": 4, "bank": 4}
    assert ana(scene("upgrade with cube", ana=start))["gold"] == 3
    assert ana(scene("upgrade with free", ana=start))["gold"] == 1


def test_the_oil_of_miletus():
    assert goods(ana(scene("place with cube", "merchant 1", "trade miletus oil"))) == {"oil": 1}


def test_spice_takes_a_second_cube_for_7_vp_and_a_gold():
    me = ana(scene("place with cube", "merchant 1", "trade rome spice", age=1, area=3))
    assert (me["cubes"], me["spice"], me["vp"]["spice"], me["gold"]) == (5, 1, 7, 1)


def test_a_warship_at_knossos():
    me = ana(scene("place with cube", "warship 1", "city knossos 1", "disc warehouse", ana={"goods": {"food": 1}}))
    assert (goods(me), me["warehouse"], me["cubes"]) == ({}, 4, 8)


def test_a_sale_of_11_gold_keeps_3_and_scores_4():
    game = scene("sell with cube", "sell all", ana={"bank": 4, "gold": 1, "goods": {"cloth": 2, "wine": 1}})
    assert (ana(game)["gold"], ana(game)["vp"]["gold"]) == (4, 4)
    assert ledger(game) == [
        ("sell.goods", "Ana sells 1 wine × 3 + 2 cloth × 4 = 11 gold."),
        ("store.bank", "The bank has room for 3 of the 11 gold; 8 make 4 VP."),
    ]


def test_leaving_area_3_scores_19():
    pieces = {"trades": ["rome food", "rome wine", "carthage oil"], "cities": ["rome 1", "rome 2"], "navigation": 2}
    game = scene("place with cube", "merchant 1", "trade london cloth", ana=pieces, age=1)
    assert ana(game)["vp"]["areas"] == 19
    sums = "Ana scores area 3: 3 cubes × 3 + 2 discs × 3 + 4 for cubes beside discs = 19 VP."
    assert ("area.score", sums) in ledger(game)


def test_three_cubes_and_two_discs_in_area_7_score_41():
    game = scene("end", "end", ana={"trades": ["world"] * 3, "cities": ["world"] * 2}, last_round=True)
    assert game.over
    assert game.scores() == [5 + 41, 5]
