"""`tabletop-lab simulate`: many games between bots, as CSV."""

import argparse
import os
import sys
import tomllib
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import games
from games import GameError, lab
from games.core import registry
from games.core.house_rules import read_house_rules
from games.inputs.decoding import unclear_number
from games.inputs.files import as_path
from games.lab.plan import MOST_GAMES, MOST_MOVES, chosen_seed
from games.lab.spreadsheet import BYTE_ORDER_MARK, to_csv
from games.wording import counted
from widgets import entries

EXAMPLES = """\
examples:
  tabletop-lab simulate navegador --players 4 --games 500 --seed 1 --output usual.csv
  tabletop-lab simulate navegador --set workers.price=25 --variant recovery -o cheap.csv
  tabletop-lab simulate navegador --house-rules my-rules.toml -o mine.csv
  tabletop-lab simulate ships --bots greedy random --games 20
"""


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="tabletop-lab simulate",
        description="Let bots play many games, and write a row of CSV for each game and seat.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = command.add_argument
    add("game", help=", ".join(games.names()))
    add("-n", "--games", type=count, default=200, metavar="N", help="how many games (default: %(default)s)")
    add("-o", "--output", metavar="FILE", help="the file to write, ready for a spreadsheet (default: print the rows)")
    add("--players", type=count, metavar="N", help="how many seats (default: one for each bot, or the fewest)")
    add("--bots", nargs="+", action="extend", metavar="BOT", help="one for all seats, or one each (default: greedy)")
    add("--no-rotate", action="store_true", help="keep each bot in its seat, instead of moving them round the table")
    add("--seed", type=int, metavar="N", help="the same seed gives the same rows (default: a new one, which is shown)")
    add("--house-rules", metavar="FILE", help="numbers to change and extra rules, in a TOML or JSON file")
    add("--set", type=house_rule, action="append", default=[], metavar="KEY=VALUE", help="one house rule; repeatable")
    add("--variant", action="append", metavar="NAME", help="a variant that comes with the game; repeatable")
    add("--edition", metavar="FILE", help="your own box's numbers")
    add("--position", metavar="FILE", help="where every game starts")
    add("--most-moves", type=count, default=MOST_MOVES, metavar="N", help="when to give a game up (default: 10,000)")
    add("--workers", type=count, metavar="N", help="how many processes (default: one for each core)")
    return command


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_GAMES:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MOST_GAMES:,}.")
    return int(text)


def house_rule(text: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals and value):
        raise argparse.ArgumentTypeError(f"{text!r} is not a house rule. Write it like workers.price=25.")
    return key, value


def check_output(name: str, inputs: Sequence[str | None]) -> None:
    """Before the games are played, so that a slip costs no waiting."""
    path = as_path(name, "output")
    if path.exists() and not path.is_file():
        raise GameError(f"{name!r} is not a file. Name one, such as results.csv.")
    if not path.parent.is_dir():
        raise GameError(f"There is no folder {str(path.parent)!r} to write {path.name!r} in.")
    if not os.access(path.parent, os.W_OK):
        raise GameError(f"You may not write in the folder {str(path.parent)!r}.")
    if any(other and Path(os.path.expanduser(other)).resolve() == path.resolve() for other in inputs):
        raise GameError(f"{name!r} is one of the files to read. Write the results to another.")


def house_rules(options: argparse.Namespace, of_file: dict[str, Any]) -> dict[str, Any]:
    """Those of the file, with each --set laid over them."""
    edition = registry.spec(options.game).edition_with(options.edition, of_file)
    typed: dict[str, Any] = {}
    for key, value in options.set:
        if key in typed:
            raise GameError(f"--set {key} is given twice.")
        typed[key] = set_value(key, value, edition.get(key.lower()))
    return edition.with_house_rules(typed).house_rules


def set_value(key: str, text: str, usual: Any) -> Any:
    """As in a TOML file, but a word needs no quotes, since the shell takes them off, and a list needs no brackets."""
    if isinstance(usual, list) and not text.startswith("["):
        try:
            return entries.read(text, usual, {})
        except GameError as error:
            raise GameError(f"--set {key}: {error}") from None
    if unclear := unclear_number(text):
        raise GameError(f"--set {key}: {unclear[1]}")
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text


def simulate(options: argparse.Namespace) -> int:
    output = None if options.output == "-" else options.output
    if output is not None:
        check_output(output, [options.house_rules, options.edition, options.position])
    bots = [bot.strip() for word in options.bots or ["greedy"] for bot in word.split(",") if bot.strip()]
    seed = chosen_seed(options.seed)
    numbers, variants = read_house_rules(options.house_rules, options.variant)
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
    return 0 if played == options.games else 130


def main(words: Sequence[str]) -> int:
    command = parser()
    try:
        return simulate(command.parse_args(words))
    except GameError as error:
        command.exit(2, f"{command.prog}: error: {error}\n")
    except KeyboardInterrupt:
        command.exit(130, "Stopped, and wrote nothing.\n")
    except BrokenPipeError:  # as with `| head`. Python would complain again as it flushes on the way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
