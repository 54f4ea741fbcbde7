"""The registered games. Each is a box holding its rules, numbers, rulebook and board."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import Any

from games.core.data_rules import data_rule
from games.core.edition import Edition
from games.core.judge import Judge
from games.core.rulebook import Rulebook
from games.core.rules import Rules
from games.core.unused_numbers import Usage
from games.core.variant import Variant, Variants, read_variants
from games.core.variant_rules import with_variants
from games.errors import GameError, unknown
from games.inputs.files import Source, read_data
from games.inputs.validation import Field, Json, matching
from games.wording import listing

Drill = Callable[[Edition, Random], Json]
"""Deals the data of a fresh prediction."""


@dataclass(frozen=True, eq=False)
class GameSpec:
    name: str
    title: str
    credit: str
    rules: type[Rules[Any]]
    edition_source: Source
    rulebook_source: Source
    board: str | type | None
    judge: type[Judge[Any]] | None
    course: Path | None = None
    drills: Mapping[str, Drill] = field(default_factory=dict)
    variants: tuple[type[Variant], ...] = ()
    listed: bool = True
    usage: type[Usage] = Usage
    notebooks: Path | None = None
    play_notebook: str | None = None

    @cached_property
    def edition(self) -> Edition:
        return Edition.read(read_data(self.edition_source, "edition"))

    @cached_property
    def _rulebook_data(self) -> dict[str, Any]:
        """`{"turn.roll": "Roll a die."}` is short for a section `turn` with a rule `roll` of that text."""
        sections: dict[str, Any] = {}
        for key, value in read_data(self.rulebook_source, "rulebook").items():
            if isinstance(value, str):
                section, _, rule = key.partition(".")
                if not rule:
                    raise GameError(f"rulebook: a rule's id has a section and a name, as in 'turn.{key}'.")
                sections.setdefault(section, {})[rule] = {"title": rule.replace("_", " ").capitalize(), "text": value}
            else:
                sections[key] = value
        return sections

    def rulebook(self, rules: Rules[Any]) -> Rulebook:
        return Rulebook(self._rulebook_data, rules.edition, rules.names, rules.variants)

    def edition_with(self, edition: Source | None, house_rules: Source | None) -> Edition:
        numbers = self.edition
        if isinstance(edition, Edition):
            numbers = numbers.restored(Field(edition.dump(), "edition"), self.rules.for_older_saves)
        elif edition is not None:
            numbers = numbers.revised(read_data(edition, "edition"))
        if house_rules is not None:
            numbers = numbers.with_house_rules(read_data(house_rules, "house rules"))
        return numbers

    def rules_for(self, edition: Edition, players: int, variants: Variants | None = None) -> Rules[Any]:
        """Rules never change, so games with the same numbers share them and what they have worked out."""
        numbers = None if edition is self.edition else json.dumps(edition.dump())
        plain = _shared_rules(self, numbers, players, ())
        if variants is None:
            return plain
        chosen: Any = read_variants(Field(variants, "variants"), self.name, self.variants, partial(data_rule, plain))
        return _shared_rules(self, numbers, players, chosen)

    def board_class(self) -> Any:
        """Imported only now, so that the rules need no widget library."""
        return resolve_name(self.board) if isinstance(self.board, str) else self.board


@lru_cache(maxsize=64)
def _shared_rules(spec: GameSpec, edition: str | None, players: int, variants: tuple[type[Variant], ...]) -> Rules[Any]:
    if edition is None:
        return with_variants(spec.rules, spec.edition, players, variants)
    data = json.loads(edition)
    return with_variants(spec.rules, Edition(data["numbers"], data["origins"], data["house_rules"]), players, variants)


_specs: dict[str, GameSpec] = {}


def register(
    name: str,
    rules: type[Rules[Any]],
    *,
    rulebook: Source,
    edition: Source | None = None,
    title: str | None = None,
    credit: str = "",
    board: str | type | None = None,
    judge: type[Judge[Any]] | None = None,
    course: Path | None = None,
    drills: Mapping[str, Drill] | None = None,
    variants: Sequence[type[Variant]] = (),
    listed: bool = True,
    usage: type[Usage] = Usage,
    notebooks: Path | None = None,
    play_notebook: str | None = None,
) -> None:
    """Add a game, or replace one of the same name. `board` is a class or `"module:name"`; `course` a folder.

    One that is not `listed`, such as a lesson's cut-down game, starts and loads like any other, but `names` omits it.
    A subclass of `Usage` says which house rules can have no effect, so that they are refused.
    """
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        Field(rules, "rules").expected("a subclass of games.Rules")
    if missing := sorted(rules.__abstractmethods__):
        raise GameError(f"{rules.__name__} still needs {listing(missing)}. help(games.Rules) says what each must do.")
    if isinstance(rules.seats, int):
        Field(rules.seats, f"{rules.__name__}.seats").expected("a range, such as range(2, 5) for 2 to 4 players")
    title = title or Field(name, "name").text(60).replace("_", " ").title()
    extras = (
        board,
        judge,
        course,
        drills or {},
        tuple(variants),
        listed,
        usage,
        notebooks,
        play_notebook or f"{name}/play.ipynb",
    )
    put(GameSpec(name, title, credit, rules, edition or {}, rulebook, *extras))


def put(spec: GameSpec) -> None:
    _specs[spec.name] = spec


def names() -> list[str]:
    """The whole games that `new` can start."""
    return sorted(name for name, spec in _specs.items() if spec.listed)


def specs() -> list[GameSpec]:
    """Listed or not."""
    return list(_specs.values())


def spec(name: str) -> GameSpec:
    found = matching(name, _specs) or matching(name.replace(" ", "_") if isinstance(name, str) else name, _specs)
    if found is None:
        raise GameError(unknown("game", name, names()))
    return _specs[found]
