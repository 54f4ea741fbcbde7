"""Named chance."""

from collections import Counter
from hashlib import sha256
from random import Random

from games import Chance
from games.core.chance import FastChance

DIE = range(1, 7)


def test_a_draw_is_the_hash_of_seed_label_and_count():
    chance = Chance(7)
    for text in (b"7/die/0", b"7/die/1"):
        assert chance.draw("die", range(10**9)) == int(sha256(text).hexdigest()[:32], 16) % 10**9


def test_draws_under_one_label_do_not_disturb_another():
    alone, mixed = Chance(1), Chance(1)
    for _ in range(20):
        mixed.draw("weather", DIE)
        assert mixed.draw("die", DIE) == alone.draw("die", DIE)


def test_a_copy_has_the_same_future_and_leaves_the_original_alone():
    chance = Chance(1)
    chance.draw("die", DIE)
    copy = chance.copy()
    assert [copy.draw("die", DIE) for _ in range(20)] == [chance.draw("die", DIE) for _ in range(20)]


def test_every_order_of_a_shuffle_is_about_as_likely():
    chance = Chance(1)
    orders = Counter("".join(chance.shuffled("deck", "abc")) for _ in range(1200))
    assert len(orders) == 6
    assert all(150 < count < 250 for count in orders.values())


def test_a_draw_from_more_numbers_than_len_can_count():
    """Here that takes 2**63 numbers. In a browser 2**31 are enough, and Sea Battle draws from 2**48."""
    evens = range(0, 2**65, 2)
    assert Chance(7).draw("die", evens) == 2 * (int(sha256(b"7/die/0").hexdigest()[:32], 16) % 2**64)
    assert FastChance(Random(1)).draw("die", evens) == 2 * int(Random(1).random() * 2**64)
