"""What the commands share: how they are declared, and kinds of value that their options take."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from games import plugins

# Exit statuses.
MISTAKE = 2
INTERRUPTED = 130

LOAD = "--load"


class ListOption(click.Option):
    """An option that may be repeated, or be followed by several values, as in `--bots greedy random`."""

    def __init__(self, names: Sequence[str], suffix: str = "", **settings: Any) -> None:
        super().__init__(names, multiple=True, **settings)
        self.suffix = suffix

    def takes(self, word: str) -> bool:
        """Whether a word that follows one of its values is another value."""
        return not word.startswith("-") and word.lower().endswith(self.suffix)


class Command(click.Command):
    """A command that takes `--load`, and whose options may be `ListOption`s."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.params.append(
            ListOption(
                [LOAD],
                suffix=".py",
                metavar="FILE.py ...",
                help="First run these Python files, which register games of your own.",
                callback=_load_files,
                is_eager=True,
                expose_value=False,
            )
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, one_value_each(args, self.params))


def _load_files(ctx: click.Context, option: click.Parameter, files: Sequence[str]) -> None:
    if files:
        plugins.load_files(files)


def one_value_each(words: Sequence[str], parameters: Sequence[click.Parameter]) -> list[str]:
    """Turn `--bots a b` into `--bots a --bots b`, since click gives an option a fixed number of values."""
    lists = {name: option for option in parameters if isinstance(option, ListOption) for name in option.opts}
    result: list[str] = []
    for word in words:
        name = result[-2] if len(result) > 1 else None
        if name in lists and lists[name].takes(word):
            result.append(name)
        result.append(word)
    return result


def whole_number(most: int) -> Callable[[str | int], int]:
    """The type of an option that counts something."""

    def number(text: str | int) -> int:
        if not str(text).isdecimal() or not 1 <= int(text) <= most:
            raise click.BadParameter(f"{text!r} is not a whole number from 1 to {most:,}.")
        return int(text)

    return number


def port_number(text: str | int) -> int:
    if not str(text).isdecimal() or int(text) > 65535:
        raise click.BadParameter(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)
