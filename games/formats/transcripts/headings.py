"""Finding the headings of a transcript, and where its moves begin."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from games.errors import GameError, quote
from games.formats.transcripts import lines
from games.formats.transcripts.lines import FORMAT, HEADINGS, NOTES, SPELLINGS, Line, blamed
from games.inputs.validation import unversioned
from games.wording import fold

REQUIRED = {"game": "game: navegador", "players": "players: Ana, Rui"}
TABLES = ("house rules", "edition", "position")
"""Each may take several lines."""
LISTS = ("players", "variants", "set-up")
NOTHING = ("", "-", "–", "—", "none", "no", "n/a")
Headings = dict[str, list[Line]]
"""For each heading its lines, whose text is what stands after the colon."""


class Parts(NamedTuple):
    headings: Headings
    top: list[Line]
    """What stands among the headings, such as a title, a date or a comment."""
    body: list[Line]


def parts_of(all_lines: list[Line], name: str) -> Parts:
    """The headings end at the first line that is neither one nor a note, once the game and its players are named."""
    headings: Headings = {}
    top: list[Line] = []
    open_list = None  # a heading with nothing after its colon, whose items may follow
    for place, line in enumerate(all_lines):
        lead, value = line.parted()
        heading = None if line.numbered else SPELLINGS.get(fold(lead or ""))
        if open_list and not heading and _is_item(line, open_list):
            headings[open_list].append(line)
        elif heading:
            with blamed(name, line):
                if heading in headings and heading not in (*TABLES, "variants"):
                    raise GameError(f"{heading!r} is given twice.")
                if heading == "format":  # before anything that a newer format may mean otherwise
                    unversioned({"format": lines.unquoted(value)}, "This transcript", FORMAT)
            headings.setdefault(heading, []).append(line._replace(text=value))
            open_list = None if value else heading
        else:
            is_note = not line.numbered and fold(lead or "") in NOTES
            if line.text and headings.keys() >= REQUIRED.keys() and not (is_note and _has_more(all_lines, place)):
                return Parts(_tidied(headings), top, all_lines[place:])
            top.append(line)
            open_list = None
            continue
        top.append(line._replace(text="", typed=""))
    for heading, example in REQUIRED.items():
        if heading not in headings:
            raise GameError(
                f"{name!r} is not a saved game or a transcript: it has no heading like {example!r}."
                + _near_miss(heading, top)
            )
    return Parts(_tidied(headings), top, [])


def _has_more(all_lines: list[Line], place: int) -> bool:
    """Whether a heading follows, with only notes before it. If none does, a player may be called “Winner”."""
    for line in all_lines[place : place + 100]:
        lead = fold(line.parted()[0] or "")
        if line.text and (line.numbered or lead not in NOTES):
            return lead in SPELLINGS
    return False


def _is_item(line: Line, heading: str) -> bool:
    if heading in TABLES:
        return "=" in line.text
    if heading == "variants" and ("=" in line.text or line.text.startswith("{")):
        return True
    return heading in LISTS and (line.bulleted or line.numbered) and line.parted()[0] is None and bool(line.text)


def _near_miss(heading: str, top: list[Line]) -> str:
    for line in top:
        if get_close_matches(re.split(r"[\s:=]", fold(line.text))[0], [heading]):
            return f" Line {line.number} is {quote(line.text)}."
    return ""


def _tidied(headings: Headings) -> Headings:
    """Without those that say “none”."""
    filled = {
        heading: [line for line in own if heading in REQUIRED or bare(line.text).lower() not in NOTHING]
        for heading, own in headings.items()
    }
    return {heading: own for heading, own in filled.items() if own}


def bare(text: str) -> str:
    return lines.unquoted(text.removesuffix("."))


def check_title(line: Line) -> None:
    """A line among the headings is kept as a comment, unless it looks like a heading that is misspelt."""
    lead, value = line.parted()
    if lead and value and (close := get_close_matches(fold(lead), HEADINGS, n=1, cutoff=0.75)):
        if fold(lead) not in NOTES:
            raise GameError(f"No heading {quote(lead)}. Did you mean {close[0]!r}? Put # before a note.")
    elif "=" in line.text.strip("= ") or re.match(r"(seed|house rules?|variants?|edition)\b", fold(line.text)):
        raise GameError(f"{quote(line.text)} needs a heading with a colon, as in 'seed: 7'. Put # before a note.")
