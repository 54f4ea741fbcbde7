"""Reading and writing users' files. They hold data, never code."""

import codecs
import json
import os
import re
import secrets
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from games.core.errors import GameError, quote
from games.core.fields import Json

PathLike = str | os.PathLike[str]
Source = Mapping[str, Any] | PathLike
LARGEST_FILE = 20_000_000
NO_BREAK_SPACE = "\u00a0"
FENCED = re.compile(r"(\s*)```\w*[ \t]*(\n.*\n)[ \t]*```\s*", re.DOTALL)
CURLY_QUOTES = re.compile("[\u201c\u201d\u201e\u2018\u2019]")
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
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise GameError(f"Can't read the {what} {str(path)!r}: {error.strerror}.") from None
    return parse_data(raw, path.name, what)


def parse_data(raw: bytes, name: str, what: str) -> Json:
    if len(raw) > LARGEST_FILE:
        raise GameError(f"The {what} file {name!r} is larger than {LARGEST_FILE // 1_000_000} MB.")
    text = decode(raw).replace("\r\n", "\n").replace("\r", "\n")
    if fenced := FENCED.fullmatch(text):  # copied whole from a page of Markdown; the line numbers stay true
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise GameError(f"The {what} file {name!r} is empty.")
    is_json = text.lstrip().startswith("{") or name.lower().endswith(".json")
    try:
        data = _parse(text, is_json)
    except ValueError as error:
        problem = f"is not valid {'JSON' if is_json else 'TOML'}: {error}.{_faulty_line(text, str(error))}"
        raise GameError(f"The {what} file {name!r} {problem}") from None
    except RecursionError:
        raise GameError(f"The {what} file {name!r} is nested too deeply.") from None
    if not isinstance(data, dict):
        raise GameError(f"The {what} file {name!r} must hold a table of names and values, not {quote(data)}.")
    return data


def _parse(text: str, is_json: bool) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats) if is_json else tomllib.loads(text)
    except ValueError:
        if NO_BREAK_SPACE not in text:
            raise
        # Text copied from a web page has these for spaces, and nobody could see what to correct.
        return _parse(text.replace(NO_BREAK_SPACE, " "), is_json)


def _faulty_line(text: str, complaint: str) -> str:
    """The parsers give only a place, and what stands there may look right."""
    place = re.search(r"line (\d+),? column (\d+)(?: \(char \d+)?\)$", complaint)
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    curly = CURLY_QUOTES.match(line, int(place[2]) - 1)
    return f" That line is {quote(line.strip())}." + (' Type straight quotes (") for the curly ones.' if curly else "")


def decode(raw: bytes) -> str:
    """Text in the encodings that editors save: UTF-8, UTF-16 and Windows-1252."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    table: Json = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{quote(key)} is given twice")
        table[key] = value
    return table


def write_text(path: PathLike, text: str, what: str) -> Path:
    return write_bytes(path, text.encode(errors="backslashreplace"), what)


def write_bytes(path: PathLike, data: bytes, what: str) -> Path:
    """Write a whole file or nothing: whatever goes wrong, an older file stays as it was."""
    named = as_path(path, what)
    target = Path(os.path.realpath(named))  # through a symbolic link, not over it
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GameError(f"Can't write the {what} {str(named)!r}: {error.strerror}.") from None
    return named
