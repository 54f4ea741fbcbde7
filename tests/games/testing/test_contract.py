"""The contract passes a sound game of another shape than Navegador, and fails each broken one."""

import re
import threading
from functools import partial

import pytest

from games import bots, check_contract
from tests.games.auction import Auction, registered
from tests.games.testing.broken_auctions import COMPLAINTS


@pytest.mark.medium
@pytest.mark.parametrize(("players", "bot"), [(2, None), (3, partial(bots.new, "greedy"))], ids=["random", "greedy"])
def test_a_game_with_dice_secrets_and_steps_keeps_the_contract(players, bot):
    with registered():
        game = check_contract("auction", players, seed=1, bot=bot, house_rules={"game.turns": 10}, positions=12)
    assert game.over
    assert {step.move.verb for step in game.history()} == {"roll", "bid", "guess", "pay"}


@pytest.mark.parametrize("rules", COMPLAINTS, ids=lambda rules: rules.__name__)
def test_a_broken_game_fails(rules):
    with registered(rules), pytest.raises(AssertionError, match=COMPLAINTS[rules]) as failure:
        check_contract("auction", players=2, seed=1, positions=16)
    assert re.match(r"Auction for 2, seed 1(, after \d+ moves)?: ", str(failure.value))


def test_a_bot_that_peeks_fails():
    class Peeker:
        def __init__(self, seed):
            pass

        def choose(self, game):
            right = f"guess {game.position()['bid']}"
            return next((move for move in game.moves() if move == right), game.moves()[-1])

    with registered(), pytest.raises(AssertionError, match="the bot's choice depends on what"):
        check_contract("auction", players=2, seed=1, bot=Peeker, other_process=False)


@pytest.mark.medium
def test_rules_written_in_a_cell_reach_the_other_process_unless_they_cannot_be_sent():
    class WrittenInACell(Auction):
        pass

    with registered(WrittenInACell):
        assert check_contract("auction", positions=2).over
        WrittenInACell.lock = threading.Lock()
        assert check_contract("auction", positions=2, other_process=False).over
        with pytest.raises(AssertionError, match="other_process=False"):
            check_contract("auction", positions=2)
