"""The desk while a class plays: the controls, a card for each table, and the students without a seat."""

import time
from collections.abc import Iterator

from games.wording import listing
from widgets.boards.shapes import badge, initials
from widgets.classroom.classroom import Classroom, Presence
from widgets.classroom.pages.live import to_projector
from widgets.classroom.record.roster import Student
from widgets.classroom.record.shared_table import SharedTable
from widgets.classroom.record.sitting import Sitting, SittingState
from widgets.classroom.scenario import extra_rules, rules_label
from widgets.markup import Content, Markup, classes, tag
from widgets.surface import button
from widgets.table.panes import result

SLOW = 30
"""A table is marked as slow when a student has thought for this many seconds."""
STATE_NAMES: dict[SittingState, str] = {"seated": "Seated", "playing": "In play", "paused": "Paused"}
NEXT: dict[SittingState, tuple[str, SittingState]] = {
    "seated": ("Start all tables", "playing"),
    "playing": ("Pause all", "paused"),
    "paused": ("Resume all", "playing"),
}


def controls(classroom: Classroom, sitting: Sitting) -> Markup:
    done = sum(table.game.over for table in sitting.tables.values())
    standing = STATE_NAMES[sitting.state]
    label, state = NEXT[sitting.state]
    if sitting.over:
        standing = "All tables have finished"
        main = to_projector("Project the charts", "charts", "main")
    else:
        main = button(label, "state", state, "main")
    return tag(
        "div",
        "row controls",
        tag.h2(sitting.scenario.title),
        tag("span", classes("pill", held=sitting.state == "paused" and not sitting.over), standing, role="status"),
        sitting.is_rehearsal and tag("span", "pill changed", "Rehearsal"),
        0 < done < len(sitting.tables) and tag("span", "soft", f"{done} of {len(sitting.tables)} finished"),
        tag("span", "push"),
        button(["Join code ", tag.b(classroom.auth.spaced_code)], "invitation"),
        to_projector("Project the briefing", "briefing"),
        button("Choose another game", "end", "sure" if sitting.state == "seated" or sitting.over else ""),
        main,
    )


def name_button(classroom: Classroom, student: Student, css: str = "") -> Markup:
    presence = classroom.presence(student)
    is_signed_out = presence is not Presence.HERE and student in classroom.roster.signed_out()
    words = "signed out" if is_signed_out else presence.value
    label = [
        tag("span", "clip", student.name),
        student in classroom.roster.teachers() and tag.small("teacher"),
        words and tag("small", classes(away=presence is Presence.AWAY), words),
    ]
    return button(label, "student", student.id, classes("name", css))


def table_card(classroom: Classroom, sitting: Sitting, table: SharedTable) -> Markup:
    game = table.game
    comparison = sitting.comparison_at(table)
    number = table.number
    mover = (
        None
        if game.to_move is None or table.bot_to_move or not classroom.playing
        else table.occupants[game.to_move].student
    )
    seconds = int(time.monotonic() - table.waiting_since)
    held_up = mover is not None and (seconds >= SLOW or classroom.presence(mover) is not Presence.HERE)
    head = [
        tag.h3(f"Table {number}"),
        sitting.comparison is not None
        and tag("span", classes("pill clip", changed=comparison), rules_label(comparison)),
        tag("span", "soft push", game.rules.when(game.turn)),
    ]
    if mover:
        waited = tag("b", "push", f"{seconds // 60}:{seconds % 60:02d}")
        standing: Content = [tag("span", "clip", "Waiting for ", tag.b(mover.name)), waited]
    elif game.over:
        standing = result(game)
    else:
        standing = "A bot is moving…" if classroom.playing else "Not in play"
    redo_tip = f"Redo what was undone at table {number}"
    actions = [
        _undo(classroom, table),
        table.can_redo and button("Redo", "redo", f"{number} {game.revision}", tip=redo_tip),
        to_projector("Project", str(number), name=f"Project table {number}"),
        mover and button("Let a bot play", "to_bot", mover.id, "push", f"Let a bot play for {mover.name}"),
    ]
    return tag(
        "section",
        classes("card table", slow=held_up, finished=game.over),
        tag("div", "row", head),
        [tag("p", "soft", rule) for rule in extra_rules(game)],
        tag.div(_seats(classroom, table)),
        tag("p", "standing", standing),
        bool(table.storing_error) and tag("p", "bad", "The last move could not be stored. ", table.storing_error),
        bool(table.fault) and tag("p", "bad", table.fault),
        tag("div", "row", actions),
        data_key=f"table {number}",
        data_table=number,
    )


def _undo(classroom: Classroom, table: SharedTable) -> Markup:
    """A table's Undo button. It is off if a bot that plays for a student would only make the move again."""
    value = f"{table.number} {table.undo_revision}"
    replaced = []
    if classroom.playing and all(occupant.bot for occupant in table.occupants):
        replaced = [occupant.student.name for occupant in table.occupants if occupant.student]
    if replaced:
        why = f"Undo: a bot plays for {listing(replaced)}. Click the name and give the seat back first"
        return button("Undo", "undo", value, tip=why, off=True)
    tip = f"Undo the last move at table {table.number}"
    return button("Undo", "undo", value, tip=tip, off=table.last_decision() is None)


def _seats(classroom: Classroom, table: SharedTable) -> Iterator[Markup]:
    game = table.game
    credits = table.game.credits()
    for seat, (occupant, letter, score) in enumerate(
        zip(table.occupants, initials(game.players), game.scores(), strict=True)
    ):
        holder = table.holder_name(seat)
        is_own = credits[seat] == holder
        name = name_button(classroom, occupant.student) if occupant.student else tag("span", "soft clip", holder)
        if game.over and not is_own:
            words = tag("span", "clip", credits[seat], title=credits[seat])
            name = button(words, "student", occupant.student.id, "name") if occupant.student else words
        note = "" if is_own else "shared"
        if occupant.student and occupant.bot:
            note = "bot plays"
        yield tag(
            "div",
            classes("seat", moving=seat == game.to_move),
            badge(seat, letter),
            name,
            bool(note) and not game.over and tag.small(note, title=f"Moves so far: {credits[seat]}"),
            tag("b", "push", score),
        )


def without_a_seat(classroom: Classroom, sitting: Sitting) -> Content:
    waiting = classroom.unseated()
    away = [
        student for student in classroom.roster.students() if student not in waiting and not classroom.seat_of(student)
    ]
    secret = "A bot's seat holds secrets, so only you can give it away: click a name."
    rehearsal = "This game is a rehearsal. To seat the class, click “Choose another game”."
    here: list[Content] = [
        tag.b(f"{classroom.roster.headcount(waiting)} without a seat"),
        [name_button(classroom, student, "chip") for student in waiting],
    ]
    if sitting.is_rehearsal and set(waiting) - set(classroom.roster.teachers()):
        here.append(tag("span", "soft", rehearsal))
    elif waiting:
        here += [
            any(sitting.needs_consent(*seat) for seat in sitting.free_seats()) and tag("span", "soft", secret),
            button("Give them a new table", "add_table", css="push"),
        ]
    absent = [
        tag("span", "soft", "Away, and not seated"),
        [name_button(classroom, student, "chip") for student in away],
    ]
    return [
        bool(waiting) and tag("div", "card row", here, data_key="waiting"),
        bool(away) and tag("div", "card row", absent, data_key="away"),
    ]
