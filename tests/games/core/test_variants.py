"""Variants: rules that no number expresses."""

import json
import pickle
from functools import partial
from pathlib import Path

import pytest

import games
from games import bots
from games.testing import check_contract
from tests.games.auction import registered


class NoChurches(games.Variant):
    """Nobody may build a church."""

    def refuse(self, state, move):
        return "{who} may not build a {church}." if move == "build church" else None


class SalesTax(games.Variant):
    """Each unit sold costs 45."""

    game = "navegador"

    def after_move(self, state, played):
        if played.move.verb == "sell":
            player = state.players[played.seat]
            player.cash = max(0, player.cash - 45 * played.move.args[1])
            played.say("{who} pays the tax.")


class Idle(games.Variant):
    def refuse(self, state, move):
        return None

    def after_move(self, state, played):
        pass


def navegador(variants, **position):
    return games.new("navegador", 2, seed=1, variants=variants, position=position)


def moves_of(game):
    return [step.move for step in game.history()]


def test_recovery_moves_each_marker_one_row_back_after_a_round_and_not_after_a_turn():
    game = navegador("recovery", market={"sugar": 1, "gold": 9, "spice": 4})
    game.play("go ships", "done")
    assert game.position()["market"] == {"sugar": 1, "gold": 9, "spice": 4}
    game.play("go ships", "done")
    assert game.position()["market"] == {"sugar": 2, "gold": 8, "spice": 4}
    assert game.history()[-1].entries[-1] == games.Entry(
        "variant.recovery", "The gold marker drifts a row back, to a price of 40."
    )
    game.undo()
    assert game.position()["market"]["gold"] == 9


def test_one_building_bars_the_second_under_its_own_rule():
    game = navegador(["One Building"], players=[{"workers": 9, "cash": 900}])
    game.play("go buildings", "build sugar")
    assert game.moves() == ["done"]
    refusal = game.why_not("build gold")
    assert (refusal.rule, refusal.reason[:3]) == ("variant.one-building", "Ana")
    assert game.rulebook[refusal.rule].text == games.variants("navegador")["one-building"].text
    assert game.rulebook[refusal.rule].origin == "house rule"


def test_a_variants_words_stay_as_written_and_its_effect_shows_in_a_preview():
    game = navegador([NoChurches, SalesTax], players=[{"workers": 5, "colonies": {"gold": 2}}])
    game.play("go buildings")
    assert game.why_not("build church").reason == "Ana may not build a {church}."
    game.undo()
    game.play("go market1")
    assert game.preview("sell gold 2").changes["cash"] == (30, 30)  # 2 × (60 − 45)


def test_a_variant_that_would_bar_every_move_bars_none():
    class Frozen(games.Variant):
        def refuse(self, state, move):
            return "No."

    game = navegador(Frozen)
    assert len(game.moves()) == 8
    assert game.why_not("go ships") is None


def test_an_effect_that_breaks_the_position_is_refused_and_changes_nothing():
    class Crash(games.Variant):
        def after_move(self, state, played):
            state.market["gold"] = 0

    game = navegador(Crash)
    with pytest.raises(games.GameError, match=r"variant 'crash' leaves an impossible position.*market\.gold"):
        game.play("go ships")
    assert (game.revision, game.position()["market"]["gold"]) == (0, 4)


def test_a_save_records_the_name_and_never_the_code(tmp_path):
    game = bots.play_out(navegador(["recovery", SalesTax]), turns=30)
    path = game.save(tmp_path / "taxed.json")
    assert json.loads(path.read_text(encoding="utf-8"))["variants"] == ["recovery", "sales-tax"]
    for copy in (games.load(path), pickle.loads(pickle.dumps(game)), game.fork()):
        assert (copy.variants, copy.history()) == (game.variants, game.history())
    path.write_text(path.read_text(encoding="utf-8").replace("sales-tax", "window-duty"), encoding="utf-8")
    with pytest.raises(games.GameError, match=r"No variant 'window-duty'.*first run the cell that defines its class"):
        games.load(path)


def test_the_sample_save_with_a_variant_opens():
    game = games.load(Path(__file__).parents[2] / "samples" / "save-format-1-variant.json")
    assert (game.variants, game.position()["market"]["gold"], game.notice) == (["recovery"], 6, "")  # 4 + 3 − 1


def test_an_exercise_file_keeps_its_variant(tmp_path):
    path = games.Exercise(navegador("recovery"), "Launch a ship.", "me.ships >= 3").save(tmp_path / "mine.toml")
    assert games.exercise(path).start().variants == ["recovery"]


@pytest.mark.parametrize(
    ("variants", "message"),
    [
        ("recover", "No variant 'recover'. Did you mean 'recovery'?"),
        (["recovery", "RECOVERY"], "'recovery' is given twice"),
        (NoChurches(), "give the class NoChurches itself"),
        (3, "a variant's name, a subclass of games.Variant, or a rule as a dict"),
        (type("Typo", (games.Variant,), {"afterturn": print}), "changes nothing"),
        (type("Recovery", (Idle,), {}), "has a variant called 'recovery' already"),
        (type("Foreign", (Idle,), {"game": "ships"}), "is for ships, not navegador"),
    ],
)
def test_what_is_no_variant(variants, message):
    with pytest.raises(games.GameError) as error:
        navegador(variants)
    assert message in str(error.value)


@pytest.mark.medium
def test_the_shipped_variants_keep_the_contract():
    check_contract(
        "navegador", 3, 1, bot=partial(bots.new, "greedy"), variants=["recovery", "one-building"], positions=6
    )


@pytest.mark.medium
def test_any_game_takes_a_variant_with_dice_of_its_own():
    class Windfall(games.Variant):
        def after_turn(self, state, played):
            state["players"][played.seat]["gems"] += played.chance.draw("windfall", [10, 20])

    with registered():
        game = bots.play_out(games.new("auction", 2, seed=1, variants=Windfall))
        assert 110 <= sum(game.scores()) <= 220 + 24  # 11 breaks between 12 turns, and at most 2 gems a turn


@pytest.mark.medium
def test_a_variant_that_does_nothing_leaves_the_bots_play_as_it_was():
    assert moves_of(bots.play_out(navegador(Idle))) == moves_of(bots.play_out(navegador(None)))


OPENINGS = {"build church": "go buildings", "process gold 1": "go market2"}
"""What brings a barred move within reach."""


@pytest.mark.medium
@pytest.mark.parametrize("barred", ["build church", "go market1", "done", "process gold 1", "navegador"])
@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_keep_to_a_bar(barred, bot):
    class Bar(games.Variant):
        def refuse(self, state, move):
            return "No." if move == barred else None

    players = [bots.new(bot, seed=1, **({"budget": 20} if bot == "search" else {})), "greedy"]
    rich = {"workers": 5, "cash": 600, "rondel": "ships", "factories": {"gold": 1}}
    game = navegador(Bar, players=[rich, rich], round=2)
    if opening := OPENINGS.get(barred):
        game.play(opening)
    bots.play_out(game, players, turns=20 if bot == "search" else 80)
    assert game.turn > 20
    choices = []
    for node, move in enumerate(moves_of(game)):
        game.goto(node)
        allowed = game.rules.plain.moves(game.state)
        if barred in allowed and len(allowed) > 1:  # a bar gives way where no other move is left
            choices.append(move)
    assert choices and barred not in choices


def test_greedy_counts_what_a_variant_charges():
    # Selling 2 gold brings 120, or 30 after the tax. Processing 2 brings 60.
    owned = {"market": {"sugar": 1, "spice": 1}, "players": [{"colonies": {"gold": 2}, "factories": {"gold": 2}}]}
    made = []
    for variants in (None, SalesTax):
        game = navegador(variants, **owned)
        game.play("go market1")
        made.append({move.verb for move in moves_of(bots.play_out(game, turns=1)) if "gold" in move})
    assert made == [{"sell"}, {"process"}]
