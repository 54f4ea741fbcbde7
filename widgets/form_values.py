"""Turning the text that people type into a form into numbers, lists and names, and back. The rules check the result."""

import json
import re
from collections.abc import Mapping
from typing import Any

from games import GameError
from games.errors import quote
from games.inputs.decoding import COMMA_THOUSANDS, one_or_several, unclear_number
from games.wording import fold


def format_value(value: Any, names: Mapping[str, str]) -> str:
    """A value as text that `parse_value` reads back. An id is shown by its name in `names`, if no other has that."""
    if isinstance(value, dict):
        if not all(type(count) is int for count in value.values()):
            return json.dumps(value, ensure_ascii=False)
        return ", ".join(f"{format_value(key, names)} {count}" for key, count in value.items())
    if isinstance(value, list):
        return _separator(value).join(format_value(item, names) for item in value)
    if isinstance(value, str):
        return _unique(names).get(value, value)
    return "" if value is None else str(value).lower()


def _separator(items: list[Any]) -> str:
    if any(isinstance(item, list) for item in items):
        return "; "
    return ", " if any(isinstance(item, str) for item in items) else " "


def parse_value(text: str, model: Any, names: Mapping[str, str]) -> Any:
    """Read a value of the same kind as `model`. Commas or spaces separate items, and semicolons separate rows."""
    if text.lstrip().startswith("{"):
        if unclear := unclear_number(text):
            raise GameError(unclear[1])
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise GameError(f"{quote(text)} is not valid JSON: {error}.") from None
    if isinstance(model, str) and model != fold(model):  # a title, and no id
        return text.strip()
    if isinstance(model, list) and model and isinstance(model[0], list):
        return [parse_value(row, model[0], names) for row in re.split(r"[;\]]", text) if row.strip(" ,[")]
    if isinstance(model, list) and model and all(type(item) is int for item in model):
        text = _with_plain_separators(text)
    if isinstance(model, list | dict):
        _check_separators(text, model)
    text = fold(text).replace("−", "-")
    for name, shown in sorted(_unique(names).items(), key=lambda item: -len(item[1])):
        text = re.sub(rf"(?<![\w-]){re.escape(fold(shown))}(?![\w-])", name, text)
    if isinstance(model, list):  # only here, since a name may have an "and" of its own
        text = re.sub(r",?\s+and\s+", ", ", text)
    words = [_plain(word) for word in re.split(r"[\s,;:=\[\]]+", text) if word]
    if isinstance(model, list):
        may_hold_phrases = not model or "," in text or any(" " in str(item) for item in model)
        if may_hold_phrases and any(isinstance(word, str) for word in words):
            return [phrase for part in re.split(r"[,;]", text) if (phrase := part.strip(" []"))]
        return words
    if isinstance(model, dict):
        return _counts(words, text)
    if text:
        return _plain(text)
    return "" if isinstance(model, int | float) else None


def _with_plain_separators(text: str) -> str:
    """Whole numbers are also written as “50 · 70”, “50/70”, “50-70”, “(50, 70)” and “50 and 70.”"""
    bare = text.strip().removesuffix(".").strip("()")
    return re.sub(r"\s*[·/]\s*|(?<=\d)[-–](?=\d)|\s[-–]\s|,?\s+and\s+", ", ", bare)


def _check_separators(text: str, model: list[Any] | dict[str, Any]) -> None:
    """Refuse a list in which a comma or a space could either separate two numbers or be part of one."""
    has_other_separator = re.search(r"[\w,]\s+[-−\w]|;", text)
    doubts = [r"(?<![\d.])\d{1,3}[, ]0\d\d(?!\d)", r"(?<![\d.])\d{1,3}[\u2009\u202f]\d{3}(?!\d)"]
    if has_other_separator:
        doubts.append(COMMA_THOUSANDS.pattern)
    if found := re.search("|".join(doubts), text):
        raise GameError(one_or_several(found[0]))
    has_fractions = any(isinstance(item, float) for item in model)
    if has_fractions and has_other_separator and (found := re.search(r"(?<![\d.])\d+,\d+(?![\d.])", text)):
        raise GameError(
            f"Write {found[0]} with a point, as {found[0].replace(',', '.')}, or put a space after its comma."
        )


def _counts(words: list[Any], text: str) -> dict[Any, Any]:
    """Pair each name with the number after it. A name may have several words, as in "farm 2, fish west 1"."""
    joined: list[Any] = []
    for word in words:
        if len(joined) % 2 and isinstance(word, str):
            joined[-1] = f"{joined[-1]} {word}"
        else:
            joined.append(word)
    if len(joined) % 2 or len(set(joined[::2])) < len(joined) / 2:
        raise GameError(f"Write each name once, with its number after it, not {quote(text)}.")
    return dict(zip(joined[::2], joined[1::2], strict=True))


def _plain(word: str) -> Any:
    if re.fullmatch(r"[-+]?[0-9]{1,24}", word):
        return int(word)
    return float(word) if re.fullmatch(r"[-+]?[0-9]{0,24}\.[0-9]{1,2}", word) else word


def _unique(names: Mapping[str, str]) -> dict[str, str]:
    shown = list(names.values())
    return {name: words for name, words in names.items() if shown.count(words) == 1}
