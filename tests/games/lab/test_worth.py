"""The worth of gifts, in a race with things to give. Boots add 1 to each later move, and a hat does nothing."""

import threading

import pytest
from bokeh.embed import json_item

import games
from games import lab
from games.core import registry
from tests.games.lab.race_game import EDITION, ROLL, STEP, Race


class Outfitted(Race):
    def setup(self, chance):
        return super().setup(chance) | {"boots": [0] * self.players, "hat": [1] + [0] * (self.players - 1)}

    def apply(self, state, move, chance, ledger):
        seat = self.to_move(state)
        state["points"][seat] += state["boots"][seat]
        super().apply(state, move, chance, ledger)

    def gifts(self):
        return {"boots": "Boots", "hat": "A hat", "moon": "The moon"}

    def give(self, state, seat, thing, amount):
        if thing != "moon":
            state[thing][seat] = 1

    def copy(self, state):
        return super().copy(state) | {"boots": list(state["boots"]), "hat": list(state["hat"])}

    dump = load = copy


@pytest.fixture(autouse=True)
def outfitted():
    games.register("outfitted", Outfitted, rulebook={"turn": {"order": {"title": "O", "text": "O."}}}, edition=EDITION)
    yield
    registry.remove("outfitted")


def worth(things=None, game="outfitted", **options):
    return lab.worth(game, things, **{"seed": 1, "workers": 1, "bots": ROLL, "n": 96} | options)


def test_each_gift_is_worth_what_it_adds():
    found = worth()
    assert list(found.table.index) == ["boots", "hat", "moon"]
    assert list(found.table.worth[:2]) == [4, 0]
    assert list(found.table.clear) == [True, False, False]
    assert list(found.table.seeds) == [32, 32, 0]
    assert "Could not be given in any of the first 24 games: The moon." in found.text
    assert "a hat (12 of 24)" in found.text
    assert [json_item(plot) for plot in found.plots().values()]


@pytest.mark.parametrize("turn", [None, 2])
def test_the_receiver_is_each_seat_in_turn(turn):
    found = worth({"points": 100}, players=3, turn=turn, n=12)
    assert list(found.results.query("score > 100").seat) == [0, 1, 2, 0, 1, 2]
    assert found.about("won").table.worth["points"] > 0
    game = lab.replay(found.results.query("side == 'points' and game == 1"))
    assert game.rules.winners(game.state) == [1]


@pytest.mark.parametrize(("turn", "seat", "moves_left"), [(1, 0, 4), (2, 0, 3), (2, 1, 4), (7, 0, 1), (8, 0, 0)])
def test_a_later_gift_works_for_the_turns_that_are_left(turn, seat, moves_left):
    assert worth("Boots", turn=turn, seat=seat, n=16).table.worth["boots"] == moves_left


def test_in_a_game_under_way_the_gift_comes_at_once():
    game = games.new("outfitted", seed=1)
    game.play("step", "step", "step")
    found = worth("boots", game=game, n=16)
    assert found.table.worth["boots"] == 2.5
    assert "in this position" in found.text


def test_a_bot_may_play_the_receiver():
    results = worth({"points": 100}, bot=STEP, n=16).results
    assert set(results.query("score > 100").bot) == {"step"}


def test_the_gifts_are_not_among_the_variants_that_users_can_name():
    before = list(games.variants("outfitted"))
    found = worth("boots", n=16)
    assert list(games.variants("outfitted")) == before
    assert found.games == 16


def test_a_stopped_run_keeps_its_games():
    stop, seen = threading.Event(), []
    found = worth(watch=lambda answer: (seen.append(answer), stop.set()), stop=stop)
    assert isinstance(seen[0], lab.Worth)
    assert seen[0].games <= found.games < 96


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "race"}, "no cards or buildings"),
        ({"things": "bots"}, "boots"),
        ({"things": ["boots", "Boots"]}, "given twice"),
        ({"things": {"boots": 0}}, "is 0"),
        ({"things": "moon"}, "changes nothing"),
        ({"things": "boots", "turn": 9, "n": 8}, "before turn 9 changes nothing"),
        ({"n": 5}, "12 or more"),
    ],
)
def test_slips_are_named(options, cause):
    with pytest.raises(games.GameError, match=cause):
        worth(**options)


def test_without_any_interval_the_answer_does_not_speak_of_them():
    found = worth({"boots": 1, "points": 3}, n=12, of=lambda game: 1)
    assert found.sentences[0].startswith("These games are too few or too alike")
    assert "intervals" not in found.text


def reopens(found, folder):
    """Each game's save opens with the scores that the lab counted."""
    for _, rows in found.results.query("game < 2").groupby(["side", "game"]):
        lab.replay(rows).save(folder / "game.json")
        opened = games.load(folder / "game.json")
        assert opened.over and list(opened.scores()) == list(rows.score)
        assert all(isinstance(variant, dict) for variant in opened.variants)  # so it needs no class of this process


@pytest.mark.parametrize("turn", [None, 4])
def test_the_save_of_a_game_with_a_gift_opens_again(turn, tmp_path):
    reopens(worth({"boots": 1, "points": -3}, turn=turn, n=12), tmp_path)


def test_a_gift_that_the_rules_already_make_is_made_twice(tmp_path):
    found = worth({"points": 100}, n=8, variants=[{"when": "start", "gain": 100, "in": "points", "seat": 0}])
    assert found.results.score.max() > 200
    reopens(found, tmp_path)
