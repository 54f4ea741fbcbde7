"""Open tables: the parts of an edition whose entries an owner may add to or replace."""

import pytest

from games import Edition, GameError
from games.inputs.validation import Field

OWN = Edition.read(
    {
        "hand": {"size": 3},
        "cards": {
            "complete": True,
            "origin": "designed",
            "ace": {"price": 1, "gain": {"gold": 2}},
            "two": {"price": 2},
        },
    }
)


def test_the_mark_is_no_key():
    assert list(OWN) == ["hand.size", "cards.ace.price", "cards.ace.gain.gold", "cards.two.price"]


def test_a_file_adds_to_an_open_table():
    edition = OWN.revised({"cards": {"Three": {"price": 3, "suits": ["red"], "origin": "published"}, "ace.gain.vp": 1}})
    assert edition["cards"] == {
        "ace": {"price": 1, "gain": {"gold": 2, "vp": 1}},
        "two": {"price": 2},
        "three": {"price": 3, "suits": ["red"]},
    }
    origins = [edition.origin(key) for key in ("cards.three.price", "cards.ace.gain.vp", "cards.ace.price")]
    assert origins == ["published", "house rule", "designed"]


def test_a_complete_table_or_entry_replaces_the_old_one():
    assert OWN.revised({"cards": {"complete": True, "ace": {"price": 1}}})["cards"] == {"ace": {"price": 1}}
    one_card = OWN.revised({"cards": {"ace": {"complete": True, "power": "x"}}})
    assert one_card["cards"] == {"two": {"price": 2}, "ace": {"power": "x"}}


def test_a_house_rule_adds_a_key_that_the_printed_edition_lacks():
    edition = OWN.with_house_rules({"cards.two.gain.vp": 4})
    assert (edition["cards.two.gain"], edition.origin("cards.two.gain.vp")) == ({"vp": 4}, "house rule")
    assert "cards.two.gain.vp" not in edition.printed


def test_a_save_keeps_what_was_added_and_what_was_left_out():
    edition = OWN.revised({"cards": {"complete": True, "king": {"price": 9}}}).with_house_rules({"cards.king.vp": 1})
    assert OWN.restored(Field(edition.dump(), "save"), {}).dump() == edition.dump()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"hand.colour": 1}, "No key 'hand.colour'"),
        ({"hand": {"complete": True}}, "No key 'hand.complete'"),
        ({"cards.ace.price": "dear"}, "must be a whole number"),
        ({"cards.ace.price.low": 1}, "both one value and a table"),
        ({"cards.ace": 1}, "both one value and a table"),
        ({"cards": 1}, "both one value and a table"),
        ({"cards.ace.new": None}, "must be a number, true or false, or text"),
        ({"cards.ace.new": [[[1]]]}, "must be a number, true or false, or text"),
    ],
)
def test_what_is_still_refused(data, complaint):
    with pytest.raises(GameError, match=complaint):
        OWN.revised(data)
