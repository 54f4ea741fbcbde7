"""A position is a state and its chance, as JSON. A partial one is laid over a fresh set-up."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from games.core.chance import Chance
from games.core.rules import Rules, S
from games.core.variant_memory import KEY as MEMORY
from games.core.variant_memory import read_memory, without_memory
from games.inputs.validation import Field, Json, matching


def dump_position(rules: Rules[S], state: S, chance: Chance) -> Json:
    return {**rules.dump(state), "chance": chance.dump()}


def load_position(rules: Rules[S], position: Field, seed: int, deal: Chance | None = None) -> tuple[S, Chance]:
    """A position's own `chance` takes the place of the seed, so that a complete one continues exactly.

    `deal` is the chance that the set-up draws on, where that is not the seed's.
    """
    given = without_chance(position)
    luck = {key: value for key, value in position.value.items() if key not in given}
    stored = Chance.load(position.holding(luck).table(["chance"])["chance"]) if luck else None
    fresh = deal or Chance(stored.seed if stored else seed)
    state = rules.setup(fresh)
    if given:
        own = position.holding(without_memory(given))
        remembered = {MEMORY: given[MEMORY]} if MEMORY in given else {}
        if not rules.variants:
            read_memory(remembered, (), rules.players)  # which names the variant that is missing
        merged = _merge(rules.dump(state), own, "", rules.replaced_whole)
        state = rules.load(merged | remembered if rules.variants else merged)
    rules.begin_variants(state, stored or fresh)
    return state, (stored or fresh).copy()


def without_chance(position: Field) -> Json:
    return {key: field.value for key, field in position.entries().items() if not matching(key, ["chance"])}


def _merge(old: Any, new: Field, key: str, whole: frozenset[str]) -> Any:
    if key == "players" and isinstance(old, list) and all(isinstance(seat, dict) for seat in old):
        seats = new.items()
        if len(seats) > len(old):
            new.fail(f"it lists {len(seats)} players, and the game has {len(old)}.")
        merged = [_merge(old[seat], field, "players.", whole) for seat, field in enumerate(seats)]
        return merged + old[len(seats) :]
    if key in whole or not old or not isinstance(old, dict) or not isinstance(new.value, Mapping):
        return new.value
    prefix = key if key.endswith(".") or not key else key + "."
    changes = new.table(optional=old)
    return old | {name: _merge(old[name], field, prefix + name, whole) for name, field in changes.items()}


def shortest(rules: Rules[S], position: Json, seed: int) -> Json:
    """As little of a position as gives the same when it is laid over the set-up of this seed."""

    def laid(partial: Json) -> Json:
        return dump_position(rules, *load_position(rules, Field(partial, "position"), seed))

    changes: Json = _changes(laid({}), position, "", rules.replaced_whole)
    return changes if laid(changes) == position else position


def _changes(old: Any, now: Any, key: str, whole: frozenset[str]) -> Any:
    if key == "players" and isinstance(now, list) and all(isinstance(seat, dict) for seat in now):
        seats = [_changes(before, after, "players.", whole) for before, after in zip(old, now, strict=True)]
        return seats[: max(seat for seat, changes in enumerate(seats) if changes) + 1]
    if not isinstance(now, dict):
        return now
    if key in whole or key in ("chance", MEMORY) or not isinstance(old, dict):
        return {name: value for name, value in now.items() if value is not None}
    prefix = key if key.endswith(".") or not key else key + "."
    return {
        name: _changes(old.get(name), value, prefix + name, whole)
        for name, value in now.items()
        if old.get(name) != value
    }


def digest(position: Json) -> str:
    return sha256(json.dumps(position, sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:8]
