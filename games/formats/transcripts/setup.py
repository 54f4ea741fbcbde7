"""The game that a transcript's headings set up."""

import re

from games.core import new_game, registry
from games.core.chance import read_seed
from games.core.edition import Edition
from games.core.game import Game
from games.core.house_rules import Stored
from games.core.position import load_position
from games.core.typed_outcomes import TypedOutcomes, by_label
from games.errors import GameError
from games.formats.released_editions import kept_edition
from games.formats.transcripts import lines
from games.formats.transcripts.headings import Parts, bare
from games.formats.transcripts.lines import Line, blamed
from games.formats.transcripts.players import read_players
from games.formats.transcripts.variants import read_variants
from games.inputs.decoding import parse_text
from games.inputs.validation import Field, Json
from games.wording import fold

ARGUMENTS = ("players", "seed", "edition", "variants", "house rules", "position")
"""The headings that go to `games.new`. Each may depend on those before it."""


def start(parts: Parts, name: str) -> Game:
    headings = parts.headings
    with blamed(name, *headings["game"]):
        spec = registry.stored_spec(bare(headings["game"][0].text))
    given: Json = {}
    for heading in filter(headings.__contains__, ARGUMENTS):
        with blamed(name, *headings[heading]):
            given[heading] = _value(heading, parts, spec)
    try:
        game = _new(spec, given)
    except GameError:
        _blame_a_heading(spec, given, parts, name)
        raise
    if "house rules" in headings:
        with blamed(name, *headings["house rules"]):
            _check_house_rules(game, given.get("position", {}), was_stored="format" in headings)
    is_open = game.view() == game.rules.dump(game.state)
    if "set-up" not in headings and (not is_open or {"seed", "position"} & set(headings)):
        return game
    with blamed(name, *headings.get("set-up", headings["game"])):
        typed = _joined(headings.get("set-up", [])).removesuffix(".").removeprefix("[").removesuffix("]")
        complete = is_open and "seed" not in headings
        return _dealt(game, given.get("position", {}), lines.outcomes(typed), complete)


def _new(spec: registry.GameSpec, given: Json) -> Game:
    arguments: Json = {"seed": 0, "edition": kept_edition(spec)}
    arguments |= {heading.replace(" ", "_"): value for heading, value in given.items()}
    return new_game.new(spec.name, **arguments)


def _blame_a_heading(spec: registry.GameSpec, given: Json, parts: Parts, name: str) -> None:
    """Add the headings one by one, and raise the first error with that heading's line."""
    so_far: Json = {}
    for heading, value in given.items():
        so_far[heading] = value
        with blamed(name, *parts.headings[heading]):
            _new(spec, so_far)


def _check_house_rules(game: Game, position: Json, was_stored: bool) -> None:
    """One that can have no effect is refused. A transcript that the program wrote must open, so it gets a notice."""
    try:
        new_game.check_house_rules(game, list(game.edition.house_rules), position)
    except GameError as error:
        if not was_stored:
            raise
        game.notice = str(error)


def _dealt(game: Game, position: Json, face_up: object, complete: bool) -> Game:
    outcomes = TypedOutcomes(Field(face_up, "set-up"), complete, "set-up: {}: …", game.players)
    deal = outcomes.chance(game.seed, game.rules.names)
    state, chance = load_position(game.rules, Field(position, "position"), game.seed, deal)
    outcomes.finish()
    dealt = Game(game.spec, game.rules, game.players, state, chance)
    dealt.notice = game.notice
    if deal.differs:
        dealt.node_at(0).supplied = by_label(deal.outcomes)
    return dealt


def _joined(own: list[Line]) -> str:
    return ", ".join(line.text for line in own if line.text)


def _value(heading: str, parts: Parts, spec: registry.GameSpec) -> object:
    own = parts.headings[heading]
    if heading == "players":
        return read_players(_joined(own), _movers(parts.body), as_written="format" in parts.headings)
    if heading == "seed":
        return read_seed(Field(bare(own[0].text), "seed"))
    if heading == "variants":
        return [variant for line in own for variant in read_variants(line.text)]
    if heading == "edition":
        return _edition(own, spec)
    return Stored(_table(own, heading)) if heading == "house rules" else _table(own, heading)


def _movers(body: list[Line]) -> set[str]:
    """What stands before a colon on the lines of moves, with and without a number before it."""
    leads = (fold(lead) for line in body for lead in re.findall(r"(?:^|(?<=[:,;]))([^:,;]{1,200}):", line.text))
    return {name for lead in leads for name in (lines.unquoted(lead), lead.lstrip("0123456789#.)-–— "))}


def _edition(own: list[Line], spec: registry.GameSpec) -> Edition:
    """A kept edition by its number, the first if none is named, and any changes to it."""
    numbers = [int(bare(line.text)) for line in own if re.fullmatch("[0-9]{1,9}", bare(line.text))]
    changes = [line for line in own if not re.fullmatch("[0-9]{1,9}", bare(line.text))]
    if len(numbers) > 1:
        raise GameError("Two editions are named.")
    edition = kept_edition(spec, *numbers)
    return edition.revised(_table(changes, "edition")) if changes else edition


def _table(own: list[Line], heading: str) -> Json:
    """Lines of TOML, on which commas may part several keys, or one table of JSON."""
    text = "\n".join(line.text for line in own)
    if "{" not in text:
        text = re.sub(r"[,;](?=\s*[\w.-]+\s*=)|\.$", "\n", text, flags=re.MULTILINE)
    return parse_text(text, "", heading)
