"""A game's rules in words, by id. Their numbers come from the edition, so a house rule rewrites its card."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from games.core.edition import ORIGINS, Edition, UnknownKey
from games.core.variant import Variant, rule_of, text_of, title_of
from games.errors import unknown
from games.inputs.validation import Field
from games.wording import counted, fold, listing

NUMBER = re.compile(r"\{(?P<key>[\w.]+)(?::#(?P<noun>[^{}]+)|:rows (?P<row>[^{}]+))?\}")
WORDS = r"(?:[^{}]|\{[^{}]*\})*?"
SWITCH = re.compile(rf"\{{(?P<key>[\w.]+)(?:=(?P<value>\w+))?\?(?P<yes>{WORDS})\|(?P<no>{WORDS})\}}")
WORDED = ("text", "ruling", "brief")


@dataclass(frozen=True)
class Rule:
    id: str
    section: str
    title: str
    text: str
    origin: str
    ruling: str = ""
    """What we decided where the printed rules are silent."""
    numbers: tuple[str, ...] = ()
    """The edition keys that the rule rests on."""
    brief: str = ""
    """A reminder for the player aid, if the rule needs one."""
    origins_of_numbers: tuple[str, ...] = ()
    """The origins of its numbers, where they are neither the rule's own nor "published"."""

    def __str__(self) -> str:
        return f"{self.title}: {self.text}" + (f" Our ruling: {self.ruling}" if self.ruling else "")

    def _repr_html_(self) -> str:
        ruling = f"<br><em>Our ruling:</em> {escape(self.ruling)}" if self.ruling else ""
        origins = "; ".join([self.origin, *(f"some numbers: {origin}" for origin in self.origins_of_numbers)])
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><strong>{escape(self.title)}</strong> '
            f"<code>{escape(self.id)}</code> <small>{origins}</small><br>{escape(self.text)}{ruling}</p>"
        )


class Rulebook(Mapping[str, Rule]):
    """Rule id -> rule.

    The data has a table for each section, holding its `title` and a table for each rule. A rule's text, ruling and
    brief may quote the edition:

    | typed | gives |
    | --- | --- |
    | `{key}` | the number, or the list |
    | `{key:#ship}`, `{key:#colony/colonies}` | "1 ship", "2 colonies" |
    | `{key:rows $2 for $1}` | those words for each row of a list of lists, in rising order |
    | `{key?yes|no}`, `{key=short?yes|no}` | words chosen by a switch, by whether a list has entries, or by a value |
    """

    def __init__(
        self,
        data: Mapping[str, Any],
        edition: Edition,
        names: Mapping[str, str],
        variants: Sequence[type[Variant]] = (),
    ) -> None:
        self._rules: dict[str, Rule] = {}
        for prefix, section in Field(data, "rulebook").entries().items():
            rules = section.entries()
            title = rules.pop("title").text() if "title" in rules else prefix.capitalize()
            for name, rule in rules.items():
                self._rules[f"{prefix}.{name}"] = _read(f"{prefix}.{name}", title, rule, edition, names)
        for variant in variants:
            self._rules[rule_of(variant)] = _with_numbers(variant_rule(variant), edition)

    def __getitem__(self, rule: str) -> Rule:
        if rule not in self._rules:
            raise UnknownKey(unknown("rule", rule, self._rules))
        return self._rules[rule]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __repr__(self) -> str:
        return "\n".join(f"{rule.id}  {rule}" for rule in self.values())

    def _repr_html_(self) -> str:
        return "".join(rule._repr_html_() for rule in self.values())


def variant_rule(variant: type[Variant]) -> Rule:
    return Rule(rule_of(variant), "Variants", title_of(variant), text_of(variant), "house rule", "", variant.numbers)


def _with_numbers(rule: Rule, edition: Edition) -> Rule:
    """A variant's words are the same in every game, so its card adds the numbers in force."""
    in_force = listing(f"{key} is {edition[key]}" for key in rule.numbers)
    return replace(rule, text=f"{rule.text} In this game, {in_force}.") if rule.numbers else rule


def _read(rule_id: str, section: str, data: Field, edition: Edition, names: Mapping[str, str]) -> Rule:
    fields = data.table(["title", "text"], optional=["origin", "ruling", "numbers", "brief"])
    text, ruling, brief = (" ".join(fields[key].text().split()) if key in fields else "" for key in WORDED)
    named = [match["key"] for pattern in (SWITCH, NUMBER) for match in pattern.finditer(f"{text} {ruling}")]
    keys = [key for name in named for key in _keys_under(name, edition)]
    for table in fields["numbers"].items() if "numbers" in fields else []:
        wanted = re.escape(table.text()).replace(r"\*", r"\w+") + r"(\..*)?"
        keys += [key for key in edition if re.fullmatch(wanted, key)] or table.fail("no edition key matches.")

    def filled(template: str) -> str:
        chosen = SWITCH.sub(lambda match: _chosen(match, edition[match["key"]]), template)
        return " ".join(NUMBER.sub(lambda match: _formatted(match, edition[match["key"]], names), chosen).split())

    rule = Rule(
        rule_id,
        section,
        fields["title"].text(),
        filled(text),
        fields["origin"].one_of(ORIGINS, "origin") if "origin" in fields else "published",
        filled(ruling),
        tuple(dict.fromkeys(keys)),
        filled(brief),
    )
    return replace(rule, origins_of_numbers=other_origins(rule, edition))


def _keys_under(name: str, edition: Edition) -> list[str]:
    return [f"{name}.{key}" for key in value] if isinstance(value := edition[name], dict) else [name]


def other_origins(rule: Rule, edition: Edition) -> tuple[str, ...]:
    """Those of a rule's numbers, where they are neither the rule's own nor "published"."""
    found = {edition.origin(key) for key in rule.numbers} - {"published", rule.origin}
    return tuple(each for each in ORIGINS if each in found)


def _chosen(switch: re.Match[str], value: Any) -> str:
    holds = fold(str(value)) == switch["value"] if switch["value"] else value
    return switch["yes" if holds else "no"]


def _formatted(number: re.Match[str], value: Any, names: Mapping[str, str]) -> str:
    if number["noun"]:
        return counted(value, number["noun"])
    if number["row"]:
        return listing(_worded_row(number["row"], row) for row in sorted(value))
    return _worded(value, names)


def _worded_row(words: str, row: list[Any]) -> str:
    return re.sub(r"\$(\d)", lambda place: str(row[int(place[1]) - 1]), words)


def _worded(value: Any, names: Mapping[str, str]) -> str:
    if isinstance(value, dict):  # a table of counts, such as a fleet
        return listing(f"{names.get(key, key)} {count}" for key, count in value.items() if count)
    return listing(names.get(str(item), str(item)) for item in (value if isinstance(value, list) else [value]))
