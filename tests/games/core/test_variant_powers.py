"""Variants that remember, add moves, give and score. The expected numbers are worked by hand from each rule."""

import pickle
import re
from dataclasses import dataclass
from functools import partial

import pytest

import games
from games import Move, bots
from games.core import registry
from games.core.variant import VariantError
from tests.games.auction import Auction, registered

ALL_GAMES = ["navegador", "ships", "resource_hog", "sea_battle", "lesson_market", "lesson_ages", "lesson_commons"]


class Overdraft(games.Variant):
    """Once in a game you may borrow 200. It costs you 3 points."""

    new_moves = ("borrow",)

    def refuse(self, state, move):
        if move == "borrow" and self.memory(state, self.to_move(state)).get("borrowed"):
            return "{who} has borrowed already."
        return None

    def after_move(self, state, played):
        if played.move == "borrow":
            self.memory(state, played.seat)["borrowed"] = True
            played.give(self.rules.money, 200)

    def extra_points(self, state, seat):
        return -3 if self.memory(state, seat).get("borrowed") else 0


class Diary(games.Variant):
    """You may boast once a turn, for a point and a die's worth of money. The table remembers who did."""

    new_moves = ("boast 1",)

    def refuse(self, state, move):
        is_again = move == "boast 1" and self.memory(state).get("turn") == self.rules.turn(state)
        return "{who} has boasted in this turn." if is_again else None

    def after_move(self, state, played):
        if played.move == "boast 1":
            self.memory(state)["turn"] = played.turn
            self.memory(state).setdefault("who", []).append(played.seat)
            played.give("points", 1)
            played.give(self.rules.money, played.chance.draw("boast", [1, 2]))


def variant(**body):
    return type("Trial", (games.Variant,), body)


def overdraft_game(**options):
    return games.new("navegador", players=2, seed=1, variants=[Overdraft], **options)


def test_a_new_move_is_offered_last_and_does_not_end_the_turn():
    game = overdraft_game()
    assert game.moves()[-1] == "borrow"
    # 200 Cruzados are worth 1 point, and the overdraft costs 3.
    assert game.preview("borrow").text == "+200 Cruzados, −2 points"
    game.play(" Borrow ")
    assert (game.to_move, game.turn, game.state.players[0].cash) == (0, 1, 400)
    assert [entry.text for entry in game.history()[-1].entries] == ["Ana plays “borrow”.", "Ana gains 200 Cruzados."]
    assert game.why_not("borrow") == games.Refusal("variant.overdraft", "Ana has borrowed already.")
    assert game.score_sheet()[0][-1] == ("overdraft", "", -3)
    game.play("go workers", "done")
    assert "borrow" in game.moves()


def test_memory_follows_undo_branches_saves_and_positions(tmp_path):
    game = overdraft_game()
    start = game.position()
    game.play("borrow")
    assert game.view(1)["variant_memory"]["overdraft"]["seat 0"] == {"borrowed": True}
    copies = [games.load(game.save(tmp_path / "overdraft.json")), pickle.loads(pickle.dumps(game)), game.fork(seed=4)]
    copies += [overdraft_game(position=game.position()), games.from_transcript(games.to_transcript(game))]
    for copy in copies:
        assert "borrow" not in copy.moves()
        assert copy.scores() == game.scores()
    game.undo()
    assert game.position() == start
    assert "variant_memory" not in start
    assert "borrow" in game.moves()


def test_a_position_with_memory_needs_its_variant():
    game = overdraft_game()
    game.play("borrow")
    for variants in (None, ["recovery"]):
        with pytest.raises(games.GameError, match="comes from a game with the variant 'overdraft'"):
            games.new("navegador", position=game.position(), variants=variants)


def test_asking_never_writes():
    def refuse(self, state, move):
        self.memory(state)["asked"] = self.memory(state).get("asked", 0) + 1

    game = games.new("navegador", seed=1, variants=[variant(refuse=refuse)])
    game.play(game.moves()[0])
    assert "variant_memory" not in game.position()


@pytest.mark.parametrize("value", [{1, 2}, (1, 2), {1: 2}, float("nan")])
def test_only_what_a_save_keeps_can_be_remembered(value):
    def after_move(self, state, played):
        self.memory(state)["seen"] = value

    game = games.new("navegador", seed=1, variants=[variant(after_move=after_move)])
    with pytest.raises(VariantError, match=r"trial\.table\.seen"):
        game.play("go workers")
    assert not game.can_undo


def test_a_new_move_that_is_never_barred_cannot_hold_the_turn_for_ever():
    free = variant(
        new_moves="beg", after_move=lambda self, state, played: played.give("cash", int(played.move == "beg"))
    )
    game = games.new("navegador", seed=1, variants=[free])
    game.play(*["beg"] * 20)
    assert "at most 20 times" in game.why_not("beg").reason
    game.play("go workers", "done", "beg")
    assert [player.cash for player in game.state.players] == [220, 201]


def test_a_new_move_does_not_save_the_games_own_from_being_all_barred():
    game = games.new("lesson_market", variants=[variant(new_moves=["nap"], refuse=lambda s, _, move: move != "nap")])
    assert game.moves() == ["sell", "process", "nap"]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"new_moves": ["done"]}, "a move of the game already"),
        ({"new_moves": ["lend", "Lend"]}, "'lend' is given twice"),
        ({"new_moves": ["a, b"]}, "words and numbers"),
        ({"extra_points": lambda self, state, seat: 0.5}, "extra_points. Its result must be a whole number"),
        ({"after_move": lambda self, state, played: played.give("csh", 1)}, "'csh'.*cash"),
        ({"after_move": lambda self, state, played: played.give("cash", 0.5)}, "must be a whole number"),
        ({"after_move": lambda self, state, played: self.memory(state, 2)}, "seat must be from -2 to 1"),
    ],
)
def test_a_slip_in_a_variant_is_named(body, complaint):
    def use():
        game = games.new("navegador", seed=1, variants=[variant(**{"refuse": lambda *_: None} | body)])
        game.play("go workers")
        game.scores()

    with pytest.raises(games.GameError, match=complaint):
        use()


def test_nobody_pays_more_than_they_have():
    paid = []
    fine = variant(after_move=lambda self, state, played: paid.append(played.give("cash", -500, seat=-1)))
    game = games.new("navegador", seed=1, variants=[fine])
    game.play("go workers")
    assert paid == [-200]
    assert game.history()[-1].entries[-1].text == "Rui pays 200 Cruzados."


@pytest.mark.medium
@pytest.mark.parametrize("name", ALL_GAMES)
def test_extra_points_decide_the_winner_and_the_log_says_so(name):
    plain = bots.play_out(games.new(name, seed=3))
    loser = 1 - plain.winners()[0]
    game = games.new(name, seed=3, variants=[variant(extra_points=lambda self, state, seat: 5000 * (seat == loser))])
    game.play(*(step.move for step in plain.history()))
    assert game.winners() == [loser]
    points = plain.scores()[loser] + 5000
    said = [entry.text for entry in game.history()[-1].entries if "win" in entry.text]
    assert said == [f"With the variants counted, {game.players[loser]} wins with {points} points."]


def test_the_log_still_says_why_a_game_ended():
    game = bots.play_out(games.new("sea_battle", seed=3, variants=[{"when": "start", "gain": 1}]))
    assert re.fullmatch(r"\w+ has sunk the whole fleet with \d+ shots\.", game.history()[-1].entries[-2].text)


def test_a_save_whose_variant_was_edited_says_so(tmp_path):
    def paying(amount):
        return variant(name="edited", after_move=lambda self, state, played: played.give("cash", amount))

    game = games.new("navegador", seed=1, variants=[paying(1)])
    game.play("go workers")
    _edited = paying(2)
    with pytest.warns(games.ReplayWarning, match="a variant's code or the file was changed"):
        assert games.load(game.save(tmp_path / "game.json")).state.players[0].cash == 201


@pytest.mark.slow
@pytest.mark.parametrize("name", ALL_GAMES)
def test_the_contract_holds(name):
    game = games.check_contract(name, variants=[Diary], most_moves=120, positions=4, other_process=False)
    boasts = [step.seat for step in game.history() if step.move == "boast 1"]
    assert boasts
    assert game.view()["variant_memory"]["diary"]["table"]["who"] == boasts


@pytest.mark.medium
def test_the_contract_holds_with_a_bot_and_in_another_process():
    games.check_contract("navegador", variants=[Overdraft], bot=partial(bots.new, "greedy"), most_moves=60, positions=3)


@dataclass(slots=True)
class Purse:
    turn: int
    coins: list


class Slotted(games.Rules):
    money = "coins"

    def setup(self, chance):
        return Purse(1, [0, 0])

    def to_move(self, state):
        return (state.turn - 1) % 2 if state.turn <= 6 else None

    def turn(self, state):
        return state.turn

    def all_moves(self):
        return [Move("earn")]

    def refuse(self, state, move):
        return games.Note("turn.earn", "The game is over.") if self.to_move(state) is None else None

    def apply(self, state, move, chance, ledger):
        state.coins[self.to_move(state)] += 1
        state.turn += 1

    def scores(self, state):
        return [{"coins": coins} for coins in state.coins]

    def holdings(self, state, seat):
        return {"coins": state.coins[seat]}

    def copy(self, state):
        return Purse(state.turn, state.coins.copy())

    def dump(self, state):
        return {"turn": state.turn, "coins": state.coins.copy()}

    def load(self, data):
        return Purse(data["turn"], list(data["coins"]))


def test_a_game_of_ones_own_needs_nothing_more():
    games.register("slotted", Slotted, rulebook={"turn.earn": "Earn a coin."}, listed=False)
    try:
        game = games.new("slotted", variants=[Overdraft])
        game.play("earn", "borrow", "earn")
        assert game.scores() == [1, 1 + 200 - 3]
        games.check_contract("slotted", variants=[Diary], other_process=False)
    finally:
        registry.remove("slotted")


@pytest.mark.medium
def test_a_state_that_is_a_dict_with_secrets():
    with registered(type("Paying", (Auction,), {"money": "coins"})):
        game = games.new("auction", variants=[Overdraft])
        game.play("borrow")
        assert [game.rules.holdings(game.state, seat)["coins"] for seat in (0, 1)] == [202, 2]
        games.check_contract("auction", variants=[Diary], other_process=False)
