"""House rules, an owner's own edition, and what the rulebook says about whose numbers these are."""

import re
import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import games
from games import bots, ships
from games.core import registry
from games.testing import check_contract
from tests.games.ships.positions import ana, goods, offered, scene

OTHER = Path(__file__).with_name("other-edition.toml")
EDITION = games.edition("ships")
ATHENS = {"name": "Athens", "area": 2, "at": [38.0, 23.7], "boxes": ["oil"], "city1": {"vp": 0}}
SHIELD = {"name": "Ship Sheds", "deck": "galley", "effect": {"kind": "shield"}}


def test_another_edition_has_its_own_map_cards_and_costs():
    game = games.new("ships", players=2, seed=1, edition=OTHER, position={"players": [{"gold": 2}]})
    assert game.position()["display"] == ["currency", "salt_tax", "sea_peoples"]
    game.play("place with cube", "merchant 1")
    assert offered(game, "trade") == [
        *("trade athens food", "trade athens gold", "trade athens oil"),
        *("trade miletus oil", "trade rhodes food", "trade rhodes wine"),
    ]
    with pytest.raises(games.UnreadableMove, match="No location 'tyre'"):
        game.play("trade tyre food")
    game.play("trade Athens oil", "card with cube", "take Currency", "good food", "good food", "good cloth")
    assert (ana(game)["gold"], goods(ana(game)), game.moves()[0]) == (
        0,
        {"food": 2, "oil": 1, "cloth": 1},
        "discard food",
    )
    origins = [game.edition.origin(key) for key in ("cards.coal.deck", "store.bank", "ages.3.vp")]
    assert origins == ["published", "house rule", "designed"]
    assert "placing costs 1 or 2" in game.rulebook["turn.actions"].text


@pytest.mark.medium
@pytest.mark.parametrize("players", [2, 4])
def test_bots_finish_a_game_of_another_edition_and_its_save_needs_no_file(players, tmp_path):
    game = bots.play_out(games.new("ships", players=players, seed=players, edition=OTHER))
    assert (game.rules.ending(game.state), game.position()["area"]) == ("ships", 7)
    loaded = games.load(game.save(tmp_path / "other.json"))
    assert (loaded.position(), dict(loaded.edition), loaded.notice) == (game.position(), dict(game.edition), "")


@pytest.mark.medium
def test_another_edition_keeps_the_contract(monkeypatch):
    edition, spec = games.new("ships", 3, edition=OTHER).edition, registry.spec("ships")
    monkeypatch.setitem(registry._specs, "other", replace(spec, name="other", edition_source=dict(edition)))
    game = check_contract("other", 3, seed=1, bot=partial(bots.new, "greedy"), positions=8, other_process=False)
    assert game.over
    assert "oceans" in game.rules.names


def test_the_examples_in_the_docs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs/games/ships.md").read_text(encoding="utf-8")
    python, toml = ("".join(re.findall(rf"^```{kind}\n(.*?)^```", page, re.S | re.M)) for kind in ("python", "toml"))
    monkeypatch.chdir(tmp_path)
    Path("my-ships.toml").write_text(toml, encoding="utf-8")
    exec(python, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# prints: (.*)$", python, re.M) != []


def test_a_copy_of_the_edition_file_changes_nothing_until_a_card_is_deleted():
    data = tomllib.loads((ships.FOLDER / "edition.toml").read_text(encoding="utf-8"))
    assert games.new("ships", 2, edition=data).edition.dump() == EDITION.dump()
    del data["cards"]["ram"]
    assert len(games.new("ships", 2, edition=data).edition["cards"]) == 54


def test_house_rules_reach_into_cards_and_locations():
    rules = {"cards.currency.effect.gain.vp": 3, "locations.tyre.city2": {"gold": 1}, "cards.ram.deck": "out"}
    game = scene("card with cube", "take currency", display=["currency"], ana={"goods": {"food": 1}}, house_rules=rules)
    game.play("place with cube", "warship 1")
    assert (ana(game)["vp"]["cards"], "city tyre 2" in game.moves()) == (3, True)
    assert "take ram" not in game.rules.all_moves()


def test_a_gain_is_added_to_ours_unless_it_is_marked_complete():
    data = {"locations": {"knossos": {"city1": {"gold": 1}}, "tyre": {"city1": {"complete": True, "gold": 1}}}}
    edition = games.new("ships", 2, edition=data).edition
    assert edition["locations.knossos.city1"] == {"cubes": 1, "gold": 1}
    assert edition["locations.tyre.city1"] == {"gold": 1}


def test_headings_whose_lines_are_commented_out_change_nothing():
    data = {"cards": {"mine": {}, "ram": {"effect": {}}}, "locations": {}}
    assert games.new("ships", 2, edition=data).edition.dump() == EDITION.dump()


def test_a_misspelt_entry_that_is_only_marked_complete_is_refused():
    with pytest.raises(games.GameError, match=r"Did you mean 'cards\.currency'"):
        games.new("ships", 2, edition={"cards": {"curency": {"complete": True}}})


def test_a_name_that_two_cards_share_is_not_guessed():
    game = scene("card with cube", display=["ship_sheds", "sheds"], house_rules={"cards.sheds": SHIELD})
    with pytest.raises(games.UnreadableMove, match="Write ship_sheds or sheds"):
        game.play("take Ship Sheds")
    game.play("take ship_sheds")
    assert ana(game)["cards"] == ["ship_sheds"]


def test_every_number_can_be_changed():
    """All at once, so that the bots also meet a game in which nothing has its usual value."""
    fixed = ("areas.2.navigation", "actions.gold.cube", "actions.retrieve.free")
    numbers = {key: value + 1 for key, value in EDITION.items() if type(value) is int and key not in fixed}
    rules = {key: value for key, value in numbers.items() if not key.endswith(".area")} | {"ages.1.navigation": 0}
    game = bots.play_out(games.new("ships", players=3, seed=1, house_rules=rules))
    assert game.rules.ending(game.state) == "ships"
    assert (
        sum(player["merchants"].count(11) + player["warships"].count(11) for player in game.position()["players"]) >= 6
    )


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"actions.gold": {"cube": 1, "free": 1}}, "could never get any"),
        ({"actions.retrieve.free": 3}, "no cubes and no gold"),
        ({"actions.place": {"cube": 3, "free": 3}}, "nobody could place a ship"),
        ({"actions.navigation": {"cube": 12, "free": 12}}, "nobody could pay that"),
        ({"actions.sell.cube": -1}, "from 0 to 1000"),
        ({"yields.navigation_action": 0}, "new ages need navigation"),
        ({"setup.ships": 0}, "every era needs ships"),
        ({"setup.stock": 21}, "some of the 20 cubes"),
        ({"setup.gold": 3}, "the bank starts with 2 open spaces"),
        ({"setup.food": [0]}, "needs at least 2"),
        ({"setup.food": [1, 1], "pool.food": 1}, "pool.food is 1"),
        ({"store.bank_open": 12}, "the bank has 11 spaces"),
        ({"store.gold_per_vp": 0}, "from 1 to 1000"),
        ({"end.ships": 13}, "the players have 12 ships"),
        ({"age.obsolete": [1, 2]}, "must start with 0"),
        ({"ages.1.era": "sail"}, "must be galley"),
        ({"ages.6.era": "galley"}, "must be sail or steam"),
        ({"areas.2.navigation": 1}, "play starts in this area"),
        ({"area.discount": "mine"}, "No discount 'mine'"),
        ({"locations.world.area": 6}, "none lies in area 7"),
        ({"locations.tyre.area": 7, "locations.tyre.boxes": ["food"]}, "counts as one location"),
        ({"locations.world.boxes": ["spice"]}, "No box 'spice'"),
        ({"locations.tyre.boxes": []}, "needs 1 to 8"),
        ({"locations.tyre.at": [100, 0]}, "degrees"),
        ({"locations.tyre.city1.glod": 1}, "Did you mean 'gold'"),
        ({"cards.curency.price": 1}, "Did you mean 'currency'"),
        ({"cards.currency.effect.kind": "magic"}, "No kind of card 'magic'"),
        ({"cards.currency.effect.kind": "goods"}, "No key 'gain'"),
        ({"cards.colonists.effect.box": "oil"}, "counts discs has no box"),
        ({"cards.tribute.effect.keep": True}, "No key 'keep'"),
        ({"cards.my card.name": "Mine"}, "small letters, digits and _"),
        ({"cards.mine": 3}, "must be a table"),
        ({"locations.with": ATHENS}, "not as 'all' or 'with'"),
        ({"locations.athens": ATHENS | {"city2": {}}}, "'locations.athens.city2' is empty"),
        ({"cards.docks.effect.eech": {}}, "'cards.docks.effect.eech' is empty"),
        ({"cards.mail_contract.effect.food": 1}, "only a warship pays food"),
        ({"cards.tyre": SHIELD}, "also the id of the location Tyre"),
        ({"turn.cubes": 0, "actions.gold.free": 1}, "could never get any. With turn.cubes at 0"),
        ({"turn.cubes": 0, "actions.place.free": 3}, "nobody could place a ship"),
    ],
)
def test_a_number_that_would_break_the_game_is_refused_with_the_reason(rules, reason):
    with pytest.raises(games.GameError, match=reason):
        games.new("ships", players=2, house_rules=rules)


@pytest.mark.parametrize("table", ["cards", "locations"])
def test_an_edition_without_cards_or_locations_is_refused(table):
    with pytest.raises(games.GameError, match="it has 0 entries"):
        games.new("ships", players=2, edition={table: {"complete": True}})


def test_the_rulebook_says_whose_game_and_whose_numbers():
    text = games.rulebook("ships")["setup.edition"].text
    ours = [card for card in EDITION["cards"] if EDITION.origin(f"cards.{card}.effect.kind") == "designed"]
    assert all(words in text for words in ("Martin Wallace", "Treefrog Games", "2015", f"{len(ours)} of the 55 cards"))
    assert {EDITION.origin(f"cards.{card}.price") for card in EDITION["cards"]} == {"designed"}
    assert (EDITION.origin("actions.upgrade.free"), EDITION.origin("actions.place.free")) == ("published", "designed")
