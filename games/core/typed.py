"""From the bytes of a file, as editors save them and people type them, to text and data."""

import codecs
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any

from games.core.errors import GameError, quote
from games.core.fields import Json

LARGEST_FILE = 20_000_000
DEEPEST = 30
NO_BREAK_SPACE = "\u00a0"
DOUBLE, SINGLE = "\u201c\u201d\u201e", "\u2018\u2019"
FENCED = re.compile(r"(\s*)```\w*[ \t]*(\n.*\n)[ \t]*```\s*", re.DOTALL)
PIECES = re.compile(
    rf'''(?P<kept>"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#.*)
    |[{DOUBLE}]{{3}}(?P<long>(?s:.*?))[{DOUBLE}]{{3}}
    |[{DOUBLE}](?P<double>(?:\u201c[^{DOUBLE}\n]*+\u201d|\\.|[^{DOUBLE}"\n])*+)[{DOUBLE}"]
    |[{SINGLE}](?P<single>(?:[^{SINGLE}\n]|\u2019(?=\w))*+)[{SINGLE}]
    |\b(?P<word>true|false|null)\b(?![ \t]*[=.])
    |(?P<unclosed>["{DOUBLE}{SINGLE}].*)''',
    re.VERBOSE | re.IGNORECASE,
)


def decode(raw: bytes, name: str, what: str) -> str:
    """Text with plain line ends and composed accents, from UTF-8, UTF-16 or Windows-1252."""
    if len(raw) > LARGEST_FILE:
        raise GameError(f"The {what} file {name!r} is larger than {LARGEST_FILE // 1_000_000} MB.")
    text = tidied(_in_any_encoding(raw))
    if not text.strip():
        raise GameError(f"The {what} file {name!r} is empty.")
    return text


def tidied(text: str) -> str:
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    fenced = FENCED.fullmatch(text)  # copied whole from a page of Markdown; the line numbers stay true
    return fenced[1] + fenced[2] if fenced else text


def _in_any_encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def is_json(text: str, name: str) -> bool:
    return text.lstrip().startswith("{") or name.lower().endswith(".json")


def parse_data(raw: bytes, name: str, what: str) -> Json:
    """The table in a JSON or TOML file."""
    text = decode(raw, name, what)
    in_json, too_deep = is_json(text, name), f"The {what} file {name!r} is nested too deeply: over {DEEPEST} levels."
    try:
        data = _parse(text, in_json)
    except ValueError as error:
        problem = f"is not valid {'JSON' if in_json else 'TOML'}: {error}.{_faulty_line(text, str(error))}"
        raise GameError(f"The {what} file {name!r} {problem}") from None
    except RecursionError:
        raise GameError(too_deep) from None
    if not isinstance(data, dict):
        raise GameError(f"The {what} file {name!r} must hold a table of names and values, not {quote(data)}.")
    if _is_too_deep(data):
        raise GameError(too_deep)
    return data


def _parse(text: str, in_json: bool) -> Any:
    """If no reading works, the complaint is about the one that got furthest."""
    errors: list[ValueError] = []
    for reading in _readings(text):
        try:
            return json.loads(reading, object_pairs_hook=_without_repeats) if in_json else tomllib.loads(reading)
        except ValueError as error:
            errors.append(error)
    raise max(errors, key=lambda error: _line_of(str(error)) or len(text))


def _readings(text: str) -> Iterator[str]:
    """As it stands, and then with what word processors and web pages put in, which nobody could see to correct."""
    yield text
    spaced = text.replace(NO_BREAK_SPACE, " ")
    if (mended := PIECES.sub(_straightened, spaced)) != text:
        yield mended
    # A text that was begun in an editor and finished in a word processor opens straight and closes curly.
    closed = re.sub(r'^((?:[^"\n]*"[^"\n]*")*+[^"\n]*"[^"\n]*)\u201d', r'\1"', spaced, flags=re.MULTILINE)
    if closed != spaced:
        yield PIECES.sub(_straightened, closed)


def _straightened(piece: re.Match[str]) -> str:
    kind = piece.lastgroup or "kept"
    mark = {"long": '"""', "double": '"', "single": "'"}.get(kind, "")
    return mark + (piece[kind].lower() if kind == "word" else piece[kind]) + mark


def _line_of(complaint: str) -> int:
    place = re.search(r"line (\d+),? column \d+(?: \(char \d+)?\)$", complaint)
    return int(place[1]) if place else 0


def _faulty_line(text: str, complaint: str) -> str:
    """The parsers give only a place, and what stands there may look right."""
    if not (number := _line_of(complaint)):
        return ""
    line = text.split("\n")[number - 1]
    curly = re.search(f"[{DOUBLE}]", line)
    return f" That line is {quote(line.strip())}." + (' Type straight quotes (") for the curly ones.' if curly else "")


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    table: Json = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{quote(key)} is given twice")
        table[key] = value
    return table


def _is_too_deep(data: Json) -> bool:
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        inside = (value for outer in level for value in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [value for value in inside if isinstance(value, dict | list)]):
            return False
    return True
