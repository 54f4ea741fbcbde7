"""A position is a state and its chance, as JSON. A partial one is laid over a fresh set-up."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from games.core.chance import Chance
from games.core.fields import Field, Json
from games.core.rules import Rules, S


def dump_position(rules: Rules[S], state: S, chance: Chance) -> Json:
    return {**rules.dump(state), "chance": chance.dump()}


def load_position(rules: Rules[S], position: Field, seed: int) -> tuple[S, Chance]:
    """A position's own `chance` takes the place of the seed, so that a complete one continues exactly."""
    given = {key: field.value for key, field in position.entries().items()}
    stored = Chance.load(Field(given.pop("chance"), f"{position.path}.chance")) if "chance" in given else None
    fresh = Chance(stored.seed if stored else seed)
    state = rules.setup(fresh)
    if given:
        state = rules.load(_merge(rules.dump(state), Field(given, position.path), "", rules.replaced_whole))
    return state, (stored or fresh).copy()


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


def digest(position: Json) -> str:
    return sha256(json.dumps(position, sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:8]
