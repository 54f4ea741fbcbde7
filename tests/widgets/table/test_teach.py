"""Teach opens in every game, at any position, and what it writes can be set and solved."""

import re
from pathlib import Path
from random import Random

import pytest

import games
from games import bots
from tests.games.auction import Auction, registered
from tests.widgets.shown import Page, text
from widgets import Exercise, Table


def field(table, name):
    return next(element for element in Page(table.pane_dialog).elements if element.get("name") == name)


def opened(game):
    table = Table(game)
    table.act("ready")
    table.act("dialog", "teach")
    assert "Teach from here" in text(table.pane_dialog)
    return table


def trader():
    return games.new("navegador", 2, seed=1, position={"players": [{"colonies": {"gold": 2}}]})


@pytest.mark.medium
@pytest.mark.parametrize("positions", [1, pytest.param(15, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", games.names())
def test_an_exercise_is_written_from_any_position_and_then_solved(name, positions):
    game, bot = games.new(name, seed=3), bots.new("greedy", seed=3)
    while not game.over and game.node < 25 * positions:
        game.play(bot.choose(game))
    table, nodes, solved = opened(game), game.line()[:-1], 0
    for node in [0, *Random(1).sample(nodes[1:], min(positions, len(nodes) - 1))]:
        game.goto(node)
        table.act("dialog", "teach")
        next_move = game.step(game.line()[node + 1], secrets=True).move
        suggested = field(table, "check").get("value") or f"moves.{next_move.replace(' ', '_')} = 1"
        table.act("exercise", name=f"at-{node}", goal="Do as well.", check=suggested, hint="Think.")
        assert "The exercise is saved" in text(table.pane_dialog), (node, suggested, text(table.pane_dialog)[-300:])
        widget = Exercise(f"exercises/at-{node}.toml")
        assert widget.game.position() == game.position()
        widget.session.bot_loop.suspended = True
        for move in widget.exercise.solution:
            if not widget.verdict.solved:
                widget.game.play(move)
        assert widget.verdict == games.Verdict(True, "That does it."), (node, suggested)
        solved += 1
        widget.close()
    assert solved >= 2


@pytest.mark.medium
@pytest.mark.parametrize("name", games.names())
def test_the_example_that_the_form_gives_can_be_used_in_its_game(name):
    table = opened(games.new(name, seed=1))
    table.act("exercise", name="one", goal="Gain.", check=field(table, "check")["placeholder"], hint="")
    assert games.exercise("exercises/one.toml").goal == "Gain."


def test_the_snippet_works_in_a_notebook_in_another_folder(tmp_path, monkeypatch):
    table = opened(trader())
    table.act("exercise", name="Zé's", goal="Earn.", check="me.cash >= 320", hint="")
    snippet = re.search(r"from widgets import Exercise\s+(Exercise\(.*?\.toml.\))", text(table.pane_dialog))[1]
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    assert eval(snippet).exercise.goal == "Earn."


def test_a_turn_that_rested_on_typed_luck_is_not_offered_as_the_solution():
    game = games.new("navegador", 2, seed=1)
    game.play("go sailing")
    game.play("explore guine portugal portugal", outcomes={"tokens": [120, 130, 140]})
    game.goto(0)
    table = opened(game)
    assert not field(table, "check").get("value") and "Its solution" not in text(table.pane_dialog)


@pytest.mark.parametrize(
    ("check", "advice"),
    [
        ("cash >= 500", "The condition 'cash >= 500' can't be used. Say whose it is: write me.cash"),
        ("me.csh >= 500", "No such thing as 'csh'. Did you mean 'cash'?"),
        ("money >= 500", "No such thing as 'money'. "),
        ("lots of cash", "'lots of cash' is not a condition. Write one like 'me.cash >= 201'."),
        ("me.cash >= 100", "Ask for more than the learner has now."),
        ("me.cash has 5", "Use = != < <= > or >=."),
        (" ; ", "Give at least one condition, such as me.cash >= 201."),
    ],
)
def test_a_condition_that_cannot_be_used_is_explained_in_plain_words(check, advice):
    table = opened(trader())
    table.act("exercise", name="gold", goal="Earn.", check=check, hint="")
    assert advice in text(table.pane_dialog) and "check[" not in text(table.pane_dialog)
    assert not Path("exercises/gold.toml").exists()


class CountsItsPlayers(Auction):
    def dump(self, state):
        return super().dump(state) | {"players": self.players}

    def load(self, data):
        return super().load({key: value for key, value in data.items() if key != "players"})


@pytest.mark.parametrize("rules", [Auction, CountsItsPlayers])
def test_teach_works_in_a_game_of_ones_own(rules):
    with registered(rules):
        game = games.new("auction", 2, seed=1)
        move = game.moves()[0]
        table = opened(game)
        table.act("exercise", name="own", goal="Move.", check=f"moves.{move.verb} = 1", hint="")
        widget = Exercise("exercises/own.toml")
        widget.act("move", move)
        assert widget.verdict.solved


def test_a_file_that_is_not_in_the_notebooks_folder_is_reported_with_the_way_out():
    with pytest.raises(games.GameError) as refused:
        Exercise("exercises/gold.toml")
    assert f"{str(Path('exercises').absolute())!r}. Copy it there, or give its whole path." in str(refused.value)
