"""The save format: one JSON file with the edition, the start and a flat list of moves. See docs/files.md."""

import json
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from games.core import shelf
from games.core.errors import GameError
from games.core.fields import Field, Json
from games.core.files import PathLike, as_path, read_data, write_text
from games.core.position import digest, dump_position, load_position
from games.core.record import Node

if TYPE_CHECKING:
    from games.core.game import Game

FORMAT = 1
KEYS = ("format", "game", "rules_version", "players", "place", "position", "start", "nodes", "edition")


class ReplayWarning(UserWarning):
    """A save's moves no longer lead to its position, so the game continues from the position alone."""


def save(game: "Game", path: PathLike) -> Path:
    return write_text(path, to_text(game), "save")


def load(path: PathLike) -> "Game":
    """Open a saved game, with its branches, at the place where it was left."""
    file = as_path(path, "save")
    return from_data(read_data(file, "save"), file.name)


def to_text(game: "Game") -> str:
    return _readable(to_data(game), 0) + "\n"


def to_data(game: "Game") -> Json:
    with game.lock:
        start = game._nodes[0]
        data = {
            "format": FORMAT,
            "game": game.name,
            "rules_version": game.rules.version,
            "players": game.players,
            "tags": _read_tags(Field(game.tags, "game.tags")),
            "place": game.node,
            "position": game.position(),
            "start": dump_position(game.rules, start.state, start.chance),
            "nodes": [_dump_node(game, node) for node in game._nodes],
            "edition": game.edition.dump(),
        }
    data |= {"variants": game.variants} if game.variants else {}
    return data | ({"old_records": game.old_records} if game.old_records else {})


def _dump_node(game: "Game", node: Node) -> Json:
    data: Json = {"parent": node.parent.id, "move": str(node.move)} if node.parent else {"parent": None}
    if node.chance.outcomes:
        data["outcomes"] = [list(outcome) for outcome in node.chance.outcomes]
    data["digest"] = digest(dump_position(game.rules, node.state, node.chance))
    if len(node.children) > 1 and node.redo:
        data["redo"] = node.redo.id
    return data | ({"comment": node.comment} if node.comment else {})


def from_data(data: Json, name: str = "save") -> "Game":
    from games.core.game import Game  # each needs the other: a game saves itself, and a save makes a game
    from games.core.seating import read_players

    if "format" not in data or "game" not in data:
        raise GameError(f"{name!r} is not a saved game: it has no 'format' and 'game'.")
    version = Field(data["format"], f"{name}: format").whole(1)
    if version > FORMAT:
        raise GameError(f"{name!r} was saved by a newer Tabletop Lab (format {version}). Upgrade to open it.")
    try:
        fields = Field(data, "save").table(KEYS, optional=["tags", "variants", "old_records"])
        box = shelf.box(fields["game"].text())
        players = read_players(box, fields["players"])
        edition = box.edition.restored(fields["edition"], box.rules.for_older_saves)
        variants = [variant.text() for variant in fields["variants"].items()] if "variants" in fields else None
        rules = box.rules_for(edition, len(players), variants)
        nodes = [_read_node(node, index) for index, node in enumerate(fields["nodes"].items(fewest=1))]
        place = fields["place"].whole(0, len(nodes) - 1)
        saved_with = fields["rules_version"].whole(1)
        stored = Game(box, rules, players, *load_position(rules, _complete(fields["position"]), 0))
        game = Game(box, rules, players, *load_position(rules, _complete(fields["start"]), 0))
        tags = _read_tags(fields["tags"]) if "tags" in fields else {}
        older = [record.value for record in fields["old_records"].items()] if "old_records" in fields else []
        difference = _replay(game, nodes, place)
    except GameError as error:
        raise GameError(f"Can't open {name!r}. {error}") from None
    if not difference and game.position() != stored.position():
        difference = "its moves lead to another position than the one stored"
    if difference:
        game = stored
        older.append({key: fields[key].value for key in ("rules_version", "start", "nodes", "place")})
        cause = "the file was changed" if saved_with == rules.version else "it was played under other rules"
        game.notice = (
            f"{name!r} no longer replays as it was played, perhaps because {cause}: {difference}. "
            "The game continues from its stored position, and its earlier moves are kept in game.old_records."
        )
        warnings.warn(game.notice, ReplayWarning, stacklevel=3)
    game.tags, game.old_records, game.revision = tags, older, 0
    return game


def _complete(position: Field) -> Field:
    """Without its chance, a damaged position would pass for a partial one, and be filled up from a new game."""
    if "chance" not in position.entries():
        position.fail("'chance' is missing.")
    return position


def _read_tags(tags: Field) -> dict[str, str]:
    """Checked on saving too, so that no file is written that would not open."""
    return {Field(key, tags.path).text(): tag.text() for key, tag in tags.entries().items()}


def _read_node(node: Field, index: int) -> Json:
    required = ["parent", "digest", "move"] if index else ["parent", "digest"]
    fields = node.table(required, optional=["outcomes", "redo", "comment"])
    return {
        "parent": fields["parent"].whole(0, index - 1) if index else None,
        "move": fields["move"].text() if index else "",
        "digest": fields["digest"].text(),
        "redo": fields.get("redo"),
        "comment": fields["comment"].text() if "comment" in fields else "",
    }


def _replay(game: "Game", nodes: list[Json], place: int) -> str:
    """Rebuild the tree. Returns where it first differs from the record, or nothing."""
    for index, stored in enumerate(nodes):
        if index:
            game._here = game._nodes[stored["parent"]]
            try:
                game.play(stored["move"])
            except GameError as error:
                return f"at node {index}, {str(error).rstrip('.')}"
            if game.node != index or digest(game.position()) != stored["digest"]:
                return f"node {index} ({stored['move']!r}) now has another result"
        game._here.comment = stored["comment"]
    for node, stored in zip(game._nodes, nodes, strict=True):
        if stored["redo"]:
            node.redo = game._nodes[stored["redo"].whole(0, len(nodes) - 1)]
            if node.redo.parent is not node:
                stored["redo"].fail(f"node {node.redo.id} doesn't follow node {node.id}.")
    game._here = game._nodes[0]
    game.goto(place)
    return ""


def _readable(value: Any, depth: int) -> str:
    """JSON with one node, player or edition key to a line."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) < 110 or depth >= 3 or not isinstance(value, dict | list) or (depth == 2 and "digest" in value):
        return line
    indent = "\n" + " " * (depth + 1)
    if isinstance(value, list):
        return "[" + ",".join(indent + _readable(item, depth + 1) for item in value) + indent[:-1] + "]"
    items = (f"{json.dumps(key, ensure_ascii=False)}: {_readable(item, depth + 1)}" for key, item in value.items())
    return "{" + ",".join(indent + item for item in items) + indent[:-1] + "}"
