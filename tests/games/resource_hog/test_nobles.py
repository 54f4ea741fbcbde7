"""Marching, battles and winning land."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

import games
from games.resource_hog import battle_odds
from games.resource_hog.frames import rounds
from games.resource_hog.odds import prospect
from games.wording import NO_LEDGER
from tests.games.resource_hog.positions import area, offered, player, refusal, rolled, said, scene

ODDS = [
    ((1, 1, 0, 0), "1/3 1/3 1/3"),
    ((2, 1, 0, 0), "19/21 1/21 1/21"),
    ((2, 2, 0, 0), "131/315 131/315 53/315"),
    ((1, 1, 1, 0), "1/9 7/9 1/9"),
    ((1, 1, 3, 0), "1/81 79/81 1/81"),
    ((2, 1, 1, 0), "289/441 97/441 55/441"),
    ((1, 1, 0, 1), "5/19 7/19 7/19"),
]
WALLS = [[], ["manor"], ["motte"], ["castle"]]


def clash(*nobles, moves=(), **crater):
    """In Ana's nobles action, each seat has this many in the crater."""
    players = [{"nobles": {"crater": count}} for count in nobles]
    return scene("nobles", *moves, seats=len(nobles), players=players, crater=crater)


def left(game):
    return game.state.areas["crater"].nobles


def reach(game, start):
    return [move.args[1] for move in offered(game, "march") if move.args[0] == start]


def test_a_march_runs_through_own_land_and_one_border_more():
    assert reach(scene("nobles"), "gull") == ["ashwood", "birchwood"]
    game = scene("nobles", ashwood={"owner": 0}, crater={"owner": 1})
    assert reach(game, "gull") == ["crater", "ashwood", "birchwood", "hazelwood"]
    assert refusal(game, "march gull elmwood")[0] == "nobles.move"


def test_a_noble_abroad_may_step_anywhere_and_go_on_through_own_land():
    game = scene("nobles", ana={"nobles": {"hazelwood": 1}}, ashwood={"owner": 0})
    assert reach(game, "hazelwood") == ["crater", "ashwood", "birchwood", "fernwood", "gull"]


def test_each_noble_marches_once_and_land_is_won_at_the_end():
    game = scene("nobles", "march gull ashwood", "march gull birchwood")
    assert game.moves() == ["done"]
    assert area(game, "ashwood")["owner"] is None
    game.play("done")
    assert area(game, "ashwood")["owner"] == area(game, "birchwood")["owner"] == 0


def test_an_area_goes_with_its_people_but_its_heads_still_score_for_their_builder():
    game = clash(1, 0, moves=["done"], owner=1, peasants=5, heads=2, jobs={"hunt": 1})
    assert (area(game, "crater")["owner"], area(game, "crater")["order"]) == (0, ["hunt"])
    assert game.scores() == [13 + 4 + 3, 30 + 8 + 2 + 3]


def test_land_also_goes_to_a_player_who_is_not_acting():
    assert area(clash(0, 1, moves=["done"], owner=0), "crater")["owner"] == 1


def test_a_home_is_never_taken_nor_any_owned_area_without_conquest():
    game = scene("nobles", "done", ana={"nobles": {"seal": 1}}, rui={"nobles": {}})
    assert area(game, "seal")["owner"] == 1
    nobles = {"nobles": {"crater": 1, "ashwood": 1}}
    game = scene("nobles", "done", ana=nobles, crater={"owner": 1}, house_rules={"game.conquest": False})
    assert (area(game, "crater")["owner"], area(game, "ashwood")["owner"]) == (1, 0)


def test_challenges_go_by_board_order_and_then_by_seat():
    everywhere = {"nobles": {"ashwood": 1, "crater": 1}}
    game, asked = scene("nobles", "done", seats=3, to_move=1, players=[everywhere] * 3), []
    while game.state.step == "challenge":
        asked.append((game.state.action.challenges[0][0], game.to_move))
        game.play("peace")
    assert asked == [("crater", 2), ("crater", 0), ("ashwood", 2), ("ashwood", 0)]
    assert area(game, "crater")["owner"] is None


@pytest.mark.parametrize(
    ("owner", "moves", "defender"),
    [(0, [], 0), (1, [], 1), (None, [], 1), (None, ["done"], 0), (1, ["done"], 1), (2, ["done"], 0)],
)
def test_the_owner_defends_or_else_the_one_who_did_not_ask(owner, moves, defender):
    game = clash(1, 1, 0, moves=moves, owner=owner)
    assert prospect(game.state, offered(game, "fight")[0]).defence == (defender,)


def test_walls_absorb_hits_over_the_whole_battle_and_peasants_roll_each_round():
    game = clash(2, 1, owner=1, peasants=2, buildings=["motte"])
    after, words = rolled(game, "fight crater 1", *(3, 4, 4, 2, 6), *(1, 2, 6, 1, 5))
    assert words[2:] == [
        "Round 1: Ana rolls 3 and 4 for the attack, and scores 1 hit.",
        "Round 1: Rui rolls 4 for the defence, and scores 0 hits.",
        "Round 1: the peasants roll 2 and 6, and score 0 hits.",
        "The walls absorb 1 hit, and can take 1 more.",
        "Round 2: Ana rolls 1 and 2 for the attack, and scores 2 hits.",
        "Round 2: Rui rolls 6 for the defence, and scores 0 hits.",
        "Round 2: the peasants roll 1 and 5, and score 1 hit.",
        "The walls absorb 1 hit, and can take 0 more.",
        "A noble of Rui falls, leaving 0.",
        "A noble of Ana falls, leaving 1.",
        "The attack wins the battle for Crater, with 1 noble standing.",
    ]
    assert (after.state.step, area(after, "crater")["owner"], area(after, "crater")["peasants"]) == ("nobles", 1, 2)


def test_peasants_without_a_lord_do_not_fight():
    assert left(rolled(clash(1, 1, peasants=5), "fight crater 1", 1, 1)[0]) == [0, 0]


def test_those_who_have_marched_fall_first():
    game = scene(
        "nobles", "march ashwood crater", ana={"nobles": {"crater": 1, "ashwood": 1}}, rui={"nobles": {"crater": 1}}
    )
    after, _ = rolled(game, "fight crater 1", 1, 6, 1)
    assert "march crater ashwood" in after.moves()


def test_a_challenge_is_settled_before_the_land_is():
    after, _ = rolled(clash(1, 1, moves=["done"]), "fight", 1, 6)
    assert (left(after), area(after, "crater")["owner"]) == ([0, 1], 1)


def test_others_join_in_seat_order_and_the_owner_only_the_defence():
    game = clash(1, 1, 1, 1, moves=["fight crater 2"], owner=3)
    assert (game.to_move, game.moves()) == (1, ["join attack", "join defence", "peace"])
    game.play("join attack")
    assert (game.to_move, game.moves()) == (3, ["join defence", "peace"])
    assert refusal(game, "join attack")[0] == "fight.sides"
    assert prospect(game.state, game.moves()[0])[1:5] == ((0, 1), (2, 3), 2, 2)
    assert prospect(game.state, game.moves()[1])[1:5] == ((0, 1), (2,), 2, 1)


def test_each_scorer_picks_a_victim_and_the_first_defender_picks_for_the_peasants():
    game = clash(2, 2, 1, 1, moves=["fight crater 2", "join attack"], owner=3, peasants=1)
    game, _ = rolled(game, "join defence", *(6, 6), *(1, 6), 6, 1, 1)
    picks = []
    for victim in (3, 0, 1):
        picks.append((game.to_move, game.moves()))
        game.play(f"kill {victim}")
    assert picks == [(1, ["kill 2", "kill 3"]), (3, ["kill 0", "kill 1"]), (2, ["kill 0", "kill 1"])]


@pytest.mark.parametrize(("forces", "chances"), ODDS)
def test_the_table_of_odds(forces, chances):
    assert battle_odds(*forces) == tuple(map(Fraction, chances.split()))


@pytest.mark.medium
@pytest.mark.parametrize("forces", [*(forces for forces, _ in ODDS), (4, 2, 2, 5)])
def test_the_engines_dice_agree_with_the_odds(forces):
    attackers, defenders, walls, peasants = forces
    game = clash(attackers, defenders, owner=1, buildings=WALLS[walls], peasants=peasants)
    (move,), chance, endings, battles = offered(game, "fight"), games.Chance(7), Counter(), 1500
    for _ in range(battles):
        game.rules.apply(state := game.state.copy(), move, chance, NO_LEDGER)
        endings[tuple(map(bool, state.areas["crater"].nobles[:2]))] += 1
    assert prospect(game.state, move).odds == battle_odds(*forces)
    for ending, odds in zip([(True, False), (False, True), (False, False)], battle_odds(*forces), strict=True):
        assert abs(endings[ending] - battles * odds) < 3.5 * sqrt(battles * odds * (1 - odds))


@pytest.mark.parametrize("forces", [(-1, 1), (1, "two"), (1, 1, 0.5), (1, 1, 0, None), (500, 1)])
def test_odds_refuse_nonsense(forces):
    with pytest.raises(games.GameError, match="must be"):
        battle_odds(*forces)


def test_a_fight_is_offered_with_its_odds_and_previewed_with_its_rarest_outcome():
    game = clash(1, 1, owner=1, buildings=["castle"])
    assert game.describe("fight crater 1") == "Fight the lord of Seal Cape in Crater (1% to win)"
    preview = game.preview("fight crater 1")
    assert (preview.changes, preview.estimated) == ({"nobles": (-1, 0)}, False)


def test_the_rounds_of_a_battle_are_its_recorded_dice():
    game = clash(3, 2, moves=["fight crater 1"], owner=1, peasants=2)
    dice = [die for round in rounds(game) for die in (*round.attack, *round.defence, *round.peasants)]
    assert dice == [die for _, die in game.history()[-1].outcomes]
    assert len(rounds(game)) == len(said(game, "fight.peasants")) > 0
    assert not (player(game)["nobles"] and player(game, 1)["nobles"])
