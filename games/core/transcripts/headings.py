"""The headings of a transcript, and the game that they set up."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from games.core import seating, shelf
from games.core.chance import read_seed
from games.core.edition import Edition
from games.core.errors import GameError, quote
from games.core.fields import Field, Json, unversioned
from games.core.game import Game
from games.core.house_rules import Stored
from games.core.kept_editions import kept_editions
from games.core.outcomes import Supply, by_label
from games.core.position import load_position
from games.core.transcripts import lines
from games.core.transcripts.lines import FORMAT, HEADINGS, NOTES, SPELLINGS, Line, blamed
from games.core.transcripts.players import read_players
from games.core.typed import parse_text, unclear_number
from games.core.wording import fold, listing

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
                if heading in headings and heading not in TABLES:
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
    return heading in LISTS and (line.bulleted or line.numbered) and line.parted()[0] is None and bool(line.text)


def _near_miss(heading: str, top: list[Line]) -> str:
    for line in top:
        if get_close_matches(re.split(r"[\s:=]", fold(line.text))[0], [heading]):
            return f" Line {line.number} is {quote(line.text)}."
    return ""


def _tidied(headings: Headings) -> Headings:
    """Without those that say “none”."""
    filled = {
        heading: [line for line in own if heading in REQUIRED or _bare(line.text).lower() not in NOTHING]
        for heading, own in headings.items()
    }
    return {heading: own for heading, own in filled.items() if own}


def _bare(text: str) -> str:
    return lines.unquoted(text.removesuffix("."))


def check_title(line: Line) -> None:
    """A line among the headings is kept as a comment, unless it looks like a heading with a slip in it."""
    lead, value = line.parted()
    if lead and value and (close := get_close_matches(fold(lead), HEADINGS, n=1, cutoff=0.75)):
        if fold(lead) not in NOTES:
            raise GameError(f"No heading {quote(lead)}. Did you mean {close[0]!r}? Put # before a note.")
    elif "=" in line.text.strip("= ") or re.match(r"(seed|house rules?|variants?|edition)\b", fold(line.text)):
        raise GameError(f"{quote(line.text)} needs a heading with a colon, as in 'seed: 7'. Put # before a note.")


def start(parts: Parts, name: str) -> Game:
    """Each heading is tried as it is added, so that a fault is laid on its own line."""
    headings = parts.headings
    with blamed(name, *headings["game"]):
        box = shelf.box(_bare(headings["game"][0].text))
    given: Json = {"seed": 0, "edition": kept_editions(box).get(1, box.edition)}
    for heading in ("players", "seed", "edition", "variants", "house rules", "position"):
        if heading in headings:
            with blamed(name, *headings[heading]):
                given[heading.replace(" ", "_")] = _value(heading, parts, box)
                game = seating.new(box.name, **given)
    if "house rules" in headings:
        with blamed(name, *headings["house rules"]):
            notice = _check_house_rules(box, given, was_stored="format" in headings)
        game.notice = notice
    is_open = game.view() == game.rules.dump(game.state)
    if "set-up" not in headings and (not is_open or {"seed", "position"} & set(headings)):
        return game
    with blamed(name, *headings.get("set-up", headings["game"])):
        typed = _joined(headings.get("set-up", [])).removesuffix(".").removeprefix("[").removesuffix("]")
        complete = is_open and "seed" not in headings
        return _dealt(game, given.get("position", {}), lines.outcomes(typed), complete)


def _check_house_rules(box: shelf.Box, given: Json, was_stored: bool) -> str:
    """One that can have no effect is refused. A transcript that the program wrote must open, so it gets a notice."""
    as_typed: Json = given | {"house_rules": dict(given["house_rules"])}
    try:
        seating.new(box.name, **as_typed)
    except GameError as error:
        if not was_stored:
            raise
        return str(error)
    return ""


def _dealt(game: Game, position: Json, face_up: object, complete: bool) -> Game:
    supply = Supply(Field(face_up, "set-up"), complete, "set-up: {}: …", game.players)
    deal = supply.chance(game.seed, game.rules.names)
    state, chance = load_position(game.rules, Field(position, "position"), game.seed, deal)
    supply.finish()
    dealt = Game(game.box, game.rules, game.players, state, chance)
    dealt.notice = game.notice
    if deal.differs:
        dealt._here.supplied = by_label(deal.outcomes)
    return dealt


def _joined(own: list[Line]) -> str:
    return ", ".join(line.text for line in own if line.text)


def _value(heading: str, parts: Parts, box: shelf.Box) -> object:
    own = parts.headings[heading]
    if heading == "players":
        return read_players(_joined(own), _movers(parts.body), as_written="format" in parts.headings)
    if heading == "seed":
        return read_seed(Field(_bare(own[0].text), "seed"))
    if heading == "variants":
        return [_bare(name) for part in lines.split(_joined(own), ",;") for name in _variants(part)]
    if heading == "edition":
        return _edition(own, box)
    return Stored(_table(own, heading)) if heading == "house rules" else _table(own, heading)


def _variants(part: str) -> list[str]:
    return [part] if part.startswith('"') else re.split(r"(?:^| )(?:and|&) ", part.removeprefix("and "))


def _movers(body: list[Line]) -> set[str]:
    """What stands before a colon on the lines of moves, with and without a number before it."""
    leads = (fold(lead) for line in body for lead in re.findall(r"(?:^|(?<=[:,;]))([^:,;]{1,200}):", line.text))
    return {name for lead in leads for name in (lines.unquoted(lead), lead.lstrip("0123456789#.)-–— "))}


def _edition(own: list[Line], box: shelf.Box) -> Edition:
    """A kept edition by its number, the first if none is named, and any changes to it."""
    kept = kept_editions(box)
    numbers = [int(_bare(line.text)) for line in own if re.fullmatch("[0-9]{1,9}", _bare(line.text))]
    changes = [line for line in own if not re.fullmatch("[0-9]{1,9}", _bare(line.text))]
    if len(numbers) > 1:
        raise GameError("Two editions are named.")
    if numbers and numbers[0] not in kept:
        known = f"Here it has only {listing(map(str, kept))}. A newer Tabletop Lab may have more." if kept else ""
        raise GameError(f"{box.title} has no edition {numbers[0]}. {known}".strip())
    edition = kept.get(numbers[0] if numbers else 1, box.edition)
    return edition.revised(_table(changes, "edition")) if changes else edition


def _table(own: list[Line], heading: str) -> Json:
    """Lines of TOML, on which commas may part several keys, or one table of JSON."""
    text = "\n".join(line.text for line in own)
    if unclear := unclear_number(text):
        raise GameError(unclear[1])
    if "{" not in text:
        text = re.sub(r"[,;](?=\s*[\w.-]+\s*=)|\.$", "\n", text, flags=re.MULTILINE)
    return parse_text(text, heading, "typed")
