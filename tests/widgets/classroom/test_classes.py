"""Classes, rehearsals and who is seated."""

from contextlib import closing
from datetime import datetime

import pytest

import games
from games import GameError
from tests.widgets.classroom.sample_classes import moves_of, on_a_loop, play, seated
from widgets.classroom.pages.desk import Desk
from widgets.classroom.pages.records import ClassData, ClassProgress
from widgets.classroom.results import class_results, class_sittings, known_classes
from widgets.classroom.room import Room
from widgets.classroom.scenario import scenario
from widgets.classroom.served import note_served
from widgets.classroom.store import Store
from widgets.classroom.tries import class_progress


def names(students):
    return [student.name for student in students]


def test_a_new_class_starts_empty_and_the_old_one_is_kept_whole(room):
    token, code, desk = room.join("Lia"), room.door.code, Desk(room)
    play(seated(room), "fish 4")
    desk.act("rename", name=" 9a ")
    desk.act("new_class")
    assert (room.sitting, room.roster.students(), room.roster.holder_of(token)) == (None, [], None)
    assert room.door.code != code
    desk.act("new_class")
    assert "is new already" in desk._problem
    desk.act("rename", name="9A")
    assert "Another class" in desk._problem
    with pytest.raises(GameError, match=r"“Class 2”.* has not played"):
        class_results(file=room.store.file)
    play(seated(room, names=["Ana", "Nuno"], state="paused"), "fish 1")
    assert Room(room.store).school_class.name == "Class 2"
    desk.act("class", 1)
    assert (names(room.roster.students()), room.roster.holder_of(token).name) == (["Ana", "Lia", "Rui"], "Lia")
    assert (room.sitting.state, moves_of(room.sitting.tables[1].game)) == ("paused", ["fish 4"])
    assert class_results(file=room.store.file).sitting.class_name == "9a"
    assert [(it.class_name, it.is_current_class) for it in class_sittings(file=room.store.file)] == [
        ("Class 2", False),
        ("9a", True),
    ]


def test_a_rehearsal_is_never_taken_for_the_class(room):
    file, commons, before = room.store.file, scenario("commons"), datetime.now()
    play(room.begin(commons, [], 2, tables=1).tables[1], "fish 1")
    assert class_results("commons", file, or_sample=True).is_sample
    assert "a rehearsal for Class 1" in repr(class_results("commons", file))
    play(seated(room), "fish 2", "fish 3")
    teacher = room.roster.join("Teacher", is_teacher=True)[0]
    play(room.begin(commons, [teacher], 2).tables[1], "fish 4", "fish 4")
    play(room.begin(commons, room.roster.students()[:1], 2, tables=2).tables[2], "fish 0")  # Ana never moves
    sittings = class_sittings("commons", file)
    assert [(it.id, it.people, it.is_rehearsal) for it in sittings] == [
        (4, 0, True),
        (3, 1, True),
        (2, 2, False),
        (1, 0, True),
    ]
    assert before <= sittings[-1].date <= sittings[0].last_move <= datetime.now()
    assert class_results("commons", file).sitting == sittings[2]
    page = ClassData(room)
    page.act("rehearsal", 2)
    page.act("not_rehearsal", 3)
    assert class_results("commons", file).sitting.id == 3
    with pytest.raises(GameError, match="not of 'market'"):
        class_results("market", file, sitting=2)


def test_a_notebook_finds_the_class_that_was_served_last(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_LAB_HOME", str(tmp_path))
    assert (known_classes(), class_sittings()) == ([], [])
    for name, move in [("class", "fish 1"), ("9b", "fish 2")]:
        with closing(Store(tmp_path / f"{name}.sqlite", create=True)) as store:
            play(seated(Room(store)), move)
    note_served(store.file)
    assert [(it.name, it.students) for it in known_classes()] == [("9b", 2), ("Class 1", 2)]
    assert class_results("commons").moves().move.tolist() == ["fish 2"]
    store.file.unlink()
    assert class_results("commons").moves().move.tolist() == ["fish 1"]


def test_absent_students_are_not_seated_until_they_come(room):
    ana, _, rui = (room.roster.join(name)[0] for name in ("Ana", "Lia", "Rui"))
    desk = Desk(room)
    desk.act("seat", scenario="commons", seats="2", compare="none")
    assert "Everyone is away" in desk._problem
    room.page_opened(ana, "a page")
    desk.refresh()
    assert "Seat 1 student<" in desk.pane_body and "2 of them are away" in desk.pane_body
    desk.act("seat", scenario="commons", seats="2", compare="none")
    desk.act("add_table")
    assert [table.game.players for table in room.sitting.tables.values()] == [["Ana", "Player 2 (bot)"]]
    room.page_opened(rui, "a page")
    assert room.sitting.tables[1].game.players == ["Ana", "Rui"]


def test_whoever_signs_out_comes_back_only_with_the_teachers_consent(room):
    token = room.join("Ana")
    [ana] = room.roster.students()
    room.sign_out(ana)
    assert (room.roster.holder_of(token), room.present()) == (None, [])
    with pytest.raises(GameError, match="ask your teacher"):
        room.join("Ana")
    Desk(room).act("let_back_in")
    assert room.roster.holder_of(room.join("Ana")) == ana


def place_fleets(table):
    while table.game.moves()[0].verb == "place":
        play(table, table.game.moves()[0])


@pytest.mark.parametrize("fleets_placed", [False, True])
def test_the_sea_battle_bots_seat_is_given_only_by_the_teacher(room, fleets_placed):
    table = seated(room, "sea_battle", names=["Ana"], state="paused")
    if fleets_placed:
        place_fleets(table)
    spy = room.roster.holder_of(room.join("Spy"))
    room.page_opened(spy, "a private window")
    assert (room.seat_of(spy), room.unseated()) == (None, [spy])
    desk = Desk(room)
    desk.act("student", spy.id)
    assert "only you can give it away" in desk.pane_body
    assert ("they will see its secrets" in desk.pane_body) == fleets_placed
    desk.act("move", "1 1")
    assert room.seat_of(spy) == (table, 1)


@pytest.mark.parametrize("secret", ["view", "move"])
def test_so_is_a_seat_with_secrets_in_any_other_game(room, monkeypatch, secret):
    rules = type(games.new("lesson_commons").rules)
    if secret == "view":
        view = rules.view
        monkeypatch.setattr(rules, "view", lambda self, state, seat: view(self, state, seat) | {"hand": seat})
    else:
        monkeypatch.setattr(rules, "public", lambda self, move: games.Move("fish"))
    table = seated(room, "commons", names=["Ana"], state="seated")
    if secret == "move":
        play(table, "fish 1", "fish 2")
    room.join("Spy")
    assert names(room.unseated()) == ["Spy"]


@on_a_loop
async def test_letting_everyone_back_in_leaves_out_a_seat_with_secrets(room):
    table = seated(room, "sea_battle")
    place_fleets(table)
    room.sign_out(table.places[0].student)
    desk = Desk(room)
    desk.act("let_back_in")
    assert "leaves out Ana" in desk.pane_body
    with pytest.raises(GameError, match="ask your teacher"):
        room.join("Ana")


@pytest.mark.parametrize("state", ["playing", "paused"])
def test_students_who_come_in_get_no_seat_in_a_rehearsal(room, state):
    room.wake_bots = lambda: None
    sitting = room.begin(scenario("commons"), [], 4, tables=1)
    sitting.turn_to(state)
    teacher = room.roster.holder_of(room.join("Ms Lopes", is_teacher=True))
    play(sitting.tables[1], "fish 1")
    ana = room.roster.holder_of(room.join("Ana"))
    room.page_opened(ana, "a page")
    assert room.seat_of(teacher) and room.unseated() == [ana]
    assert "This game is a rehearsal" in Desk(room).pane_body
    sitting.put(ana, sitting.tables[1], 1)
    assert room.seat_of(room.roster.holder_of(room.join("Rui")))


def test_the_teacher_is_not_counted_as_a_student(room):
    for name in ("Ana", "Rui", "Ms Lopes"):
        room.join(name, is_teacher=name == "Ms Lopes")
    shown = Desk(room).pane_body
    assert "2 students and 1 teacher so far" in shown and "Seat 2 students and 1 teacher<" in shown
    assert Room(room.store).school_class.students == 2


def test_the_teacher_has_no_row_in_the_progress(room):
    room.join("Ms Lopes", is_teacher=True)
    assert "No student has joined yet" in ClassProgress(room).pane_body
    room.join("Ana")
    shown = ClassProgress(room).pane_body
    assert ">Ana<" in shown and "Ms Lopes" not in shown
    assert set(class_progress(room.store.file).student) == {"Ana"}


def test_going_back_to_a_class_says_how_many_must_be_let_in(room):
    ana, first, desk = room.roster.join("Ana")[0], room.school_class.id, Desk(room)
    desk.act("new_class")
    desk.act("class", first)
    assert "Its students have only to open the address" in desk.pane_body
    desk.act("new_class")
    room.roster.sign_out(ana)
    desk.act("class", first)
    assert "Its students have only" not in desk.pane_body
    assert "Let 1 student who signed out join again, under the join code" in desk.pane_body


def test_the_desk_shows_only_the_name_that_the_records_have(room):
    desk = Desk(room)
    desk.act("ask_name")
    assert 'name="name"' in desk.pane_body
    desk.act("close")
    assert 'name="name"' not in desk.pane_body and ">Class 1<" in desk.pane_body
    desk.act("rename", name="9b")
    assert ">9b<" in desk.pane_body and "The progress of 9b" in ClassProgress(room).pane_body


def test_the_desk_stops_offering_a_name_once_it_has_been_taken(room):
    ana, desk = room.roster.join("Ana")[0], Desk(room)
    desk.act("new_device", ana.id)
    desk.refresh()
    assert "the next to join" in desk.pane_body
    room.join("Ana")
    desk.refresh()
    assert "the next to join" not in desk.pane_body
