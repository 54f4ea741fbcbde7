"""The `players` heading of a transcript, as people write a list of names."""

import re
from collections.abc import Collection

from games.errors import GameError, quote
from games.formats.transcripts import lines
from games.wording import fold

JOINERS = r"(?i:and|vs\.?|versus|against)|[&+/]"
OTHER_JOINERS = "e|y|et|und|en|og|och|i"
"""The “and” of other languages, which may also stand inside a name, as in Brito e Cunha."""
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
JOINED = re.compile(rf"(?P<kept>{lines.QUOTED})|(?:^|\s)(?:{JOINERS}|{OTHER_JOINERS})\s|(?<=\w)/(?=\w)|\t")
COUNTED = re.compile(r"(?P<count>[0-9]+)(?: players?)?(?:\.|\s*(?:[(:–—]|- )(?P<names>.+?)\)?\.?)?", re.IGNORECASE)


def written_name(name: str) -> str:
    """In quotes where it could be taken for two names or a number."""
    is_unclear = len(_halves(name)) > 1 or name.endswith(".") or COUNTED.fullmatch(name)
    return lines.in_quotes(name) if is_unclear else lines.quoted(name)


def read_players(text: str, movers: Collection[str], as_written: bool) -> str | list[str]:
    """A number or names. `movers` are the folded names before the lines of moves, which settle what is one name.

    In a transcript that the program wrote, which is `as_written`, only commas part the names.
    """
    if not as_written and (word := fold(text).removesuffix(".").removesuffix(" players")) in NUMBERS:
        return str(NUMBERS[word])
    counted = COUNTED.fullmatch(lines.unquoted(text))
    if counted and not counted["names"]:
        return counted["count"]
    if counted and not as_written:
        names = read_players(counted["names"], movers, as_written)
        if len(names) != int(counted["count"]):
            raise GameError(f"It says {counted['count']} players, and names {len(names)}.")
        return names
    parts = lines.split(text, ",;")
    if parts and not as_written and fold(parts[-1]) not in movers:
        parts[-1] = parts[-1].removesuffix(".")
    return [lines.unquoted(name) for part in parts for name in _names(part, movers, as_written)]


def _halves(part: str) -> list[str]:
    halves = JOINED.sub(lambda found: found["kept"] or "\n", part).split("\n")
    return [half.strip() for half in halves if half.strip()]


def _names(part: str, movers: Collection[str], as_written: bool) -> list[str]:
    halves = _halves(part)
    if fold(part) in movers:
        return [part]
    if len(halves) < 2 or any(fold(lines.unquoted(half)) in movers for half in halves):
        return [part] if as_written and len(halves) < 2 else halves
    if as_written:
        return [part]
    if re.search(rf"\s(?:{OTHER_JOINERS})\s", part):
        raise GameError(f"{quote(part)} could be one player or two. Put a comma between two, or quotes around one.")
    return halves
