"""One scenario, played by a class at its tables."""

import json
import secrets
import time
from collections.abc import Sequence
from math import ceil
from typing import Literal

from games import GameError
from games.core.house_rules import Stored
from games.core.variant import OneVariant, stored_as
from games.formats import saves
from widgets.classroom.record.classes import CURRENT, current_class
from widgets.classroom.record.roster import Student
from widgets.classroom.record.shared_game import Occupant
from widgets.classroom.record.shared_table import SharedTable
from widgets.classroom.record.store import Store
from widgets.classroom.scenario import Comparison, Scenario, comparison_at, stored_scenario

SittingState = Literal["seated", "playing", "paused", "ended"]

REHEARSAL = """
SELECT is_rehearsal, EXISTS (
    SELECT 1 FROM students WHERE NOT is_teacher AND id IN (
        SELECT student FROM seats WHERE sitting = sittings.id
        UNION SELECT actor FROM changes WHERE sitting = sittings.id
    )
)
FROM sittings WHERE id = ?
"""


class Sitting:
    """One scenario that a class plays: its tables, who sits where, and whether it is in play."""

    def __init__(self, store: Store, number: int) -> None:
        self._store = store
        self.id = number
        rows = store.rows("SELECT scenario, comparison, seed, state FROM sittings WHERE id = ?", number)
        if not rows:
            raise GameError(f"This class has no sitting {number}.")
        name, comparison, self.seed, state = rows[0]
        self.state: SittingState = state
        self.scenario = stored_scenario(name)
        self.comparison = _loaded(comparison) if comparison else None
        numbers = store.rows("SELECT number FROM tables WHERE sitting = ? ORDER BY number", number)
        self.tables = {table: SharedTable(store, number, table) for (table,) in numbers}

    @classmethod
    def begin(
        cls,
        store: Store,
        played: Scenario,
        students: Sequence[Student],
        seats: int,
        comparison: Comparison | None = None,
        tables: int = 0,
    ) -> "Sitting":
        """Seat the students evenly, in the order given, at no fewer than `tables`, or two for a comparison."""
        played.new(seats, 0, comparison)  # so that a size or a house rule is refused before anything is divided by it
        count = max(tables, ceil(len(students) / seats))
        if not count:
            raise GameError("Nobody has joined yet. To rehearse with bots alone, choose a number of tables.")
        count = max(count, 2 if comparison else 1)
        seed = secrets.randbits(62)
        with store.transaction():
            store.rows(f"UPDATE sittings SET state = 'ended' WHERE class = {CURRENT}")
            row = {"scenario": played.id, "comparison": comparison and _dumped(comparison), "seed": seed}
            row["class"] = current_class(store).id
            sitting = cls(store, store.add("sittings", state="seated", at=time.time(), **row))
            for first in range(count):
                sitting.tables |= sitting._new_table(students[first::count], seats)
        return sitting

    @property
    def over(self) -> bool:
        return all(table.game.over for table in self.tables.values())

    @property
    def is_rehearsal(self) -> bool:
        """Whether play has begun without any student, unless the teacher has said otherwise at the desk."""
        [(marked, has_students)] = self._store.rows(REHEARSAL, self.id)
        return self.state != "seated" and not has_students if marked is None else bool(marked)

    def comparison_at(self, table: SharedTable) -> Comparison | None:
        return comparison_at(table.number, self.comparison)

    def seat_of(self, student: Student) -> tuple[SharedTable, int] | None:
        for table in self.tables.values():
            for seat, occupant in enumerate(table.occupants):
                if occupant.student == student:
                    return table, seat
        return None

    def free_seats(self) -> list[tuple[SharedTable, int]]:
        """The seats at unfinished tables that no student has. The tables with the fewest students come first."""
        tables = [table for table in self.tables.values() if not table.game.over]
        tables.sort(key=lambda table: sum(bool(occupant.student) for occupant in table.occupants))
        return [
            (table, seat) for table in tables for seat, occupant in enumerate(table.occupants) if not occupant.student
        ]

    def needs_consent(self, table: SharedTable, seat: int) -> bool:
        """Whether only the teacher may give this seat to someone else, who would then see its secrets."""
        played_in_secret = self.state != "seated" and table.game.rules.screen_between_turns
        return played_in_secret or table.holds_secrets(seat)

    def set_state(self, state: SittingState) -> None:
        self._store.rows("UPDATE sittings SET state = ? WHERE id = ?", state, self.id)
        self.state = state
        for table in self.tables.values():
            table.waiting_since = time.monotonic()

    def add_table(self, students: Sequence[Student]) -> None:
        """Add a table for latecomers, and seat as many of them as it holds."""
        seats = len(self.tables[1].occupants)
        with self._store.transaction():
            laid = self._new_table(students[:seats], seats)
        self.tables |= laid

    def give_seat(self, student: Student | None, table: SharedTable, seat: int) -> None:
        """Give a seat to a student, or to a bot alone. If the student had one, its two holders change places."""
        changes = [(table, seat, student)]
        if student and (left := self.seat_of(student)):
            changes.insert(0, (*left, table.occupants[seat].student))
        occupants = [(where, number, Occupant(holder, bot=holder is None)) for where, number, holder in changes]
        with self._store.transaction():
            for where, number, occupant in occupants:
                self._write_occupant(where, number, occupant)
        for where, number, occupant in occupants:
            where.set_occupant(number, occupant)

    def let_bot_play(self, table: SharedTable, seat: int, to_bot: bool) -> None:
        """Let a bot play a student's seat, or give it back."""
        student = table.occupants[seat].student
        occupant = Occupant(student, bot=to_bot or student is None)
        self._write_occupant(table, seat, occupant)
        table.set_occupant(seat, occupant)

    def _write_occupant(self, table: SharedTable, seat: int, occupant: Occupant) -> None:
        statement = "UPDATE seats SET student = ?, bot = ? WHERE sitting = ? AND number = ? AND seat = ?"
        self._store.rows(statement, occupant.student and occupant.student.id, occupant.bot, self.id, table.number, seat)

    def _new_table(self, students: Sequence[Student], seats: int) -> dict[int, SharedTable]:
        number = len(self.tables) + 1
        # A save tells its seed, so one table's must say nothing about another's.
        seed = self.seed if self.scenario.same_luck else secrets.randbits(62)
        game = self.scenario.new(seats, seed, comparison_at(number, self.comparison))
        self._store.add("tables", sitting=self.id, number=number, start=json.dumps(saves.to_data(game)))
        for seat in range(seats):
            student = students[seat].id if seat < len(students) else None
            self._store.add("seats", sitting=self.id, number=number, seat=seat, student=student, bot=student is None)
        return {number: SharedTable(self._store, self.id, number)}


def _loaded(text: str) -> Comparison:
    fields = json.loads(text)
    return Comparison(**fields | {"house_rules": Stored(fields["house_rules"])})


def _dumped(comparison: Comparison) -> str:
    variants = [_variant_data(variant) for variant in comparison.variants]
    return json.dumps(vars(comparison) | {"house_rules": dict(comparison.house_rules), "variants": variants})


def _variant_data(variant: OneVariant) -> object:
    if isinstance(variant, type):
        return stored_as(variant)
    return variant if isinstance(variant, str) else dict(variant)
