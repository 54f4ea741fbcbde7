"""Workers, ships, colonies, buildings and privileges."""

import pytest

from tests.games.navegador.positions import ATLANTIC, ana, ledger, offered, refusal, scene


def test_the_price_of_workers_shows_its_sum():
    game = scene("go workers", "recruit 3", phase=2, ana={"churches": 2, "cash": 300})
    assert ledger(game) == [("workers.price", "Ana recruits 3 workers: 2 at 50 + 1 at 200 = 300.")]


def test_every_number_of_workers_that_can_be_paid_for_is_a_move():
    game = scene("go workers", ana={"cash": 250})
    assert offered(game, "recruit") == ["recruit 1", "recruit 2", "recruit 3"]
    assert refusal(game, "recruit 4") == (
        "turn.cash",
        "4 workers (1 at 50 + 3 at 100) would cost 350, and Ana has 250.",
    )


def test_dear_workers_stop_at_nine():
    game = scene("go workers", ana={"cash": 2000, "workers": 7})
    assert refusal(game, "recruit 3") == (
        "workers.limit",
        "With 7 of 9 workers and 1 church, Ana can recruit at most 2, not 3.",
    )


def test_workers_beyond_the_ninth_are_sold_on():
    game = scene("go workers", "recruit 3", ana={"workers": 8, "churches": 3, "cash": 150})
    assert ledger(game) == [
        ("workers.price", "Ana recruits 3 workers: 3 at 50 = 150."),
        ("workers.limit", "There is room for 9, so Ana sells on 2 workers at 100 = 200."),
    ]


@pytest.mark.parametrize(("field", "move"), [("workers", "recruit 2"), ("ships", "launch 2")])
def test_what_is_sold_on_must_be_paid_for_first(field, move):
    full = {"workers": 9, "ships": {"portugal": 7}, "churches": 2, "shipyards": 2, "cash": 90}
    assert refusal(scene(f"go {field}", ana=full), move)[0] == "turn.cash"


def test_ships_anywhere_count_towards_the_seven():
    fleet = {"ships": {"guine": 3, "rio": 3}, "shipyards": 2, "cash": 900}
    game = scene("go ships", ana=fleet, explored=ATLANTIC)
    assert refusal(game, "launch 3") == (
        "ships.limit",
        "With 6 of 7 ships and 2 shipyards, Ana can launch at most 2, not 3.",
    )
    game.play("launch 2")
    assert ledger(game) == [
        ("ships.price", "Ana launches 2 ships: 2 at 50 = 100."),
        ("ships.limit", "There is room for 7, so Ana sells on 1 ship at 100 = 100."),
    ]
    assert (ana(game)["ships"], ana(game)["cash"]) == ({"portugal": 1, "guine": 3, "rio": 3}, 900)


def test_an_extra_ship_costs_300_in_phase_three():
    assert ana(scene("go ships", "launch 2", phase=3, ana={"cash": 350}))["cash"] == 0


def founding(*moves, **player):
    ships = {"portugal": 1, "guine": 1, "bahia": 2, "rio": 1}
    stacks = {"guine": [80, 120], "bahia": [60, 100], "rio": [], "angola": [50]}
    return scene("go colony", *moves, ana={"ships": ships} | player, stacks=stacks, explored=ATLANTIC)


def test_a_colony_takes_the_cheapest_token_and_keeps_ship_and_workers():
    game = founding("found bahia")
    assert ledger(game) == [("colony.price", "Ana founds a sugar colony in Bahia for 60.")]
    assert game.position()["stacks"]["bahia"] == [100]
    assert (ana(game)["cash"], ana(game)["workers"], ana(game)["ships"]["bahia"]) == (140, 3, 2)


@pytest.mark.parametrize(
    ("player", "move", "rule", "reason"),
    [
        ({}, "found portugal", "colony.price", "Portugal is home, and has no colonies."),
        ({}, "found rio", "colony.price", "Rio de Janeiro has no colony tokens left."),
        ({}, "found goa", "colony.price", "Goa is unexplored, so its tokens are still face down."),
        ({}, "found angola", "colony.ship", "A colony in Angola needs a ship there, and Ana has none."),
        ({"workers": 4}, "found guine", "colony.ship", "A second colony in Guiné needs 2 ships there, and Ana has 1."),
        ({}, "found bahia", "colony.workers", "A second colony needs 4 workers, and Ana has 3."),
        (
            {"workers": 4, "cash": 130},
            "found bahia",
            "turn.cash",
            "The cheapest colony in Bahia would cost 60, and Ana has 50.",
        ),
    ],
)
def test_refused_colonies(player, move, rule, reason):
    assert refusal(founding("found guine", **player), move) == (rule, reason)


def test_ships_and_workers_are_free_again_in_the_next_colony_action():
    game = founding("found guine", "done", "go ships", "done", "go ships", "done", ships={"guine": 6})
    game.play("go colony", *["scrap guine"] * 5, "found guine")
    assert (ana(game)["colonies"]["gold"], ana(game)["cash"]) == (2, 0)


@pytest.mark.parametrize(
    ("building", "seats", "prices"),
    [
        ("spice", 4, [50, 70, 100, 130, 160, 200]),
        ("shipyard", 2, [100, 150, 200, 250, 300, 350, 400, 450]),
        ("shipyard", 5, [100, 150, 200, 250, 300]),
        ("church", 2, [150, 200, 250, 300, 350, 400, 450, 500]),
        ("church", 4, [150, 200, 250, 300, 350, 400]),
    ],
)
def test_a_row_sells_cheapest_first_and_leaves_out_the_dearest(building, seats, prices):
    for sold, price in enumerate(prices):
        left = {building: len(prices) - sold}
        game = scene("go buildings", f"build {building}", seats=seats, buildings=left, ana={"cash": 500, "workers": 5})
        assert ana(game)["cash"] == 500 - price


def test_nine_workers_put_up_a_church_and_a_shipyard():
    game = scene("go buildings", "build church", "build shipyard", ana={"cash": 400, "workers": 9})
    assert ledger(game) == [("build.price", "Ana builds a shipyard for 100.")]
    assert refusal(game, "build gold") == (
        "build.workers",
        "A gold factory needs 3 workers besides the 9 already at work, and Ana has 9 in all.",
    )


@pytest.mark.parametrize(
    ("move", "rule", "reason"),
    [
        ("build gold", "build.price", "Every gold factory has been sold."),
        ("build church", "build.workers", "A church needs 5 workers, and Ana has 4."),
        ("build shipyard", "turn.cash", "The cheapest shipyard would cost 100, and Ana has 90."),
    ],
)
def test_refused_buildings(move, rule, reason):
    game = scene("go buildings", buildings={"gold": 0}, ana={"cash": 90, "workers": 4})
    assert refusal(game, move) == (rule, reason)


@pytest.mark.parametrize(
    ("column", "bonuses"),
    [
        ("colonies", [60, 40, 20]),
        ("factories", [60, 40, 20]),
        ("explorers", [60, 40, 20]),
        ("shipyards", [100, 80, 60]),
        ("churches", [100, 80, 60]),
    ],
)
def test_the_bonus_of_each_slot_for_two_items(column, bonuses):
    two_of_each = {"colonies": {"gold": 2}, "factories": {"gold": 1}, "explorers": 2, "shipyards": 2, "churches": 2}
    for held, bonus in enumerate(bonuses):
        game = scene("go privilege", f"privilege {column}", ana=two_of_each | {"privileges": {column: held}})
        assert ana(game)["cash"] == 200 + bonus


def test_a_privilege_for_nothing_pays_nothing_and_ends_the_turn():
    game = scene("go privilege", "privilege explorers")
    assert ledger(game) == [
        ("privilege.take", "Ana gives up a worker for a first privilege for explorers."),
        ("privilege.bonus", "The bank pays 30 × 0 explorers = 0."),
    ]
    assert (ana(game)["workers"], game.to_move) == (2, 1)


@pytest.mark.parametrize(
    ("player", "rule", "reason"),
    [
        ({"workers": 2}, "privilege.worker", "A privilege costs a worker, and Ana has only the 2 that must be kept."),
        (
            {"privileges": {"colonies": 3}},
            "privilege.limit",
            "Ana has 3 privileges for colonies already, which fills the column.",
        ),
    ],
)
def test_refused_privileges(player, rule, reason):
    assert refusal(scene("go privilege", ana=player), "privilege colonies") == (rule, reason)


def test_the_gallery_runs_out():
    game = scene("go privilege", "privilege churches", "go privilege")
    assert refusal(game, "privilege churches") == ("privilege.take", "The gallery has no privilege for churches left.")
