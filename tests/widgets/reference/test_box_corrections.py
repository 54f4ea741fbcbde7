"""Corrections from the user's box, when they change while a table or a player aid is on the screen."""

import games
from tests.widgets.shown import Page, text
from widgets import BoxCheck, PlayerAid, Table, home, my_box
from widgets.table.storage import autosave_file

KEY = "buildings.church.prices"
OURS = games.edition("navegador")[KEY]
PLAYERS = {"name0": "A", "kind0": "person", "name1": "B", "kind1": "person"}


def correct(price):
    BoxCheck("navegador").act("keep", **{KEY: " ".join(map(str, [price, *OURS[1:]]))})


def cell(**house_rules):
    return Table(games.new("navegador", 2, 1, house_rules=my_box("navegador") | house_rules))


def dealt(table, **ticks):
    table.act("new", **PLAYERS, box="on", **ticks)
    return table.game.edition[KEY][0]


def test_new_game_deals_the_box_as_it_is_now():
    correct(175)
    table = cell()
    correct(180)
    assert dealt(table) == 180
    correct(185)
    assert dealt(table) == 185
    BoxCheck("navegador").act("forget")
    assert (dealt(table), table.game.edition.house_rules) == (150, {})


def test_so_it_does_after_a_game_with_an_older_correction_was_resumed():
    correct(175)
    cell().act("move", "go ships")
    correct(180)
    table = cell()
    table.act("kept", Page(table.pane_coach).values("data-value")[0])
    assert (table.game.edition[KEY][0], dealt(table)) == (175, 180)


def test_and_after_an_autosave_of_version_1_which_does_not_say_what_came_from_the_box():
    game = games.new("navegador", 2, 1, house_rules={KEY: [175, *OURS[1:]], "setup.cash": 500})
    game.tags = {"autosave": "turn 1"}
    autosave_file.folder().mkdir(parents=True)
    game.save(autosave_file.file_named("old"))
    table = cell()
    table.act("kept", "old")
    assert (dealt(table), table.game.edition.house_rules) == (150, {"setup.cash": 500})


def test_a_house_rule_stays_and_the_dialog_says_that_it_counts_before_the_box():
    correct(175)
    table = cell(**{KEY: [100, *OURS[1:]]})
    table.act("dialog", "new")
    assert "These house rules stay: Church prices: 100 200" in text(table.pane_dialog)
    assert "they count before the box for: Church prices." in text(table.pane_dialog)
    assert [dealt(table), dealt(table), dealt(table, plain="on")] == [100, 100, 175]


def test_a_player_aid_and_a_second_form_follow_at_once():
    aid, form = PlayerAid("navegador"), BoxCheck("navegador")
    for price in (175, 180):
        correct(price)
        assert f"{price} · 200" in text(aid.pane_body) and f'value="{price} 200' in form.pane_body
    form.act("forget")
    assert "150 · 200" in text(aid.pane_body)


def test_a_form_that_is_out_of_date_keeps_what_another_notebook_has_corrected():
    form = BoxCheck("navegador")
    fields = {it["name"]: it["value"] for it in Page(form.pane_body).elements if it["tag"] == "input"}
    home.change_box("navegador", {KEY: [175, *OURS[1:]]})
    form.act("keep", **fields | {"regions.cabo.tokens": "1"})
    assert my_box("navegador") == {KEY: [175, *OURS[1:]], "regions.cabo.tokens": 1}


def test_a_list_that_the_rules_would_sort_is_refused():
    form = BoxCheck("navegador")
    form.act("keep", **{KEY: " ".join(map(str, [900, *OURS[1:]]))})
    assert "Nothing was kept. “Church prices”" in text(form.pane_body) and my_box("navegador") == {}


def test_borders_in_another_order_are_no_correction():
    check, key = BoxCheck("navegador"), "regions.angola.borders"
    ours = games.edition("navegador")[key]
    assert len(ours) > 1
    check.act("keep", **{key: ", ".join(reversed(ours))})
    assert (my_box("navegador"), "Your box agrees" in text(check.pane_body)) == ({}, True)


def test_a_refused_correction_is_named_by_its_label():
    check = BoxCheck("navegador")
    check.act("keep", **{KEY: "150 cheap"})
    assert "Nothing was kept. “" in text(check.pane_body) and "buildings.church" not in text(check.pane_body)
