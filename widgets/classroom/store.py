"""The one SQLite file that holds a class."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from games import GameError
from games.core.files import PathLike, as_path
from widgets.home import home, make_folder
from widgets.markup import asset

SCHEMA = 1
APPLICATION = int.from_bytes(b"TLab")


class Conflict(GameError):
    """The file already has a row with that key."""


class Unusable(GameError):
    """The file can't be read or written just now, as when the disk is full."""


def usual_file() -> Path:
    return home() / "class.sqlite"


class Store:
    """For one thread. It uses SQLite's plain journal, so that a copy of the file alone is the whole class."""

    def __init__(self, file: PathLike | None = None, create: bool = False) -> None:
        self.file = (usual_file() if file is None else as_path(file, "class")).absolute()
        if not create and not self.file.is_file():
            raise GameError(f"There is no class file {str(self.file)!r}. `tabletop-lab serve` makes one.")
        with self._explained():
            if not self.file.exists():
                make_folder(self.file)
                self.file.touch(0o600)  # it holds the desk's secret and every hidden thing
            self._connection = sqlite3.connect(self.file, isolation_level=None)
        try:
            self._check(create)
        except GameError:
            self.close()
            raise

    def _check(self, create: bool) -> None:
        if create and not self.rows("SELECT 1 FROM sqlite_master"):
            stamp = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {SCHEMA};"
            with self._explained():
                self._connection.executescript(f"BEGIN; {asset('classroom/schema.sql')} {stamp} COMMIT;")
        if self.rows("PRAGMA application_id") != [(APPLICATION,)]:
            raise GameError(f"{str(self.file)!r} is not a class file of Tabletop Lab.")
        [(version,)] = self.rows("PRAGMA user_version")
        if version > SCHEMA:
            raise GameError(
                f"{str(self.file)!r} was written by a newer Tabletop Lab (schema {version}). Upgrade to open it."
            )
        self.rows("PRAGMA foreign_keys = ON")

    def rows(self, statement: str, *values: object) -> list[Any]:
        """Run one statement. Outside a transaction, what it wrote is on the disk when this returns."""
        with self._explained():
            return self._connection.execute(statement, values).fetchall()

    def add(self, table: str, **row: object) -> int:
        """Insert a row, and return its id."""
        with self._explained():
            statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            return self._connection.execute(statement, tuple(row.values())).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
        finally:
            self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            taken = getattr(error, "sqlite_errorname", "") in (
                "SQLITE_CONSTRAINT_PRIMARYKEY",
                "SQLITE_CONSTRAINT_UNIQUE",
            )
            # Without the folder, since a student may be the one who reads this.
            raise (Conflict if taken else Unusable)(f"Can't use the class file {self.file.name!r}: {error}.") from None
