"""The SQLite file that holds a teacher's classes."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from games import GameError
from games.inputs.files import PathLike, as_path
from widgets.classroom.record.known_files import last_served, usual_file
from widgets.home import make_folder
from widgets.markup import asset

SCHEMA = 2
APPLICATION = int.from_bytes(b"TLab")
VERSION_1_TABLES = ("tries", "changes", "seats", "tables", "sittings", "students", "secrets")
WRITE_AHEAD_FLAGS = slice(18, 20)
"""Where SQLite's file header says whether the file uses a write-ahead log."""
PRIVATE = 0o600
"""The file holds the desk's secret and every hidden thing. SQLite gives its own side files the same mode."""


class Conflict(GameError):
    """The file already has a row with that key."""


class Unusable(GameError):
    """The file can't be read or written just now, as when the disk is full."""


class Store:
    """A connection to the file, for one thread. To read a class without changing it, use `snapshot`.

    `create` is for the server. It makes or upgrades the file, and refuses one that another server holds.
    """

    def __init__(self, file: PathLike | None = None, create: bool = False) -> None:
        self.file = (usual_file() if file is None else as_path(file, "class")).absolute()
        if not create and not self.file.is_file():
            raise GameError(f"There is no class file {str(self.file)!r}. `tabletop-lab serve` makes one.")
        with self._explained(), ExitStack() as opened:
            if not self.file.exists():
                make_folder(self.file)
                self.file.touch(PRIVATE)
            self._connection = opened.enter_context(closing(self._connect()))
            self._version(may_be_empty=create)
            if create:
                opened.enter_context(closing(self._lock()))
                self._use_write_ahead_log()
                self._upgrade()
            self.rows("PRAGMA foreign_keys = ON")
            self._opened = opened.pop_all()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.file, isolation_level=None)

    def _version(self, may_be_empty: bool = False) -> int:
        if may_be_empty and not self.rows("SELECT 1 FROM sqlite_master"):
            return 0
        if self.rows("PRAGMA application_id") != [(APPLICATION,)]:
            raise GameError(f"{str(self.file)!r} is not a class file of Tabletop Lab.")
        [(version,)] = self.rows("PRAGMA user_version")
        if version > SCHEMA:
            raise GameError(
                f"{str(self.file)!r} was written by a newer Tabletop Lab (schema {version}). Upgrade to open it."
            )
        return int(version)

    def _lock(self) -> sqlite3.Connection:
        """Lock an empty database beside the file. The system ends the lock with the process, however that ends."""
        path = Path(f"{self.file.resolve()}-lock")
        if not path.exists():
            path.touch(PRIVATE)
        lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            raise GameError(
                f"{str(self.file)!r} is being served already, and nothing was changed.\n"
                "Use that server's desk, or stop it first. To serve a second class at once, give it its own --file."
            ) from None
        return lock

    def _use_write_ahead_log(self) -> None:
        """Let readers work without delaying a move. The first time, no other program may have the file open."""
        try:
            self.rows("PRAGMA journal_mode = WAL")
        except Unusable as error:
            raise Unusable(f"{error} If a notebook or another program has it open, close that first.") from None

    def _upgrade(self) -> None:
        """Bring an empty file or one of version 1 to this version, wholly or not at all."""
        version = self._version(may_be_empty=True)
        if version == SCHEMA:
            return
        old = VERSION_1_TABLES if version else ()
        name = "Class 1" if self.file.stem == usual_file().stem else self.file.stem
        with self.transaction():
            for table in old:
                self.rows(f"ALTER TABLE {table} RENAME TO old_{table}")
            self._run_script("classroom/record/schema.sql")
            self.add("classes", name=name, is_current=True, at=time.time())
            if version:
                self._run_script("classroom/record/from_version_1.sql")
            for table in old:
                self.rows(f"DROP TABLE old_{table}")
            self.rows(f"PRAGMA application_id = {APPLICATION}")
            self.rows(f"PRAGMA user_version = {SCHEMA}")

    def _run_script(self, name: str) -> None:
        """Run an SQL file one statement at a time, since `executescript` would end the transaction."""
        for statement in asset(name).split(";\n"):
            self.rows(statement)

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
        self._opened.close()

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


class StoreSnapshot(Store):
    """A copy in memory of the file as it is at one moment. An older version is upgraded in the copy alone."""

    def __init__(self, file: PathLike) -> None:
        super().__init__(file)
        self._upgrade()

    def _connect(self) -> sqlite3.Connection:
        # A connection that may write folds a killed server's log into the file. One that may not leaves a log behind.
        real = self.file.resolve()
        mode = "ro" if Path(f"{real}-wal").exists() else "rw"
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with closing(sqlite3.connect(f"{real.as_uri()}?mode={mode}", uri=True, isolation_level=None)) as source:
            # Reading first gives up on a locked file after a while, where the backup would wait for ever.
            source.executescript("BEGIN; SELECT 1 FROM sqlite_master;")
            source.backup(copy)
        return copy

    def to_bytes(self) -> bytes:
        """The whole of it, as the content of a class file."""
        content = bytearray(self._connection.serialize())
        content[WRITE_AHEAD_FLAGS] = b"\1\1"  # so that it opens in a folder that can't be written to
        return bytes(content)


def snapshot(file: PathLike | None = None) -> StoreSnapshot:
    """A copy in memory of a class file. By default it is the file that was served last."""
    return StoreSnapshot(last_served() if file is None else file)
