"""The generator forms of the bots' long calls: short steps, the same results, and safe to give up."""

from itertools import islice
from random import Random

import pytest

import games
from games import bots, lab
from games.bots.bot import works_in_slices
from games.bots.learned import self_play
from games.bots.learned.self_play import learn, learn_in_slices
from games.bots.playing import play_on_in_slices
from games.core.slices import finish
from tests.games.bots import unjudged_games
from tests.games.bots.unjudged_games import Nim
from tests.games.navegador.positions import scene


@pytest.fixture(autouse=True)
def games_without_a_judge():
    with unjudged_games.registered():
        yield


def midgame():
    return bots.play_out(games.new("navegador", 2, seed=1), "random", turns=4)


def search(game, budget=60):
    bot = bots.SearchBot(1, budget)
    return bot.choose_in_slices(bots.Seat.to_move(game, bot.rng))


def in_turns(*works):
    """The results of several generators that each take one step in turn."""
    results = {}
    while len(results) < len(works):
        for work in works:
            try:
                next(work)
            except StopIteration as end:
                results.setdefault(work, end.value)
    return [results[work] for work in works]


def most_moves_in_a_step(work, rules, monkeypatch):
    """The most moves that the rules apply between two yields, and all of them."""
    counts = [0]
    apply = rules.apply

    def counting(*given):
        counts[-1] += 1
        return apply(*given)

    monkeypatch.setitem(vars(rules), "apply", counting)
    for _ in work:
        counts.append(0)
    return max(counts), sum(counts)


def test_work_that_takes_turns_gives_what_it_gives_alone():
    game = midgame()
    alone = [bots.SearchBot(1, 60).choose(game), bots.hint(game, 60, seed=1), bots.hint(game, 60, seed=2)]
    assert in_turns(search(game), bots.hint_in_slices(game, 60, 1), bots.hint_in_slices(game, 60, 2)) == alone


def test_a_hint_is_for_the_position_at_which_it_was_asked():
    game = midgame()
    expected = bots.hint(game, 60)
    work = bots.hint_in_slices(game, 60)
    bots.play_out(game, turns=1)
    assert finish(work) == expected


@pytest.mark.parametrize(
    "work",
    [
        lambda game: search(game, 200),
        lambda game: bots.hint_in_slices(game, 200),
        lambda game: play_on_in_slices(game, ["greedy"] * 2, 60),
        pytest.param(lambda game: lab.review_in_slices(game, most=1), marks=pytest.mark.medium),
    ],
    ids=["search", "hint", "play on", "review"],
)
def test_no_step_plays_many_moves(work, monkeypatch):
    game = midgame()
    most, in_all = most_moves_in_a_step(work(game), game.rules, monkeypatch)
    assert most <= 20
    assert in_all >= 200


def test_self_play_and_alpha_beta_search_go_in_short_steps(monkeypatch):
    game = games.new("nim", house_rules={"game.heaps": [5, 6, 7]})
    most, in_all = most_moves_in_a_step(search(game, 200), game.rules, monkeypatch)
    # The greedy move that the search begins with is one step: 60 moves of alpha-beta, after trying each of the 18.
    assert most <= 100
    assert in_all >= 2000


def test_a_new_try_at_a_reviewed_turn_is_weighed_in_steps(monkeypatch):
    game = scene("go ships", "done", final_turns=1, ana={"rondel": "colony", "cash": 0, "churches": 6})
    (mistake,) = lab.review(game).mistakes
    tried = mistake.exercise.start()
    tried.play("go buildings", "scrap portugal", "done")
    most, in_all = most_moves_in_a_step(mistake.check_in_slices(tried), game.rules, monkeypatch)
    assert (most, in_all) == (1, 24 * 3)
    assert "about 1 point worse" in finish(mistake.check_in_slices(tried)).feedback


def test_callers_share_the_self_play_of_one_game_even_if_the_first_gives_up():
    rules = games.new("nim", house_rules={"game.heaps": [1, 2, 4]}).rules
    steps_alone = len(list(self_play._train(rules))) + 1
    first = learn_in_slices(rules)
    assert len(list(islice(first, 50))) == 50
    first.close()
    assert len(list(learn_in_slices(rules))) == steps_alone - 50
    assert list(learn_in_slices(rules)) == []


def test_self_play_that_was_interrupted_starts_again(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    rules = games.new("nim", house_rules={"game.heaps": [1, 2, 5]}).rules
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Nim, "apply", interrupt)
        learn(rules)
    assert learn(rules).suits_alpha_beta


@pytest.mark.medium
@pytest.mark.parametrize("steps", [10, 100, 200])
def test_a_search_that_is_given_up_leaves_its_beliefs_about_rivals_as_they_were(steps):
    def beliefs_after(given_up):
        game = games.new("bids", 2, 3, house_rules={"game.cards": 7})
        bot = bots.SearchBot(1, budget=20)
        game.play(bot.choose(game))
        game.play(game.moves()[0])
        work = bot.choose_in_slices(bots.Seat.to_move(game, Random(5)))
        assert len(list(islice(work, given_up))) == given_up
        work.close()
        bot.choose(game)
        return bot._opponents[0].beliefs

    assert beliefs_after(steps) == beliefs_after(0)


def test_a_subclass_that_replaces_a_blocking_method_is_not_asked_in_slices():
    class Stubborn(bots.SearchBot):
        def decide(self, seat):
            return seat.moves[0]

    class Renamed(bots.GreedyBot):
        name = "renamed"

    class Patient(bots.SlicedBot):
        def decide_in_slices(self, seat):
            yield
            return seat.moves[-1]

    class Plain:
        def decide(self, seat):
            return seat.moves[0]

    sliced = [*map(bots.new, ("random", "greedy", "search")), Renamed(), Patient()]
    assert all(map(works_in_slices, sliced))
    assert not any(map(works_in_slices, [Stubborn(), bots.new(Plain())]))
    game = midgame()
    assert Patient().choose(game) == game.moves()[-1]
