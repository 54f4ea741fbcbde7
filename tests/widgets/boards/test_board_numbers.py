"""Each number on each board is what follows in the game, and the checker that says so catches planted faults."""

import pytest

import games
from games import Move
from tests.games.auction import Auction, registered
from tests.widgets.boards.readings import minigames, navegador, resource_hog, ships, variants
from widgets import check_board
from widgets.boards.board import Board
from widgets.boards.minigames.ages import AgesBoard
from widgets.boards.navegador import NavegadorBoard
from widgets.boards.resource_hog import ResourceHogBoard
from widgets.boards.ships import ShipsBoard
from widgets.boards.ships.choices import brief
from widgets.markup import Markup, join, tag

READINGS = {
    "navegador": navegador.READINGS,
    "ships": ships.READINGS,
    "resource_hog": resource_hog.READINGS,
    "sea_battle": minigames.SEA_BATTLE,
    "lesson_ages": minigames.AGES,
    "lesson_commons": minigames.COMMONS,
    "lesson_market": minigames.MARKET,
}
CHANGED = {
    "navegador": ({"rondel.free": 2, "market.step": 2}, [variants.Tithe, "recovery"]),
    "ships": ({"area.discount": "all", "store.bank": 6}, [variants.Prizes]),
    "resource_hog": ({"game.length": "short", "work.clear": 2}, [variants.Mice, "quota"]),
    "sea_battle": ({"setup.grid": 7}, []),
    "lesson_ages": ({"age.obsolete": [0, 1, 2], "ship.earns": 2}, [variants.Grant]),
    "lesson_commons": ({"boats.quota": 1}, ["quota"]),
    "lesson_market": ({"buy.price": 40}, [variants.Subsidy]),
}


def changed(name, players, seed):
    house_rules, laid_over = CHANGED[name]
    return games.new(name, players, seed, house_rules=house_rules, variants=laid_over)


def test_no_game_is_left_out():
    assert set(games.names()) <= READINGS.keys() == CHANGED.keys()


@pytest.mark.medium
@pytest.mark.parametrize("name", READINGS)
def test_a_board_tells_the_truth(name):
    assert check_board(games.new(name, 2, seed=5), READINGS[name], positions=12, most_moves=250) > 50


@pytest.mark.medium
@pytest.mark.parametrize("name", READINGS)
def test_a_board_tells_the_truth_under_house_rules_and_variants(name):
    assert check_board(changed(name, 2, 1), READINGS[name], positions=8, most_moves=120) > 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "bot", "start"), [(1, "greedy", games.new), (2, "random", games.new), (3, "greedy", changed)]
)
@pytest.mark.parametrize("name", READINGS)
def test_a_board_tells_the_truth_through_whole_games(name, seed, bot, start):
    game = start(name, 2 if name == "sea_battle" else 5 - seed, seed)
    assert check_board(game, READINGS[name], bot=bot, seed=seed, positions=40, most_moves=900) > 100


def test_the_plain_board_needs_no_readings():
    with registered(Auction):
        assert check_board(games.new("auction", 3, seed=1)) > 50


# Planted faults


def altered(board, old, new):
    """A board whose markup and buttons say `new` in place of `old`."""

    class Altered(board):
        def pieces(self, part, scene):
            return Markup(join(super().pieces(part, scene)).replace(old, new))

        def choices(self, scene):
            return [choice._replace(detail=choice.detail.replace(old, new)) for choice in super().choices(scene)]

    return Altered


def full_bank():
    game = games.new("ships", 2, seed=5)
    game.play("gold with free", "gold with free", "card with cube")
    return game


class IgnoresTheBank(ShipsBoard):
    """Its buttons promise what is printed on a card."""

    def choices(self, scene):
        for choice in super().choices(scene):
            card = self.numbers.cards.get(choice.click.get("data_move", "").removeprefix("take "))
            yield choice._replace(detail=f"+{brief(card.gain)}") if card and card.id == "currency" else choice


def test_a_button_that_ignores_the_bank_is_caught():
    assert check_board(full_bank(), ships.READINGS, most_moves=1)
    with pytest.raises(AssertionError, match=r"on 'take currency': '\+2 gold' is untrue: the game gives 0"):
        check_board(full_bank(), ships.READINGS, most_moves=1, board=IgnoresTheBank)


PEASANTS = {"step": "peasants", "to_move": 0}
DUEL = {"step": "nobles", "to_move": 0, "players": [{"nobles": {"crater": 2}}, {"nobles": {"crater": 1}}]}


@pytest.mark.medium
@pytest.mark.parametrize(
    ("name", "position", "board", "old", "new", "complaint"),
    [
        ("resource_hog", PEASANTS, ResourceHogBoard, "38 food", "39 food", "is untrue"),
        ("resource_hog", PEASANTS, ResourceHogBoard, "+5 fuel", "+6 fuel", "is untrue"),
        ("resource_hog", PEASANTS, ResourceHogBoard, "Everyone will eat", "All 8 will eat", "no reading accounts"),
        ("resource_hog", DUEL, ResourceHogBoard, "attack wins 90%", "attack wins 80%", "is untrue"),
        ("ships", {}, ShipsBoard, 'aria-label="Take gold', 'aria-label="+9 gold. Take gold', "is untrue"),
        ("navegador", {}, NavegadorBoard, ">free<", ">−1<", "is untrue"),
        ("navegador", {}, NavegadorBoard, ">free<", ">-1<", "'−1' is untrue"),
        ("lesson_ages", {}, AgesBoard, "earn ", "earn 1", "is untrue"),
    ],
)
def test_a_wrong_or_unknown_number_is_caught_wherever_it_stands(name, position, board, old, new, complaint):
    game = games.new(name, 2, seed=1, position=position or None)
    assert check_board(game, READINGS[name], most_moves=1)
    with pytest.raises(AssertionError, match=complaint):
        check_board(game, READINGS[name], most_moves=1, board=altered(board, old, new))


class Peeks(Board):
    """It shows what the die really has in store."""

    def pieces(self, part, scene):
        trial = self.game.fork()
        trial.play(Move("roll"))
        ((_, die),) = trial.history()[-1].outcomes
        return tag.text(f"+{die} coins", data_move="roll")


def test_a_number_that_the_player_could_not_know_is_caught():
    with registered(Auction), pytest.raises(AssertionError, match="with other luck or secrets"):
        check_board(games.new("auction", 3, seed=1), most_moves=1, board=Peeks)
