"""Who is in the class. A student is whoever holds the token that was handed out with their name."""

import secrets
import time
import unicodedata
from hashlib import sha256
from typing import NamedTuple

from games import GameError
from games.core.wording import fold
from widgets.classroom.store import Conflict, Store

LONGEST_NAME = 40
MOST_STUDENTS = 200
CLAIM_MINUTES = 5
BOT_MARK = " (bot)"
JOINERS = "\u200c\u200d"  # unseen, but part of how Persian and Indian names are spelt


class Student(NamedTuple):
    id: int
    name: str


class Roster:
    def __init__(self, store: Store) -> None:
        self._store = store

    def students(self) -> list[Student]:
        rows = self._store.rows("SELECT id, name FROM students WHERE name_key IS NOT NULL ORDER BY name_key")
        return [Student(*row) for row in rows]

    def holder_of(self, token: str) -> Student | None:
        rows = self._store.rows("SELECT id, name FROM students WHERE token_hash = ?", _hashed(token))
        return Student(*rows[0]) if rows else None

    def join(self, typed: str) -> tuple[Student, str]:
        """A new student and their token, or a known one's new token if the teacher has allowed it."""
        name, token = _read_name(typed), secrets.token_urlsafe(24)
        key = fold(name.translate(dict.fromkeys(map(ord, JOINERS))))
        claim = "UPDATE students SET token_hash = ?, claimable_until = 0 WHERE name_key = ? AND claimable_until > ?"
        self._store.rows(claim, _hashed(token), key, time.time())
        if known := self.holder_of(token):
            return known, token
        if len(self.students()) >= MOST_STUDENTS:
            raise GameError(f"This class is full: it has {MOST_STUDENTS} students.")
        try:
            return Student(self._store.add("students", name=name, name_key=key, token_hash=_hashed(token)), name), token
        except Conflict:
            raise GameError(
                f"Someone has joined as “{name}” already. Add a letter of your surname. "
                "If it was you, on another device, ask your teacher to click your name at the desk."
            ) from None

    def allow_new_device(self, student: Student) -> None:
        """For a few minutes, the next to join under this name becomes this student."""
        until = time.time() + 60 * CLAIM_MINUTES
        self._store.rows("UPDATE students SET claimable_until = ? WHERE id = ?", until, student.id)

    def remove(self, student: Student) -> None:
        self._store.rows("UPDATE students SET name_key = NULL, token_hash = NULL WHERE id = ?", student.id)


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _read_name(typed: str) -> str:
    """Without the unseen characters by which one name could pass for another, or turn a page's text around."""
    seen = (c for c in typed if c.isspace() or c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = unicodedata.normalize("NFC", " ".join("".join(seen).split()))
    if not any(letter.isalnum() for letter in fold(name)):
        raise GameError("Type your name, so that your table knows who you are.")
    if len(name) > LONGEST_NAME:
        raise GameError(f"That name has {len(name)} characters, and a name may have {LONGEST_NAME}.")
    if fold(name).endswith(BOT_MARK.strip()):
        raise GameError("Only a bot's name ends in “(bot)”.")
    return name
