"""One scenario, played by a class at its tables."""

import json
import secrets
import time
from collections.abc import Sequence
from math import ceil

from games import GameError
from games.core import saves
from games.core.variant import name_of
from widgets.classroom.roster import Student
from widgets.classroom.scenario import Comparison, Scenario, comparison_at, scenario
from widgets.classroom.shared import Place, SharedTable
from widgets.classroom.store import Store


class Sitting:
    def __init__(self, store: Store, number: int) -> None:
        self._store, self.id = store, number
        rows = store.rows("SELECT scenario, comparison, seed, state FROM sittings WHERE id = ?", number)
        if not rows:
            raise GameError(f"This class has no sitting {number}.")
        name, comparison, self.seed, self.state = rows[0]
        self.scenario = scenario(name)
        self.comparison = Comparison(**json.loads(comparison)) if comparison else None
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
            store.rows("UPDATE sittings SET state = 'ended' WHERE state != 'ended'")
            row = {"scenario": played.id, "comparison": comparison and _dumped(comparison), "seed": seed}
            sitting = cls(store, store.add("sittings", state="seated", at=time.time(), **row))
            for first in range(count):
                sitting.tables |= sitting._lay_table(students[first::count], seats)
        return sitting

    @property
    def over(self) -> bool:
        return all(table.game.over for table in self.tables.values())

    def comparison_at(self, table: SharedTable) -> Comparison | None:
        return comparison_at(table.number, self.comparison)

    def seat_of(self, student: Student) -> tuple[SharedTable, int] | None:
        for table in self.tables.values():
            for seat, place in enumerate(table.places):
                if place.student == student:
                    return table, seat
        return None

    def free_seat(self) -> tuple[SharedTable, int] | None:
        """One that only a bot has, at the unfinished table with the fewest students."""
        tables = sorted(self.tables.values(), key=lambda table: sum(bool(place.student) for place in table.places))
        free = ((table, seat) for table in tables for seat, place in enumerate(table.places) if not place.student)
        return next(((table, seat) for table, seat in free if not table.game.over), None)

    def turn_to(self, state: str) -> None:
        self._store.rows("UPDATE sittings SET state = ? WHERE id = ?", state, self.id)
        self.state = state
        for table in self.tables.values():
            table.waiting_since = time.monotonic()

    def add_table(self, students: Sequence[Student]) -> None:
        """For latecomers: as many of them as one table holds."""
        seats = len(self.tables[1].places)
        with self._store.transaction():
            laid = self._lay_table(students[:seats], seats)
        self.tables |= laid

    def put(self, student: Student | None, table: SharedTable, seat: int) -> None:
        """Give a seat to a student, or to a bot alone. If the student had one, its two holders change places."""
        changes = [(table, seat, student)]
        if student and (left := self.seat_of(student)):
            changes.insert(0, (*left, table.places[seat].student))
        with self._store.transaction():
            for where, number, holder in changes:
                self._write_place(where, number, Place(holder, bot=holder is None))
            reseated = {where.number: SharedTable(self._store, self.id, where.number) for where, _, _ in changes}
        self.tables |= reseated

    def hand_over(self, table: SharedTable, seat: int, to_bot: bool) -> None:
        """Let a bot play a student's seat, or give it back."""
        student = table.places[seat].student
        place = Place(student, bot=to_bot or student is None)
        self._write_place(table, seat, place)
        table.places[seat] = place
        if seat == table.game.to_move:
            table.waiting_since = time.monotonic()

    def _write_place(self, table: SharedTable, seat: int, place: Place) -> None:
        statement = "UPDATE seats SET student = ?, bot = ? WHERE sitting = ? AND number = ? AND seat = ?"
        self._store.rows(statement, place.student and place.student.id, place.bot, self.id, table.number, seat)

    def _lay_table(self, students: Sequence[Student], seats: int) -> dict[int, SharedTable]:
        number = len(self.tables) + 1
        seed = self.scenario.seed_at(number, self.seed)
        game = self.scenario.new(seats, seed, comparison_at(number, self.comparison))
        self._store.add("tables", sitting=self.id, number=number, start=json.dumps(saves.to_data(game)))
        for seat in range(seats):
            student = students[seat].id if seat < len(students) else None
            self._store.add("seats", sitting=self.id, number=number, seat=seat, student=student, bot=student is None)
        return {number: SharedTable(self._store, self.id, number)}


def _dumped(comparison: Comparison) -> str:
    variants = [variant if isinstance(variant, str) else name_of(variant) for variant in comparison.variants]
    return json.dumps(vars(comparison) | {"house_rules": dict(comparison.house_rules), "variants": variants})
