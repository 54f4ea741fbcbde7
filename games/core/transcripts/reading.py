"""From a transcript to a game."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.core import seating, shelf
from games.core.chance import read_seed
from games.core.errors import GameError, IllegalMove, quote, unknown
from games.core.fields import Field, Json, matching, unversioned
from games.core.game import Game
from games.core.outcomes import Supply, by_label
from games.core.position import load_position
from games.core.record import MOST_MOVES
from games.core.transcripts import lines
from games.core.transcripts.lines import FORMAT, HEADINGS, Line
from games.core.typed import LARGEST_FILE, parse_data, tidied
from games.core.wording import fold, listing

SPELLINGS = {heading: heading for heading in HEADINGS} | {
    **dict.fromkeys(["house rule", "house_rules"], "house rules"),
    **dict.fromkeys(["setup", "set up"], "set-up"),
    "variant": "variants",
}
TABLES = ("house rules", "edition", "position")
"""Each may take several lines."""
MOST_LINES = 2 * MOST_MOVES
LONGEST_LINE = 1_000_000


def from_transcript(text: str, name: str = "transcript") -> Game:
    """The game that a transcript tells, at its last move. An error names the line, the move and the rule."""
    if not isinstance(text, str):
        Field(text, "A transcript").expected("text")
    text = tidied(text)
    if len(text) > LARGEST_FILE or text.count("\n") > MOST_LINES:
        raise GameError(f"{name!r} is too long: a transcript may have {MOST_LINES:,} lines and 20 MB.")
    headings, rest = _sorted(text, name)
    game = _start(headings, name)
    for line in rest:
        with _blamed(name, line):
            _play(game, line, complete="seed" not in headings)
    game.revision = 0
    return game


@contextmanager
def _blamed(name: str, *at: Line) -> Iterator[None]:
    """An illegal move keeps its class, so that a program can still read its rule."""
    try:
        yield
    except GameError as error:
        where = f"line {at[0].number}" if len(at) == 1 else f"lines {at[0].number} to {at[-1].number}"
        error.args = (f"{name}, {where}: {error}",)
        raise error from None


def _sorted(text: str, name: str) -> tuple[dict[str, list[Line]], list[Line]]:
    """The headings end at the first line of moves. The comments among them go with the start."""
    headings: dict[str, list[Line]] = {}
    rest: list[Line] = []
    begun = False
    for line in lines.lines(text):
        heading = None if begun or line.numbered else SPELLINGS.get(fold(line.lead or ""))
        with _blamed(name, line):
            if len(line.text) > LONGEST_LINE:
                raise GameError(f"It is longer than {LONGEST_LINE:,} characters.")
            if heading in headings and heading not in TABLES:
                raise GameError(f"{heading!r} is given twice.")
            if heading == "format":  # before anything that a newer format may mean otherwise
                unversioned({"format": lines.unquoted(line.text)}, "This transcript", FORMAT)
        if heading:
            headings.setdefault(heading, []).append(line)
        begun = begun or (not heading and bool(line.text or line.lead))
        rest.append(line._replace(lead=None, text="") if heading else line)
    for heading in ("game", "players"):
        if heading not in headings:
            _lacking(heading, name, rest)
    return headings, rest


def _lacking(heading: str, name: str, rest: list[Line]) -> None:
    example = "game: navegador" if heading == "game" else "players: Ana, Rui"
    first = next((line for line in rest if line.text or line.lead), None)
    stray = f" Line {first.number} is no heading, so the moves begin there." if first else ""
    raise GameError(f"{name!r} is not a saved game or a transcript: it has no heading like {example!r}.{stray}")


def _start(headings: dict[str, list[Line]], name: str) -> Game:
    """Each heading is tried as it is added, so that a fault is laid on its own line."""
    with _blamed(name, *headings["game"]):
        box = shelf.box(lines.unquoted(headings["game"][0].text))
    given: Json = {"seed": 0}
    for heading in ("players", "seed", "edition", "house rules", "variants", "position"):
        if heading in headings:
            with _blamed(name, *headings[heading]):
                given[heading.replace(" ", "_")] = _value(heading, [line.text for line in headings[heading]])
                game = seating.new(box.name, **given)
    is_open = game.view() == game.rules.dump(game.state)
    if "set-up" not in headings and (not is_open or {"seed", "position"} & set(headings)):
        return game
    with _blamed(name, *headings.get("set-up", headings["game"])):
        typed = headings["set-up"][0].text.removeprefix("[").removesuffix("]") if "set-up" in headings else ""
        complete = is_open and "seed" not in headings
        supply = Supply(Field(lines.outcomes(typed), "set-up"), complete, "set-up: {}: …", game.players)
        deal = supply.chance(game.seed, game.rules.names)
        position = Field(given.get("position", {}), "position")
        game = Game(box, game.rules, game.players, *load_position(game.rules, position, game.seed, deal))
        supply.finish()
    if deal.differs:
        game._here.supplied = by_label(deal.outcomes)
    return game


def _value(heading: str, texts: list[str]) -> object:
    if heading in TABLES:
        return parse_data("\n".join(texts).encode(errors="replace"), heading, "typed")
    names = [lines.unquoted(part) for part in lines.split(texts[0], ",;")]
    if heading == "seed":
        return read_seed(Field(lines.unquoted(texts[0]), "seed"))
    return names[0] if heading == "players" and len(names) == 1 and names[0].isdecimal() else names


def _play(game: Game, line: Line, complete: bool) -> None:
    seat = None if line.lead is None else _seat(game, line)
    for move, outcomes in lines.moves(line.text):
        if seat is not None and game.to_move not in (None, seat):
            raise GameError(f"Can't play {quote(move)} for {game.players[seat]}: {_whose_move(game)}")
        try:
            game.play(move, outcomes=Supply(Field(outcomes, "outcomes"), complete, players=game.players))
        except IllegalMove:
            raise
        except GameError as error:
            raise type(error)(f"Can't play {quote(move)}. {error}") from None
    if line.comment is not None:
        before = game._here.comment
        game.comment(f"{before}\n{line.comment}" if before else line.comment)


def _seat(game: Game, line: Line) -> int:
    alike = [player for player in game.players if fold(player) == fold(line.lead or "")]
    if line.lead in alike or len(alike) == 1:
        return game.players.index(matching(line.lead, alike) or "")
    if alike:
        raise GameError(f"{quote(line.lead)} could be {' or '.join(alike)}. Write the name exactly.")
    if fold(line.lead or "") in SPELLINGS:
        raise GameError(f"The heading {quote(line.lead)} must come before the first move.")
    if line.numbered or game.can_undo:
        raise GameError(unknown("player", line.lead, game.players))
    raise GameError(unknown("player or heading", line.lead, [*game.players, *HEADINGS]))


def _whose_move(game: Game) -> str:
    assert game.to_move is not None
    moves = game.moves()
    if game.can_undo and game.step(game.node).seat == game.to_move:
        some = listing(map(repr, map(str, sorted(moves, key=lambda move: move != "done")[:3]))).replace(" and ", " or ")
        return f"{game.players[game.to_move]} hasn't finished. Is a move such as {some} missing before this?"
    return f"{game.players[game.to_move]} is to move."
