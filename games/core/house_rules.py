"""Refusing a house rule that can have no effect, or that the rules would not read as it was typed."""

import re
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.game import Game
from games.core.record_queries import state_at
from games.core.registry import GameSpec
from games.core.rules import Rules
from games.core.unused_numbers import Misread
from games.core.variant import Variants, name_of
from games.errors import GameError
from games.inputs.files import Source, read_data
from games.inputs.validation import Json, as_list, matching


class Stored(dict[str, Any]):
    """House rules or an edition that were stored earlier, and are not being typed now.

    `games.new(name, house_rules=Stored(rules))` takes them even if one has no effect.
    """


class NoEffect(GameError):
    """A house rule that can have no effect. `advice` is for a programmer, so a form may show only the `cause`."""

    def __init__(self, key: str, cause: str, advice: str = "", related: Iterable[str] = ()) -> None:
        message = f"The house rule {key} can have no effect. {cause} {advice}"
        super().__init__(message.strip(), key, related=related)
        self.cause = cause
        self.advice = advice

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path, self.cause, self.advice, self.related)


def read_house_rules(source: Source | None, variants: Variants | None = None) -> tuple[Json, Variants | None]:
    """The numbers of a file or dict of house rules; and the variants, followed by any that it has as `variants`."""
    data = {} if source is None else read_data(source, "house rules")
    numbers = Stored(data) if isinstance(source, Stored) else data
    for key in [key for key in data if matching(key, ["variants", "variant"])]:
        variants = [*as_list(variants), *as_list(numbers.pop(key))]
    return numbers, variants


class Unused(NamedTuple):
    """House rules that have no effect, and can be left out together."""

    keys: list[str]
    cause: str


def check_effect(keys: Iterable[str], *games: Game) -> None:
    """Raise `GameError` for a house rule that has no effect in any of these games.

    A number that keeps its usual value passes, so that a sweep may go through it. So does a number for another size
    of table, if some other key counts at this size: one file may serve tables of several sizes.
    """
    keys = list(keys)
    for game in games:
        check_lists(keys, game)
    found = [
        overridden(keys, game) | {key: it.cause for it in _unused(game.spec, game.rules, keys) for key in it.keys}
        for game in games
    ]
    for key in keys:
        causes = [unused.get(key) for unused, game in zip(found, games, strict=True) if _matters(game, key, unused)]
        if all(causes) and (cause := next(iter(causes), None)):
            raise NoEffect(key, cause, related=_keys_in(cause, games[0].edition))
    for game in games:
        _check_spelling(keys, game)


def check_under_way(keys: Iterable[str], game: Game) -> None:
    """Raise `GameError` for a house rule of the set-up, where play goes on from a game that is set up already."""
    if game.variants:  # which may read any number, at any time
        return
    for key in keys:
        if is_set_up_only(game.spec, key):
            advice = f"Give the name {game.name!r} in place of the game."
            raise NoEffect(key, "It counts only at the set-up, and this game is set up already.", advice)


def is_set_up_only(spec: GameSpec, key: str) -> bool:
    return any(fnmatchcase(key, pattern) for pattern in spec.usage.set_up_only)


def overridden(keys: Iterable[str], game: Game) -> dict[str, str]:
    """The house rules of the set-up of which the game's first position keeps nothing, each with the cause."""
    spec = game.spec
    rules = game.rules
    keys = [key for key in keys if is_set_up_only(spec, key) and key in game.edition.house_rules]
    if not keys or rules.variants:  # which may read any number, at any time
        return {}

    def set_up(edition: Edition) -> dict[str, Any]:
        numbers = spec.rules_for(edition, rules.players)
        return _by_path(numbers.dump(numbers.setup(Chance(game.seed))))

    start = _by_path(rules.dump(state_at(game, 0)))
    ruled = set_up(game.edition)
    found = {}
    for key in keys if start != ruled else []:
        if _is_playable(spec, without := game.edition.without_house_rules([key]), rules.players):
            usual = set_up(without)
            changed = [path for path in ruled | usual if ruled.get(path) != usual.get(path)]
            if changed and all(start.get(path) != ruled.get(path) for path in changed):
                found[key] = (
                    "It counts only at the set-up, and the position replaces what it sets. Leave one of them out."
                )
    return found


def _by_path(data: Any, path: str = "") -> dict[str, Any]:
    """Each value of a position under its dotted path. A list of plain values is one value."""
    if isinstance(data, list) and any(isinstance(item, dict) for item in data):
        data = dict(enumerate(data))
    if not isinstance(data, dict):
        return {path: data}
    return {inner: it for key, value in data.items() for inner, it in _by_path(value, f"{path}.{key}").items()}


def _check_spelling(keys: Collection[str], game: Game) -> None:
    for key, meant in _misspelt(game.spec, game.rules, keys).items():
        raise GameError(
            f"No key {key!r}. Did you mean {meant!r}? To add it as a new one, give a value for {meant!r} too.",
            key,
        )


def _misspelt(spec: GameSpec, rules: Rules[Any], keys: Collection[str]) -> dict[str, str]:
    """New entries, such as ships, whose name is nearly that of one which is not among the keys. By key, that one."""
    found = {}
    for key in rules.edition.entries_added_to(spec.edition):
        table, _, name = key.rpartition(".")
        if key not in keys or key in rules.edition.printed:
            continue
        if meant := _resembled(name, rules.edition.printed.get(table, {}), rules):
            found[key] = f"{table}.{meant}"
    return {key: meant for key, meant in found.items() if meant not in keys}


def _resembled(name: str, known: Iterable[str], rules: Rules[Any]) -> str | None:
    """`submarine2` and `submarine_b` are meant as a second submarine, but `sub` and `submarin` as the first."""
    spellings = {rules.names.get(it, it).replace(" ", "_"): it for it in known} | {it: it for it in known}
    if name not in spellings and any(re.fullmatch(rf"{re.escape(it)}(?:[0-9]+|_\w+)", name) for it in spellings):
        return None
    shortened = [it for it in spellings if len(name) >= 3 and it.startswith(name)]
    close = get_close_matches(name, spellings, n=1, cutoff=0.8) or shortened
    return spellings[close[0]] if close else None


def check_lists(keys: Iterable[str], game: Game) -> None:
    """Raise `GameError` for a list that the rules would reorder or cut short."""
    for key, misread in _misread(game.spec, game.rules, keys).items():
        raise GameError(f"{key}: {misread.problem}", key, related=_keys_in(misread.problem, game.edition))


def _keys_in(sentence: str, edition: Edition) -> list[str]:
    """The keys that a game's own explanation names, so that a form can show its labels in their place."""
    keys = set(edition)
    return [word for word in re.findall(r"\w+(?:\.[\w-]+)+", sentence) if word in keys]


def check_edition_file(game: Game) -> None:
    """Raise `GameError` for a new entry that is unused or misspelt. An edition's other numbers may be unused."""
    check_lists([key for key in game.edition if key not in game.edition.house_rules], game)
    for key, cause in idle_entries(game).items():
        raise GameError(f"The edition's {key} can have no effect. {cause}", key)
    printed = game.edition.printed
    usual = game.spec.edition
    for key in printed.entries_added_to(usual):
        table, _, name = key.rpartition(".")
        untouched = [it for it, value in usual[table].items() if printed.get(f"{table}.{it}") == value]
        if meant := _resembled(name, untouched, game.rules):
            raise GameError(
                f"edition: No key {key!r}. Did you mean '{table}.{meant}'? A new one needs a name that is less alike.",
                key,
            )


def idle_entries(game: Game) -> dict[str, str]:
    added = game.edition.printed.entries_added_to(game.spec.edition)
    return {key: cause for key in added if (cause := game.spec.usage(game.rules).why_unused(key, None))}


def in_effect(spec: GameSpec, edition: Edition, rules: Rules[Any]) -> dict[str, Any]:
    """The edition's house rules, without those that have no effect at this table. Lists are as read.

    A new entry whose name is nearly another's comes with that one, so that it is not taken for a misspelling.
    """
    misread = _misread(spec, rules, edition.house_rules)
    edition = edition.with_house_rules({key: it.as_read for key, it in misread.items()})
    while True:
        rules = spec.rules_for(edition, rules.players, rules.variants)
        # One at a time, since each of two house rules may be what leaves the other without effect.
        unused = next(_unused(spec, rules, list(edition.house_rules)), None)
        if unused is None:
            alike = _misspelt(spec, rules, edition.house_rules).values()
            return edition.house_rules | {key: edition[key] for key in alike}
        edition = edition.without_house_rules(unused.keys)


def _misread(spec: GameSpec, rules: Rules[Any], keys: Iterable[str]) -> dict[str, Misread]:
    usage = spec.usage(rules)
    usual = spec.edition
    lists = [key for key in keys if isinstance(rules.edition[key], list) and rules.edition[key] != usual.get(key)]
    return {key: misread for key in lists if (misread := usage.misread(key, usual.get(key)))}


def _matters(game: Game, key: str, unused: dict[str, str]) -> bool:
    """Whether a game tells anything about a house rule. One that keeps the usual value doesn't."""
    return key in unused or game.edition[key] != game.edition.printed.get(key)


def _unused(spec: GameSpec, rules: Rules[Any], keys: list[str]) -> Iterator[Unused]:
    printed = rules.edition.printed
    if not keys or not _is_playable(spec, printed, rules.players):
        return  # the house rules mend an edition file, so there are no usual rules to compare with
    causes = {key: cause for key in keys if (cause := _why_unused(spec, rules, key))}
    if causes and len(causes) < len(keys):
        others = list(_at_other_sizes(spec, rules))
        causes = {key: cause for key, cause in causes.items() if all(_why_unused(spec, it, key) for it in others)}
    # The keys of a new entry, such as a card, can only be left out together.
    added = [key for key in causes if key not in printed]
    for group in [added, *([key] for key in causes if key not in added)]:
        if group and _is_playable(spec, rules.edition.without_house_rules(group), rules.players):
            yield Unused(group, causes[group[0]])


def _why_unused(spec: GameSpec, rules: Rules[Any], key: str) -> str | None:
    readers = [variant for variant in spec.variants if key in variant.numbers]
    # Somebody's own variant may read any number.
    if readers and all(variant in spec.variants and variant not in readers for variant in rules.variants):
        name = name_of(readers[0])
        return f"Only the variant {name!r} reads it. Play with that variant too, or leave the number out."
    usual = rules.edition.printed.get(key)
    return None if rules.edition[key] == usual else spec.usage(rules).why_unused(key, usual)


def _at_other_sizes(spec: GameSpec, rules: Rules[Any]) -> Iterator[Rules[Any]]:
    for players in spec.rules.seats:
        if players != rules.players and _is_playable(spec, rules.edition, players):
            yield spec.rules_for(rules.edition, players, rules.variants)


def _is_playable(spec: GameSpec, edition: Edition, players: int) -> bool:
    try:
        spec.rules_for(edition, players)
    except GameError:
        return False
    return True
