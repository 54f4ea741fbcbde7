"""A game's rules in words, by id. Their numbers come from the edition, so a house rule rewrites its card."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from games.core.edition import ORIGINS, Edition, UnknownKey
from games.core.errors import unknown
from games.core.fields import Field
from games.core.variant import Variant, rule_of, text_of, title_of
from games.core.wording import listing

NUMBER = re.compile(r"\{([\w.]+)\}")
SWITCH = re.compile(r"\{([\w.]+)\?([^|{}]*)\|([^{}]*)\}")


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

    def __str__(self) -> str:
        return f"{self.title}: {self.text}" + (f" Our ruling: {self.ruling}" if self.ruling else "")

    def _repr_html_(self) -> str:
        ruling = f"<br><em>Our ruling:</em> {escape(self.ruling)}" if self.ruling else ""
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><strong>{escape(self.title)}</strong> '
            f"<code>{escape(self.id)}</code> <small>{self.origin}</small><br>{escape(self.text)}{ruling}</p>"
        )


class Rulebook(Mapping[str, Rule]):
    """Rule id -> rule.

    The data has a table for each section, holding its `title` and a table for each rule. In a rule's text, `{key}`
    is an edition number and `{key?yes|no}` chooses words by an edition switch.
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
            self._rules[rule_of(variant)] = variant_rule(variant)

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
    return Rule(rule_of(variant), "Variants", title_of(variant), text_of(variant), "house rule")


def _read(rule_id: str, section: str, data: Field, edition: Edition, names: Mapping[str, str]) -> Rule:
    fields = data.table(["title", "text"], optional=["origin", "ruling", "numbers", "brief"])
    text = " ".join(fields["text"].text().split())
    named = [match[1] for pattern in (SWITCH, NUMBER) for match in pattern.finditer(text)]
    keys = [key for name in named for key in _keys_under(name, edition)]
    for table in fields["numbers"].items() if "numbers" in fields else []:
        wanted = re.escape(table.text()).replace(r"\*", r"\w+") + r"(\..*)?"
        keys += [key for key in edition if re.fullmatch(wanted, key)] or table.fail("no edition key matches.")

    def filled(template: str) -> str:
        chosen = SWITCH.sub(lambda match: match[2] if edition[match[1]] else match[3], " ".join(template.split()))
        return NUMBER.sub(lambda match: _worded(edition[match[1]], names), chosen).strip()

    return Rule(
        rule_id,
        section,
        fields["title"].text(),
        filled(text),
        fields["origin"].one_of(ORIGINS, "origin") if "origin" in fields else "published",
        " ".join(fields["ruling"].text().split()) if "ruling" in fields else "",
        tuple(dict.fromkeys(keys)),
        filled(fields["brief"].text()) if "brief" in fields else "",
    )


def _keys_under(name: str, edition: Edition) -> list[str]:
    return [f"{name}.{key}" for key in value] if isinstance(value := edition[name], dict) else [name]


def _worded(value: Any, names: Mapping[str, str]) -> str:
    if isinstance(value, dict):  # a table of counts, such as a fleet
        return listing(f"{names.get(key, key)} {count}" for key, count in value.items() if count)
    return listing(names.get(str(item), str(item)) for item in (value if isinstance(value, list) else [value]))
