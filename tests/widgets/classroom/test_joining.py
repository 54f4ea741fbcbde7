import pytest

from games import GameError
from widgets.classroom.auth import Door, TooSoon
from widgets.classroom.store import snapshot


def guess(door, code, address="10.0.0.5"):
    try:
        door.check_code(code, address)
    except GameError as error:
        return "wait" if isinstance(error, TooSoon) else "wrong"
    return "in"


def test_the_code_may_be_typed_loosely(room):
    assert guess(room.door, f" {room.door.spaced_code.lower().replace(' ', '-')} ") == "in"
    assert [guess(room.door, code) for code in ("", "é\ud800", room.door.code[:5])] == ["wrong"] * 3


def test_guessing_slows_only_the_guesser(room):
    now = [0.0]
    door = Door(room.store, clock=lambda: now[0])
    assert [guess(door, "OOOOOO") for _ in range(6)] == ["wrong"] * 5 + ["wait"]
    assert guess(door, door.code) == "wait"  # or the answer would tell a right guess from a wrong one
    assert guess(door, door.code, "10.0.0.6") == "in"
    answered = 0
    for now[0] in range(1, 3600):
        answered += guess(door, "OOOOOO") == "wrong"
    assert answered == 5 + (3599 - 31) // 30  # after 1, 2, 4, 8 and 16 seconds, and then every 30
    now[0] += 30
    assert guess(door, door.code) == "in"


def test_a_new_code_shuts_out_the_old_one_but_nobody_who_is_in(room):
    token, code, ticket, desk = room.join("Ana"), room.door.code, room.door.ticket, room.door.desk_key
    room.door.change_code()
    assert (guess(room.door, code), room.door.is_ticket(ticket)) == ("wrong", False)
    assert room.roster.holder_of(token) and room.door.opens_desk(desk)


@pytest.mark.parametrize("name", ["ines", " INÊS ", "In\u200bês", "\u202eInês", "I\u200dnês"])
def test_nobody_takes_a_name_that_is_in_use(room, name):
    room.join("Inês")
    with pytest.raises(GameError, match="already"):
        room.join(name)


@pytest.mark.parametrize("name", ["", " \t", "\u200b", "...", "x" * 41, "Rui (BOT)"])
def test_names_that_will_not_do(room, name):
    with pytest.raises(GameError, match="name"):
        room.join(name)
    assert room.roster.students() == []


def test_the_teacher_can_let_one_new_device_take_over_a_name(room):
    student, old = room.roster.join("王小明")
    room.roster.allow_new_device(student)
    new = room.join("王小明")
    assert (room.roster.holder_of(old), room.roster.holder_of(new)) == (None, student)
    with pytest.raises(GameError, match="already"):
        room.join("王小明")
    assert new.encode() not in snapshot(room.store.file).to_bytes()
