"""Reading and writing users' files. They hold data, never code."""

import json
import os
import re
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from games.errors import GameError, quote
from games.inputs.decoding import LARGEST_FILE, parse_data, parse_text
from games.inputs.validation import Json

PathLike = str | os.PathLike[str]
Source = Mapping[str, Any] | PathLike
PACKAGE = Path(__file__).parents[1]
UNUSABLE_IN_PATH = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")


def as_path(path: object, what: str) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or UNUSABLE_IN_PATH.search(str(path)):
        raise GameError(f"The {what} must be named by a file path, not {quote(path)}.")
    return Path(os.path.expanduser(path))


def read_data(source: Source, what: str) -> Json:
    """A table given as it is, or read from a JSON or TOML file."""
    if isinstance(source, Mapping):
        return dict(source)
    if not isinstance(source, str | os.PathLike):
        raise GameError(f"The {what} must be a dict or a file path, not {quote(source)}.")
    path = as_path(source, what)
    if path.is_relative_to(PACKAGE):  # our own data is UTF-8, so playing needs no library to read it
        return parse_text(read_bytes(path, what).decode(), path.name, what)
    return parse_data(read_bytes(path, what), path.name, what)


def read_bytes(path: Path, what: str) -> bytes:
    """A file's bytes. Of a file that is too large, only one byte more than the limit is read."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise GameError(f"Can't read the {what} {str(path)!r}: {error.strerror}.") from None


def write_text(path: PathLike, text: str, what: str, most: int | None = None) -> Path:
    """`most` is the size in bytes above which the file wouldn't open again."""
    data = text.encode(errors="backslashreplace")
    if most is not None and len(data) > most:
        raise GameError(
            f"Can't write the {what} {str(path)!r}: it is over {most // 1_000_000} MB, so it wouldn't open."
        )
    return write_bytes(path, data, what)


def write_bytes(path: PathLike, data: bytes, what: str) -> Path:
    """Write a whole file or nothing: whatever goes wrong, an older file stays as it was."""
    named = as_path(path, what)
    target = Path(os.path.realpath(named))  # through a symbolic link, not over it
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                if target.is_file():
                    shutil.copymode(target, draft)  # before any of a private file's text is in it
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GameError(f"Can't write the {what} {str(named)!r}: {error.strerror}.") from None
    return named


def readable_json(data: Json) -> str:
    """With one node, player or edition key to a line."""
    return _readable(data, 0) + "\n"


def _readable(value: Any, depth: int) -> str:
    line = json.dumps(value, ensure_ascii=False)
    if len(line) < 110 or depth >= 3 or not isinstance(value, dict | list) or (depth == 2 and "digest" in value):
        return line
    indent = "\n" + " " * (depth + 1)
    if isinstance(value, list):
        return "[" + ",".join(indent + _readable(item, depth + 1) for item in value) + indent[:-1] + "]"
    items = (f"{json.dumps(key, ensure_ascii=False)}: {_readable(item, depth + 1)}" for key, item in value.items())
    return "{" + ",".join(indent + item for item in items) + indent[:-1] + "}"
