"""`tabletop-lab simulate`: many games between bots, as CSV."""

import os
import sys
import tomllib
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

import games
from games import GameError, lab
from games.core import registry
from games.core.house_rules import read_house_rules
from games.inputs.decoding import unclear_number
from games.inputs.files import as_path
from games.lab.runs.plan import MOST_GAMES, MOST_MOVES, chosen_seed
from games.lab.spreadsheet import BYTE_ORDER_MARK, to_csv
from games.wording import counted
from widgets import form_values
from widgets.app.options import INTERRUPTED, Command, ListOption, whole_number

EXAMPLES = """\b
Examples:
  tabletop-lab simulate navegador --players 4 --games 500 --seed 1 --output usual.csv
  tabletop-lab simulate navegador --set workers.price=25 --variant recovery -o cheap.csv
  tabletop-lab simulate navegador --house-rules my-rules.toml -o mine.csv
  tabletop-lab simulate ships --bots greedy random --games 20
"""
COUNT = whole_number(MOST_GAMES)


@dataclass(frozen=True)
class Options:
    """What the command line says."""

    game: str
    games: int
    output: str | None
    players: int | None
    bots: Sequence[str]
    no_rotate: bool
    seed: int | None
    house_rules: str | None
    settings: Sequence[tuple[str, str]]
    variants: Sequence[str]
    edition: str | None
    position: str | None
    most_moves: int
    workers: int | None


def setting(text: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise click.BadParameter(f"{text!r} is not a house rule. Write it like workers.price=25.")
    return key, value


@click.command(
    cls=Command,
    help="Let bots play many games, and write a row of CSV for each game and seat.\n\n"
    f"GAME is one of these: {', '.join(games.names())}.",
    epilog=EXAMPLES,
)
@click.argument("game")
@click.option("-n", "--games", type=COUNT, default=200, metavar="N", help="How many games. Default: 200.")
@click.option("-o", "--output", metavar="FILE", help="The file to write, for a spreadsheet. Default: print the rows.")
@click.option("--players", type=COUNT, metavar="N", help="How many seats. Default: one for each bot, or the fewest.")
@click.option("--bots", cls=ListOption, metavar="BOT ...", help="One for all seats, or one each. Default: greedy.")
@click.option("--no-rotate", is_flag=True, help="Keep each bot in its seat, instead of moving them round the table.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same rows. Default: a new one, shown.")
@click.option("--house-rules", metavar="FILE", help="Numbers to change and extra rules, in a TOML or JSON file.")
@click.option("--set", "settings", type=setting, multiple=True, metavar="KEY=VALUE", help="A house rule. Repeatable.")
@click.option("--variant", "variants", multiple=True, metavar="NAME", help="One of the game's variants. Repeatable.")
@click.option("--edition", metavar="FILE", help="Your own box's numbers.")
@click.option("--position", metavar="FILE", help="Where every game starts.")
@click.option(
    "--most-moves",
    type=COUNT,
    default=MOST_MOVES,
    metavar="N",
    help=f"When to give a game up. Default: {MOST_MOVES:,}.",
)
@click.option("--workers", type=COUNT, metavar="N", help="How many processes. Default: one for each core.")
def simulate(**values: Any) -> int:
    try:
        return play_and_write(Options(**values))
    except KeyboardInterrupt:
        print("Stopped, and wrote nothing.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as with `| head`. Python would complain again as it flushes on the way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def check_output(name: str, inputs: Sequence[str | None]) -> None:
    """Before the games are played, so that a mistake costs no waiting."""
    path = as_path(name, "output")
    if path.exists() and not path.is_file():
        raise GameError(f"{name!r} is not a file. Name one, such as results.csv.")
    if not path.parent.is_dir():
        raise GameError(f"There is no folder {str(path.parent)!r} to write {path.name!r} in.")
    if not os.access(path.parent, os.W_OK):
        raise GameError(f"You may not write in the folder {str(path.parent)!r}.")
    if any(other and Path(os.path.expanduser(other)).resolve() == path.resolve() for other in inputs):
        raise GameError(f"{name!r} is one of the files to read. Write the results to another.")


def house_rules(options: Options, of_file: dict[str, Any]) -> dict[str, Any]:
    """Those of the file, with each --set laid over them."""
    edition = registry.spec(options.game).edition_with(options.edition, of_file)
    typed: dict[str, Any] = {}
    for key, value in options.settings:
        if key in typed:
            raise GameError(f"--set {key} is given twice.")
        typed[key] = set_value(key, value, edition.get(key.lower()))
    return edition.with_house_rules(typed).house_rules


def set_value(key: str, text: str, usual: Any) -> Any:
    """As in a TOML file, but a word needs no quotes, since the shell takes them off, and a list needs no brackets."""
    if isinstance(usual, list) and not text.startswith("["):
        try:
            return form_values.parse_value(text, usual, {})
        except GameError as error:
            raise GameError(f"--set {key}: {error}") from None
    if unclear := unclear_number(text):
        raise GameError(f"--set {key}: {unclear[1]}")
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text


def play_and_write(options: Options) -> int:
    if options.game.endswith(".py"):
        raise GameError(f"{options.game!r} is a file. Name it after --load, and give the name of its game as GAME.")
    output = None if options.output == "-" else options.output
    if output is not None:
        check_output(output, [options.house_rules, options.edition, options.position])
    bots = [bot.strip() for word in options.bots or ["greedy"] for bot in word.split(",") if bot.strip()]
    seed = chosen_seed(options.seed)
    numbers, variants = read_house_rules(options.house_rules, list(options.variants) or None)
    with warnings.catch_warnings(record=True) as caveats:
        warnings.simplefilter("always", lab.IncompleteWarning)
        results = lab.simulate(
            options.game,
            bots[0] if len(bots) == 1 else bots,
            options.games,
            seed,
            players=options.players,
            rotate=not options.no_rotate,
            house_rules=house_rules(options, numbers),
            variants=variants,
            edition=options.edition,
            position=options.position,
            most_moves=options.most_moves,
            workers=options.workers,
        )
    text = to_csv(results, output)
    if output is None:
        # The mark is for spreadsheets, and would confuse the next program in a pipe.
        sys.stdout.buffer.write(text.removeprefix(BYTE_ORDER_MARK).encode())
        sys.stdout.buffer.flush()
    played = results["game"].nunique()
    wrote = "" if output is None else f", and wrote {counted(len(results), 'row')} to {output}"
    summary = f"Played {counted(played, 'game')} with --seed {seed}{wrote}."
    print(*(caveat.message for caveat in caveats), summary, sep="\n", file=sys.stderr)
    return 0 if played == options.games else INTERRUPTED
