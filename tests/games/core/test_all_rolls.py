"""A preview covers every way that the dice can fall, or says that it is an estimate."""

from itertools import product

import games
from games.core.all_rolls import under_all_rolls

DIE = range(1, 7)


def test_every_fall_of_three_dice_is_tried_once():
    results, is_whole = under_all_rolls(lambda chance: tuple(chance.draw("die", DIE) for _ in range(3)))
    assert (results, is_whole) == (list(product(DIE, repeat=3)), True)


def test_a_draw_may_depend_on_the_one_before():
    def roll(chance):
        return chance.draw("die", DIE) if chance.draw("coin", ["heads", "tails"]) == "heads" else 0

    assert under_all_rolls(roll) == ([1, 2, 3, 4, 5, 6, 0], True)


def test_rolling_until_a_six_is_sampled():
    def rolls(chance):
        return 1 if chance.draw("die", DIE) == 6 else 1 + rolls(chance)

    results, is_whole = under_all_rolls(rolls)
    assert not is_whole and len(set(results)) > 5


def stormy(dice):
    class Storms(games.Variant):
        game = "navegador"

        def after_move(self, state, played):
            state.players[played.seat].cash -= sum(played.chance.draw("storm", DIE) for _ in range(dice))

    return games.new("navegador", 2, seed=1, variants=Storms)


def test_the_dice_of_a_variant_show_as_a_range():
    assert stormy(2).preview("go market1").text.startswith("−12 to −2 Cruzados")
    assert stormy(5).preview("go market1").text.startswith("about −")
