"""Checked reading of data that people type: positions, editions, house rules and saves."""

import operator
import re
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, NoReturn, TypeVar, cast

from games.errors import GameError, quote, unknown
from games.wording import fold

Json = dict[str, Any]
Word = TypeVar("Word", bound=str)
LARGEST = 10**9
WHOLE = re.compile(r"[-+]?(?:[0-9]{1,24}|[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3}){0,6})")
"""With or without a mark between its thousands."""
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Dotted(float):
    """A number that a file has as `1.200`, which may be meant as 1200."""


class Field:
    """A value and the path at which it was found. Messages call it by its `label`, or else by its path."""

    __slots__ = ("label", "path", "value")

    def __init__(self, value: Any, path: str, label: str = "") -> None:
        self.value = value
        self.path = path
        self.label = label or path

    def holding(self, value: Any) -> "Field":
        """Another value at the same place."""
        return Field(value, self.path, self.label)

    def fail(self, problem: str, related: Iterable[str] = ()) -> NoReturn:
        """`related` has the paths of any other fields that the problem names."""
        raise GameError(f"{self.label}: {problem}", self.path, label=self.label, related=related)

    def expected(self, what: str) -> NoReturn:
        raise GameError(f"{self.label} must be {what}, not {quote(self.value)}.", self.path, label=self.label)

    def _inner(self, value: Any, step: str) -> "Field":
        return Field(value, self.path + step, self.label + step)

    def whole(self, low: int = 0, high: int = LARGEST) -> int:
        value = self.value
        if isinstance(value, str) and WHOLE.fullmatch(typed := _typed_number(value)):
            value = int(re.sub(r"[^-+0-9]", "", typed))
            if re.fullmatch(r"[^.]*\.000", typed):
                self.fail(f"{typed} could mean {value // 1000} or {value}. Write one of those.")
        elif isinstance(value, Dotted):
            dotted = f"{value:.3f}"
            self.fail(
                f"{dotted} is not a whole number. If it means {dotted.replace('.', '')}, write it without the point."
            )
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            self.expected("a whole number")
        number = operator.index(value)
        if not low <= number <= high:
            self.expected(f"{low} or more" if high >= LARGEST and number < low else f"from {low} to {high}")
        return number

    def number(self, low: float, high: float) -> float:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,24}(\.[0-9]{1,24})?", _typed_number(value)):
            value = float(_typed_number(value))
        if isinstance(value, bool) or not isinstance(value, Real) or value < low or not value <= high:
            self.expected(f"a number from {low:g} to {high:g}")
        return float(value)

    def flag(self) -> bool:
        if isinstance(self.value, str) and fold(self.value) in FLAGS:
            return FLAGS[fold(self.value)]
        if type(self.value).__name__ not in ("bool", "bool_"):  # numpy has its own
            self.expected("true or false")
        return bool(self.value)

    def text(self, longest: int = 10_000) -> str:
        if not isinstance(self.value, str):
            self.expected("text")
        if len(self.value) > longest:
            self.fail(f"{quote(self.value)} is longer than {longest} characters.")
        if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", self.value):
            self.fail(f"{quote(self.value)} holds a character that can't be shown.")
        return str(self.value)

    def one_of(self, options: Collection[Word], kind: str) -> Word:
        name = matching(self.value, options)
        if name is None:
            self.fail(unknown(kind, self.value, options))
        return cast(Word, name)

    def items(self, fewest: int = 0, most: int = LARGEST) -> list["Field"]:
        if not isinstance(self.value, list | tuple):
            self.expected("a list")
        if not fewest <= len(self.value) <= most:
            if fewest == most:
                wanted = str(fewest)
            elif most == LARGEST:
                wanted = f"at least {fewest}"
            else:
                wanted = f"{fewest} to {most}"
            self.fail(f"the list has {len(self.value)} entries, and needs {wanted}.")
        return [self._inner(item, f"[{index}]") for index, item in enumerate(self.value)]

    def entries(self) -> dict[str, "Field"]:
        """A table with any keys."""
        if not isinstance(self.value, Mapping):
            self.expected("a table of names and values")
        for key in self.value:
            if not isinstance(key, str):
                self.fail(f"the key {quote(key)} must be text.")
        return {key: self._inner(value, f".{key}") for key, value in self.value.items()}

    def table(self, keys: Iterable[str] = (), optional: Iterable[str] = (), kind: str = "key") -> dict[str, "Field"]:
        """A table with these keys and no others, in the order given here."""
        required = list(keys)
        known = dict.fromkeys([*required, *optional])
        found: dict[str, Field] = {}
        for key, field in self.entries().items():
            name = self.holding(key).one_of(known, kind)
            if name in found:
                self.fail(f"{name!r} is given twice.")
            found[name] = field
        for name in required:
            if name not in found:
                self.fail(f"{name!r} is missing.")
        return {name: found[name] for name in known if name in found}

    def texts(self) -> dict[str, str]:
        return {self.holding(key).text(): field.text() for key, field in self.entries().items()}

    def counts(self, keys: Iterable[str], low: int, high: int, kind: str = "key") -> dict[str, int]:
        return {key: field.whole(low, high) for key, field in self.table(keys, kind=kind).items()}


def _typed_number(text: str) -> str:
    """With plain spaces, and a hyphen for the minus sign or dash that a word processor puts in."""
    return re.sub("[−–]", "-", " ".join(text.split()))


def as_list(given: Any) -> list[Any]:
    """An argument that may be None, one thing or several, as a list."""
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple) else [given]


def matching(word: object, options: Collection[str]) -> str | None:
    """The option that a typed word means, whatever its case, accents and spacing."""
    if not isinstance(word, str):
        return None
    if word in options:
        return str(word)
    folded = fold(word)
    return next((option for option in options if fold(option) == folded), None)


def unversioned(data: Mapping[str, Any], name: str, newest: int = 1) -> Json:
    """A file's table without its `format`, which a typed file may leave out."""
    for key, field in Field(data, name).entries().items():
        if fold(key) == "format" and (version := Field(field.value, "format", f"{name}: format").whole(1)) > newest:
            raise GameError(
                f"{name} was written by a newer Tabletop Lab (format {version}). Upgrade to open it.", "format"
            )
    return {key: value for key, value in data.items() if fold(key) != "format"}
