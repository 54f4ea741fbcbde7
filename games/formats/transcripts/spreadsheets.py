"""A transcript that was kept in a spreadsheet or a table, turned into the lines that one would type."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from games.errors import GameError, quote
from games.formats.transcripts.lines import NOTES, SPELLINGS, OtherCell, SourceLine, quoted
from games.wording import fold

ColumnKind = Literal["number", "player", "moves", "field", "luck", "comment"]
HEADS: dict[ColumnKind, list[str]] = {
    "number": ["#", "no", "no.", "number", "step", "turn", "round", "year"],
    "player": ["player", "who", "name"],
    "moves": ["move", "moves", "action", "actions"],
    "field": ["field", "rondel", "rondel field"],
    "luck": ["luck", "outcome", "outcomes", "came up", "what came up", "tokens", "dice", "rolls"],
    "comment": ["comment", "comments", "note", "notes", "remark", "remarks"],
}
COLUMNS = {head: kind for kind, heads in HEADS.items() for head in heads}
SEPARATOR = r"(?P<mark>[\t,;])"
SIGNS = [
    rf'^[\t,; ]*"?game:?"? *{SEPARATOR} *"?\w',  # a heading and its value, in two cells
    rf'^[\t,; ]*"?game: [\w ]+"?{SEPARATOR}(?P=mark)* *$',  # a heading with empty cells after it
    rf'^"?(?:#|no\.?|number|step|turn|round|year|player|who|moves?)"?{SEPARATOR} *"?[^\W\d]',  # the heads of columns
    r'^"(?:players: |[0-9]+\. ).*(?P<mark>,).*"$',  # one column, whose cells are in quotes where they hold a comma
]
GO = re.compile(r"\bgo(?:es)? ", re.IGNORECASE)
TABLE_ROW = re.compile(r"\s*\|(.*)\|\s*")


def rows(text: str) -> Iterator[SourceLine]:
    """The lines of the text. Where it has cells, a row's cells are put into the words of a line."""
    columns: list[str] = []
    players = ""
    for number, cells in _cells(text):
        whole = fold(cells if isinstance(cells, str) else " ".join(cells))
        players = players or (whole if "players" in whole[:20] else "")
        if isinstance(cells, str):
            yield SourceLine(number, cells)
        elif filled := [cell for cell in cells if cell]:
            if _is_head(filled, players):
                columns = cells
            elif columns and _lead(filled[0]) not in (*SPELLINGS, *NOTES) and not re.match("#[^0-9]", filled[0]):
                yield from _under_columns(cells, columns, number)
            else:
                yield SourceLine(number, _without_columns(filled))


def _cells(text: str) -> Iterator[tuple[int, str | list[str]]]:
    """Each line's number, with its cells if it has any, and otherwise its text."""
    lines = text.split("\n")
    signs = (re.search(sign, text, re.IGNORECASE | re.MULTILINE) for sign in SIGNS)
    mark = next((sign["mark"] for sign in signs if sign), None)
    if mark is None:
        for number, line in enumerate(lines, 1):
            in_table = TABLE_ROW.fullmatch(line)  # a table in Markdown, whose second row is only dashes
            yield number, [cell.strip(" -:\t") for cell in in_table[1].split("|")] if in_table else line
        return
    reader = csv.reader(text.splitlines(keepends=True), delimiter=mark, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise GameError(f"Line {reader.line_num} can't be read as a row of a spreadsheet: {error}.") from None


def _lead(cell: str) -> str:
    return fold(cell.partition(":")[0])


def _kind(column: str) -> ColumnKind | None:
    """“Move 2” is of the same kind as “Move”."""
    return COLUMNS.get(fold(column).rstrip("0123456789 :"))


def _is_head(cells: Sequence[str], players: str) -> bool:
    """Whether the row names the columns: one is for the moves, or each of unknown kind is a player's."""
    if not any(COLUMNS.get(fold(cell)) in ("number", "player") for cell in cells):
        return False
    named = [cell for cell in cells if not _kind(cell)]
    return bool({"moves", "field"} & set(map(_kind, cells))) or (
        bool(named) and all(fold(cell) in players for cell in named)
    )


def _under_columns(cells: Sequence[str], columns: Sequence[str], number: int) -> Iterator[SourceLine]:
    """A column of any other name is a note, or a player's if there is none for the player or the moves."""
    by_player = not {"player", "moves", "field"} & {_kind(column) for column in columns}
    player = ""
    luck = ""
    comments = []
    played: list[str] = []
    others: list[OtherCell] = []
    field = None
    for place, cell in enumerate(cells):
        column = columns[place] if place < len(columns) else ""
        kind = _kind(column)
        if not cell or kind == "number":
            continue
        if kind == "player":
            player = f"{quoted(cell)}: "
        elif kind == "comment":
            comments += cell.split("\n")
        elif kind == "field":
            field = OtherCell(column, _one_line(cell))
        elif kind == "luck":
            luck = "; ".join(filter(None, [luck, _one_line(cell).strip("[]")]))
        elif kind == "moves" or (not column and place and _kind(columns[-1]) == "moves"):
            played.append(_one_line(cell))
        elif by_player and column and not kind:
            played.append(f"{quoted(column)}: {_one_line(cell)}")
        elif column and not kind:
            others.append(OtherCell(column, _one_line(cell)))
        else:
            raise GameError(f"Line {number} has {quote(cell)} in a column with no name.")
    if field and any(GO.search(moves) for moves in played):
        comments.append(f"{field.column}: {field.text}")
    elif field:
        go = "" if GO.match(field.text) else "go "
        yield SourceLine(number, f"{number}. {player}{go}{field.text}", luck, field)
    if luck and not played and not field:
        raise GameError(f"Line {number} says that {quote(luck)} came up, but has no move.")
    yield from (SourceLine(number, f"{number}. {player}{moves}", luck) for moves in played)
    yield from (SourceLine(number, f"# {comment}") for comment in comments)
    yield from (SourceLine(number, f"# {other.column}: {other.text}", other=other) for other in others)


def _without_columns(cells: Sequence[str]) -> str:
    first, *rest = map(_one_line, cells)
    lead = _lead(first)
    if not rest or lead not in (*SPELLINGS, *NOTES):
        return ", ".join([first, *rest])
    if SPELLINGS.get(lead) == "house rules" and len(rest) == 2 and "=" not in first + rest[0]:
        rest = [" = ".join(rest)]
    if SPELLINGS.get(lead) == "players" and len(rest) > 1 and not first.partition(":")[2]:
        rest = [quoted(name) if "," in name else name for name in rest]
    values = [first.partition(":")[2].strip(), *rest]
    return f"{lead}: {', '.join(filter(None, values))}"


def _one_line(cell: str) -> str:
    return cell.replace("\n", ", ")
