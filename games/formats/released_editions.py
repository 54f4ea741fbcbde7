"""A game's numbers as each release had them, so that a transcript or an exercise can name the ones that it uses.

They lie beside the game's edition file: `edition-1.json` beside `edition.toml`. A kept edition never changes.
"""

import os
from functools import lru_cache
from pathlib import Path

from games.core.edition import Edition
from games.core.registry import GameSpec
from games.errors import GameError
from games.inputs.files import read_data
from games.inputs.validation import Field, Json
from games.wording import listing


@lru_cache(maxsize=64)
def kept_editions(spec: GameSpec) -> dict[int, Edition]:
    """By number, the oldest first. A game of one's own may have none."""
    if not isinstance(spec.edition_source, str | os.PathLike):
        return {}
    source = Path(spec.edition_source)
    kept: dict[int, Edition] = {}
    while (file := source.with_name(f"{source.stem}-{len(kept) + 1}.json")).exists():
        edition = spec.edition.restored(Field(read_data(file, "edition"), file.name), spec.rules.for_older_saves)
        # Where the numbers are the same, today's edition has the better record of their origins.
        kept[len(kept) + 1] = spec.edition if edition == spec.edition else edition
    return kept


def kept_edition(spec: GameSpec, number: int | None = None) -> Edition:
    """The one that a file names. A file that names none means the first, or the only numbers that a game has."""
    kept = kept_editions(spec)
    if number is not None and number not in kept:
        known = f"Here it has only {listing(map(str, kept))}. A newer Tabletop Lab may have more." if kept else ""
        raise GameError(f"{spec.title} has no edition {number}. {known}".strip())
    return kept.get(number or 1, spec.edition)


def describe_edition(spec: GameSpec, edition: Edition) -> tuple[int | None, Json]:
    """The nearest kept edition, and an edition file that turns it into this one. Without one, all of the numbers."""
    changes = {number: _changes(kept, edition) for number, kept in kept_editions(spec).items()}
    if not changes:
        return None, edition.tables_cut_from(spec.edition) | dict(edition)
    nearest = min(changes, key=lambda number: len(changes[number]))
    return nearest, changes[nearest]


def _changes(kept: Edition, edition: Edition) -> Json:
    return edition.tables_cut_from(kept) | {key: value for key, value in edition.items() if value != kept.get(key)}
