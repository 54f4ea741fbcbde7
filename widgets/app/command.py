"""The command line of `tabletop-lab`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from widgets.app import working_folder
from widgets.app.manifest import IN_WHEEL, NOTEBOOKS, WORKING_FOLDER

FIRST_NOTEBOOK = "start-here.ipynb"

SUBCOMMANDS: dict[str, str] = {
    "export": "widgets.app.export.command:main",
    "serve": "widgets.app.serve.command:main",
    "simulate": "widgets.app.simulate:main",
}
"""Each names a function that takes the rest of the command line. It is imported only when asked for."""

EXAMPLES = """\
commands, each with a --help of its own:
  simulate   let bots play many games, and write the results as CSV
  serve      host tables that a class joins from its own devices
  export     turn notebooks into web pages that need no Python

examples:
  tabletop-lab                           open the first notebook
  tabletop-lab my-class                  open a folder of your own notebooks
  tabletop-lab my-class/week-1.ipynb     open one notebook
  tabletop-lab --no-browser --port 9000  only print the address to open
  tabletop-lab --copy-to my-copy         work in a copy of the notebooks
  tabletop-lab simulate navegador --players 4 --games 500 --output results.csv
  tabletop-lab serve --class             let a class on this network join
"""


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="tabletop-lab",
        usage="%(prog)s [options] [path]\n       %(prog)s COMMAND ...",
        description="Open the Tabletop Lab notebooks in JupyterLab, for this computer only.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    where = command.add_mutually_exclusive_group()
    where.add_argument("path", nargs="?", type=Path, help=f"a notebook or a folder of them (default: {FIRST_NOTEBOOK})")
    where.add_argument(
        "--copy-to",
        type=Path,
        metavar="FOLDER",
        help="copy the notebooks there and open them, keeping any that you changed"
        + (f" (default: {WORKING_FOLDER})" if IN_WHEEL.is_dir() else ""),
    )
    command.add_argument("--no-browser", action="store_true", help="print the address without opening a browser")
    command.add_argument(
        "--port", type=port_number, help="the port to listen on; 0 takes any free one (default: 8888, or one near it)"
    )
    command.add_argument("--version", action="version", version=f"%(prog)s {version('tabletop-lab')}")
    return command


def locate(path: Path | None) -> tuple[Path, Path | None]:
    """The folder to serve, and the notebook in it to open, if there is one."""
    path = path or NOTEBOOKS
    target = Path(os.path.expanduser(path)).resolve()
    if not target.exists():
        near = get_close_matches(target.name, [other.name for other in target.parent.glob("*")], n=1)
        hint = f" Did you mean '{path.with_name(near[0])}'?" if near else ""
        raise ValueError(f"There is no notebook or folder '{path}'.{hint}")
    copy = working_folder.around(target)
    if target.is_dir():
        first = target / ("notebooks" if target == copy else "") / FIRST_NOTEBOOK
        return (copy or target, first) if first.is_file() else (target, None)
    if target.suffix != ".ipynb":
        raise ValueError(f"'{path}' is not a notebook. Name an .ipynb file or a folder.")
    # Our notebooks link to each other across sub-folders, so they are served together.
    return copy or (NOTEBOOKS if target.is_relative_to(NOTEBOOKS) else target.parent), target


def prepare(path: Path | None, copy_to: Path | None) -> tuple[Path, Path | None]:
    """As `locate`, after making a working folder, or bringing the one that is named up to date."""
    if path is None and copy_to is None and IN_WHEEL.is_dir():
        copy_to = Path(WORKING_FOLDER)
    copy = Path(os.path.expanduser(copy_to)).resolve() if copy_to else working_folder.around(locate(path)[0])
    if copy:
        print(working_folder.update(copy), flush=True)
    return locate(path or copy)


def main(argv: Sequence[str] | None = None) -> int:
    # Redirected output on Windows is in a code page, which lacks most of the letters that a name or a path may have.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else list(argv)
    if words and words[0] in SUBCOMMANDS:
        return int(resolve_name(SUBCOMMANDS[words[0]])(words[1:]))
    command = parser()
    if words and not words[0].startswith("-") and not os.path.exists(words[0]):
        for meant in get_close_matches(words[0].lower(), SUBCOMMANDS, n=1):
            command.error(f"There is no command, notebook or folder {words[0]!r}. Did you mean {meant!r}?")
    options = command.parse_args(words)
    try:
        folder, notebook = prepare(options.path, options.copy_to)
    except (ValueError, OSError) as error:
        command.error(str(error))
    # jsonschema imports this if it can, which takes seconds, to check a format ("iri") that Jupyter doesn't use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        # JupyterLab is slow to import, and --help and mistakes should be answered at once.
        from widgets.app.jupyter.server import serve

        serve(folder, notebook, port=options.port, open_browser=not options.no_browser)
    except KeyboardInterrupt:
        return 130
    return 0
