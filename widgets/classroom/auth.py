"""The secrets that let people in, and the brake on guessing them."""

import secrets
import time
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from games import GameError
from widgets.classroom.record.store import Store

LETTERS = "ACDEFHJKMNPRTUVWXY3479"
"""None can be taken for another from the back of a classroom."""
CODE_LENGTH = 6
FREE_GUESSES, LONGEST_WAIT, FORGOTTEN_AFTER = 5, 30, 600


class TooSoon(GameError):
    pass


class Guesses(NamedTuple):
    wrong: int
    last: float


class Auth:
    def __init__(self, store: Store, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._clock = store, clock
        self._guesses: dict[str, Guesses] = {}
        self._set_secrets("IGNORE", desk=_desk_key(), id=secrets.token_hex(4), **_way_in())

    def change_code(self) -> None:
        """Those who have joined stay in."""
        self._set_secrets("REPLACE", **_way_in())

    def change_desk_key(self) -> None:
        """Every browser that had the desk open is shut out."""
        self._set_secrets("REPLACE", desk=_desk_key())

    def _set_secrets(self, if_set: str, **values: str) -> None:
        with self._store.transaction():
            for name, value in values.items():
                self._store.rows(f"INSERT OR {if_set} INTO secrets VALUES (?, ?)", name, value)
        kept: dict[str, str] = dict(self._store.rows("SELECT name, value FROM secrets"))
        self.code, self.desk_key, self.file_id = kept["code"], kept["desk"], kept["id"]
        self.qr_token = kept["ticket"]
        """What the QR code holds. It is too long to guess, so it works whatever has been guessed from an address."""

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    def is_desk_key(self, key: str) -> bool:
        return _same(key, self.desk_key)

    def is_qr_token(self, qr_token: str) -> bool:
        return _same(qr_token, self.qr_token)

    def check_code(self, typed: str, address: str) -> None:
        """Each address is slowed by its own wrong guesses only. A right one forgives none, or it could buy more."""
        now = self._clock()
        self._guesses = {known: it for known, it in self._guesses.items() if now - it.last < FORGOTTEN_AFTER}
        wrong, last = self._guesses.get(address, (0, now))
        wait = last + min(LONGEST_WAIT, 2 ** min(wrong - FREE_GUESSES, 10)) - now if wrong >= FREE_GUESSES else 0
        if wait > 0:
            raise TooSoon(f"Too many wrong codes. Wait {ceil(wait)} s and try again, or scan the QR code.")
        if not _same("".join(filter(str.isalnum, typed)).upper(), self.code):
            self._guesses[address] = Guesses(wrong + 1, now)
            raise GameError("That is not this class's code. Look at it again: it has six letters or digits.")


def _desk_key() -> str:
    return secrets.token_urlsafe(24)


def _way_in() -> dict[str, str]:
    return {"code": "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH)), "ticket": secrets.token_hex(8)}


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
