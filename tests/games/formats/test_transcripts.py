import pickle
from pathlib import Path

import pytest

import games
from games import bots
from tests.games.auction import registered

SAMPLE = Path(__file__).parents[2] / "samples" / "transcript-format-1.txt"
HEAD = "game: navegador\nplayers: Ana, Rui\n"
EXPLORE = "Ana: go sailing, explore guine portugal portugal"
GALLEY = games.new("ships", seed=99).position()["display"][::-1]


@pytest.fixture
def auction():
    with registered():
        yield "game: auction\nplayers: Ana, Rui\n"


def story(game):
    return [(step.seat, step.move, step.entries, step.comment) for step in game.history()], game.position()


def test_the_sample_of_the_first_format_opens_with_the_tokens_that_came_up():
    game = games.load(SAMPLE)
    assert game.players == ["Inês", "Zé, o Grande"]
    # 300, and 50 for the cheapest token; then that token is bought for 50.
    assert game.position()["players"][0]["cash"] == 300
    assert game.position()["stacks"]["guine"] == [60, 70]
    assert list(game.comments().values()) == ["Friday night, at the kitchen table.", "Straight to sea."]


@pytest.mark.parametrize("name", games.names())
def test_a_game_with_odd_names_and_comments_is_read_back_as_it_was_written(name):
    players = ['<b>Guiné</b> & "co"', "1. Seed: #2, [x]; \\“王”"]
    game = games.new(name, players, seed=5)
    game.comment("Before\n\nthe start")
    for number in range(40):
        game.play(bots.new("random", seed=number).choose(game))
        if number % 7 == 0:
            game.comment(f'=1+1 # "{number}" [$x$]')
    back = games.from_transcript(games.to_transcript(game))
    assert (back.players, story(back), back.comments()) == (players, story(game), game.comments())


def test_house_rules_variants_and_a_start_position_are_written_too():
    game = games.new(
        "navegador",
        3,
        2,
        house_rules={"rondel.free": 2, "sailing.range": [2, 2, 3]},
        variants=list(games.variants("navegador"))[:1],
        position={"players": [{"cash": 900}]},
    )
    bots.play_out(game, turns=7)
    back = games.from_transcript(games.to_transcript(game))
    assert (story(back), back.variants, dict(back.edition)) == (story(game), game.variants, dict(game.edition))


def test_it_is_one_turn_a_line():
    game = games.new("navegador", 2, seed=1)
    game.play("go ships", "launch 1", "go workers", "recruit 1")
    assert games.to_transcript(game).splitlines()[-2:] == [
        "1. Ana: go ships, launch 1",
        "2. Rui: go workers, recruit 1",
    ]


def test_typed_tokens_are_swapped_in_from_the_unseen_ones():
    for seed in range(10):
        game = games.from_transcript(f"{HEAD}seed: {seed}\n{EXPLORE} [150, 50 140]")
        assert game.position()["stacks"]["guine"] == [50, 140, 150]
        assert game.position()["players"][0]["cash"] == 200 + 50
        dealt = game.rules.conserved(game.state)["tokens"]["gold"]
        assert len(set(dealt)) == 10 and set(dealt) < set(range(50, 160, 10))  # the eleventh stays in the box


def test_typed_dice_take_the_place_of_the_seeds(auction):
    game = games.from_transcript(f"{auction}Ana: roll [die: 6], bid 0\nRui: guess 0, roll [1]")
    assert [player["coins"] for player in game.position()["players"]] == [2 + 6, 2 + 1]


def test_typed_cards_make_the_display_and_are_written_again():
    names = [games.new("ships").rules.names[card] for card in GALLEY]
    game = games.from_transcript(f"game: ships\nplayers: 2\nset-up: {', '.join(names)}")
    assert game.position()["display"] == sorted(GALLEY)
    again = pickle.loads(pickle.dumps(game))
    assert f"set-up: galley deck: {', '.join(GALLEY)}" in games.to_transcript(again)


def test_typed_outcomes_survive_undo_forks_and_saves_and_other_ones_start_a_branch(auction, tmp_path):
    game = games.new("auction", 2, seed=1)
    for pips in range(1, 7):  # one of them is the seed's own
        game.goto(0)
        game.play("roll", outcomes={"die": pips})
    game.undo()
    game.play("roll")
    assert (len(game.branches()), game.position()["players"][0]["coins"]) == (6, 2 + 6)
    opened = games.load(game.save(tmp_path / "typed.json"))
    assert story(opened) == story(game.fork()) == story(game) == story(games.from_transcript(games.to_transcript(game)))
    assert opened.branches() == game.branches()


def test_an_illegal_move_names_the_line_the_move_and_the_rule():
    with pytest.raises(games.IllegalMove) as error:
        games.from_transcript(f"{HEAD}\n# A note\nAna: go buildings, build church", "friday.txt")
    wanted = "friday.txt, line 5: Can't play 'build church': A church needs 5 workers, and Ana has 3."
    assert str(error.value) == f"{wanted} (rule build.workers)"
    assert error.value.rule == "build.workers"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEAD + "Ana: go shps", "line 3: Can't play 'go shps'. No field 'shps'. Did you mean 'ships'?"),
        (HEAD + "Rui: go ships", "line 3: Can't play 'go ships' for Rui: Ana is to move."),
        (HEAD + "Ana: go buildings\nRui: go ships", "line 4: Can't play 'go ships' for Rui: Ana hasn't finished."),
        (HEAD + "Ana: go ships, launch 1, go workers", "Can't play 'go workers' for Ana: Rui is to move."),
        (HEAD + "1. Anna: go ships", "line 3: No player 'Anna'. Did you mean 'Ana'?"),
        (HEAD + "sead: 4", "line 3: No player or heading 'sead'. Did you mean 'seed'?"),
        (HEAD + "go ships\nseed: 4", "line 4: The heading 'seed' must come before the first move."),
        (HEAD + "game: ships", "line 3: 'game' is given twice."),
        (HEAD + "seed: soon", "line 3: seed must be a whole number"),
        (HEAD + "house rules: rondel.fre = 2", "line 3: House rules: No key 'rondel.fre'. Did you mean 'rondel.free'?"),
        (HEAD + EXPLORE, "3 outcomes are missing for 'tokens'. Write what came up as “[tokens: …]”, or give a seed."),
        (HEAD + EXPLORE + " [50 60]", "1 outcome is missing for 'tokens'."),
        (HEAD + EXPLORE + " [50 60 70 80]", "1 outcome is left over: 80."),
        (HEAD + EXPLORE + " [50 50 70]", "50, 50 and 70 can't lie there. The gold tokens still unseen are 50, 60,"),
        (HEAD + "seed: 1\n" + EXPLORE + " [tokns: 50 60 70]", "Did you mean 'tokens'?"),
        (HEAD + EXPLORE + " [50 60 70", "line 3: Can't read 'explore"),
        ("game: ships\nplayers: 2", "Write what came up as “set-up: galley deck: …”, or give a seed."),
        ("game: ships\nplayers: 2\nset-up: Ram, Ram", "line 3: No 'galley deck' outcome 'Ram'."),
        ("game: navegador\nplayers: Ana, ANA\nana: go ships", "'ana' could be Ana or ANA."),
        ("game: navegador\nplayrs: Ana, Rui", "no heading like 'players: Ana, Rui'. Line 2 is 'playrs: Ana, Rui'"),
        ("format: 3\nsomething: new", "written by a newer Tabletop Lab (format 3)"),
    ],
)
def test_a_fault_is_named(text, complaint):
    with pytest.raises(games.GameError) as error:
        games.from_transcript(text)
    assert complaint in str(error.value)


def test_outcomes_that_do_not_fit_change_nothing(auction):
    game = games.new("auction", 2, seed=1)
    for outcomes in ({"die": 7}, {"die": [1, 2]}, {"dice": 1}, "die: 1"):
        with pytest.raises(games.GameError):
            game.play("roll", outcomes=outcomes)
    assert (game.revision, game.recorded) == (0, 0)


def test_a_token_may_be_named_by_its_player_and_a_move_by_the_words_on_the_board():
    head = "game: resource_hog\nplayers: Ana, Rui, Inês\n"
    game = games.from_transcript(
        head + "set-up: peasants ana\nAna: work fell, work East Sea, finish [token: nobles Rui]"
    )
    assert [step.move for step in game.history()] == ["work clear", "work fish east", "done"]
    assert (game.position()["step"], game.to_move) == ("nobles", 1)
    with pytest.raises(games.GameError, match="An example is “peasants 0”"):
        games.from_transcript(head + "Ana: work farm")


def test_a_rule_may_be_typed_with_colons():
    game = games.from_transcript("game: navegador\nplayers: 2\nExtra rule: on: go ships, pay: 20\n\ngo ships")
    assert game.position()["players"][0]["cash"] == 180
