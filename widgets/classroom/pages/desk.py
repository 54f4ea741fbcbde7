"""The teacher's desk: letting the class in, seating it, and running its tables."""

import random
from collections.abc import Callable

from games import GameError, StaleMove
from games.core.wording import counted
from widgets.classroom.pages import overview
from widgets.classroom.pages.choosing import Choice, step
from widgets.classroom.pages.live import LivePage, to_projector
from widgets.classroom.pages.parts import invitation
from widgets.classroom.room import Room
from widgets.classroom.roster import CLAIM_MINUTES, Student
from widgets.classroom.sitting import Sitting
from widgets.markup import Content, Markup, join, tag
from widgets.surface import Event, button
from widgets.surface.controls import select
from widgets.table.dialogs import Dialog

LOOPBACK = ("http://127.", "http://localhost")


class Desk(LivePage):
    """It shows only what everybody may know, since it may well be on the projector."""

    def __init__(self, room: Room) -> None:
        self._room, self._choice = room, Choice()
        self._dialog: Callable[[], Dialog] | None = None
        self._said = ""
        super().__init__()

    # Drawing

    def _body(self) -> Content:
        room, sitting = self._room, self._room.sitting
        told = [
            tag("p", "bad", room.problem, hidden=not room.problem),
            tag("p", "said", self._said, role="status", hidden=not self._said),
        ]
        if sitting is None:
            choice = self._choice.draw(len(room.roster.students()), self._complaint())
            door = tag("div", "card stack", step(1, "Let the class join"), self._door())
            shown: Content = tag("div", "setting-up", door, choice, data_key="setting up")
        else:
            cards = [overview.table_card(room, sitting, table) for table in sitting.tables.values()]
            tables = tag("div", "tables", cards, data_key=sitting.id)
            shown = [overview.controls(room, sitting), self._complaint(), tables, overview.latecomers(room)]
        return [told, shown, self._dialog and tag("div", "tl-dialog", self._dialog().draw(), data_key="dialog")]

    def _door(self) -> Markup:
        room, students = self._room, self._room.roster.students()
        alone = "Only this computer can join. For other devices, start with “tabletop-lab serve --class”."
        links = [
            to_projector("Project this", "join"),
            tag("a", "button", "Play too", href=f"/?t={room.door.ticket}", target="_blank"),
            button("New code", "code", tip="New code: the old one stops working, and those who have joined stay in"),
        ]
        return join(
            invitation(room),
            room.address.startswith(LOOPBACK) and tag("p", "soft", alone),
            tag("div", "row", links),
            tag("h3", "", f"{counted(len(students), 'student')} so far" if students else "Nobody has joined yet"),
            tag("div", "row", [overview.name_button(room, student, "chip") for student in students]),
        )

    def _about(self, student: Student) -> Dialog:
        seat, sitting, rows = self._room.seat_of(student), self._room.sitting, []
        if seat and seat[0].places[seat[1]].bot:
            rows.append((button("Give the seat back", "from_bot", student.id), "A bot is playing it now."))
        elif seat:
            rows.append((button("Let a bot play", "to_bot", student.id), "Until you give the seat back."))
        if sitting and (places := _places_for(student, sitting)):
            choice = select("place", {"": "Move to…"} | places, "", "Move to another seat", "move")
            rows.append((choice, "Whoever sits there changes places."))
        rows += [
            (button("Allow a new device", "new_device", student.id), "They join again under the same name."),
            (button("Remove from the class", "remove", student.id), "A bot takes the seat."),
        ]
        offers = [[control, tag("span", "soft", words)] for control, words in rows]
        return Dialog("student", student.name, tag("div", "offers", offers))

    def _ask(self, title: str, words: str, yes: Markup) -> None:
        self._dialog = lambda: Dialog("note", title, join(tag("p", "", words), tag("p", "", yes)))

    # Clicks

    def _dispatch(self, do: str, event: Event) -> None:
        self._dialog, self._said = None, ""
        super()._dispatch(do, event)
        self._room.changed()

    def _refuse(self, error: GameError) -> None:
        stale = isinstance(error, StaleMove)
        self._problem = "That table moved just as you clicked, so nothing was undone." if stale else str(error)

    def _sitting(self) -> Sitting:
        if self._room.sitting is None:
            raise GameError("That game has been ended.")
        return self._room.sitting

    def _student(self, number: str) -> Student:
        for student in self._room.roster.students():
            if str(student.id) == number:
                return student
        raise GameError("That student is no longer in the class.")

    def _on_close(self, event: Event) -> None:
        """Any click closes the dialog."""

    def _on_code(self, event: Event) -> None:
        self._room.door.change_code()
        if self._room.sitting:
            self._on_door(event)

    def _on_door(self, event: Event) -> None:
        self._dialog = lambda: Dialog("note", "Let the class join", self._door())

    def _on_choose(self, event: Event) -> None:
        self._choice = self._choice.edited(event.form)

    def _on_seat(self, event: Event) -> None:
        if self._room.sitting is None:
            self._on_choose(event)
            choice, students = self._choice, self._room.roster.students()
            random.shuffle(students)
            self._room.begin(choice.scenario, students, choice.seats, choice.comparison(), choice.tables)

    def _on_state(self, event: Event) -> None:
        self._sitting().turn_to("playing" if event.value == "playing" else "paused")

    def _on_end(self, event: Event) -> None:
        if event.value == "sure":
            self._room.end()
        else:
            words = "The tables stop for good. What has been played stays under “Data”."
            self._ask("End this game?", words, button("End it", "end", "sure", "main"))

    def _on_undo(self, event: Event) -> None:
        number, revision = map(int, event.value.split())
        table = self._sitting().tables[number]
        if (kept := table.last_decision()) is not None:
            table.take_back(kept, revision)
            table.undone_at = table.game.revision
            self._said = f"Table {number} is back at the last move of {table.game.players[table.game.to_move or 0]}."

    def _on_add_table(self, event: Event) -> None:
        if waiting := self._room.unseated():
            self._sitting().add_table(waiting)

    def _on_student(self, event: Event) -> None:
        student = self._chosen = self._student(event.value)
        self._dialog = lambda: self._about(student)

    def _on_to_bot(self, event: Event, to_bot: bool = True) -> None:
        if seat := self._room.seat_of(self._student(event.value)):
            self._sitting().hand_over(*seat, to_bot)

    def _on_from_bot(self, event: Event) -> None:
        self._on_to_bot(event, to_bot=False)

    def _on_move(self, event: Event) -> None:
        student, sitting = self._student(str(self._chosen.id)), self._sitting()
        if event.value not in _places_for(student, sitting):
            raise GameError("That seat can no longer be taken.")
        number, seat = map(int, event.value.split())
        sitting.put(student, sitting.tables[number], seat)

    def _on_new_device(self, event: Event) -> None:
        student = self._student(event.value)
        self._room.roster.allow_new_device(student)
        self._said = f"For {CLAIM_MINUTES} minutes, the next to join as “{student.name}” gets that seat and progress."

    def _on_remove(self, event: Event) -> None:
        student = self._student(event.value)
        words = "Their progress in the lessons no longer shows. If they join again, they start afresh."
        self._ask(f"Remove {student.name}?", words, button("Remove", "really_remove", student.id, "main"))

    def _on_really_remove(self, event: Event) -> None:
        self._room.remove(self._student(event.value))


def _places_for(student: Student, sitting: Sitting) -> dict[str, str]:
    """Once play has begun, a student has seen their seat's secrets, and so only one without a seat can be placed."""
    begun = sitting.state != "seated"
    if begun and sitting.seat_of(student):
        return {}
    return {
        f"{table.number} {seat}": f"Table {table.number}, for {table.game.players[seat]}"
        for table in sitting.tables.values()
        for seat, place in enumerate(table.places)
        if place.student != student and not (begun and place.student and not place.bot)
    }
