"""The command line of `tabletop-lab`."""

import argparse
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from widgets.app.manifest import NOTEBOOKS

FIRST_NOTEBOOK = "start-here.ipynb"

SUBCOMMANDS: dict[str, str] = {
    "export": "widgets.handouts.command:main",
}
"""Each names a function that takes the rest of the command line. It is imported only when asked for."""

EXAMPLES = """\
examples:
  tabletop-lab                           open the first notebook
  tabletop-lab my-class                  open a folder of your own notebooks
  tabletop-lab my-class/week-1.ipynb     open one notebook
  tabletop-lab --no-browser --port 9000  only print the address to open
"""


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="tabletop-lab",
        description="Open the Tabletop Lab notebooks in JupyterLab, for this computer only.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command.add_argument(
        "path", nargs="?", type=Path, help=f"a notebook or a folder of them (default: notebooks/{FIRST_NOTEBOOK})"
    )
    command.add_argument("--no-browser", action="store_true", help="print the address without opening a browser")
    command.add_argument(
        "--port", type=port_number, help="the port to listen on; 0 takes any free one (default: 8888, or one near it)"
    )
    command.add_argument("--version", action="version", version=f"%(prog)s {version('tabletop-lab')}")
    return command


def locate(path: Path | None) -> tuple[Path, Path | None]:
    """The folder to serve, and the notebook in it to open, if there is one."""
    if path is None:
        # Installed from a wheel, the package has no checkout around it, but the user may be standing in one.
        path = NOTEBOOKS if NOTEBOOKS.is_dir() else Path("notebooks")
        if not path.is_dir():
            raise ValueError("There is no 'notebooks' folder here. Start in the project's folder, or name another.")
    target = path.expanduser().resolve()
    if not target.exists():
        near = get_close_matches(target.name, [other.name for other in target.parent.glob("*")], n=1)
        hint = f" Did you mean '{path.with_name(near[0])}'?" if near else ""
        raise ValueError(f"There is no notebook or folder '{path}'.{hint}")
    if target.is_dir():
        first = target / FIRST_NOTEBOOK
        return target, first if first.is_file() else None
    if target.suffix != ".ipynb":
        raise ValueError(f"'{path}' is not a notebook. Name an .ipynb file or a folder.")
    # Our notebooks link to each other across sub-folders, so they are served together.
    return NOTEBOOKS if target.is_relative_to(NOTEBOOKS) else target.parent, target


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    if words and words[0] in SUBCOMMANDS:
        return int(resolve_name(SUBCOMMANDS[words[0]])(words[1:]))
    command = parser()
    options = command.parse_args(words)
    try:
        folder, notebook = locate(options.path)
    except ValueError as error:
        command.error(str(error))
    # jsonschema imports this if it can, which takes seconds, to check a format ("iri") that Jupyter doesn't use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        # JupyterLab is slow to import, and --help and mistakes should be answered at once.
        from widgets.app.server import serve

        serve(folder, notebook, port=options.port, open_browser=not options.no_browser)
    except KeyboardInterrupt:
        return 130
    return 0
