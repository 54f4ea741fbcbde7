"""The desk's picture of a sitting: its controls, and a card for each table."""

import time
from collections.abc import Iterator

from games.core.wording import counted
from widgets.boards.shapes import badge, initials
from widgets.classroom.pages.live import to_projector
from widgets.classroom.room import Room
from widgets.classroom.roster import Student
from widgets.classroom.scenario import rules_label
from widgets.classroom.shared import SharedTable
from widgets.classroom.sitting import Sitting
from widgets.markup import Content, Markup, classes, tag
from widgets.surface import button
from widgets.table.panes import result

SLOW = 30
"""Seconds over a turn, after which a table is marked as held up."""
NEXT = {
    "seated": ("Start all tables", "playing"),
    "playing": ("Pause all", "paused"),
    "paused": ("Resume all", "playing"),
}


def controls(room: Room, sitting: Sitting) -> Markup:
    done = sum(table.game.over for table in sitting.tables.values())
    standing = {"seated": "Seated", "playing": "In play", "paused": "Paused"}[sitting.state]
    label, state = NEXT[sitting.state]
    if sitting.over:
        standing, main = "All tables have finished", to_projector("Project the charts", "charts", "main")
    else:
        main = button(label, "state", state, "main")
    return tag(
        "div",
        "row controls",
        tag("h2", "", sitting.scenario.title),
        tag("span", classes("pill", held=sitting.state == "paused" and not sitting.over), standing, role="status"),
        0 < done < len(sitting.tables) and tag("span", "soft", f"{done} of {len(sitting.tables)} finished"),
        tag("span", "push"),
        button(["Join code ", tag("b", "", room.door.spaced_code)], "door"),
        to_projector("Project the briefing", "briefing"),
        button("Choose another game", "end", "sure" if sitting.state == "seated" or sitting.over else ""),
        main,
    )


def name_button(room: Room, student: Student, css: str = "") -> Markup:
    absence = room.absence(student)
    label = [tag("span", "clip", student.name), absence and tag("small", classes(away=absence == "away"), absence)]
    return button(label, "student", student.id, classes("name", css))


def table_card(room: Room, sitting: Sitting, table: SharedTable) -> Markup:
    game, comparison, number = table.game, sitting.comparison_at(table), table.number
    mover = (
        None if game.to_move is None or table.bot_to_move or not room.playing else table.places[game.to_move].student
    )
    seconds = int(time.monotonic() - table.waiting_since)
    held_up = mover is not None and (seconds >= SLOW or bool(room.absence(mover)))
    head = [
        tag("h3", "", f"Table {number}"),
        sitting.comparison is not None
        and tag("span", classes("pill clip", changed=comparison), rules_label(comparison)),
        tag("span", "soft push", f"turn {game.turn}"),
    ]
    if mover:
        waited = tag("b", "push", f"{seconds // 60}:{seconds % 60:02d}")
        standing: Content = [tag("span", "clip", "Waiting for ", tag("b", "", mover.name)), waited]
    else:
        standing = result(game) if game.over else "A bot is moving…" if room.playing else "Not in play"
    undo_tip = f"Undo the last move at table {number}"
    actions = [
        button("Undo", "undo", f"{number} {game.revision}", tip=undo_tip, off=table.last_decision() is None),
        to_projector("Project", str(number), name=f"Project table {number}"),
        mover and button("Let a bot play", "to_bot", mover.id, "push", f"Let a bot play for {mover.name}"),
    ]
    return tag(
        "section",
        classes("card table", slow=held_up, finished=game.over),
        tag("div", "row", head),
        tag("div", "", _seats(room, table)),
        tag("p", "standing", standing),
        bool(table.unstored) and tag("p", "bad", "The last move could not be stored. ", table.unstored),
        bool(table.fault) and tag("p", "bad", table.fault),
        tag("div", "row", actions),
        data_key=f"table {number}",
        data_table=number,
    )


def _seats(room: Room, table: SharedTable) -> Iterator[Markup]:
    game = table.game
    for seat, (place, letter, score) in enumerate(
        zip(table.places, initials(game.players), game.scores(), strict=True)
    ):
        yield tag(
            "div",
            classes("seat", moving=seat == game.to_move),
            badge(seat, letter),
            name_button(room, place.student) if place.student else tag("span", "soft clip", game.players[seat]),
            place.student and place.bot and tag("small", "", "bot plays"),
            tag("b", "push", score),
        )


def latecomers(room: Room) -> Content:
    waiting = room.unseated()
    return bool(waiting) and tag(
        "div",
        "card row",
        tag("b", "", f"{counted(len(waiting), 'student')} without a seat"),
        [name_button(room, student, "chip") for student in waiting],
        button("Give them a new table", "add_table", css="push"),
    )
