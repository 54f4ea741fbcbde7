"""The punctuation of a transcript: headings, names, moves, outcomes in brackets, and comments."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.core.errors import GameError, quote
from games.core.outcomes import Outcomes, written
from games.core.typed import DOUBLE

FORMAT = 1
HEADINGS = ("format", "game", "players", "seed", "house rules", "edition", "variants", "position", "set-up")
QUOTED = rf'"(?:[^"\\]|\\.)*+"|[{DOUBLE}](?:[^{DOUBLE}\\]|\\.)*+[{DOUBLE}]'
PLAIN = re.compile(rf"[^\s\"{DOUBLE},;:#\[\]\\]+(?: [^\s\"{DOUBLE},;:#\[\]\\]+)*")
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|\\[^#]|[^#])*+")
NUMBERED = re.compile(r"[0-9]+\s*[.)](?![0-9])\s*")
LEAD = re.compile(rf"({QUOTED}|[^:\[,;]*+)\s*:")
MOVE = re.compile(rf"(?P<text>[^\[\]]*+)(?:\[(?P<outcomes>(?:{QUOTED}|[^\[\]])*+)\])?")


class Line(NamedTuple):
    number: int
    numbered: bool
    lead: str | None
    """What stands before the colon: a heading or a player."""
    text: str
    comment: str | None


def lines(text: str) -> Iterator[Line]:
    """Those that aren't blank."""
    for number, line in enumerate(text.split("\n"), 1):
        code = BEFORE_COMMENT.match(line)
        assert code
        comment = line[code.end() + 1 :].strip() if code.end() < len(line) else None
        rest = code[0].strip()
        if numbered := NUMBERED.match(rest):
            rest = rest[numbered.end() :]
        lead = LEAD.match(rest)
        if rest or comment is not None:
            after = rest[lead.end() :].strip() if lead else rest
            yield Line(number, bool(numbered), unquoted(lead[1]) if lead else None, after, comment)


def split(text: str, marks: str) -> list[str]:
    """At each of the marks that is outside quotes and brackets, without empty parts."""
    parts = re.findall(rf"(?:{QUOTED}|\[(?:{QUOTED}|[^\[\]])*+\]|\\.|[^{marks}])++", text)
    return [part.strip() for part in parts if part.strip()]


def moves(text: str) -> Iterator[tuple[str, Outcomes]]:
    """Commas part them, unless the line uses semicolons, which lets a move hold a comma."""
    with_semicolons = len(split(f"_{text}_", ";")) > 1
    for part in split(text, ";" if with_semicolons else ","):
        move = MOVE.fullmatch(part)
        if not move or not move["text"].strip():
            raise GameError(f"Can't read {quote(part)}. What came up goes after its move, in one pair of [brackets].")
        yield move["text"].strip(), outcomes(move["outcomes"] or "")


def outcomes(text: str) -> Outcomes:
    """From `die: 3 5; card: Ram, Docks`. A label may be left out."""
    found: dict[str, list[str]] = {}
    for group in split(text, ";"):
        lead = LEAD.match(group)
        for value in split(group[lead.end() :] if lead else group, ","):
            numbers = re.fullmatch(r"[-+0-9\s]+", value)
            label = unquoted(lead[1]) if lead else ""
            found.setdefault(label, []).extend(value.split() if numbers else [unquoted(value)])
    return found


def outcomes_text(found: Outcomes) -> str:
    def listed(values: Any) -> str:
        numbers = all(type(value) is int for value in values)
        return " ".join(map(str, values)) if numbers else ", ".join(quoted(written(value)) for value in values)

    return "; ".join(f"{quoted(label)}: {listed(values)}" for label, values in found.items() if values)


def quoted(text: str) -> str:
    """In quotes only if it would be misread without."""
    return text if PLAIN.fullmatch(text) and not re.fullmatch(r"[-+0-9]+ [-+0-9 ]+", text) else _json(text)


def _json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def unquoted(text: str) -> str:
    text = text.strip()
    if not re.fullmatch(QUOTED, text):
        return text
    inside = re.sub(r"\\(.)", lambda pair: '\\"' if pair[1] in DOUBLE else pair[0], text[1:-1])
    try:
        return str(json.loads(f'"{inside}"', strict=False))
    except ValueError:
        return text[1:-1]
