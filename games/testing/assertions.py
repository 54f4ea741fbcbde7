"""How a broken contract is reported."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.core.game import Game
from games.errors import quote

UNWORDED = re.compile(r"[{}]|\bNone\b| object at 0x|\(['\"]|\[['\"]")


class ContractViolation(AssertionError):
    """A game has broken the contract."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ContractViolation(complaint)


def require_same(found: Any, wanted: Any, complaint: str) -> None:
    if found != wanted:
        raise ContractViolation(f"{complaint}: {_difference(found, wanted, '')}")


def _difference(found: Any, wanted: Any, path: str) -> str:
    if isinstance(found, dict) and isinstance(wanted, dict) and found.keys() == wanted.keys():
        key = next(key for key in found if found[key] != wanted[key])
        return _difference(found[key], wanted[key], f"{path}.{key}".lstrip("."))
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        index = next(index for index in range(len(found)) if found[index] != wanted[index])
        return _difference(found[index], wanted[index], f"{path}[{index}]")
    return f"{path or 'it'} is {quote(found, 200)}, not {quote(wanted, 200)}"


def require_json(data: Any, what: str) -> None:
    require_same(json.loads(json.dumps(data, default=repr)), data, f"{what} is not plain JSON")


def require_explained(game: Game, rule: str, text: str, what: str) -> None:
    require(rule in game.rulebook, f"{what} cites {rule!r}, which is not in the rulebook")
    sentence = text.rstrip("\"'’)").endswith((".", "!", "?")) and not text[0].islower()
    require(sentence and not UNWORDED.search(text), f"{what} is not a fully worded sentence: {text!r}")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where the contract was broken. Rules that raise have broken the contract too."""
    try:
        yield
    except ContractViolation as violation:
        raise AssertionError(f"{where}: {violation}.") from None
    except Exception as error:
        told = ". ".join([str(error), *getattr(error, "__notes__", ())])
        raise AssertionError(f"{where}: {type(error).__name__}: {told}") from error
