"""The command line of `tabletop-lab export`."""

import os
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

import games
from games import GameError
from games.formats import saves
from games.inputs.files import as_path, read_data, write_text
from widgets.app.options import Command

EXAMPLES = """\b
Examples:
  tabletop-lab export saves/friday.json                 a game to step through
  tabletop-lab export week-1.ipynb                      runs the notebook, and keeps its boards and charts
  tabletop-lab export navegador                         a worksheet of the whole course
  tabletop-lab export navegador/market ships/ages       of two lessons
  tabletop-lab export mine.toml --no-answers            of your own exercises, without the key
"""
TRANSCRIPTS = (".txt", ".md", ".csv", ".tsv")
OPTIONS = {
    "seat": ["saved game"],
    "code": ["notebook"],
    "no_run": ["notebook"],
    "no_answers": ["notebook", "worksheet"],
}


@dataclass(frozen=True)
class Options:
    """What the command line says."""

    sources: Sequence[str]
    output: str | None
    force: bool
    seat: str | None
    no_answers: bool
    code: bool
    no_run: bool


@click.command(cls=Command, epilog=EXAMPLES)
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("-o", "--output", metavar="FILE", help="The file to write. Default: the source's name with .html, here.")
@click.option("-f", "--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--seat", metavar="PLAYER", help="Show a saved game as this player saw it, with their secrets.")
@click.option("--no-answers", is_flag=True, help="Leave out the answer key, or a notebook's hints and answers.")
@click.option("--code", is_flag=True, help="Show a notebook's code too.")
@click.option("--no-run", is_flag=True, help="Take a notebook's stored outputs instead of running its code.")
def export(**values: Any) -> None:
    """Make one HTML file that works offline and on a phone, with no Python.

    SOURCE is a notebook, a saved game, or exercises for a worksheet.
    """
    options = Options(**values)
    kind = _checked_kind(options)
    target = _target(options, kind)
    text = _export(options, kind)
    _check_free(target, options)  # again, since a notebook may have run for minutes
    write_text(target, text, "handout")
    print(f"Wrote {target} ({target.stat().st_size // 1000} KB).")


def _kind(source: str) -> str:
    path = as_path(source, "source")
    suffix = path.suffix.lower()
    if suffix and not os.path.exists(path):
        near = get_close_matches(path.name, [other.name for other in path.parent.glob("*")], n=1)
        hint = f" Did you mean '{path.with_name(near[0])}'?" if near else ""
        raise GameError(f"There is no file '{source}'.{hint}")
    if suffix == ".ipynb":
        return "notebook"
    if suffix in TRANSCRIPTS or (suffix == ".json" and read_data(path, "source").keys() & {"nodes", "position"}):
        return "saved game"
    is_stray = path.is_absolute() or os.path.isdir(path)
    is_course = source.partition("/")[0] in games.names()
    if not is_course and os.path.isfile(f"{source}.json"):
        raise GameError(f"There is no file '{source}'. Did you mean '{source}.json'?")
    if not (re.search(r"\.(toml|json)(/|$)", source, re.I) or (not suffix and (is_course or not is_stray))):
        raise GameError(f"'{source}' is not a notebook (.ipynb), a saved game (.json, .txt) or exercises (.toml).")
    return "worksheet"


def _checked_kind(options: Options) -> str:
    kinds = [_kind(source) for source in options.sources]
    if len(kinds) > 1 and set(kinds) != {"worksheet"}:
        raise GameError("Only exercises can share a file. Export each notebook or saved game by itself.")
    for option, fitting in OPTIONS.items():
        if getattr(options, option) not in (None, False) and kinds[0] not in fitting:
            raise GameError(f"--{option.replace('_', '-')} is for a {' or '.join(fitting)}, not a {kinds[0]}.")
    return kinds[0]


def _target(options: Options, kind: str) -> Path:
    source = Path(options.sources[0])
    name = source.stem if source.suffix else "-".join(Path(part).stem for part in source.parts[-2:])
    name += "-worksheet.html" if kind == "worksheet" else ".html"
    target = Path(name) if options.output is None else as_path(options.output, "handout")
    if os.path.isdir(target):
        target /= name
    if target.suffix.lower() not in (".html", ".htm"):
        raise GameError(f"A handout is a web page, so its name must end in .html, unlike '{target}'.")
    if not os.path.isdir(target.parent):
        raise GameError(f"There is no folder '{target.parent}'.")
    _check_free(target, options)
    return target


def _check_free(target: Path, options: Options) -> None:
    if os.path.lexists(target) and not options.force:
        raise GameError(f"'{target}' exists already. Add --force to replace it, or name another file with -o.")


def _export(options: Options, kind: str) -> str:
    """Each kind is imported only now, so that --help and mistakes are answered at once."""
    path = as_path(options.sources[0], "source")
    if kind == "notebook":
        from widgets.app.export.notebook import notebook_page

        print(f"{'Reading' if options.no_run else 'Running'} {path}…", flush=True)
        return notebook_page(path, run=not options.no_run, code=options.code, answers=not options.no_answers)
    if kind == "saved game":
        from widgets.app.export.saved import game_page, seat_of

        with warnings.catch_warnings(action="ignore", category=games.ReplayWarning):
            game = saves.load(path)
        if game.notice:
            print(game.notice, file=sys.stderr)
        return game_page(game, None if options.seat is None else seat_of(game, options.seat))
    from widgets.app.export.worksheet import sections_of, worksheet_page

    sections = [section for source in options.sources for section in sections_of(source.rstrip("/"))]
    return worksheet_page(sections, answers=not options.no_answers)
