"""The greedy bot at Navegador: sensible single choices, and whole games."""

from collections import Counter
from statistics import median

import pytest

import games
from games import bots
from tests.games.navegador.positions import ATLANTIC, TO_MACAU, ana, scene


def whole_games(names, seeds, house_rules=None):
    return [
        bots.play_out(games.new("navegador", len(names), seed, house_rules=house_rules), names, seed) for seed in seeds
    ]


def its_turn(game):
    """Play Ana's turn, and return its moves."""
    start = len(game.history())
    return [str(step.move) for step in bots.play_out(game, turns=1).history()[start:]]


@pytest.fixture(scope="module")
def four_greedy():
    return whole_games(["greedy"] * 4, range(10))


@pytest.mark.medium
def test_four_bots_play_a_game_of_a_real_length_and_score(four_greedy):
    assert 92 <= median(max(game.scores()) for game in four_greedy) <= 145
    assert 109 <= median(game.turn for game in four_greedy) <= 157


def test_they_use_the_whole_game_and_rarely_pay_a_toll(four_greedy):
    for game in four_greedy:
        verbs = Counter(step.move.verb for step in game.history())
        assert min(verbs[verb] for verb in ("explore", "found", "build", "privilege", "navegador", "sell")) >= 5
        assert verbs["scrap"] < verbs["go"] / 10


def test_greedy_beats_random_from_either_seat():
    assert [game.winners() for game in whole_games(["greedy", "random"], range(2))] == [[0], [0]]
    assert [game.winners() for game in whole_games(["random", "greedy"], range(2))] == [[1], [1]]


@pytest.mark.medium
def test_tripling_church_prices_cuts_church_building(four_greedy):
    def churches(played):
        return sum(step.move == "build church" for game in played for step in game.history())

    tripled = {"buildings.church.prices": [3 * price for price in range(150, 501, 50)]}
    assert churches(whole_games(["greedy"] * 4, range(4), tripled)) < 0.75 * churches(four_greedy[:4])


def test_each_style_collects_what_it_is_named_for():
    verbs = {"greedy:explorer": "explore", "greedy:colonist": "found", "greedy:industrialist": "build"}
    made = {verb: Counter() for verb in verbs.values()}
    for seed in range(3):
        seated = [list(verbs)[(seat + seed) % 3] for seat in range(3)]
        for step in whole_games(seated, [seed])[0].history():
            made.get(step.move.verb, Counter())[seated[step.seat]] += 1
    assert {counts.most_common(1)[0][0]: verb for verb, counts in made.items()} == verbs


@pytest.mark.parametrize(
    "house_rules",
    [{"rondel.free": 1}, {"rondel.toll": 0}, {"setup.cash": 0, "setup.ships": 0}, {"privilege.limit": 0}],
    ids=str,
)
def test_it_finishes_under_other_rules(house_rules):
    assert whole_games(["greedy"] * 3, [1], house_rules)[0].turn < 400


def test_the_orange_factory_goes_where_it_adds_most():
    # Processing 2 gold pays 100, but only 20 more than selling them. On sugar, the orange factory adds 30.
    owned = {"cash": 0, "colonies": {"gold": 2}, "factories": {"gold": 1}}
    game = scene("go market1", ana=owned, market={"sugar": 4, "gold": 7, "spice": 1})
    assert sorted(its_turn(game)) == ["done", "process sugar 1", "sell gold 2"]
    assert ana(game)["cash"] == 110


def test_it_uses_the_card_to_explore():
    game = scene(round=2, card={"holder": 0, "marker": "ships"}, ana={"rondel": "ships"})
    assert its_turn(game)[:2] == ["navegador", "explore guine portugal portugal"]


def test_it_keeps_the_card_when_it_has_no_ship_to_sail():
    game = scene(round=2, card={"holder": 0, "marker": "ships"}, ana={"rondel": "ships", "ships": {}})
    assert "navegador" not in its_turn(game)


def test_it_sails_towards_the_unexplored():
    sold_out = {region: [] for region in ATLANTIC[1:]}
    game = scene("go sailing", explored=ATLANTIC, stacks=sold_out, ana={"ships": {"guine": 2}})
    assert its_turn(game) == ["sail guine angola", "sail guine angola", "done"]


def test_it_pays_a_toll_with_its_least_useful_ship():
    game = scene("go privilege", explored=ATLANTIC, ana={"rondel": "sailing", "ships": {"portugal": 1, "angola": 1}})
    assert its_turn(game)[0] == "scrap portugal"


@pytest.mark.parametrize(("rivals_churches", "ends_it"), [(1, True), (8, False)])
def test_it_ends_the_game_at_nagasaki_only_when_ahead(rivals_churches, ends_it):
    players = [{"ships": {"macau": 3}}, {"churches": rivals_churches}]
    game = scene("go sailing", explored=TO_MACAU, phase=3, round=30, players=players)
    assert ("explore nagasaki macau macau macau" in its_turn(game)) == ends_it


def test_on_its_last_turn_it_gives_a_ship_for_a_privilege_worth_more():
    game = scene(final_turns=1, ana={"rondel": "sailing", "cash": 0, "churches": 6})
    assert its_turn(game) == ["go privilege", "scrap portugal", "privilege churches"]
