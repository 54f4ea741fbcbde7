"""The numbers, house rules, edition files and the rulebook."""

import json

import pytest

import games
from games.navegador import FOLDER
from tests.games.navegador.positions import ana, offered, refusal, scene

RULES = {
    "setup": "player board",
    "turn": "order pass cash",
    "rondel": "first advance toll",
    "workers": "price limit",
    "ships": "price limit",
    "sailing": "range",
    "explore": "fleet danger reward once follow",
    "colony": "price ship workers",
    "build": "price workers",
    "market": "sell process orange once edge",
    "privilege": "take worker limit bonus",
    "phase": "advance gallery",
    "card": "use first_round expiry",
    "end": "trigger final_round",
    "score": "assets sheet king tie",
}


def test_the_rulebook_has_exactly_the_public_ids():
    assert list(games.rulebook("navegador")) == [f"{part}.{rule}" for part in RULES for rule in RULES[part].split()]


def test_every_rule_is_worded_and_the_rulings_are_marked():
    rulebook = games.rulebook("navegador")
    assert all(rule.title and rule.text.endswith(".") and "{" not in rule.text for rule in rulebook.values())
    rulings = {"turn.pass", "explore.follow", "card.use", "card.expiry", "end.final_round"}
    assert {rule.id for rule in rulebook.values() if rule.ruling} == rulings


def test_a_misspelt_rule():
    with pytest.raises(games.GameError, match=r"No rule 'rondel\.tol'\. Did you mean 'rondel\.toll'\?"):
        games.rulebook("navegador")["rondel.tol"]
    assert "rondel.tol" not in games.rulebook("navegador")


@pytest.mark.parametrize(
    ("key", "value", "origin"),
    [
        ("setup.cash", 200, "published"),
        ("regions.guine.borders", ["portugal"], "inferred"),
        ("regions.guine.tokens", 3, "unverified"),
        ("regions.timor.tokens", 2, "published"),
        ("gallery.four", [1, 2, 2], "unverified"),
        ("sailing.after_exploring", True, "ruling"),
    ],
)
def test_numbers_carry_their_origin(key, value, origin):
    edition = games.edition("navegador")
    assert (edition[key], edition.origin(key)) == (value, origin)


def test_the_edition_cannot_be_changed_through_what_it_hands_out():
    games.edition("navegador")["sailing.range"].clear()
    assert games.edition("navegador")["sailing"] == {"range": [1, 2, 3], "after_exploring": True}


def test_a_house_rule_changes_the_moves_the_reasons_and_the_rulebook_of_its_game_alone():
    game = scene(ana={"rondel": "sailing", "ships": {}}, house_rules={"rondel.free": 1})
    assert offered(game, "go") == ["go workers"]
    assert refusal(game, "go colony")[1].startswith("Colony is 3 fields ahead, and only 1 is free. That costs 2 ships")
    assert "beyond the first 1 costs" in game.rulebook["rondel.toll"].text
    assert (game.edition.origin("rondel.free"), game.edition.house_rules) == ("house rule", {"rondel.free": 1})
    assert scene().edition["rondel.free"] == 3


def test_a_switch_rewrites_its_rule():
    game = scene(house_rules={"sailing.after_exploring": False})
    assert game.rulebook["explore.follow"].text.startswith("Exploring ends the action.")


def test_a_faster_market():
    game = scene("go market1", "sell gold 2", ana={"colonies": {"gold": 2}}, house_rules={"market.step": 2})
    assert (game.position()["market"]["gold"], ana(game)["cash"]) == (8, 320)


def test_a_new_border_works_both_ways():
    house_rules = {"regions.bahia.borders": ["guine", "portugal"]}
    assert "explore bahia portugal portugal" in scene("go sailing", house_rules=house_rules).moves()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rules.toml", b"[setup]\ncash = 500\n"),
        ("rules.toml", b'"setup.cash" = 500'),
        ("rules.toml", "\ufeff# Inês's rule\r\nsetup.cash = 500\r\n".encode()),
        ("rules.toml", "# Inês's rule\nsetup.cash = 500".encode("cp1252")),
        ("rules.toml", "setup.cash\u00a0=\u00a0500".encode()),
        ("rules.toml", b"[setup]\ncash = 500\n[rondel]\n# free = 2\n"),
        ("rules.json", b'{"setup": {"cash": 500}}'),
        ("rules.txt", '{"Setup.Cash": "500"}'.encode("utf-16")),
    ],
)
@pytest.mark.parametrize("use", ["house_rules", "edition"])
def test_numbers_from_a_file(tmp_path, use, name, content):
    (tmp_path / name).write_bytes(content)
    game = games.new("navegador", **{use: tmp_path / name})
    assert (ana(game)["cash"], ana(game)["workers"], game.edition.origin("setup.cash")) == (500, 3, "house rule")


def test_the_games_own_edition_file_changes_nothing():
    game = games.new("navegador", edition=FOLDER / "edition.toml")
    assert game.edition.dump() == games.edition("navegador").dump()


def test_an_edition_file_gives_origins_and_house_rules_go_on_top(tmp_path):
    file = tmp_path / "my-box.json"
    file.write_text(json.dumps({"regions": {"guine": {"origin": "published", "tokens": 4}}, "setup": {"cash": 300}}))
    game = games.new("navegador", edition=file, house_rules={"setup.cash": 400})
    assert (game.view()["stacks"]["guine"], game.edition.origin("regions.guine.tokens")) == (4, "published")
    assert ana(game)["cash"] == 400


@pytest.mark.parametrize(
    ("house_rules", "message"),
    [
        ({"rondel.fre": 2}, "House rules: No key 'rondel.fre'. Did you mean 'rondel.free'?"),
        ({"rondel": 2}, "House rules: 'rondel' is a table. Name one of its keys, such as 'rondel.fields'."),
        ({"rondel.free": 2, "rondel": {"free": 1}}, "House rules: 'rondel.free' is given twice."),
        ({"rondel.free": "two"}, "The house rule rondel.free must be a whole number, not 'two'."),
        ({"sailing.after_exploring": 0}, "The house rule sailing.after_exploring must be true or false, not 0."),
        ({"sailing.range": 2}, "The house rule sailing.range must be a list, not 2."),
        ({"format": 2}, "The file of house rules was written by a newer Tabletop Lab (format 2). Upgrade to open it."),
        ({"rondel.free": 0}, "rondel.free must be from 1 to 8, not 0."),
        ({"score.cash_per_point": 0}, "score.cash_per_point must be from 1 to 100000, not 0."),
        ({"sailing.range": [1, 2]}, "sailing.range: the list has 2 entries, and needs 3."),
        ({"market.gold": [70, 60]}, "market.gold: the list has 2 entries, and needs 10."),
        ({"setup.workers": 10}, "setup.workers (10) can't be more than workers.max (9)."),
        ({"workers.min": 4}, "setup.workers (3) can't be less than workers.min (4)."),
        ({"ships.max": 2}, "explore.danger_fleet (3) can't be more than ships.max (2)."),
        ({"explore.lost": 3}, "explore.lost (3) can't be more than explore.fleet (2)."),
        ({"regions.cabo.borders": []}, "regions.cabo.borders: no way leads from Portugal to cabo."),
        ({"regions.rio.tokens": 6}, "tokens.sugar: the regions need 10 sugar tokens, and there are 9."),
        ({"privilege.limit": 4}, "sheet.colonies.bonus: the list has 3 entries, and needs 4 to 30."),
        (
            {"buildings.gold.for_sale": 7},
            "buildings.gold.prices has 6 prices, but buildings.gold.for_sale puts 7 on sale.",
        ),
        ({"end.region": "nagasky"}, "end.region: No region 'nagasky'. Did you mean 'nagasaki'?"),
    ],
)
def test_a_house_rule_that_is_mistyped_or_would_break_the_game(house_rules, message):
    with pytest.raises(games.GameError) as error:
        games.new("navegador", house_rules=house_rules)
    assert str(error.value) == message


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("rules.toml", " \n", "is empty"),
        ("rules.toml", "setup.cash = = 5", r"is not valid TOML: .*line 1"),
        ("rules.json", '{"setup.cash": 5,}', r"is not valid JSON: .*line 1"),
        ("rules.json", '{"setup.cash": 5, "setup.cash": 6}', "'setup.cash' is given twice"),
        ("rules.json", "[1]", "must hold a table"),
        ("rules.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=["empty", "toml", "json", "repeat", "list", "deep"],
)
def test_an_unreadable_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(games.GameError, match=f"The house rules file '{name}' .*{message}"):
        games.new("navegador", house_rules=tmp_path / name)
