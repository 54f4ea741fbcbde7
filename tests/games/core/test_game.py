"""Starting a game, playing it, and moving about in its record."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import games
from tests.games.auction import registered


@pytest.fixture
def game():
    return games.new("navegador", players=["Ana", "Rui"], seed=1)


@pytest.fixture
def auction():
    with registered():
        yield games.new("auction", players=3, seed=1)


def played(game):
    return [str(step.move) for step in game.history()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "navigador"}, "No game 'navigador'. Did you mean 'navegador'?"),
        ({"players": 6}, "Navegador is for 2 to 5 players, not 6."),
        ({"players": ["Ana"]}, "Navegador is for 2 to 5 players, not 1."),
        (
            {"players": "Ana, Rui"},
            """players must be a number or a list of names, such as ["Ana", "Rui"], not 'Ana, Rui'.""",
        ),
        ({"players": ["Ana", " "]}, "Player 2 needs a name."),
        ({"players": ["Ana", "Ana "]}, "Two players are called 'Ana'. Give each a name of their own."),
        ({"players": ["Ana", 2]}, "players[1] must be text, not 2."),
        ({"seed": "lucky"}, "seed must be a whole number, not 'lucky'."),
    ],
)
def test_a_game_that_cannot_be_started(arguments, message):
    with pytest.raises(games.GameError) as error:
        games.new(**{"name": "navegador"} | arguments)
    assert str(error.value) == message


def test_a_game_without_a_seed_can_be_started_again_from_the_one_it_took():
    game = games.new("Navegador")
    assert games.new("navegador", seed=game.seed).position() == game.position()


def test_a_name_is_never_read_as_a_template():
    game = games.new("navegador", ["{who} {0}", "Rui"])
    game.play("go ships", "done")
    assert game.history()[-1].entries[0].text == "{who} {0} passes."


def test_moves_are_played_all_or_not_at_all(game):
    before = game.position()
    with pytest.raises(games.IllegalMove) as error:
        game.play("go ships", "launch 3")
    assert (error.value.move, error.value.rule) == ("launch 3", "turn.cash")
    with pytest.raises(games.UnreadableMove):
        game.play("go ships", "lunch 1")
    assert (game.position(), game.revision, game.can_redo, game.branches()) == (before, 0, False, [])


def test_a_refusal_survives_the_trip_from_another_process(game):
    with pytest.raises(games.IllegalMove) as error:
        game.play("done")
    copy = pickle.loads(pickle.dumps(error.value))
    assert (str(copy), copy.rule) == (str(error.value), "turn.order")


def test_asking_changes_nothing(game):
    assert game.why_not("go ships") is None
    assert game.why_not("done").rule == "turn.order"
    assert (game.revision, game.can_redo) == (0, False)


def test_history_holds_canonical_moves_with_their_seats_and_turns(game):
    game.play("GO Ships", "launch 1", "go market")
    steps = [(step.number, step.turn, step.seat, step.move) for step in game.history()]
    assert steps == [(1, 1, 0, "go ships"), (2, 1, 0, "launch 1"), (3, 2, 1, "go market1")]


def test_undo_and_redo_stop_at_the_ends(game):
    game.play("go ships")
    with pytest.raises(games.GameError, match="no move to redo"):
        game.redo()
    game.undo()
    with pytest.raises(games.GameError, match="no move to undo"):
        game.undo()
    assert (game.can_undo, game.can_redo) == (False, True)


def test_the_same_move_after_undo_is_no_new_branch(game):
    game.play("go ships", "launch 1")
    game.goto(0)
    game.play("go ships")
    assert (len(game.branches()), game.line()) == (1, [0, 1, 2])


@pytest.fixture
def branched(game):
    game.play("go ships", "launch 1", "go colony")
    game.goto(1)
    game.play("launch 2")
    return game


def test_another_move_after_undo_starts_a_branch(branched):
    found = [(branch.number, branch.move, branch.end, branch.length, branch.current) for branch in branched.branches()]
    assert found == [(1, "go ships", 3, 3, False), (2, "launch 2", 4, 2, True)]
    assert played(branched) == ["go ships", "launch 2"]


def test_redo_follows_the_branch_last_visited(branched):
    branched.goto(0)
    assert branched.line() == [0, 1, 4]
    branched.goto(3)
    branched.goto(0)
    branched.redo()
    branched.redo()
    assert played(branched) == ["go ships", "launch 1"]


@pytest.mark.parametrize("node", [-1, 5, "end", None])
def test_goto_needs_a_node_of_the_record(branched, node):
    with pytest.raises(games.GameError, match="node must be"):
        branched.goto(node)
    assert branched.node == 4


def test_a_fork_has_the_moves_so_far_and_a_life_of_its_own(branched):
    branched.comment("Two at once")
    fork = branched.fork()
    assert (played(fork), fork.history()[-1].comment) == (["go ships", "launch 2"], "Two at once")
    assert len(fork.branches()) == 1
    fork.comment("Too many")
    fork.play("go workers")
    assert (branched.can_redo, branched.history()[-1].comment) == (False, "Two at once")


def test_a_seeded_fork_deals_what_is_hidden_afresh(game):
    game.play("go sailing", "explore guine portugal portugal")
    fork = game.fork(seed=5)
    assert (fork.view(0), fork.history()) == (game.view(0), [])
    assert fork.position() == game.fork(seed=5).position()
    assert fork.position()["stacks"] != game.position()["stacks"]


def test_every_change_raises_the_revision_and_tells_the_watchers(game):
    heard = []
    stop = game.watch(lambda changed: heard.append((changed.revision, changed.node)))
    game.play("go ships", "launch 1")
    game.undo()
    game.redo()
    game.goto(0)
    game.goto(0)
    game.play()
    game.comment("Again")
    stop()
    game.redo()
    assert heard == [(1, 2), (2, 1), (3, 2), (4, 0), (5, 0)]


def test_stopping_twice_leaves_another_watch_by_the_same_callback(game):
    heard = []
    stop = game.watch(heard.append)
    game.watch(heard.append)
    stop()
    stop()
    game.play("go ships")
    assert heard == [game]


def test_a_failing_watcher_is_not_swallowed_and_silences_no_other(game):
    heard = []
    game.watch(lambda _: 1 / 0)
    game.watch(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.play("go ships")
    assert (heard, played(game)) == ([game], ["go ships"])


def test_forks_and_pickles_carry_no_watchers(game):
    heard = []
    game.watch(lambda changed: heard.append(changed))
    for copy in (game.fork(), pickle.loads(pickle.dumps(game))):
        copy.play("go ships")
    assert heard == []


def test_a_move_chosen_for_an_earlier_revision_is_stale_even_in_the_same_position(game):
    game.play("go ships", at=0)
    game.undo()
    with pytest.raises(games.StaleMove, match="chosen at revision 0, and the game has moved on to 2"):
        game.play("go ships", at=0)
    assert game.node == 0


def test_of_many_threads_that_click_at_once_one_moves(game):
    def click(move):
        try:
            game.play(move, at=0)
        except games.StaleMove:
            return 0
        return 1

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(click, game.moves())) == 1
    assert len(game.history()) == 1


def test_a_view_needs_a_seat_of_the_game(game):
    with pytest.raises(games.GameError, match="seat must be from 0 to 1, not 2"):
        game.view(2)


def test_a_game_says_what_it_is(game):
    assert repr(game) == "<Navegador, 2 players, round 1, Ana to move>"
    assert repr(games.new("navegador", position={"final_turns": 0})) == "<Navegador, 2 players, won by Rui>"


def test_undo_does_not_reroll(auction):
    auction.play("roll", "bid 0", "guess 0", "roll")
    rolled = auction.history()[-1].outcomes
    auction.goto(1)
    auction.play("bid 1", "guess 1", "roll")
    assert auction.history()[-1].outcomes == rolled != ()


def test_a_seats_history_keeps_only_its_own_secrets(auction):
    auction.play("roll", "bid 2")
    told = {seat: auction.history(seat)[-1] for seat in (None, 0, 1)}
    assert [(step.move, len(step.entries)) for step in told.values()] == [("bid 2", 2), ("bid 2", 2), ("bid ?", 1)]
    assert auction.history(1)[0].outcomes == ()


def test_a_preview_of_a_die_is_its_range(auction):
    preview = auction.preview("roll")
    assert (preview.changes, preview.estimated, preview.entries) == ({"coins": (1, 6)}, False, ())
