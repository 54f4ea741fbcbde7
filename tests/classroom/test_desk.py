import json

import pytest

from tests.classroom.scenes import moves_of, on_a_loop, play, seated
from widgets.classroom.pages.charts import ClassCharts
from widgets.classroom.pages.desk import Desk
from widgets.classroom.pages.records import ClassData
from widgets.classroom.scenario import scenario, scenarios


def test_seating_with_a_house_rule_for_half_the_tables(room):
    for name in ("Ana", "Rui", "Lia", "Nuno"):
        room.join(name)
    desk = Desk(room)
    desk.act("choose", scenario="navegador")
    form = {"scenario": "navegador", "seats": "2", "compare": "house rule", "key": "setup.cash"}
    for wrong, complaint in [
        ({"new": "200"}, "already"),
        ({"new": "lots"}, "lots"),
        ({"key": "setup.cahs", "new": "1"}, "Did you mean"),
    ]:
        desk.act("seat", **form | wrong)
        assert complaint in desk._problem
        assert room.sitting is None
    desk.act("seat", **form, new="500")
    assert [table.game.view()["players"][0]["cash"] for table in room.sitting.tables.values()] == [200, 500]
    assert "setup.cash = 500" in desk.pane_body


@pytest.mark.parametrize("name", scenarios())
def test_every_scenario_can_be_seated_and_charted_as_the_desk_offers_it(room, name):
    desk = Desk(room)
    desk.act("choose", scenario=name)
    desk.act("seat", scenario=name, tables="2")
    charts = ClassCharts(room.sitting)
    assert 0 < len(charts.chart_figures) <= 9
    assert all(len(data["turns"]) > 0 for data in charts.chart_data.values())


@on_a_loop
async def test_the_desk_marks_who_holds_a_table_up_and_hands_the_seat_to_a_bot_and_back(room):
    table = seated(room)
    ana, desk = table.places[0].student, Desk(room)
    room.pages[ana] = ["a page"]
    desk.refresh()
    assert "Waiting for <b>Ana</b>" in desk.pane_body
    assert "slow" not in desk.pane_body
    table.waiting_since -= 95
    desk.refresh()
    assert "slow" in desk.pane_body and "1:3" in desk.pane_body
    desk.act("to_bot", ana.id)
    await room.bots_done()
    desk.act("from_bot", ana.id)
    assert (table.game.to_move, list(table.by_bot.values()), table.places[0].bot) == (1, [True], False)


def test_undo_goes_back_past_the_bots_and_a_double_click_undoes_once(room):
    table = seated(room, names=["Ana"], state="paused")
    play(table, "fish 1", "fish 2", "fish 2", "fish 4", "fish 3", "fish 2")  # Ana, bot; bot, Ana; Ana, bot
    desk = Desk(room)
    desk.act("undo", "1 6")
    desk.act("undo", "1 6")
    assert moves_of(table.game) == ["fish 1", "fish 2", "fish 2", "fish 4"]
    assert "nothing was undone" in desk.pane_body


def test_students_change_places_before_the_start_but_not_after(room):
    seated(room, names=["Ana", "Rui", "Lia"], state="seated")
    ana, desk = room.roster.students()[0], Desk(room)
    desk.act("student", ana.id)
    desk.act("move", "2 0")
    assert [table.game.players for table in room.sitting.tables.values()] == [["Rui", "Lia"], ["Ana", "Rui (bot)"]]
    desk.act("state", "paused")
    desk.act("move", "1 0")
    assert room.seat_of(ana)[0].number == 2


def test_removing_a_student_and_ending_a_game_ask_first(room):
    ana, desk = seated(room, state="paused").places[0].student, Desk(room)
    desk.act("remove", ana.id)
    desk.act("end")
    assert room.seat_of(ana)
    desk.act("really_remove", ana.id)
    assert room.sitting.tables[1].game.players == ["Ana (bot)", "Rui"]
    desk.act("end", "sure")
    assert room.sitting is None


def test_the_mean_keeps_a_table_whose_sea_is_empty(room):
    seated(room, tables=3, comparison=scenario("commons").comparison)
    ruined, _, careful = room.sitting.tables.values()
    while not ruined.game.over:
        play(ruined, ruined.game.moves()[-1])
    play(careful, *["fish 0"] * 12)
    data = json.loads(ClassCharts(room.sitting).get_state("chart_data")["chart_data"])
    assert data["chart0 tables 0"]["name"] == ["Table 1", "Table 3"]
    assert data["chart0 tables 0"]["values"][0][:2] == [24, 20]
    assert ruined.game.turn < 12
    assert data["chart0 mean 0"]["values"][0][-1] == (0 + 24) / 2
    assert data["chart0 tables 1"]["name"] == ["Table 2"]


def test_the_desk_says_how_to_debrief_a_class_that_is_not_in_the_usual_file(room, monkeypatch):
    assert "Debrief(file=" in ClassData(room).pane_body
    monkeypatch.setenv("TABLETOP_LAB_HOME", str(room.store.file.parent))
    assert "Debrief(file=" not in ClassData(room).pane_body
