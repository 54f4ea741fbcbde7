"""The punctuation of a transcript: headings, names, moves, outcomes in brackets, and comments."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from games.core.typed_outcomes import Outcomes, written
from games.errors import GameError, quote
from games.inputs.decoding import DOUBLE

FORMAT = 2
HEADINGS = ("format", "game", "players", "seed", "house rules", "edition", "variants", "position", "set-up")
SPELLINGS = {heading: heading for heading in HEADINGS} | {
    **dict.fromkeys(["house rule", "house_rules", "house-rules"], "house rules"),
    **dict.fromkeys(["setup", "set up", "set–up"], "set-up"),
    **dict.fromkeys(["variant", "extra rule", "extra rules"], "variants"),
}
NOTES = (
    *("title", "event", "date", "time", "when", "place", "location", "venue", "where", "class"),
    *("note", "notes", "comment", "result", "results", "winner", "score", "scores", "final score", "final scores"),
)
"""Headings that change nothing in the game. Each is kept as a comment."""
QUOTED = rf'"(?:[^"\\]|\\.)*+"|[{DOUBLE}](?:[^{DOUBLE}\\]|\\.)*+[{DOUBLE}]'
BRACKETED = rf"\[(?:{QUOTED}|[^\[\]])*+\]"
PLAIN = re.compile(rf"[^\s\"{DOUBLE},;:#\[\]\\]+(?: [^\s\"{DOUBLE},;:#\[\]\\]+)*")
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|\\[^#]|[^#])*+")
BULLETS = re.compile(r"(?:[-*+>–—](?:\s+|$)|[•◦▪▫‣·●○■□☐☑✓✔\uf0a7\uf0b7]\s*|\[[ xX]\]\s+|o\t)++")
RULED = re.compile(r"[-–—=_*~ ]+")
BOLD = re.compile(r"^(\*\*|__)(.+?)\1")
NUMBERED = re.compile(r"[0-9]+\s*[.)](?![0-9])\s*")
LIKE_A_LIST = re.compile(r"(?=.*(?:[ /]|and))(?:[-+0-9 /]|and)+")
LEAD = re.compile(rf"({QUOTED}|[^:\[,;]*+)\s*:")
MOVE = re.compile(rf"(?P<text>[^\[\]]*+)(?:\[(?P<outcomes>(?:{QUOTED}|[^\[\]])*+)\])?")
LOOSE_BREAK = re.compile(
    rf"(?P<kept>{QUOTED}|{BRACKETED})|[,\t→]|->|[.!](?=\s|$)|(?<!\S)(?:and|then|&)(?=\s)", re.IGNORECASE
)


class OtherCell(NamedTuple):
    """A cell in a spreadsheet's column of unknown name, which is kept as a comment."""

    column: str
    text: str


class SourceLine(NamedTuple):
    number: int
    text: str
    luck: str = ""
    """From a spreadsheet's column. It serves all the moves with this `number`."""
    other: OtherCell | None = None


class Line(NamedTuple):
    number: int
    text: str
    """Without its bullet, its number and its comment."""
    comment: str | None
    numbered: bool = False
    bulleted: bool = False
    typed: str = ""
    """The whole line."""
    luck: str = ""
    other: OtherCell | None = None

    def parted(self) -> tuple[str | None, str]:
        """What stands before the colon, which is a heading or a player, and what stands after it."""
        lead = LEAD.match(self.text)
        return (unquoted(lead[1]), self.text[lead.end() :].strip()) if lead else (None, self.text)


def read_line(row: SourceLine) -> Line:
    code = BEFORE_COMMENT.match(row.text)
    assert code
    comment = row.text[code.end() + 1 :].strip() if code.end() < len(row.text) else None
    text = code[0].strip()
    if bullets := BULLETS.match(text):
        text = text[bullets.end() :]
    text = "" if RULED.fullmatch(text) else BOLD.sub(r"\2", text)
    if numbered := NUMBERED.match(text):
        text = text[numbered.end() :]
    return Line(row.number, text, comment, bool(numbered), bool(bullets), row.text.strip(), row.luck, row.other)


@contextmanager
def blamed(name: str, *at: Line) -> Iterator[None]:
    """Name the lines in an error. An illegal move keeps its class, so that a program can still read its rule."""
    try:
        yield
    except GameError as error:
        first, last = at[0].number, at[-1].number
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        error.args = (f"{name}, {where}: {error}",)
        raise error from None


def split(text: str, marks: str) -> list[str]:
    """At each of the marks that is outside quotes and brackets, without empty parts."""
    parts = re.findall(rf"(?:{QUOTED}|{BRACKETED}|\\.|[^{marks}])++", text)
    return [part.strip() for part in parts if part.strip()]


def moves(text: str) -> list[str]:
    """Commas part them, unless the line uses semicolons, which lets a move hold a comma."""
    with_semicolons = len(split(f"_{text}_", ";")) > 1
    return split(text, ";" if with_semicolons else ",")


def loose_moves(text: str) -> list[str]:
    """Parted as in a sentence: by commas, full stops, arrows, “and” and “then”."""
    parts = LOOSE_BREAK.sub(lambda found: found["kept"] or "\n", text).split("\n")
    return [part.strip() for part in parts if part.strip()]


def move(part: str) -> tuple[str, Outcomes]:
    found = MOVE.fullmatch(part)
    if not found or not found["text"].strip():
        raise GameError(f"Can't read {quote(part)}. What came up goes after its move, in one pair of [brackets].")
    return found["text"].strip(), outcomes(found["outcomes"] or "")


def outcomes(text: str) -> Outcomes:
    """From `die: 3 5; card: Ram, Docks`. A label may be left out."""
    found: dict[str, list[str]] = {}
    for group in split(text, ";"):
        lead = LEAD.match(group)
        for value in split(group[lead.end() :] if lead else group, ","):
            spaced = re.sub(r"/|\band\b", " ", value)
            numbers = re.fullmatch(r"[-+0-9\s]+", spaced)
            label = unquoted(lead[1]) if lead else ""
            found.setdefault(label, []).extend(spaced.split() if numbers else [unquoted(value)])
    return found


def outcomes_text(found: Outcomes) -> str:
    def listed(values: Any) -> str:
        numbers = all(type(value) is int for value in values)
        return " ".join(map(str, values)) if numbers else ", ".join(quoted(written(value)) for value in values)

    return "; ".join(f"{quoted(label)}: {listed(values)}" for label, values in found.items() if values)


def quoted(text: str) -> str:
    """In quotes only if it would be misread without."""
    return text if PLAIN.fullmatch(text) and not LIKE_A_LIST.fullmatch(text) else in_quotes(text)


def in_quotes(text: str) -> str:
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
