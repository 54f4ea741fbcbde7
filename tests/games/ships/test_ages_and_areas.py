"""New ages, new areas and the end."""

import pytest

from tests.games.ships.positions import ana, goods, ledger, offered, refusal, rui, scene, step, vp


def opening(age, **scenery):
    return scene("place with cube", f"merchant {age}", "trade tyre cloth", **scenery)


@pytest.mark.parametrize(("mine", "theirs", "paid"), [(0, 1, 4), (1, 2, 2), (2, 3, 0), (3, 4, 0)])
def test_every_ship_in_the_age_before_takes_1_off(mine, theirs, paid):
    game = opening(2, ana={"merchants": [1] * mine, "navigation": 9}, rui={"warships": [1] * theirs})
    assert ana(game)["navigation"] == 9 - paid


def test_only_the_first_ship_pays_and_earns():
    game = opening(2, ana={"navigation": 9}, rui={"merchants": [2]})
    assert (ana(game)["navigation"], vp(ana(game))) == (9, 5)


@pytest.mark.parametrize(("seats", "age", "area"), [(2, 4, 4), (3, 7, 5), (4, 9, 7)])
def test_the_surcharge_comes_before_the_discount_and_spares_age_1(seats, age, area):
    game = scene("place with cube", "merchant 1", "trade tyre cloth", ana={"navigation": 20}, seats=seats)
    assert (ana(game)["navigation"], ana(game)["vp"]["ages"]) == (20, 3)
    game.play("place with cube", "merchant 2", "trade rome food")
    assert ana(game)["navigation"] == 20 - age - area


def test_old_ships_cost_their_owners():
    game = opening(
        4, ana={"merchants": [2, 3], "navigation": 4}, rui={"merchants": [1, 2], "warships": [1, 2], "vp": 2}
    )
    assert (vp(ana(game)), ana(game)["merchants"]) == (5 + 3 - 1, [2, 3, 4])
    assert (vp(rui(game)), rui(game)["merchants"], rui(game)["warships"]) == (2 - 6, [2], [2])
    assert ledger(game)[4:6] == [
        ("age.obsolete", "Rui has 4 old ships and loses 2 + 2 + 1 + 1 = 6 VP."),
        ("age.obsolete", "Rui takes back 2 ships from age 1."),
    ]


@pytest.mark.parametrize(("age", "era", "held"), [(5, "sail", "homeward_wind"), (9, "steam", "trade_winds")])
def test_a_new_era_sweeps_the_cards_away_and_deals_12_to_take_at_once(age, era, held):
    game = opening(age, ana={"merchants": [age - 1], "navigation": 9}, rui={"cards": [held]})
    display = game.position()["display"]
    assert rui(game)["cards"] == []
    assert [game.edition[f"cards.{card}.deck"] for card in set(display)] == [era] * 12
    assert "card with cube" in game.moves()


def test_the_new_deck_is_hidden_until_its_era():
    before = scene("place with cube", "merchant 5", ana={"merchants": [4], "navigation": 9})
    forks = [before.fork(seed) for seed in (1, 2)]
    assert forks[0].view(0) == forks[1].view(0)
    for fork in forks:
        fork.play("trade tyre cloth")
    assert forks[0].view(0)["display"] != forks[1].view(0)["display"]


def test_areas_open_in_order_and_close_for_good():
    game = scene("place with cube", "merchant 1", ana={"navigation": 20}, area=3)
    assert refusal(game, "trade london food") == (
        "area.order",
        "Area 4 can be entered only while area 3 holds a piece, and it holds none.",
    )
    assert refusal(game, "trade tyre food")[1] == "Tyre is in area 2, which is closed: play has moved on to area 3."
    game = scene("place with cube", "merchant 1", ana={"navigation": 20}, rui={"cities": ["rome 2"]})
    assert "trade london food" in game.moves()
    assert refusal(game, "trade boston food")[0] == "area.order"


@pytest.mark.parametrize(("discount", "paid"), [("own", 3), ("all", 1)])
def test_discs_in_the_area_left_make_the_next_cheaper(discount, paid):
    mine, theirs = {"cities": ["tyre", "rome 1"], "navigation": 4}, {"cities": ["rome 2", "carthage"]}
    game = scene(
        "place with cube",
        "merchant 1",
        "trade london food",
        ana=mine,
        rui=theirs,
        house_rules={"area.discount": discount},
    )
    assert (ana(game)["navigation"], game.position()["area"]) == (4 - paid, 4)


def test_an_area_never_costs_less_than_nothing():
    cities = ["syracuse", "carthage", "rome 1", "rome 2", "massalia"]
    game = scene("place with cube", "merchant 1", "trade london food", ana={"cities": cities})
    assert ledger(game)[0] == ("area.cost", "Opening area 4 costs 4 − 5 discs, so 0 navigation.")
    assert ana(game)["navigation"] == 0


def test_an_age_and_an_area_are_both_paid():
    game = scene("place with cube", "merchant 2", ana={"merchants": [1], "trades": ["tyre food"], "navigation": 7})
    assert refusal(game, "trade rome food") == (
        "area.cost",
        "Opening area 3 costs 4 navigation on top of 4 for age 2, and Ana has 7 navigation.",
    )


def test_a_disc_scores_only_its_owners_cubes_and_an_area_only_once():
    mine = {"trades": ["tyre food", "miletus oil"], "navigation": 8}
    theirs = {"trades": ["tyre cloth"], "cities": ["tyre", "miletus"]}
    game = scene("place with cube", "merchant 1", "trade rome wine", ana=mine, rui=theirs)
    assert (ana(game)["vp"]["areas"], rui(game)["vp"]["areas"]) == (4, 2 + 3 + 2)
    game.play("place with cube", "merchant 1", "trade london metal")
    assert (ana(game)["vp"]["areas"], rui(game)["vp"]["areas"], rui(game)["trades"]) == (4 + 3, 7, ["tyre cloth"])


def test_the_area_is_scored_after_the_goods_are_settled():
    mine = {"trades": ["tyre food"], "navigation": 4, "industry": 1}
    game = scene("place with cube", "merchant 1", "trade rome wine", ana=mine)
    assert (step(game), ana(game)["vp"]["areas"], game.scores()[0]) == ("industry", 0, 5 + 3 + 2 + 3 + 1)
    game.play("industry no")
    assert ana(game)["vp"]["areas"] == 2


def test_area_7_never_fills_and_gives_one_good():
    game = scene("place with cube", "merchant 1", ana={"industry": 1}, rui={"trades": ["world"] * 9})
    assert offered(game, "trade") == [f"trade world {good}" for good in ("cloth", "food", "metal", "wine")]
    assert refusal(game, "trade world oil")[0] == "area.seven"
    game.play("trade world food", "industry yes")
    assert (goods(ana(game)), ana(game)["trades"]) == ({"food": 2}, ["world"])
    game.play("place with cube", "warship 1", "city world 1", "disc bank")
    assert ana(game)["vp"]["cities"] == 6


def test_the_fifth_ship_in_age_11_makes_this_round_the_last():
    players = [{"merchants": [11, 11]}, {"warships": [11, 11]}]
    game = scene("place with cube", "merchant 11", "trade tyre cloth", players=players, to_move=1, seats=3)
    assert ("end.trigger", "Age 11 now holds 5 ships, so this round is the last.") in ledger(game)
    game.play("remove with cube", "ship 11 merchant", "end")
    assert (game.over, game.to_move) == (False, 2)
    game.play("end")
    assert (game.over, game.moves(), game.rules.ending(game.state)) == (True, [], "ships")
    assert refusal(game, "end") == ("end.trigger", "The game is over.")


def test_four_ships_are_not_enough():
    assert not scene("end", "end", ana={"merchants": [11] * 4}).over


def test_the_game_stops_after_round_200():
    game = scene("end", "end", "end", round=199)
    assert not game.over
    game.play("end")
    assert (game.over, game.rules.ending(game.state), ledger(game)[1][0]) == (True, "rounds", "end.limit")


def test_the_last_area_and_the_last_gold():
    mine = {"trades": ["tyre food", "london food"], "gold": 2, "goods": {"cloth": 1, "metal": 1}}
    game = scene("end", "end", ana=mine, last_round=True)
    assert (game.scores(), game.winners()) == ([5 + 4 + 4, 5], [0])
    assert ("end.gold", "Ana cashes in: (2 gold + 7 for goods) ÷ 2 gives 4 VP.") in ledger(game)
    sheet = {line.source: line[1:] for line in game.score_sheet()[0]}
    assert sheet["areas"] == ("0 scored + 4 for area 4", 4)


def test_a_tie_is_shared():
    game = scene("end", "end", ana={"vp": 4, "gold": 2}, last_round=True)
    assert game.winners() == [0, 1]
    assert ledger(game)[-1] == ("end.tie", "Rui shares the win with 5 VP.")
