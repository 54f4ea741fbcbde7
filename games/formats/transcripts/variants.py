"""The `variants` heading of a transcript: names, and rules that are given as data."""

import re

from games.errors import GameError, quote
from games.formats.transcripts import lines
from games.formats.transcripts.headings import bare
from games.inputs.validation import Json

RULE = re.compile(r"(\{[^{}]*\})")
SETTING = re.compile(r"(?P<key>[^=:]+)[=:](?P<value>[^=:]+)")


def read_variants(text: str) -> list[str | Json]:
    """A rule stands in braces, as JSON or TOML has it. One that has a line to itself needs no braces or quotes."""
    if ("=" in text or ":" in text) and "{" not in text:
        return [_rule(text.removesuffix("."))]
    found: list[str | Json] = []
    for piece in RULE.split(text.removeprefix("[").removesuffix("]")):
        found += [_rule(piece[1:-1])] if RULE.fullmatch(piece) else _names(piece)
    return found


def _names(text: str) -> list[str]:
    parts = [
        [part] if part.startswith('"') else re.split(r"(?:^| )(?:and|&)(?: |$)", part)
        for part in lines.split(text, ",;")
    ]
    return [bare(name) for names in parts for name in names if bare(name)]


def _rule(text: str) -> Json:
    """Every value stays text, since the rule's own reader takes numbers as people type them."""
    rule: Json = {}
    for part in lines.split(text, ",;"):
        if not (setting := SETTING.fullmatch(part)):
            raise GameError(f"Can't read {quote(part)} in a rule. Write one like: on = sell gold, pay = 60")
        key, value = (lines.unquoted(it).strip("'") for it in setting.groups())
        if key in rule:
            raise GameError(f"{quote(key)} is given twice. Give each rule a line of its own.")
        rule[key] = value
    return rule
