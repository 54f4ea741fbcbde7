"""House rules, another island, and the rulebook."""

import re
from pathlib import Path

import pytest

import games
from games import bots
from games.resource_hog import FOLDER
from games.testing import check_contract
from tests.games.resource_hog.positions import area, goods, worked

ISLAND = Path(__file__).with_name("twin-isles.toml")


@pytest.mark.parametrize(("players", "areas"), [(2, 9), (3, 10), (4, 11)])
def test_the_set_up(players, areas):
    game = games.new("resource_hog", players, seed=1)
    state = game.state
    assert (len(state.areas), list(state.seas.values())) == (areas, [12] * players)
    assert all(len(state.home(seat).site.seas) == 2 and state.idle(state.home(seat)) == 2 for seat in range(players))
    assert goods(game) == {"grain": 10, "salt_fish": 4, "fuel": 5, "salt": 6}
    assert area(game)["order"][:4] == ["farm", "farm", "hunt", "clear"]
    assert game.scores() == [8 + 2 + 3] * players


def test_another_island_is_played_saved_and_loaded(tmp_path):
    game = bots.play_out(games.new("resource_hog", 2, seed=1, edition=ISLAND))
    assert list(game.state.areas) == ["north", "hill", "moor", "south"]
    assert min(game.state.heads(seat) for seat in range(2)) > 0
    assert games.load(game.save(tmp_path / "isles.json")).position() == game.position()
    assert game.edition.origin("areas.hill.name") == "house rule"


def test_its_names_are_read_and_spoken():
    game = games.new("resource_hog", 2, seed=1, edition=ISLAND, position={"step": "nobles", "to_move": 1})
    game.play('march south bay MØRE <b>&</b> "co"')
    assert game.history()[-1].entries[0].text == 'A noble of Rui marches from South Bay to Møre <b>&</b> "co".'


def test_it_says_when_an_island_has_no_set_up_for_so_many():
    with pytest.raises(games.GameError, match="no set-up for 3 players"):
        games.new("resource_hog", 3, edition=ISLAND)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"game.length": "long"}, "No length 'long'"),
        ({"areas.crater.terrain": "swamp"}, "No terrain 'swamp'"),
        ({"areas.crater.borders": ["atlantis"]}, "No area 'atlantis'"),
        ({"areas.crater.borders": ["crater"]}, "can't border itself"),
        ({"areas.crater.hex": [1, 0]}, "both on the hex"),
        ({"areas.crater.name": "Ashwood"}, "could mean"),
        ({"areas.crater.colour": 3}, "No key 'colour'"),
        ({"areas.gull.borders": []}, "no borders lead"),
        ({"areas.salt": {"name": "Salt", "terrain": "forest", "hex": [9, 9]}}, "use the word 'salt'"),
        ({"areas.new land": {"name": "New", "terrain": "forest", "hex": [9, 9]}}, "one word"),
        ({"setup.2.homes": ["gull", "gull"]}, "listed twice"),
        ({"setup.2.homes": ["gull"]}, "needs 2"),
        ({"setup.2.deposits.crater": "gold"}, "No mineral 'gold'"),
        ({"setup.2.seas.east.coast": ["tern"]}, "No area 'tern'"),
        ({"terrain.forrest.game": 3}, "no area has this terrain"),
        ({"setup.4.homes": ["gull"]}, "needs 4"),
        ({"setup.5.homes": ["gull"]}, "No number of players '5'"),
        ({"start.peasants": 5}, "starts with 6 jobs"),
        ({"terrain.cape.fields": 1}, "each farmer needs a field"),
        ({"stocks.sea.start": 13}, "from 0 to 12"),
        ({"fight.noble_hits_on": 0}, "from 1 to 6"),
        ({"carry.gold_per_border": 0}, "from 1 to"),
        ({"food.foods_per_fuel": 0}, "from 1 to"),
        ({"growth.wild": [[1, 1], [1, 2]]}, "the same stock"),
        ({"market.goods.salt.start": 21}, "from 0 to 20"),
        ({"tokens.each_player": []}, "needs 1 to 9"),
    ],
)
def test_numbers_that_would_break_the_game_are_refused(rules, complaint):
    with pytest.raises(games.GameError, match=re.escape(complaint)):
        games.new("resource_hog", 2, house_rules=rules)


def test_a_house_rule_changes_the_play_and_the_card():
    game = worked(gull={"jobs": {"clear": 1}}, house_rules={"work.clear": 9})
    assert goods(game) == {"fuel": 9}
    assert "gives 9 fuel" in game.rulebook["work.clear"].text


def test_the_short_game_ends_after_six_years_and_scores_the_fish():
    game = games.new("resource_hog", 2, seed=1, house_rules={"game.length": "short"})
    while not game.over:
        game.play(game.moves()[-1])
    assert game.state.year == 6
    assert game.score_sheet()[0][-1] == ("fish", "20 in the home's seas × 1", 20)


@pytest.mark.medium
@pytest.mark.parametrize(
    "rules",
    [
        {"tokens.each_player": ["peasants", "peasants", "trade"], "start.nobles": 0, "start.buildings": []},
        {"work.sow": 0, "work.clear": 0, "carry.per_peasant": 0, "work.cattle_per_herder": 0, "growth.wild": []},
        {"buildings.head.goods": {"fuel": 0, "salt_fish": 0}, "work.arms_per_noble": 0, "market.slots_per_row": 3},
    ],
)
def test_odd_numbers_still_make_a_game(rules):
    rules = rules | {"game.years.standard": 4}
    assert check_contract("resource_hog", 2, 1, house_rules=rules, positions=2, other_process=False).over
    styles = ["greedy:trader", "greedy:hog", "greedy:warlord"]
    assert bots.play_out(games.new("resource_hog", 3, seed=1, house_rules=rules), styles).over


def test_every_rule_that_the_code_cites_has_a_card_and_ours_are_marked():
    book = games.rulebook("resource_hog")
    source = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.py"))
    cited = set(re.findall(r'(?:Note|ledger\.add)\(\s*"(\w+\.\w+)"', source))
    assert len(cited) > 35
    assert cited <= set(book)
    assert {book[id].origin for id in book if id.startswith(("land.", "end."))} == {"designed"}
    edition = games.edition("resource_hog")
    assert [edition.origin(key) for key in ("work.fish", "score.head", "areas.gull.hex")] == [
        "published",
        *["designed"] * 2,
    ]
