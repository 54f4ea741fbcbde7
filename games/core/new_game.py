"""Starting a game: who plays, with which numbers, from which position."""

import secrets
import unicodedata
from collections.abc import Sequence

from games.core import registry
from games.core.chance import read_seed
from games.core.edition import Edition
from games.core.game import Game
from games.core.house_rules import (
    Stored,
    check_edition_file,
    check_effect,
    idle_entries,
    in_effect,
    is_set_up_only,
    read_house_rules,
)
from games.core.position import load_position
from games.core.variant import Variants
from games.errors import GameError, quote
from games.inputs.files import Source, read_data
from games.inputs.validation import Field, Json, matching
from games.wording import fold

NAMES = ("Ana", "Rui", "Inês", "Tomé", "Lia", "Vasco", "Marta", "Nuno")
LONGEST_NAME = 100


def new(
    name: str,
    players: int | Sequence[str] | None = None,
    seed: int | None = None,
    *,
    position: Source | None = None,
    house_rules: Source | None = None,
    edition: Source | None = None,
    variants: Variants | None = None,
) -> Game:
    """Start a game for a number of players, or for a list of their names.

    The same seed gives the same game. `position`, `house_rules` and `edition` are each a dict or a JSON or TOML
    file, and may be partial. `variants` are names, subclasses of `Variant` or rules as dicts, and the house rules may
    hold some too. Without `players`, a position's seats decide, or else the fewest that can play.
    A house rule that can have no effect is refused.
    """
    spec = registry.spec(name)
    given = {} if position is None else read_data(position, "position")
    if players is None:
        listed = given.get(matching("players", [key for key in given if isinstance(key, str)]) or "")
        players = max(spec.rules.seats[0], len(listed) if isinstance(listed, list) else 0)
    names = read_players(spec, Field(players, "players"))
    typed, variants = read_house_rules(house_rules, variants)
    numbers = spec.edition_with(edition, None)
    rules = spec.rules_for(numbers.with_house_rules(typed) if typed else numbers, len(names), variants)
    seed = secrets.randbelow(10**9) if seed is None else read_seed(Field(seed, "seed"))
    game = Game(spec, rules, names, *load_position(rules, Field(given, "position"), seed))
    if not isinstance(edition, Stored | Edition | None):
        check_edition_file(game)
    if typed and not isinstance(typed, Stored):
        check_house_rules(game, numbers.keys_of(typed), given)
    return game


def check_house_rules(game: Game, keys: Sequence[str], position: Json) -> None:
    """A game that goes on from another's position may keep the house rules that it was set up under."""
    goes_on = "chance" in position and (game.turn > 1 or game.over)
    check_effect([key for key in keys if not (goes_on and is_set_up_only(game.spec, key))], game)


def arguments_for(game: Game) -> Json:
    """What `new` takes to set up a game like this one.

    An edition file's numbers are house rules if they can be. Those that `new` would refuse for having no effect are
    left out.
    """
    usual = game.spec.edition
    seats = len(game.players)
    whole_tables = game.edition.tables_cut_from(usual)
    idle = idle_entries(game)
    edition = {key: value for key, value in whole_tables.items() if key not in idle}
    house_rules = {key: it for key, it in game.edition.items() if key not in whole_tables and it != usual.get(key)}
    if house_rules:
        house_rules = in_effect(game.spec, game.spec.edition_with(edition, house_rules), game.rules)
    given = {"edition": edition, "house_rules": house_rules, "variants": game.variants}
    changed = {name: value for name, value in given.items() if value}
    return {"players": seats if game.players == list(NAMES[:seats]) else game.players, "seed": game.seed, **changed}


def read_players(spec: registry.GameSpec, players: Field) -> list[str]:
    seats = spec.rules.seats
    named = isinstance(players.value, list | tuple)
    if isinstance(players.value, str) and not players.value.strip().isdecimal():
        players.expected('a number or a list of names, such as ["Ana", "Rui"]')
    count = len(players.value) if named else players.whole(-1_000_000)
    if count not in seats:
        allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else seats[0]
        raise GameError(f"{spec.title} is for {allowed} players, not {count}.", players.path)
    if not named:
        return [NAMES[seat] if seat < len(NAMES) else f"Player {seat + 1}" for seat in range(count)]
    names = [unicodedata.normalize("NFC", " ".join(name.text(LONGEST_NAME).split())) for name in players.items()]
    for seat, name in enumerate(names):
        if not fold(name):
            raise GameError(f"Player {seat + 1} needs a name.", f"{players.path}[{seat}]")
        if name in names[:seat]:
            raise GameError(
                f"Two players are called {quote(name)}. Give each a name of their own.", f"{players.path}[{seat}]"
            )
    return names
